//! Gathers the forces and torques of a step.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::Kind;

use super::simulate::{Load, Step};
use crate::components::*;
use crate::fault::Fault;
use crate::frame::turned;
use crate::link::Link;
use crate::warnings::Warnings;
use crate::world::{PhysicsWorld, Role};

type Constants<'a> = AnyOf<(
    &'a ConstantLocalForce,
    &'a ConstantLocalLinearAcceleration,
    &'a ConstantTorque,
    &'a ConstantAngularAcceleration,
)>;

/// With no step to act in, forces are dropped, so that they do not pile up during a pause.
pub(crate) fn gather_loads(
    mut pushed: Query<(Entity, &Link, &mut AccumulatedForces)>,
    constant: Query<(Entity, &Link, Constants)>,
    mut step: ResMut<Step>,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: ResMut<Warnings>,
) {
    let mut found = Vec::new();
    let mut take = |entity: Entity, link: &Link, forces: &mut AccumulatedForces| {
        if *forces != AccumulatedForces::default() {
            found.push((entity, link.row, std::mem::take(forces)));
        }
    };
    match pushed.contiguous_iter_mut() {
        Ok(tables) => {
            for (entities, links, forces) in tables {
                let (forces, ticks) =
                    bevy_ecs::change_detection::ContiguousMut::bypass_change_detection_split(forces);
                if bevy_ecs::change_detection::ContiguousComponentTicksRef::from(ticks)
                    .summary_tick_is_changed()
                    != Some(false)
                {
                    entities
                        .iter()
                        .zip(links)
                        .zip(forces)
                        .for_each(|((&entity, link), forces)| take(entity, link, forces));
                }
            }
        }
        // A disabling component is in a sparse set.
        Err(_) => pushed
            .iter_mut()
            .for_each(|(entity, link, mut forces)| take(entity, link, forces.bypass_change_detection())),
    }
    for (row, id, forces) in physics.table.bodies_in_order(found.into_iter()) {
        let entity = physics.table.motions[row].entity;
        let Some(body) = physics.core.body(id).ok().filter(|_| !physics.table.records[row].body.is_frozen)
        else {
            continue;
        };
        if body.kind() != Kind::Dynamic {
            warnings.check(
                entity,
                Err(Fault::NoEffect { component: "push through Forces", needed: "a dynamic RigidBody" }),
            );
            continue;
        }
        let (center, inertia) = (body.center_of_mass(), body.inertia());
        let about_center = |moment: Moment| if inertia.is_some() { moment.about(center) } else { 0.0 };
        let force = forces.force + turned(forces.local_force, body.angle());
        let torque = forces.torque
            + about_center(forces.forces_at_points)
            + forces.angular_acceleration * inertia.unwrap_or(1.0);
        let impulse = forces.angular_impulse + about_center(forces.impulses_at_points);
        if inertia.is_none() && (torque != 0.0 || impulse != 0.0) {
            warnings.check(
                entity,
                Err(Fault::NoEffect { component: "turn through Forces", needed: "Tumbles or Rolling" }),
            );
        } else if impulse != 0.0 {
            warnings.check(entity, physics.core.apply_angular_impulse(id, impulse));
        }
        step.loads.push(Load { entity, id, force, torque: inertia.map_or(0.0, |_| torque) });
    }
    let found = constant.iter().map(|(entity, link, constants)| (entity, link.row, constants));
    for (row, id, (force, acceleration, torque, angular_acceleration)) in physics.table.bodies_in_order(found)
    {
        let motion = &physics.table.motions[row];
        let Some(body) = physics
            .core
            .body(id)
            .ok()
            .filter(|body| motion.role == Role::Mover && body.kind() == Kind::Dynamic)
        else {
            continue;
        };
        let force: Vec2 = or_default(force).0 + or_default(acceleration).0 * body.mass();
        let torque = body
            .inertia()
            .map_or(0.0, |inertia| or_default(torque).0 + or_default(angular_acceleration).0 * inertia);
        step.loads.push(Load { entity: motion.entity, id, force: turned(force, body.angle()), torque });
    }
}
