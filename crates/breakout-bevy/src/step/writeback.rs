//! Copies what a step did to the transforms and velocities. It does so right after the step, so that no system of the game's
//! sees a stale one, and again if characters have moved since.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::BodyRef;

use crate::components::{AngularVelocity, LinearVelocity, RigidBody, TurnTo};
use crate::each::each;
use crate::hierarchy::Place;
use crate::link::Link;
use crate::nudge::Situation;
use crate::pose::{Pose, has_pose, is_same, is_same_vector, rotation_by, turned_by};
use crate::world::{BodyRecord, Motion, PhysicsWorld, Role, Table, Turning};

type Movers<'a> =
    (Entity, &'a Link, &'a mut Transform, Option<&'a mut LinearVelocity>, Option<&'a mut AngularVelocity>);
type MayTurn = (Or<(With<AngularVelocity>, With<TurnTo>)>, Without<RigidBody>);

/// Free bodies under one that moves. They wait until that one's `Transform` is written.
#[derive(Resource, Default)]
pub(crate) struct Riders(Vec<usize>);

/// With `IS_STEP`, each body begins its next stretch of interpolation.
pub(crate) fn write_motion<const IS_STEP: bool>(
    mut movers: Query<Movers, With<RigidBody>>,
    mut turrets: Query<(Entity, &Link, &mut Transform), MayTurn>,
    mut physics: ResMut<PhysicsWorld>,
    mut riders: ResMut<Riders>,
) {
    let PhysicsWorld { core, table, tows, has_stepped, local, .. } = &mut *physics;
    (*has_stepped, local.has_moved_characters) = (*has_stepped || IS_STEP, false);
    for (&id, tow) in tows {
        if let Some(position) = tow.stray_position(core, id) {
            core.teleport(id, position).ok();
        }
    }
    write_movers::<IS_STEP>(&mut movers, core, table, &mut riders);
    let step = core.steps();
    // An attached body stays at its offset, and its `Transform` changes only if it turns on its parent.
    for (entity, link, transform) in &mut turrets {
        let Some(row) = table.row_near(entity, link.row) else { continue };
        let motion = &mut table.motions[row];
        let Some(body) = core.body(motion.id).ok().filter(|_| IS_STEP && motion.role == Role::Attached)
        else {
            continue;
        };
        motion.settle();
        let (translation, rotation) =
            (motion.stepped.translation, new_rotation(motion, &table.records[row].body, body.local_angle()));
        write_pose(table, row, transform, Found { body, step, translation, rotation });
    }
}

fn write_movers<const IS_STEP: bool>(
    movers: &mut Query<Movers, With<RigidBody>>,
    core: &breakout_core::World,
    table: &mut Table,
    riders: &mut Riders,
) {
    each(
        movers.iter_mut(),
        #[inline(always)]
        |(entity, link, mut transform, velocity, spin)| {
            let Some(row) = table.row_near(entity, link.row) else { return };
            let motion = &mut table.motions[row];
            let Some(body) = core.body(motion.id).ok().filter(|_| motion.role.is_free()) else { return };
            let (position, angle, known) = (body.position(), body.angle(), motion.stepped.translation);
            // A spin is costly to ask for, and most bodies can have none.
            let may_spin = (angle != motion.angle) | (motion.spin != 0.0) | body.tumbles();
            write_velocities(motion, body, velocity, spin.filter(|_| may_spin));
            if IS_STEP {
                (motion.previous, motion.is_turning) = (known, false);
            }
            let has_only_moved = motion.is_plain & !motion.is_ahead & (angle == motion.angle);
            if has_only_moved && has_pose(&transform, known, &motion.stepped.rotation) {
                (motion.stepped.translation, motion.shown) = (position, position);
                if !is_same_vector(position, known) {
                    (transform.translation.x, transform.translation.y) = position.into();
                }
            } else {
                write_in_full(table, row, transform.reborrow(), core, riders);
            }
        },
    );
}

#[inline(never)]
fn write_in_full(
    table: &mut Table,
    row: usize,
    transform: Mut<Transform>,
    core: &breakout_core::World,
    riders: &mut Riders,
) {
    let (motion, step) = (&table.motions[row], core.steps());
    let Ok(body) = core.body(motion.id) else { return };
    if motion.is_plain & !motion.is_ahead {
        let angle = body.angle();
        let rotation = (angle != motion.angle).then(|| (angle, rotation_by(angle)));
        write_pose(table, row, transform, Found { body, step, translation: body.position(), rotation });
    } else if table.records[row].body.rides {
        riders.0.push(row);
    } else {
        write_in_frame(table, row, transform, body, step);
    }
}

pub(crate) fn have_characters_moved(physics: Res<PhysicsWorld>) -> bool {
    physics.local.has_moved_characters
}

