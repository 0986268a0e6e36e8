use glam::Vec2;

use super::{max_each, min_each};

/// An axis-aligned bounding box, from its least corner to its greatest.
///
/// ```
/// use breakout_core::Aabb;
///
/// let brick = Aabb::from_corner([25.0, 20.0], [50.0, 20.0]);
/// assert!(brick.overlaps(Aabb::from_center([80.0, 30.0], [20.0, 20.0])));
/// assert!(!brick.overlaps(Aabb::new([75.0, 20.0], [95.0, 40.0])), "touching is not overlapping");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The corner with the least x and y: the top left, if y points down.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl Aabb {
    /// The box from `min` to `max`.
    #[inline]
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The box of full width and height `size` whose least corner is `min`.
    #[inline]
    pub fn from_corner(min: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min: Vec2 = min.into();
        Self { min, max: min + size.into() }
    }

    /// The box of full width and height `size` around `center`.
    #[inline]
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, half): (Vec2, Vec2) = (center.into(), size.into() * 0.5);
        Self { min: center - half, max: center + half }
    }

    /// Its middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Its full width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the two share area. Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let lows = glam::Vec4::new(self.min.x, self.min.y, other.min.x, other.min.y);
        lows.cmple(glam::Vec4::new(other.max.x, other.max.y, self.max.x, self.max.y)).all()
    }

    /// Whether all of `other` is inside it or on its edge.
    #[inline]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        let lows = glam::Vec4::new(self.min.x, self.min.y, other.max.x, other.max.y);
        lows.cmple(glam::Vec4::new(other.min.x, other.min.y, self.max.x, self.max.y)).all()
    }

    /// Whether `point` is inside the box or on its edge.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point: Vec2 = point.into();
        (self.min.x <= point.x) & (point.x <= self.max.x) & (self.min.y <= point.y) & (point.y <= self.max.y)
    }

    /// The same box, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<Vec2>) -> Self {
        let offset: Vec2 = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The box with every side moved outward by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: min_each(self.min, other.min), max: max_each(self.max, other.max) }
    }
}
