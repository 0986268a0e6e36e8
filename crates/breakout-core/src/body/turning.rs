//! The parts of a body's description that have to do with turning, which most bodies lack.

use glam::Vec2;

use crate::error::{Error, Result, check_range, check_vector};
use crate::math::limits::{
    MAX_ANGLE, MAX_COEFFICIENT, MAX_INERTIA, MAX_ROLLING_SPIN, MAX_SIZE, MAX_SPEED, MAX_SPIN, MIN_INERTIA,
};
use crate::shape::Shape;

/// [`Body`](crate::Body) says what each means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turning {
    pub angle: f64,
    pub spin: f64,
    pub tumbles: bool,
    pub rolls: Option<f32>,
    pub inertia: Option<f32>,
    pub center_of_mass: Option<Vec2>,
    pub angular_drag: f32,
    pub resistance: f32,
    pub surface_speed: f32,
}

impl Turning {
    pub const NONE: Self = Self {
        angle: 0.0,
        spin: 0.0,
        tumbles: false,
        rolls: None,
        inertia: None,
        center_of_mass: None,
        angular_drag: 0.0,
        resistance: 0.0,
        surface_speed: 0.0,
    };

    /// Whether contacts turn it, if it is dynamic and has no parent.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.tumbles || self.rolls.is_some()
    }

    /// The greatest spin that it may have.
    #[inline]
    pub fn max_spin(&self, is_circle: bool) -> f32 {
        if is_circle && self.is_free() { MAX_ROLLING_SPIN } else { MAX_SPIN }
    }

    #[inline(never)]
    pub(super) fn validate(&self, shape: &Shape) -> Result<()> {
        let is_circle = shape.is_disc();
        if self.rolls.is_some() && !is_circle {
            return Err(Error::Unsuited {
                field: "a body that rolls",
                needed: "a circle with a radius for its shape",
            });
        }
        check_range("angle", self.angle as f32, -MAX_ANGLE, MAX_ANGLE)?;
        check_range("spin", self.spin as f32, -self.max_spin(is_circle), self.max_spin(is_circle))?;
        let share = self.rolls.unwrap_or(1.0);
        check_range("the inertia that it rolls with", share, 1.0 / MAX_COEFFICIENT, MAX_COEFFICIENT)?;
        check_range("inertia", self.inertia.unwrap_or(1.0), MIN_INERTIA, MAX_INERTIA)?;
        check_vector("center_of_mass", self.center_of_mass.unwrap_or_default(), MAX_SIZE)?;
        check_range("angular_drag", self.angular_drag, 0.0, MAX_COEFFICIENT)?;
        check_range("rolling_resistance", self.resistance, 0.0, MAX_COEFFICIENT)?;
        check_range("surface_speed", self.surface_speed, -MAX_SPEED, MAX_SPEED)?;
        if self.tumbles && self.inertia.is_none() && shape.is_point() {
            return Err(Error::Unsuited {
                field: "a point that tumbles",
                needed: "an inertia, as its shape gives it none",
            });
        }
        Ok(())
    }
}
