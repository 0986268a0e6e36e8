use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::JointKind;

use super::parts::*;
use crate::components::declare::*;

joint! {
    /// A [wheel](breakout_core::Joint::wheel) on a suspension. The first body is the vehicle, and the second is the wheel,
    /// which needs [`Tumbles`](crate::Tumbles) or [`Rolling`](crate::Rolling).
    WheelJoint {
        /// The direction in which the suspension gives, which turns with the vehicle. Default: +y.
        #[template(DefaultAxis<true>)]
        axis: Vec2 = Vec2::Y,
        /// The spring along that axis. Default: 6 hertz, with a damping ratio of 0.7.
        #[template(DefaultSpring<true>)]
        suspension: JointSpring = SUSPENSION,
        /// How far the wheel may be along the axis from the first anchor. Default: any distance.
        limits: Option<DistanceLimit> = None,
        /// What turns the wheel. A negative speed drives a car to the right. Default: off.
        motor: AngularMotor = AngularMotor::default(),
    }
}

impl WheelJoint {
    /// The same with its suspension along another axis.
    #[must_use]
    pub const fn with_axis(self, axis: Vec2) -> Self {
        Self { axis, ..self }
    }

    /// The same with another spring.
    #[must_use]
    pub const fn with_suspension(self, suspension: JointSpring) -> Self {
        Self { suspension, ..self }
    }

    /// The same with a range for its suspension.
    #[must_use]
    pub const fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some(DistanceLimit::new(min, max)), ..self }
    }

    /// The same with a motor.
    #[must_use]
    pub const fn with_motor(self, motor: AngularMotor) -> Self {
        Self { motor, ..self }
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        Blueprint {
            spring: self.suspension,
            motor: self.motor.speed_and_strength(),
            limits: self.limits.map(DistanceLimit::range),
            axis: self.axis,
            ..self.plain(JointKind::Wheel)
        }
    }
}