/// They go from the top down, because an ancestor may be a rider too.
pub(crate) fn write_riders(world: &mut World) {
    let mut rows = std::mem::take(&mut world.resource_mut::<Riders>().0);
    if rows.is_empty() {
        return;
    }
    world.resource_scope(|world, physics: Mut<PhysicsWorld>| {
        let PhysicsWorld { core, table, .. } = physics.into_inner();
        let place_of =
            |world: &World, entity| world.get_entity(entity).ok().map(|entity| Place::of(world, entity));
        rows.sort_by_cached_key(|&row| crate::hierarchy::ancestors(world, table.motions[row].entity).count());
        for row in rows {
            let (motion, record) = (&mut table.motions[row], &mut table.records[row].body);
            let (Some(place), Ok(body)) = (place_of(world, motion.entity), core.body(motion.id)) else {
                continue;
            };
            let is_ahead = motion.is_ahead;
            if place.frame != record.frame && place.frame.is_finite() && !is_ahead {
                // The same angle in the world is now another one in the parent.
                (record.frame, motion.angle) = (place.frame, f32::NAN);
            }
            if let Some(transform) = world.get_mut::<Transform>(motion.entity) {
                write_in_frame(table, row, transform, body, core.steps());
            }
        }
    });
}

/// Where a body is, as its entity's `Transform` would say it.
struct Found<'a> {
    body: BodyRef<'a>,
    step: u64,
    translation: Vec2,
    /// Its angle and rotation, if it has turned.
    rotation: Option<(f32, [f32; 4])>,
}

fn new_rotation(motion: &Motion, record: &BodyRecord, angle: f32) -> Option<(f32, [f32; 4])> {
    let local = record.frame.angle_in(angle);
    (angle != motion.angle)
        .then(|| (angle, record.tilt.map_or(rotation_by(local), |tilt| turned_by(tilt, local))))
}

fn write_in_frame(table: &mut Table, row: usize, transform: Mut<Transform>, body: BodyRef, step: u64) {
    let (motion, record) = (&table.motions[row], &table.records[row].body);
    if motion.is_ahead {
        return;
    }
    // Under a scale of 0, no translation can show where it is.
    let translation = Some(record.frame.point_in(body.position() - record.pivot))
        .filter(|translation| translation.is_finite());
    let (translation, rotation) =
        (translation.unwrap_or(motion.stepped.translation), new_rotation(motion, record, body.angle()));
    write_pose(table, row, transform, Found { body, step, translation, rotation });
}

#[inline(always)]
fn write_pose(table: &mut Table, row: usize, mut transform: Mut<Transform>, found: Found) {
    let motion = &mut table.motions[row];
    let (seen, written) = (motion.stepped, Pose::of(&transform));
    (motion.stepped.translation, motion.shown) = (found.translation, found.translation);
    if let Some((angle, rotation)) = found.rotation {
        let previous = if motion.is_turning { table.turnings[row].previous } else { seen.rotation };
        table.turnings[row] = Turning { previous, shown: rotation };
        (motion.stepped.rotation, motion.angle, motion.is_turning) = (rotation, angle, true);
    }
    let exact = motion.stepped;
    if !written.is(&seen) {
        keep_write(&mut table.records[row].body, &mut transform, [seen, exact], &found);
    } else if !exact.is(&seen) {
        exact.write(&mut transform);
    }
}

/// Joins what the game wrote during the step to what the step did. The next step takes it to the body.
#[cold]
fn keep_write(record: &mut BodyRecord, transform: &mut Transform, [seen, exact]: [Pose; 2], found: &Found) {
    let situation =
        Situation { seen, previous: seen, exact, size: record.size(found.body), step: found.step };
    if Pose::of(transform).is_finite() {
        record
            .history
            .get_or_insert_default()
            .in_step
            .read(Pose::of(transform), &situation)
            .pose
            .write(transform);
    }
}

/// One that the game has written during the step is left for the next.
#[inline(always)]
fn write_velocities(
    motion: &mut Motion,
    body: BodyRef,
    velocity: Option<Mut<LinearVelocity>>,
    spin: Option<Mut<AngularVelocity>>,
) {
    if let Some(mut velocity) = velocity.filter(|_| motion.role == Role::Mover) {
        let (known, new) = (motion.velocity.to_array(), body.velocity());
        if !is_same(new.to_array(), known) {
            if is_same(velocity.to_array(), known) {
                velocity.0 = new;
            }
            motion.velocity = new;
        }
    }
    if let Some(mut spin) = spin {
        let new = body.spin();
        if new != motion.spin {
            if is_same([spin.0], [motion.spin]) {
                spin.0 = new;
            }
            motion.spin = new;
        }
    }
}
