//! Fills the components that only show what is so.

use bevy_ecs::prelude::*;
use breakout_core::{BodyId, BodyRef, Kind};

use crate::components::{CollidingEntities, JointForces, RigidBody};
use crate::filter::SpatialQueryFilter;
use crate::party::Party;
use crate::world::PhysicsWorld;

pub(crate) fn write_joint_forces(mut joints: Query<(Entity, &mut JointForces)>, physics: Res<PhysicsWorld>) {
    for (entity, mut forces) in &mut joints {
        let found =
            physics.joint(entity).map(|joint| JointForces { force: joint.force(), torque: joint.torque() });
        forces.set_if_neq(found.unwrap_or_default());
    }
}

pub(crate) fn write_colliding_entities(
    mut bodies: Query<(Entity, &mut CollidingEntities)>,
    children: Query<&Children>,
    physics: Res<PhysicsWorld>,
    mut found: Local<Vec<Party>>,
) {
    for (entity, mut colliding) in &mut bodies {
        let Some(owner) = physics.owner(entity) else {
            colliding.set_if_neq(CollidingEntities::default());
            continue;
        };
        // The walk has an end even in a hierarchy that is a circle, as that leads back to the entity.
        let below = children.iter_descendants(entity).take_while(|&child| child != entity);
        let parts = below.filter(|&part| physics.owner(part) == Some(entity));
        std::iter::once(entity).chain(parts).for_each(|part| add_touches(&physics, part, &mut found));
        found.retain(|other| other.owner != owner);
        // The tiles of a map may each have a handle of their own.
        found.sort_unstable_by_key(|other| {
            other.cell.and_then(|_| physics.id(other.entity).ok()).unwrap_or(other.id)
        });
        found.dedup_by_key(|other| other.entity);
        if !found.iter().map(|other| &other.entity).eq(colliding.iter()) {
            colliding.0 = found.iter().map(|other| other.entity).collect();
        }
        found.clear();
    }
}

fn add_touches(physics: &PhysicsWorld, collider: Entity, found: &mut Vec<Party>) {
    let Some(body) = physics.body(collider) else { return };
    let all = SpatialQueryFilter::default().with_sensors(true);
    // Two static colliders do not collide.
    let others = if body.kind() == Kind::Fixed {
        all.with_kinds(&[RigidBody::Dynamic, RigidBody::Kinematic])
    } else {
        all
    };
    match physics.touching(collider, others) {
        Ok(touches) => found.extend(touches.iter().map(|touch| touch.body)),
        // The core tells what touches a tile map or a ground only from the other side.
        Err(_) => found.extend(
            near(physics, body, others).filter(|other| touches(physics, other.entity, body.id(), all)),
        ),
    }
}

fn near(
    physics: &PhysicsWorld,
    body: BodyRef,
    filter: SpatialQueryFilter,
) -> impl Iterator<Item = Party> + use<> {
    let bounds = body.bounds();
    let area =
        bevy_math::Rect::from_corners(bounds.min, bounds.max).inflate(0.01 * bounds.max.distance(bounds.min));
    physics.overlap_aabb(area, filter).into_iter().flatten()
}

fn touches(physics: &PhysicsWorld, collider: Entity, id: BodyId, filter: SpatialQueryFilter) -> bool {
    physics.touching(collider, filter).is_ok_and(|touches| touches.iter().any(|touch| touch.body.id == id))
}
