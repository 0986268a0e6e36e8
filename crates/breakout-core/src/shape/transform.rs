//! Shapes that are turned, mirrored or shifted about their position.

use core::f64::consts::FRAC_PI_2;

use glam::{DVec2, Vec2};

use super::{Class, Shape};
use crate::math::tuning::TOUCH;
use crate::math::{min, rotation};

impl Shape {
    /// The shape turned about its position, from +x toward +y. A rectangle becomes a polygon, except by quarter turns, which
    /// are exact. To turn a body, give it an [angle](crate::Body::angle).
    ///
    /// ```
    /// use breakout_core::Shape;
    ///
    /// let blade = Shape::rect([40.0, 2.0]).shifted([20.0, 0.0]).turned(45f32.to_radians());
    /// assert!(blade.contains([0.0, 0.0], [25.0, 25.0])? && blade.mirrored().contains([0.0, 0.0], [-25.0, 25.0])?);
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    #[must_use]
    pub fn turned(self, radians: f32) -> Self {
        let (radians, mut turn) = (f64::from(radians), rotation(radians.into()));
        let is_quarter = libm::remainder(radians, FRAC_PI_2).abs() <= TOUCH * min(radians.abs(), 64.0);
        if is_quarter {
            turn = turn.map(libm::round);
        }
        match self.class {
            Class::Circle if radians.is_finite() => self,
            Class::Rect if is_quarter && self.is_valid => {
                Self::rect(turn.rotate(self.half.as_dvec2() * 2.0).abs().as_vec2())
            }
            _ => self.mapped(|point| turn.rotate(point)),
        }
    }

    /// The shape with x reversed about its position. To reverse y, turn that by half a turn.
    #[must_use]
    pub fn mirrored(self) -> Self {
        if self.count == 0 { self } else { self.mapped(|point| point * DVec2::new(-1.0, 1.0)) }
    }

    /// The shape moved away from its position. A rectangle becomes a polygon, and a circle a capsule of no length.
    #[must_use]
    pub fn shifted(self, by: impl Into<Vec2>) -> Self {
        let by = by.into().as_dvec2();
        if by == DVec2::ZERO { self } else { self.mapped(|point| point + by) }
    }

    /// A shape that is not valid stays as it is, so that its fault is still named.
    fn mapped(self, map: impl Fn(DVec2) -> DVec2) -> Self {
        let map = |point: Vec2| map(point.as_dvec2()).as_vec2() + 0.0;
        match self.class {
            _ if !self.is_valid => self,
            Class::Rect if self.core_thickness == 0.0 => Self::segment(map(-self.half), map(self.half)),
            Class::Rect | Class::Polygon => {
                Self::polygon(self.with_corners().core().iter().copied().map(map))
            }
            Class::Circle | Class::Capsule => {
                Self::capsule(map(self.points[0]), map(self.points[1]), self.radius)
            }
        }
    }
}
