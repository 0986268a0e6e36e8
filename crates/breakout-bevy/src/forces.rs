//! Pushes bodies from a game's systems.

use bevy_ecs::query::QueryData;
use bevy_math::Vec2;

use crate::components::{
    AccumulatedForces, AngularVelocity, LinearVelocity, Mass, RigidBody, RigidBodyDisabled,
};

/// Applies forces, torques and impulses to dynamic bodies: ask for `Query<Forces>`, with no `&`.
///
/// A force acts all through the next step, and the forces of one step add up. So apply one in every fixed update, and not in
/// `Update`. An impulse changes the [`LinearVelocity`] at once, and the spin at the start of the next step. Only a body that
/// [`Tumbles`](crate::Tumbles) is turned.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::*};
/// use breakout_bevy::prelude::*;
///
/// fn blow(mut bodies: Query<Forces>) {
///     for mut forces in &mut bodies {
///         let wind = vec2(200.0, 0.0) - forces.linear_velocity();
///         forces.apply_force(0.5 * wind);
///     }
/// }
/// ```
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Forces {
    accumulated: &'static mut AccumulatedForces,
    velocity: &'static mut LinearVelocity,
    spin: &'static mut AngularVelocity,
    kind: &'static RigidBody,
    mass: Option<&'static Mass>,
    is_disabled: bevy_ecs::query::Has<RigidBodyDisabled>,
}

impl ForcesItem<'_, '_> {
    /// Pushes it at its center of mass.
    pub fn apply_force(&mut self, force: Vec2) {
        self.accumulated.force += force;
    }

    /// Pushes it at a point of the world.
    pub fn apply_force_at_point(&mut self, force: Vec2, point: Vec2) {
        self.apply_force(force);
        self.accumulated.forces_at_points.add(force, point);
    }

    /// Pushes it at its center of mass, in a direction that turns with it.
    pub fn apply_local_force(&mut self, force: Vec2) {
        self.accumulated.local_force += force;
    }

    /// Turns it counterclockwise.
    pub fn apply_torque(&mut self, torque: f32) {
        self.accumulated.torque += torque;
    }

    /// Pushes it with whatever force gives it this acceleration, per second squared.
    pub fn apply_linear_acceleration(&mut self, acceleration: Vec2) {
        self.apply_force(acceleration * self.mass());
    }

    /// The same in a direction that turns with it.
    pub fn apply_local_linear_acceleration(&mut self, acceleration: Vec2) {
        self.apply_local_force(acceleration * self.mass());
    }

    /// Turns it with whatever torque gives it this acceleration, in radians per second squared.
    pub fn apply_angular_acceleration(&mut self, acceleration: f32) {
        self.accumulated.angular_acceleration += acceleration;
    }

    /// Changes its velocity by `impulse` over its mass.
    pub fn apply_linear_impulse(&mut self, impulse: Vec2) {
        if *self.kind != RigidBody::Dynamic {
            self.accumulated.has_idle_impulse = true;
        } else if !self.is_disabled {
            let change = impulse / self.mass();
            self.velocity.0 += change;
        }
    }

    /// The same at a point of the world, which also changes its spin.
    pub fn apply_linear_impulse_at_point(&mut self, impulse: Vec2, point: Vec2) {
        self.apply_linear_impulse(impulse);
        self.accumulated.impulses_at_points.add(impulse, point);
    }

    /// Changes its spin by `impulse` over its inertia.
    pub fn apply_angular_impulse(&mut self, impulse: f32) {
        self.accumulated.angular_impulse += impulse;
    }

    /// Its [`LinearVelocity`], which the same query cannot also ask for.
    pub fn linear_velocity(&self) -> Vec2 {
        self.velocity.0
    }

    /// The same, to change it.
    pub fn linear_velocity_mut(&mut self) -> &mut Vec2 {
        &mut self.velocity.0
    }

    /// Its [`AngularVelocity`], which the same query cannot also ask for.
    pub fn angular_velocity(&self) -> f32 {
        self.spin.0
    }

    /// The same, to change it.
    pub fn angular_velocity_mut(&mut self) -> &mut f32 {
        &mut self.spin.0
    }

    fn mass(&self) -> f32 {
        self.mass.copied().unwrap_or_default().0
    }
}
