use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::JointKind;

use super::parts::*;
use crate::components::declare::*;

joint! {
    /// A [slider](breakout_core::Joint::slider): it keeps the second anchor on a line through the first. The bodies keep
    /// the angle that is between them when it is made.
    PrismaticJoint {
        /// The direction of the line, which turns with the first body. Default: +x.
        #[template(DefaultAxis<false>)]
        slider_axis: Vec2 = Vec2::X,
        /// How far the second anchor may be along the axis from the first. Default: any distance.
        limits: Option<DistanceLimit> = None,
        /// What drives it. Default: off.
        motor: LinearMotor = LinearMotor::default(),
        /// What draws it to a place along the axis. Default: none.
        spring: JointSpring = JointSpring::default(),
    }
}

impl PrismaticJoint {
    /// The same along another axis.
    #[must_use]
    pub const fn with_slider_axis(self, slider_axis: Vec2) -> Self {
        Self { slider_axis, ..self }
    }

    /// The same with a range for its slide.
    #[must_use]
    pub const fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some(DistanceLimit::new(min, max)), ..self }
    }

    /// The same with a motor.
    #[must_use]
    pub const fn with_motor(self, motor: LinearMotor) -> Self {
        Self { motor, ..self }
    }

    /// The same with a spring.
    #[must_use]
    pub const fn with_spring(self, spring: JointSpring) -> Self {
        Self { spring, ..self }
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        Blueprint {
            axis: self.slider_axis,
            limits: self.limits.map(DistanceLimit::range),
            motor: self.motor.speed_and_strength(),
            spring: self.spring,
            ..self.plain(JointKind::Slider)
        }
    }
}
