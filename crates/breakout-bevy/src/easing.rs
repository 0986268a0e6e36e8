//! Shows each body between its last two steps, and takes that back before the next fixed update.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::components::{AngularVelocity, NoTransformEasing, RigidBody, TurnTo};
use crate::each::each;
use crate::link::Link;
use crate::nudge::Situation;
use crate::pose::{Pose, angle_of, has_pose, is_same, is_same_vector, turned_by};
use crate::world::{PhysicsWorld, Table};

type IsEased = (Or<(With<RigidBody>, With<AngularVelocity>, With<TurnTo>)>, Without<NoTransformEasing>);

pub(crate) fn ease(
    mut bodies: Query<(Entity, &Link, &mut Transform), IsEased>,
    mut physics: ResMut<PhysicsWorld>,
    time: Res<Time<Fixed>>,
) {
    let physics = physics.bypass_change_detection();
    if !physics.has_stepped {
        return;
    }
    physics.is_shown = true;
    let alpha = time.overstep_fraction();
    each(
        bodies.iter_mut(),
        #[inline(always)]
        |(entity, link, mut transform)| {
            let Some(row) = physics.table.row_near(entity, link.row) else { return };
            let motion = &mut physics.table.motions[row];
            let (previous, stepped) = (motion.previous, motion.stepped.translation);
            if motion.is_turning | motion.is_overwritten {
                ease_in_full(physics, row, &mut transform, alpha);
            } else if !is_same_vector(previous, stepped) {
                if has_pose(&transform, motion.shown, &motion.stepped.rotation) {
                    motion.shown = previous + (stepped - previous) * alpha;
                    (transform.translation.x, transform.translation.y) = motion.shown.into();
                } else {
                    ease_in_full(physics, row, &mut transform, alpha);
                }
            }
        },
    );
}

#[inline(never)]
fn ease_in_full(physics: &mut PhysicsWorld, row: usize, transform: &mut Transform, alpha: f32) {
    let Some(exact) = exact_pose(physics, row, Pose::of(transform)) else { return };
    let shown = previous_pose(&physics.table, row).toward(&exact, alpha);
    (physics.table.motions[row].shown, physics.table.turnings[row].shown) =
        (shown.translation, shown.rotation);
    shown.write(transform);
}

/// The exact pose to give an entity's `Transform`, with what the game has written to it since, unless it has that.
pub(crate) fn undo_easing(physics: &mut PhysicsWorld, row: usize, transform: &Transform) -> Option<Pose> {
    let motion = &physics.table.motions[row];
    let (stepped, written) = (motion.stepped, Pose::of(transform));
    if !(motion.is_turning | motion.is_overwritten) && is_same_vector(motion.shown, stepped.translation) {
        return None;
    }
    let exact = exact_pose(physics, row, written);
    let motion = &mut physics.table.motions[row];
    (motion.shown, motion.is_overwritten) = (stepped.translation, false);
    physics.table.turnings[row].shown = stepped.rotation;
    exact.filter(|exact| !exact.is(&written))
}

fn previous_pose(table: &Table, row: usize) -> Pose {
    let motion = &table.motions[row];
    Pose {
        translation: motion.previous,
        rotation: if motion.is_turning { table.turnings[row].previous } else { motion.stepped.rotation },
    }
}

/// The exact pose that a `Transform` stands for. One that is not finite has none, and is left for the next step to refuse.
fn exact_pose(physics: &mut PhysicsWorld, row: usize, written: Pose) -> Option<Pose> {
    let previous = previous_pose(&physics.table, row);
    let Table { motions, turnings, records, .. } = &mut physics.table;
    let (motion, turning) = (&mut motions[row], &mut turnings[row]);
    let seen = motion.shown_pose(turning);
    if written.is(&seen) && !motion.is_overwritten {
        return Some(motion.stepped);
    }
    let Some(body) = physics.core.body(motion.id).ok().filter(|_| written.is_finite()) else {
        motion.settle();
        return None;
    };
    let size = records[row].body.size(body);
    let history = records[row].body.history.get_or_insert_default();
    let exact = if motion.is_overwritten { history.exact } else { motion.stepped };
    let verdict = history
        .in_frame
        .read(written, &Situation { seen, previous, exact, size, step: physics.core.steps() });
    let mut pose = verdict.pose;
    for axis in 0..2 {
        // A game that sets x alone must not feed an interpolated y into the world.
        if is_same([written.translation[axis]], [seen.translation[axis]]) {
            pose.translation[axis] = exact.translation[axis];
        } else if verdict.jumps[0] {
            motion.previous[axis] = pose.translation[axis];
        } else {
            motion.previous[axis] += pose.translation[axis] - exact.translation[axis];
        }
    }
    turning.previous = match () {
        () if written.is_turned_as(&seen) => previous.rotation,
        () if verdict.jumps[1] => pose.rotation,
        () => turned_by(pose.rotation, angle_of(previous.rotation) - angle_of(exact.rotation)),
    };
    (history.exact, motion.shown, turning.shown) = (pose, written.translation, written.rotation);
    (motion.is_overwritten, motion.is_turning) = (true, true);
    Some(pose)
}
