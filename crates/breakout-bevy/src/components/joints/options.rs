//! What goes beside a joint of any kind.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::components::declare::*;

flag! {
    /// Takes a joint out of the world until this is removed. A joint that [breaks](crate::JointBroken) is given it.
    JointDisabled
}

flag! {
    /// Keeps a joint's two bodies from meeting each other.
    JointCollisionDisabled
}

component! {
    /// The load past which a joint [breaks](crate::JointBroken). Default: none is too great.
    #[derive(Copy)]
    #[non_exhaustive]
    pub struct JointStrength {
        /// The greatest force that it bears.
        pub force: f32,
        /// The greatest torque that it bears.
        pub torque: f32,
    }
}

impl Default for JointStrength {
    fn default() -> Self {
        Self::new(f32::MAX)
    }
}

impl JointStrength {
    /// It bears this force, and any torque.
    pub const fn new(force: f32) -> Self {
        Self { force, torque: f32::MAX }
    }

    /// The same with a limit to the torque.
    #[must_use]
    pub const fn with_torque(self, torque: f32) -> Self {
        Self { torque, ..self }
    }
}

component! {
    /// Each step fills this with what a joint did to its second body. The first got the opposite.
    #[derive(Copy, Default)]
    pub struct JointForces {
        pub(crate) force: Vec2,
        pub(crate) torque: f32,
    }
}

impl JointForces {
    /// No force and no torque, until the first step.
    pub const fn new() -> Self {
        Self { force: Vec2::ZERO, torque: 0.0 }
    }

    /// The force.
    pub const fn force(&self) -> Vec2 {
        self.force
    }

    /// The torque, about its anchor.
    pub const fn torque(&self) -> f32 {
        self.torque
    }
}
