//! What lets contacts turn a dynamic body.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use super::declare::*;

flag! {
    /// Lets contacts, joints and torques turn a dynamic body, so that it [tips, topples and rolls](breakout_core::Body::tumbles).
    /// Without it, a body keeps the angle and the spin that the game gives it.
    Tumbles
}

newtype! {
    /// The moment of inertia of a body that [`Tumbles`], about its center of mass. Without it, the body's
    /// [`Mass`](crate::Mass) is spread evenly over its colliders.
    AngularInertia(f32) = 1.0
}

newtype! {
    /// The point that a body which [`Tumbles`] turns about, from its origin and before it is turned. It is not scaled.
    /// Without it, that is the middle of its colliders.
    CenterOfMass(Vec2) = Vec2::ZERO
}

newtype! {
    /// What slows the spin of a body that [`Tumbles`], on top of its [`LinearDamping`](crate::LinearDamping).
    AngularDamping(f32) = 0.0
}

component! {
    /// Lets friction spin a dynamic circle, so that it [rolls](breakout_core::Body::rolls).
    #[derive(Copy)]
    #[non_exhaustive]
    pub struct Rolling {
        /// Its moment of inertia over its mass and the square of its radius: 0.4 for a ball, 0.5 for a disc and 1 for a hoop.
        pub inertia: f32,
        /// What holds it back, as a share of the force that it presses with.
        pub resistance: f32,
    }
}

/// A disc.
impl Default for Rolling {
    fn default() -> Self {
        Self::new(0.5)
    }
}

impl Rolling {
    /// This inertia, with no resistance.
    pub const fn new(inertia: f32) -> Self {
        Self { inertia, resistance: 0.0 }
    }

    /// The same with a resistance.
    #[must_use]
    pub const fn with_resistance(self, resistance: f32) -> Self {
        Self { resistance, ..self }
    }
}
