//! Notices that the game has put another `PhysicsWorld` in place, and fits it to the entities that are there.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_transform::components::Transform;

use super::changes::Changes;
use super::frame_writes::FrameWrites;
use crate::components::{AngularVelocity, HitPoints, LinearVelocity};
use crate::fault::Fault;
use crate::hierarchy::all_with;
use crate::link::Link;
use crate::warnings::Warnings;
use crate::world::{PhysicsWorld, Role};

#[derive(Resource, Default)]
pub(crate) struct Adoption {
    /// What the world that is in use was last stamped with.
    stamp: u64,
    /// When the plugin last wrote to components.
    written: Tick,
}

pub(crate) fn note_writes(mut adoption: ResMut<Adoption>, ticks: SystemChangeTick) {
    adoption.written = ticks.this_run();
}

pub(crate) fn adopt(world: &mut World) {
    world.init_resource::<PhysicsWorld>();
    let found = world.resource::<PhysicsWorld>().local.stamp;
    if found == 0 || found != world.resource::<Adoption>().stamp {
        world.resource_scope(|world, physics: Mut<PhysicsWorld>| bring_back_motion(world, &physics));
        world.resource_mut::<FrameWrites>().forget_unless_restored();
        take_over(world);
    } else {
        stamp(world);
    }
}

fn stamp(world: &mut World) {
    let mut adoption = world.resource_mut::<Adoption>();
    adoption.stamp += 1;
    let stamp = adoption.stamp;
    world.resource_mut::<PhysicsWorld>().bypass_change_detection().local.stamp = stamp;
}

/// Gives a record to each entity that needs one, and to no other.
pub(super) fn take_over(world: &mut World) {
    world.resource_scope(|world, mut physics: Mut<PhysicsWorld>| {
        let strays: Vec<_> = physics.table.entities().filter(|&entity| world.get::<Link>(entity).is_none()).collect();
        for entity in strays {
            if world.get_entity(entity).is_ok() && physics.body(entity).is_some() {
                let fault = "the restored PhysicsWorld has a body for it, but its RigidBody and its collider were not restored";
                world.resource_mut::<Warnings>().check(entity, Err(Fault::Mismatch(fault)));
            }
            physics.forget(entity);
        }
        let mut linked: Vec<_> = all_with::<Link>(world).filter_map(|entity| Some((world.get::<Link>(entity)?.row, entity))).collect();
        linked.retain(|&(row, entity)| physics.table.row_near(entity, row) != Some(row as usize));
        linked.sort_unstable();
        for (_, entity) in linked {
            if let Some(mut link) = world.get_mut::<Link>(entity) {
                link.row = physics.table.row_or_new(entity) as u32;
            }
        }
    });
    world.resource_mut::<Changes>().includes_all = true;
    stamp(world);
}

/// What a step writes goes back with the world, unless the game has restored or edited it.
fn bring_back_motion(world: &mut World, physics: &PhysicsWorld) {
    let since = (world.resource::<Adoption>().written, world.change_tick());
    for (motion, turning) in physics.table.motions.iter().zip(&physics.table.turnings) {
        let Some(mut entity) = motion.body().and_then(|_| world.get_entity_mut(motion.entity).ok()) else {
            continue;
        };
        bring_back(&mut entity, since, |transform: &mut Transform| {
            motion.shown_pose(turning).write(transform);
            transform.scale = motion.scale.extend(transform.scale.z);
        });
        if motion.role == Role::Mover {
            bring_back(&mut entity, since, |velocity: &mut LinearVelocity| velocity.0 = motion.velocity);
        }
        if motion.role.is_free() {
            bring_back(&mut entity, since, |spin: &mut AngularVelocity| spin.0 = motion.spin);
        }
        if motion.hit_points > 0 {
            bring_back(&mut entity, since, |points: &mut HitPoints| points.0 = motion.hit_points);
        }
    }
}

fn bring_back<C: Component<Mutability = Mutable> + Copy + PartialEq>(
    entity: &mut EntityWorldMut,
    (written, now): (Tick, Tick),
    change: impl FnOnce(&mut C),
) {
    if let Some(mut component) =
        entity.get_mut::<C>().filter(|component| !component.last_changed().is_newer_than(written, now))
    {
        let mut value = *component;
        change(&mut value);
        component.set_if_neq(value);
    }
}
