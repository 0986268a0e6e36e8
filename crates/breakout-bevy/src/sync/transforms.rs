//! Takes interpolation back, and finds the transforms that the game has edited. Both look at every body that moved, so they
//! share one pass.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_transform::components::Transform;

use super::changes::Changes;
use crate::each::each;
use crate::easing::undo_easing;
use crate::link::Link;
use crate::pose::{has_pose, is_same_vector};
use crate::world::{PhysicsWorld, Role};

/// It runs from several places, and each run goes on from the last of them all.
pub(crate) fn read_transforms(
    mut bodies: Query<(Entity, &Link, &mut Transform), Allow<Disabled>>,
    mut physics: ResMut<PhysicsWorld>,
    mut changes: ResMut<Changes>,
    ticks: SystemChangeTick,
) {
    let (physics, changes, now) = (physics.bypass_change_detection(), &mut *changes, ticks.this_run());
    let (is_shown, since) =
        (std::mem::take(&mut physics.is_shown), std::mem::replace(&mut changes.transforms_read, now));
    let includes_all = changes.includes_all;
    each(
        bodies.iter_mut(),
        #[inline(always)]
        |(entity, link, mut transform)| {
            if !(includes_all || transform.last_changed().is_newer_than(since, now)) {
                return;
            }
            let Some(row) = physics.table.row_near(entity, link.row) else {
                return note_edit(changes, entity);
            };
            let motion = &mut physics.table.motions[row];
            let is_ours = !(motion.is_turning | motion.is_overwritten)
                && has_pose(&transform, motion.shown, &motion.stepped.rotation);
            let is_behind = !is_same_vector(motion.shown, motion.stepped.translation);
            let has_scale =
                motion.role != Role::None && is_same_vector(transform.scale.truncate(), motion.scale);
            let has_exact_pose = if is_ours && (is_shown || !is_behind) {
                if is_behind {
                    motion.shown = motion.stepped.translation;
                    (transform.translation.x, transform.translation.y) = motion.shown.into();
                }
                true
            } else {
                read_in_full(physics, row, transform.reborrow(), is_shown)
            };
            if !(has_exact_pose && has_scale) {
                note_edit(changes, entity);
            }
        },
    );
}

/// Returns whether the `Transform` then has the pose that the last step gave it.
#[inline(never)]
fn read_in_full(
    physics: &mut PhysicsWorld,
    row: usize,
    mut transform: Mut<Transform>,
    is_shown: bool,
) -> bool {
    if is_shown && let Some(exact) = undo_easing(physics, row, &transform) {
        exact.write(&mut transform);
    }
    let stepped = &physics.table.motions[row].stepped;
    has_pose(&transform, stepped.translation, &stepped.rotation)
}

#[inline(never)]
fn note_edit(changes: &mut Changes, entity: Entity) {
    changes.families.insert(entity);
}
