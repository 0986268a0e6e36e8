//! Copies what a step did to the components. One that the game has edited since the step began is left for the next.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::BodyRef;

use super::hierarchy::Ancestors;
use super::link::{Link, Placement};
use super::pose::{Pose, is_same, rotation_by};
use crate::components::{AngularVelocity, HitPoints, LinearVelocity, RigidBody, TurnTo};
use crate::world::PhysicsWorld;

pub(crate) fn write_hit_points(mut bodies: Query<(&Link, &mut HitPoints)>, physics: Res<PhysicsWorld>) {
    for (link, mut points) in &mut bodies {
        // Between the edits and here, only a break can have made a handle stale.
        let left = link.id.and_then(|id| physics.core.body(id).map_or(Some(0), |body| body.hits()));
        if let Some(left) = left {
            points.set_if_neq(HitPoints(left));
        }
    }
}

type Motion<'a> =
    (&'a mut Link, &'a mut Transform, Option<&'a mut LinearVelocity>, Option<&'a mut AngularVelocity>);

pub(crate) fn write_roots(
    mut bodies: Query<Motion, (With<RigidBody>, Without<ChildOf>)>,
    physics: Res<PhysicsWorld>,
) {
    bodies.iter_mut().for_each(|(link, transform, velocity, spin)| {
        let link = link.into_inner();
        if let Some(body) = moving_body(link, &physics) {
            write_pose(link, transform, Some(body.position() - link.pivot), body.angle(), |angle| angle);
            write_velocities(link, body, velocity, spin);
        }
    });
}

type Nested<'w, 's> =
    Query<'w, 's, (Entity, &'static ChildOf, &'static Link, &'static Placement), With<RigidBody>>;

type Placed<'w, 's> = Query<'w, 's, (Motion<'static>, &'static mut Placement)>;

/// Free bodies with a parent. They go from the top down, because an ancestor may have moved too.
pub(crate) fn write_nested(
    mut queries: ParamSet<(Nested, Ancestors, Placed)>,
    physics: Res<PhysicsWorld>,
    mut turns: Local<Vec<(u32, Entity, Entity)>>,
) {
    for (entity, child_of, _, placement) in queries.p0().iter().filter(|(_, _, link, _)| link.is_mover) {
        turns.push((placement.applied.depth, child_of.parent(), entity));
    }
    turns.sort_unstable();
    for siblings in turns.chunk_by(|one, other| one.1 == other.1) {
        let place = queries.p1().place_under(siblings[0].1, true);
        let mut bodies = queries.p2();
        for &(_, _, entity) in siblings {
            let Ok(((link, transform, velocity, spin), mut placement)) = bodies.get_mut(entity) else {
                continue;
            };
            let link = link.into_inner();
            let Some(body) = moving_body(link, &physics) else { continue };
            if place != placement.applied {
                // The same angle in the world is now another one in the parent.
                (placement.wanted, placement.applied, link.angle) = (place, place, f32::NAN);
            }
            // Under a scale of 0, no translation can show where it is.
            let translation =
                Some(place.frame.point_in(body.position() - link.pivot)).filter(|it| it.is_finite());
            write_pose(link, transform, translation, body.angle(), |angle| place.frame.angle_in(angle));
            write_velocities(link, body, velocity, spin);
        }
    }
    turns.clear();
}

type Turret<'a> = (&'a mut Link, &'a mut Transform, &'a Placement, Has<TurnTo>);

/// An attached body stays at its offset, and its `Transform` changes only if it turns on its parent.
pub(crate) fn write_attached(mut bodies: Query<Turret, Without<RigidBody>>, physics: Res<PhysicsWorld>) {
    let angle_of = |id| Some(physics.core.body(id?).ok()?.angle());
    for (link, transform, placement, has_target) in &mut bodies {
        let link = link.into_inner();
        link.previous = link.stepped;
        if (has_target || link.spin != 0.0)
            && let (Some(angle), Some(base)) = (angle_of(link.id), angle_of(placement.anchor_id))
        {
            let frame = placement.applied.frame;
            write_pose(link, transform, None, angle - base, |angle| frame.angle_in(angle));
        }
    }
}

/// Begins a link's next stretch of interpolation, and gives its body if that moves by itself.
#[inline]
fn moving_body<'a>(link: &mut Link, physics: &'a PhysicsWorld) -> Option<BodyRef<'a>> {
    let id = link.id.filter(|_| link.is_mover)?;
    link.previous = link.stepped;
    physics.core.body(id).ok()
}

#[inline]
fn write_pose(
    link: &mut Link,
    mut transform: Mut<Transform>,
    translation: Option<Vec2>,
    angle: f32,
    local_angle: impl FnOnce(f32) -> f32,
) {
    let now = Pose::of(&transform);
    let mut next = now;
    if let Some(translation) = translation.filter(|_| now.is_at(&link.stepped)) {
        (next.translation, link.stepped.translation) = (translation, translation);
    }
    if angle != link.angle && now.is_turned_as(&link.stepped) {
        next.rotation = rotation_by(local_angle(angle));
        (link.stepped.rotation, link.angle) = (next.rotation, angle);
    }
    link.shown = link.stepped;
    if !next.is(&now) {
        next.write(&mut transform);
    }
}

#[inline]
fn write_velocities(
    link: &mut Link,
    body: BodyRef,
    velocity: Option<Mut<LinearVelocity>>,
    spin: Option<Mut<AngularVelocity>>,
) {
    if let Some(mut velocity) = velocity.filter(|_| link.shares_velocity) {
        let (known, new) = (link.velocity.to_array(), body.velocity());
        if !is_same(new.to_array(), known) && is_same(velocity.to_array(), known) {
            (velocity.0, link.velocity) = (new, new);
        }
    }
    if let Some(mut spin) = spin {
        let new = body.spin();
        if new != link.spin && is_same([spin.0], [link.spin]) {
            (spin.0, link.spin) = (new, new);
        }
    }
}
