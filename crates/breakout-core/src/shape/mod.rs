//! The shapes. Each is a convex core grown by a radius.

mod polygon;
mod transform;

use core::f64::consts::PI;

use glam::Vec2;

use crate::error::{Error, Result, check_count, check_range, check_vector};
use crate::math::limits::{MAX_CORNERS, MAX_SIZE};
use crate::math::{max_each, min};

/// A rectangle, circle, capsule or convex polygon, placed relative to a position.
///
/// Making a shape cannot fail. One with a negative size, a NaN or a concave corner is refused by the first
/// call that takes it, or earlier by [`Shape::validate`].
///
/// ```
/// use breakout_core::Shape;
///
/// let ramp = Shape::polygon([[0.0, 0.0], [32.0, 0.0], [32.0, 16.0]]);
/// assert!(ramp.contains([100.0, 0.0], [130.0, 5.0])?);
/// assert!(Shape::circle(-1.0).validate().is_err());
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    class: Class,
    is_valid: bool,
    /// How many points the core has: none for a rectangle or a circle. Past the limit in an invalid polygon.
    count: u32,
    /// Half the size of the smallest box around the position that holds the core.
    half: Vec2,
    radius: f32,
    /// The radius of a circle that fits inside the core.
    core_thickness: f32,
    points: [Vec2; MAX_CORNERS],
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Rect,
    Circle,
    Capsule,
    Polygon,
}

/// What a [`Shape`] is, for drawing it. Points are relative to its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form<'a> {
    /// An axis-aligned rectangle around the position.
    #[non_exhaustive]
    Rect {
        /// Its full width and height.
        size: Vec2,
    },
    /// A circle around the position.
    #[non_exhaustive]
    Circle {
        /// Its radius.
        radius: f32,
    },
    /// The points within a radius of a segment.
    #[non_exhaustive]
    Capsule {
        /// One end of the segment.
        start: Vec2,
        /// The other end.
        end: Vec2,
        /// Its radius, which is 0 for a bare segment.
        radius: f32,
    },
    /// A convex polygon.
    #[non_exhaustive]
    Polygon {
        /// Its corners, turning from +x toward +y, without those that repeat or lie on a straight side.
        corners: &'a [Vec2],
    },
}

impl Shape {
    /// A shape with no size: what a ray sweeps.
    pub(crate) const POINT: Self = Self {
        class: Class::Circle,
        is_valid: true,
        count: 0,
        half: Vec2::ZERO,
        radius: 0.0,
        core_thickness: 0.0,
        points: [Vec2::ZERO; MAX_CORNERS],
    };

    /// An axis-aligned rectangle of full width and height `size`, centered on its position.
    #[inline(always)]
    pub fn rect(size: impl Into<Vec2>) -> Self {
        let half: Vec2 = size.into() * 0.5;
        let is_valid = (half.cmpge(Vec2::ZERO) & half.cmple(Vec2::splat(0.5 * MAX_SIZE))).all();
        Self { class: Class::Rect, is_valid, half, core_thickness: min(half.x, half.y), ..Self::POINT }
    }

    /// A circle, centered on its position. Radius 0 makes a point.
    #[inline(always)]
    pub fn circle(radius: f32) -> Self {
        Self { radius, ..Self::POINT }.checked()
    }

    /// The points within `radius` of the segment from `start` to `end`, both relative to its position.
    pub fn capsule(start: impl Into<Vec2>, end: impl Into<Vec2>, radius: f32) -> Self {
        let mut shape = Self { class: Class::Capsule, count: 2, radius, ..Self::POINT };
        shape.points[..2].copy_from_slice(&[start.into(), end.into()]);
        shape.measured().checked()
    }

    /// A capsule of radius 0: a wall with no thickness, which nothing tunnels through.
    pub fn segment(start: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        Self::capsule(start, end, 0.0)
    }

