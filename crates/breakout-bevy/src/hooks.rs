//! How a game decides a contact during the step.

use bevy_ecs::entity::Entity;
use bevy_math::Vec2;
use breakout_core::Response;

use crate::party::Party;
use crate::world::Owners;

/// Decides each contact at its exact time, as the hook of [`World::step_with`](breakout_core::World::step_with) does.
///
/// Implement it for a `SystemParam`, and name that in
/// [`PhysicsPlugin::with_collision_hooks`](crate::PhysicsPlugin::with_collision_hooks). It runs inside the step, so it cannot
/// hold the [`PhysicsWorld`](crate::PhysicsWorld) or a [`SpatialQuery`](crate::SpatialQuery). Bevy skips the step if it skips
/// the parameter, as it does a `Single` with no match.
///
/// It may despawn entities and change components. The step goes on as it began, and the changes hold from its end.
///
/// ```
/// use bevy_ecs::{prelude::*, system::SystemParam};
/// use breakout_bevy::prelude::*;
///
/// #[derive(Component)]
/// struct Bumper;
///
/// #[derive(SystemParam)]
/// struct Bumpers<'w, 's>(Query<'w, 's, (), With<Bumper>>);
///
/// impl CollisionHooks for Bumpers<'_, '_> {
///     fn respond(&mut self, contact: &Contact) -> Response {
///         match self.0.contains(contact.b.entity) {
///             true => Response::BOUNCE.velocity(contact.a.id, contact.normal * 500.0),
///             false => Response::BOUNCE,
///         }
///     }
/// }
///
/// bevy_app::App::new().add_plugins(PhysicsPlugin::default().with_collision_hooks::<Bumpers>());
/// ```
pub trait CollisionHooks {
    /// What the contact does. An answer that is refused, such as a NaN, counts as [`Response::BOUNCE`] and gets a warning.
    fn respond(&mut self, contact: &Contact) -> Response;
}

/// A contact that is about to happen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// One of the two. A step always puts a dynamic body here.
    pub a: Party,
    /// The other.
    pub b: Party,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, from `b` to `a`.
    pub normal: Vec2,
    /// How fast they are closing along the normal, per second.
    pub speed: f32,
    /// The velocities of `a` and of `b` as they meet. Their components still hold those from before the step.
    pub velocities: [Vec2; 2],
}

impl Contact {
    pub(crate) fn new(contact: &breakout_core::Contact, owners: &Owners) -> Self {
        let breakout_core::Contact { time, a, b, point, normal, speed, velocities, .. } = *contact;
        Self { time, a: owners.party(a), b: owners.party(b), point, normal, speed, velocities }
    }

    /// The same contact with `entity` as `a` and the normal toward it, or `None` if `entity` has no part in it. It may be
    /// a collider or its [owner](Party::owner).
    pub fn seen_from(self, entity: Entity) -> Option<Self> {
        let velocities = [self.velocities[1], self.velocities[0]];
        let swapped = Self { a: self.b, b: self.a, normal: -self.normal, velocities, ..self };
        [self, swapped].into_iter().find(|contact| contact.a.is(entity))
    }
}
