//! The joints that keep a distance.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::JointKind;

use super::parts::*;
use crate::components::declare::*;

joint! {
    /// Keeps the distance between its anchors within limits. With a least of 0 it is a [rope](breakout_core::Joint::rope),
    /// and with equal limits a [rod](breakout_core::Joint::rod).
    DistanceJoint {
        /// The range of that distance. Default: from 0 to 0.
        limits: DistanceLimit = DistanceLimit::default(),
    }
}

impl DistanceJoint {
    /// The same with other limits.
    #[must_use]
    pub const fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: DistanceLimit::new(min, max), ..self }
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        let DistanceLimit { min, max } = self.limits;
        match () {
            () if min == 0.0 && max.is_finite() => {
                Blueprint { length: Some(max), ..self.plain(JointKind::Rope) }
            }
            () if min == max => Blueprint { length: Some(max), ..self.plain(JointKind::Rod) },
            () => Blueprint { length: Some(min), limits: Some([min, max]), ..self.plain(JointKind::Spring) },
        }
    }
}

joint! {
    /// A [spring](breakout_core::Joint::spring) that pushes and pulls its anchors toward a distance.
    SpringJoint {
        /// Its target is that distance. Default: 2 hertz, with a damping ratio of 0.3, and a length of 0.
        #[template(DefaultSpring<false>)]
        spring: JointSpring = SOFT_SPRING,
        /// The range of its length. Default: none.
        limits: Option<DistanceLimit> = None,
    }
}

impl SpringJoint {
    /// The same, at rest at another length.
    #[must_use]
    pub const fn with_rest_length(self, length: f32) -> Self {
        Self { spring: self.spring.with_target(length), ..self }
    }

    /// The same with another frequency and damping ratio.
    #[must_use]
    pub const fn with_springiness(self, frequency: f32, damping_ratio: f32) -> Self {
        Self { spring: JointSpring { frequency, damping_ratio, ..self.spring }, ..self }
    }

    /// The same with a range for its length.
    #[must_use]
    pub const fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some(DistanceLimit::new(min, max)), ..self }
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        Blueprint {
            length: Some(self.spring.target),
            limits: self.limits.map(DistanceLimit::range),
            spring: self.spring.with_target(0.0),
            ..self.plain(JointKind::Spring)
        }
    }
}
