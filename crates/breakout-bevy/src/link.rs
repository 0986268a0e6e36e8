//! What marks an entity that may have a body or a joint.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::world::PhysicsWorld;

/// It holds no state, so clones, scenes and rollbacks leave it out, and each entity gets its own.
#[derive(Component, Default)]
#[component(on_add = enter, on_remove = leave, clone_behavior = Ignore)]
pub(crate) struct Link {
    /// Where its record was last found.
    pub row: u32,
}

fn enter(mut world: DeferredWorld, context: HookContext) {
    let Some(mut physics) = world.get_resource_mut::<PhysicsWorld>() else { return };
    // A pause must not change the order of spawning.
    if let Some(real) = &mut physics.before_pause {
        real.table.row_or_new(context.entity);
    }
    let row = physics.table.row_or_new(context.entity) as u32;
    if let Some(mut link) = world.get_mut::<Link>(context.entity) {
        link.row = row;
    }
}

/// At once, so that no query finds an entity that is despawned.
fn leave(mut world: DeferredWorld, context: HookContext) {
    let Some(mut physics) = world.get_resource_mut::<PhysicsWorld>() else { return };
    physics.forget(context.entity);
    if let Some(real) = &mut physics.before_pause {
        real.forget(context.entity);
    }
}
