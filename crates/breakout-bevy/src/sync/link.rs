//! What the plugin keeps on each entity that may have a body.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::BodyId;

use super::frame::Frame;
use super::pose::Pose;
use crate::warnings::Warned;
use crate::world::PhysicsWorld;

/// The values that the entity and its body last agreed on. Where a component differs from them, the game has edited it.
///
/// It is not `Clone`, so that the clone of an entity gets a body of its own.
#[derive(Component, Default)]
#[component(on_add = take_number, on_remove = remove_body)]
#[require(Transform, Placement)]
pub(crate) struct Link {
    pub(super) id: Option<BodyId>,
    /// Its place in the order of spawning. Entity numbers and query order depend on all else that a game spawns.
    pub(super) order: u64,
    /// Whether it is kinematic or dynamic, and not attached.
    pub(super) is_mover: bool,
    /// Whether the velocity components are the body's, as a mover's are unless it is a character.
    pub(super) shares_velocity: bool,
    /// The way from the entity's origin to the body's position, which only a tile map has.
    pub(super) pivot: Vec2,
    /// The `Transform` before the last step, after it, and as interpolation has left it.
    pub(super) previous: Pose,
    pub(super) stepped: Pose,
    pub(super) shown: Pose,
    /// The body's angle that `stepped` shows.
    pub(super) angle: f32,
    pub(super) velocity: Vec2,
    pub(super) spin: f32,
}

impl Link {
    /// Takes a pose with no interpolation toward it.
    pub(super) fn jump_to(&mut self, pose: Pose) {
        (self.previous, self.stepped, self.shown) = (pose, pose, pose);
    }
}

/// Where an entity is in the hierarchy.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    /// The ancestor that its body is attached to.
    pub anchor: Option<Entity>,
    /// From its `Transform` to that ancestor's body, or else to the world.
    pub frame: Frame,
    /// How many ancestors it has.
    pub depth: u32,
}

#[derive(Component, Default)]
pub(crate) struct Placement {
    pub(super) wanted: Place,
    pub(super) applied: Place,
    /// The body that the anchor had then.
    pub(super) anchor_id: Option<BodyId>,
}

#[derive(Resource, Default)]
pub(crate) struct SpawnCount(u64);

fn take_number(mut world: DeferredWorld, context: HookContext) {
    let Some(mut count) = world.get_resource_mut::<SpawnCount>() else { return };
    count.0 += 1;
    let order = count.0;
    if let Some(mut link) = world.get_mut::<Link>(context.entity) {
        link.order = order;
    }
}

/// At once, so that no query finds an entity that is despawned.
fn remove_body(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut physics) = world.get_resource_mut::<PhysicsWorld>() {
        physics.remove(context.entity);
    }
    if let Some(mut warned) = world.get_resource_mut::<Warned>() {
        warned.forget(context.entity);
    }
}
