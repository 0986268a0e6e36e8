//! Shows each body between its last two steps, and takes that back before the next fixed update.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::components::{AngularVelocity, NoTransformEasing, RigidBody, TurnTo};
use crate::link::Link;
use crate::nudge::Situation;
use crate::pose::{Pose, angle_of, is_same, turned_by};
use crate::world::{PhysicsWorld, Table};

type Bodies<'w, 's, Filter> = Query<'w, 's, (Entity, &'static Link, &'static mut Transform), Filter>;
type MayMove = Or<(With<RigidBody>, With<AngularVelocity>, With<TurnTo>)>;

pub(crate) fn ease(
    mut bodies: Bodies<(MayMove, Without<NoTransformEasing>)>,
    mut physics: ResMut<PhysicsWorld>,
    time: Res<Time<Fixed>>,
) {
    let physics = physics.bypass_change_detection();
    if !physics.has_stepped {
        return;
    }
    physics.is_shown = true;
    let alpha = time.overstep_fraction();
    bodies.iter_mut().for_each(|(entity, link, mut transform)| {
        let Some(row) = physics.table.row_near(entity, link.row) else { return };
        let motion = &mut physics.table.motions[row];
        let (previous, stepped) = (motion.previous, motion.stepped);
        if motion.is_turning | motion.is_overwritten {
            ease_in_full(physics, row, &mut transform, alpha);
        } else if !is_same(previous.to_array(), stepped.translation.to_array()) {
            if Pose::of(&transform).is(&Pose { translation: motion.shown, ..stepped }) {
                motion.shown = previous + (stepped.translation - previous) * alpha;
                transform.translation = motion.shown.extend(transform.translation.z);
            } else {
                ease_in_full(physics, row, &mut transform, alpha);
            }
        }
    });
}

fn ease_in_full(physics: &mut PhysicsWorld, row: usize, transform: &mut Transform, alpha: f32) {
    let Some(exact) = exact_pose(physics, row, Pose::of(transform)) else { return };
    let shown = previous_pose(&physics.table, row).toward(&exact, alpha);
    (physics.table.motions[row].shown, physics.table.turnings[row].shown) =
        (shown.translation, shown.rotation);
    shown.write(transform);
}

/// Gives each `Transform` its exact pose again, with what the game has written to it since.
pub(crate) fn undo_easing(mut bodies: Bodies<Changed<Transform>>, mut physics: ResMut<PhysicsWorld>) {
    let physics = physics.bypass_change_detection();
    if !std::mem::take(&mut physics.is_shown) {
        return;
    }
    bodies.iter_mut().for_each(|(entity, link, mut transform)| {
        let row = physics.table.row_near(entity, link.row);
        if let Some(exact) = row.and_then(|row| undo_easing_of(physics, row, &transform)) {
            exact.write(&mut transform);
        }
    });
}

/// The pose to give an entity's `Transform`, unless it has that.
#[inline]
pub(crate) fn undo_easing_of(physics: &mut PhysicsWorld, row: usize, transform: &Transform) -> Option<Pose> {
    let motion = &mut physics.table.motions[row];
    let (stepped, written) = (motion.stepped, Pose::of(transform));
    if !(motion.is_turning | motion.is_overwritten) {
        if is_same(motion.shown.to_array(), stepped.translation.to_array()) {
            return None;
        }
        if written.is(&Pose { translation: motion.shown, ..stepped }) {
            motion.shown = stepped.translation;
            return Some(stepped);
        }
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
