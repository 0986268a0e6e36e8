//! How a body takes a contact.

use bevy_ecs::prelude::*;
use breakout_core::Combine;

use super::declare::*;

newtype! {
    /// The mass by which two dynamic bodies share a blow. Default: 1, whatever the size. A compound has its top body's.
    Mass(f32) = 1.0
}

newtype! {
    /// Makes a body a belt: its surface runs round it counterclockwise at this speed, per second. So a positive speed runs
    /// its top to the left, unless it is mirrored. A child collider with none has that of its `RigidBody`.
    SurfaceSpeed(f32) = 0.0
}

value! {
    /// How a pair's two coefficients make one. Where the two bodies differ in this, the rule that is listed later is used.
    #[derive(Copy, Default, Eq, Hash)]
    #[non_exhaustive]
    pub enum CoefficientCombine {
        /// The larger of the two.
        #[default]
        Max,
        /// Their mean.
        Average,
        /// Their product.
        Multiply,
        /// The smaller of the two.
        Min,
    }
}

impl From<CoefficientCombine> for Combine {
    fn from(rule: CoefficientCombine) -> Self {
        match rule {
            CoefficientCombine::Max => Self::Max,
            CoefficientCombine::Average => Self::Mean,
            CoefficientCombine::Multiply => Self::Product,
            CoefficientCombine::Min => Self::Min,
        }
    }
}

component! {
    /// How much a body bounces. Default: not at all. A child collider with none has that of its `RigidBody`.
    #[derive(Copy, Default)]
    #[non_exhaustive]
    pub struct Restitution {
        /// The share of the closing speed that a bounce gives back, from 0 to 1.
        pub coefficient: f32,
        /// How it and another body's make one.
        pub combine_rule: CoefficientCombine,
    }
}

impl Restitution {
    /// This coefficient, where a pair uses the larger of its two.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: CoefficientCombine::Max }
    }

    /// The same with another rule for a pair.
    #[must_use]
    pub const fn with_combine_rule(self, combine_rule: CoefficientCombine) -> Self {
        Self { combine_rule, ..self }
    }
}

component! {
    /// How much a body grips. Default: not at all. A child collider with none has that of its `RigidBody`.
    #[derive(Copy, Default)]
    #[non_exhaustive]
    pub struct Friction {
        /// A contact takes sideways speed, up to this times its push.
        pub coefficient: f32,
        /// How it and another body's make one.
        pub combine_rule: CoefficientCombine,
    }
}

impl Friction {
    /// This coefficient, where a pair uses the larger of its two.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: CoefficientCombine::Max }
    }

    /// The same with another rule for a pair.
    #[must_use]
    pub const fn with_combine_rule(self, combine_rule: CoefficientCombine) -> Self {
        Self { combine_rule, ..self }
    }
}