    /// A convex polygon of 3 to 8 corners, in either winding, relative to its position.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        /// Corners are counted this far for the error's sake, so that an endless iterator ends.
        const MOST_COUNTED: usize = 1 << 16;
        let mut shape = Self { class: Class::Polygon, ..Self::POINT };
        for corner in corners.into_iter().take(MOST_COUNTED) {
            if let Some(point) = shape.points.get_mut(shape.count as usize) {
                *point = corner.into();
            }
            shape.count += 1;
        }
        match shape.check_numbers().and_then(|()| polygon::tidy(shape.core())) {
            Ok((points, count)) => {
                let core_thickness = polygon::thickness(&points[..count]);
                Self { points, count: count as u32, core_thickness, ..shape }.measured()
            }
            Err(_) => Self { is_valid: false, ..shape },
        }
    }

    /// What the shape is, with its measures.
    pub fn form(&self) -> Form<'_> {
        match self.class {
            Class::Rect => Form::Rect { size: self.half * 2.0 },
            Class::Circle => Form::Circle { radius: self.radius },
            Class::Capsule => {
                Form::Capsule { start: self.points[0], end: self.points[1], radius: self.radius }
            }
            Class::Polygon => Form::Polygon { corners: self.core() },
        }
    }

    /// Its area, in lengths squared. A body's [mass](crate::Body::mass) is 1 whatever its size, so multiply this by a density
    /// to make large bodies heavier than small ones. A point and a segment have an area of 0.
    pub fn area(&self) -> Result<f32> {
        self.validate()?;
        let radius = f64::from(self.radius);
        let area = match self.form() {
            Form::Rect { size } => size.as_dvec2().element_product(),
            Form::Circle { .. } => PI * radius * radius,
            Form::Capsule { start, end, .. } => {
                radius * (PI * radius + 2.0 * start.as_dvec2().distance(end.as_dvec2()))
            }
            Form::Polygon { corners } => {
                let arm = |corner: Vec2| corner.as_dvec2() - corners[0].as_dvec2();
                corners.windows(2).map(|side| 0.5 * arm(side[0]).perp_dot(arm(side[1]))).sum()
            }
        };
        Ok(area as f32)
    }

    /// Says what is wrong with the shape, if anything.
    #[inline(always)]
    pub fn validate(&self) -> Result<()> {
        match *self {
            Self { is_valid: true, .. } => Ok(()),
            // Passing on only these lets a rectangle or circle that is made for one call stay in registers.
            Self { count: 0, class, half, radius, .. } => Err(Self::fault_of_sizes(class, half, radius)),
            _ => Err(self.fault()),
        }
    }

    /// The same, but a rectangle lists its corners, as one that is turned must.
    pub(crate) fn with_corners(mut self) -> Self {
        if self.class == Class::Rect {
            let Vec2 { x, y } = self.half;
            self.points[..4].copy_from_slice(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(Vec2::from));
            self.count = 4;
        }
        self
    }

    /// It undoes [`with_corners`](Self::with_corners).
    pub(crate) fn without_corners(self) -> Self {
        if self.class == Class::Rect { Self { count: 0, points: Self::POINT.points, ..self } } else { self }
    }

    /// The points of a capsule's or polygon's core. A rectangle and a circle have none.
    #[inline]
    pub(crate) fn core(&self) -> &[Vec2] {
        &self.points[..min(self.count as usize, MAX_CORNERS)]
    }

    #[inline]
    pub(crate) fn half(&self) -> Vec2 {
        self.half
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.radius
    }

    /// The radius of a circle that fits inside the shape.
    #[inline]
    pub(crate) fn thickness(&self) -> f32 {
        self.core_thickness + self.radius
    }

    /// Whether it is a circle with a radius.
    pub(crate) fn is_disc(&self) -> bool {
        self.class == Class::Circle && self.radius > 0.0
    }

    /// Whether it has no size at all.
    pub(crate) fn is_point(&self) -> bool {
        let is_one_point = |first: &Vec2| self.core().iter().all(|point| point == first);
        self.radius == 0.0 && self.core().first().map_or(self.half == Vec2::ZERO, is_one_point)
    }

    fn measured(self) -> Self {
        Self { half: self.core().iter().fold(Vec2::ZERO, |half, point| max_each(half, point.abs())), ..self }
    }

    #[inline(always)]
    fn checked(self) -> Self {
        Self { is_valid: self.check_numbers().is_ok(), ..self }
    }

    #[inline(always)]
    fn check_numbers(&self) -> Result<()> {
        match self.class {
            Class::Rect => {
                check_range("size (width)", self.half.x * 2.0, 0.0, MAX_SIZE)?;
                check_range("size (height)", self.half.y * 2.0, 0.0, MAX_SIZE)?;
            }
            Class::Polygon => check_count("corners of a polygon", self.count as usize, 3, MAX_CORNERS)?,
            Class::Circle | Class::Capsule => {
                check_range("radius", self.radius, 0.0, MAX_SIZE)?;
            }
        }
        self.core()
            .iter()
            .try_for_each(|&point| check_vector("a point of a shape", point, MAX_SIZE).map(drop))
    }

    #[cold]
    #[inline(never)]
    fn fault_of_sizes(class: Class, half: Vec2, radius: f32) -> Error {
        Self { class, half, radius, ..Self::POINT }.fault()
    }

    #[cold]
    fn fault(self) -> Error {
        let fault = self.check_numbers().and_then(|()| polygon::tidy(self.core())).err();
        fault.unwrap_or(Error::NotConvex { corner: self.points[0] })
    }
}

impl core::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.form().fmt(formatter)
    }
}
