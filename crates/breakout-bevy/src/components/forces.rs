//! Forces, torques and impulses.

use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Vec2};

use super::declare::*;

newtype! {
    /// A force that pushes a dynamic body in every step, at its center of mass.
    ConstantForce(Vec2) = Vec2::ZERO
}

newtype! {
    /// The same for a force that turns with the body, as a thruster's does.
    ConstantLocalForce(Vec2) = Vec2::ZERO
}

newtype! {
    /// An acceleration, per second squared, that turns with a dynamic body.
    ConstantLocalLinearAcceleration(Vec2) = Vec2::ZERO
}

newtype! {
    /// A torque that turns a body which [`Tumbles`](crate::Tumbles) counterclockwise in every step.
    ConstantTorque(f32) = 0.0
}

newtype! {
    /// The same as an acceleration, in radians per second squared, whatever the body's inertia.
    ConstantAngularAcceleration(f32) = 0.0
}

impl ConstantForce {
    /// The force with these two components.
    pub const fn new(x: f32, y: f32) -> Self {
        Self(Vec2::new(x, y))
    }
}

impl ConstantLocalForce {
    /// The force with these two components.
    pub const fn new(x: f32, y: f32) -> Self {
        Self(Vec2::new(x, y))
    }
}

component! {
    /// What [`Forces`](crate::Forces) has applied to a body since the last step. Every `RigidBody` has it.
    #[derive(Copy, Default)]
    pub struct AccumulatedForces {
        pub(crate) force: Vec2,
        pub(crate) local_force: Vec2,
        pub(crate) torque: f32,
        pub(crate) angular_acceleration: f32,
        pub(crate) angular_impulse: f32,
        pub(crate) forces_at_points: Moment,
        pub(crate) impulses_at_points: Moment,
        /// Whether an impulse was given to a body that is not dynamic.
        pub(crate) has_idle_impulse: bool,
    }
}

value! {
    /// Forces or impulses at points of the world. Only the step knows the center of mass that they turn a body about.
    #[derive(Copy, Default)]
    pub(crate) struct Moment {
        sum: DVec2,
        about_origin: f64,
    }
}

impl Moment {
    pub fn add(&mut self, push: Vec2, point: Vec2) {
        self.sum += push.as_dvec2();
        self.about_origin += point.as_dvec2().perp_dot(push.as_dvec2());
    }

    pub fn about(&self, center: Vec2) -> f32 {
        (self.about_origin - center.as_dvec2().perp_dot(self.sum)) as f32
    }
}
