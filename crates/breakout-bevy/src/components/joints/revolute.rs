use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::JointKind;

use super::parts::*;
use crate::components::declare::*;

joint! {
    /// A [hinge](breakout_core::Joint::hinge): it keeps its two anchors together, and lets the bodies turn about them.
    /// It turns only a body that [`Tumbles`](crate::Tumbles).
    ///
    /// Its angle is the second body's less the first one's, each with its basis added.
    RevoluteJoint {
        /// The angle of the joint's frame on the first body, in radians. Default: 0.
        basis1: f32 = 0.0,
        /// The same on the second body.
        basis2: f32 = 0.0,
        /// The range of its angle. Default: none.
        angle_limit: Option<AngleLimit> = None,
        /// What drives it. Default: off.
        motor: AngularMotor = AngularMotor::default(),
        /// What draws it to an angle. Default: none.
        spring: JointSpring = JointSpring::default(),
    }
}

impl RevoluteJoint {
    /// The same with its frame on the first body turned.
    #[must_use]
    pub const fn with_local_basis1(self, radians: f32) -> Self {
        Self { basis1: radians, ..self }
    }

    /// The same with its frame on the second body turned.
    #[must_use]
    pub const fn with_local_basis2(self, radians: f32) -> Self {
        Self { basis2: radians, ..self }
    }

    /// The same with a range for its angle, in radians.
    #[must_use]
    pub const fn with_angle_limits(self, min: f32, max: f32) -> Self {
        Self { angle_limit: Some(AngleLimit::new(min, max)), ..self }
    }

    /// The same with a motor.
    #[must_use]
    pub const fn with_motor(self, motor: AngularMotor) -> Self {
        Self { motor, ..self }
    }

    /// The same with a spring.
    #[must_use]
    pub const fn with_spring(self, spring: JointSpring) -> Self {
        Self { spring, ..self }
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        Blueprint {
            reference_angle: self.basis1 - self.basis2,
            limits: self.angle_limit.map(AngleLimit::range),
            motor: self.motor.speed_and_strength(),
            spring: self.spring,
            ..self.plain(JointKind::Hinge)
        }
    }
}
