use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::Kind;

use super::motion::{AngularVelocity, LinearVelocity};
use super::newtype::{flag, newtype};
use crate::sync::Link;

/// Makes an entity a body that moves by itself, even if it is another body's child.
///
/// Its shape is its [`Collider`](crate::Collider), and those of its descendants that have no `RigidBody` of their own.
/// A change to its `Transform` is a teleport.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component, Clone, Debug, PartialEq))]
#[require(Link, LinearVelocity, AngularVelocity)]
#[non_exhaustive]
pub enum RigidBody {
    /// It falls, bounces, slides and is pushed: a ball or a crate.
    #[default]
    Dynamic,
    /// It never moves by itself: a wall or a brick. The core calls it fixed.
    Static,
    /// It goes where its velocity or its [`MoveTo`](crate::MoveTo) says, whatever is in the way: a paddle or a lift.
    Kinematic,
}

impl RigidBody {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Dynamic => Kind::Dynamic,
            Self::Static => Kind::Fixed,
            Self::Kinematic => Kind::Kinematic,
        }
    }
}

/// The acceleration of every dynamic body, per second squared. Default: none, since the plugin assumes no unit of length.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Resource, Clone, Debug, PartialEq))]
pub struct Gravity(pub Vec2);

newtype! {
    /// A number of the game's, which events and queries give back even after the entity is despawned.
    UserData(u64) = 0
}

flag! {
    /// Keeps a body's `Transform` where the last step left it, with no interpolation.
    NoTransformEasing
}
