use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::Kind;

use super::declare::*;
use super::forces::AccumulatedForces;
use super::motion::{AngularVelocity, LinearVelocity};
use crate::link::Link;

component! {
    /// Makes an entity a body that moves by itself, even if it is another body's child.
    ///
    /// Its shape is its [`Collider`](crate::Collider), and those of its descendants that have no `RigidBody` of their own.
    /// A change to its `Transform` is a teleport, but a kinematic body [sweeps](Teleports) through a short one.
    #[derive(Copy, Default, Eq, Hash)]
    #[require(Link, Transform, LinearVelocity, AngularVelocity, AccumulatedForces)]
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
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub struct Gravity(pub Vec2);

newtype! {
    /// A number of the game's, which events and queries give back even after the entity is despawned.
    UserData(u64) = 0
}

flag! {
    /// Keeps a body's `Transform` where the last step left it, with no interpolation.
    NoTransformEasing
}

flag! {
    /// Makes every change to a kinematic body's `Transform` a teleport.
    ///
    /// Without it, a kinematic body with no velocity or target of its own sweeps through a short change, as a tween makes.
    /// It then pushes what is in its way and carries what is on it. Short is a quarter of the body's length and an eighth of
    /// a half turn, or four times those while the changes keep coming.
    Teleports
}

flag! {
    /// Holds a [`RigidBody`] still, and takes it out of all contacts, sensors and joints. Queries still find its colliders.
    /// Once this is removed, it goes on at the velocity that it had.
    RigidBodyDisabled
}

component! {
    /// Each step fills this with the colliders that an entity's body touches or overlaps, sensors too, in the order of their
    /// handles. That of a [`RigidBody`] counts its child colliders as well.
    ///
    /// A body that bounced off within the step touches nothing at its end. [`Hit`](crate::Hit) reports that.
    #[derive(Default, Eq, MapEntities)]
    pub struct CollidingEntities(#[entities] pub(crate) Vec<Entity>);
}

impl std::ops::Deref for CollidingEntities {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.0
    }
}
