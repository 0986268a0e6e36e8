//! Whether two things collide where they stand, for a game that needs no world.
//!
//! These tests look at one instant, so something that moves farther than its own size in a tick can jump over
//! its target. Nothing collides with a NaN. "Top" means the least y, as on a screen.
//!
//! ```
//! use breakout_core::{Aabb, detect};
//!
//! let well = Aabb::from_corner([0.0, 0.0], [10.0, 20.0]);
//! let block = Aabb::from_corner([-1.0, 4.0], [1.0, 1.0]);
//! assert!(detect::edges(block, well).left);
//!
//! let (head, food) = ([41.0, 59.0], [50.0, 50.0]);
//! assert!(detect::same_cell(head, food, [20.0, 20.0]));
//! assert!(!detect::within_distance(head, food, 10.0));
//! ```

use glam::Vec2;

use crate::math::Aabb;

/// The edges of a field that a rectangle sticks out past. See [`edges`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edges {
    /// Past the least x.
    pub left: bool,
    /// Past the greatest x.
    pub right: bool,
    /// Past the least y.
    pub top: bool,
    /// Past the greatest y.
    pub bottom: bool,
}

impl Edges {
    /// Whether any part of the rectangle is outside the field.
    #[inline]
    pub fn any(self) -> bool {
        self.left | self.right | self.top | self.bottom
    }
}

/// Boundary detection: whether two rectangles share area. Touching is not a hit.
#[inline]
pub fn rectangles(a: Aabb, b: Aabb) -> bool {
    a.overlaps(b)
}

/// Boundary detection against a field: which of its edges `body` sticks out past. Touching one is not.
#[inline]
pub fn edges(body: Aabb, field: Aabb) -> Edges {
    Edges {
        left: body.min.x < field.min.x,
        right: body.max.x > field.max.x,
        top: body.min.y < field.min.y,
        bottom: body.max.y > field.max.y,
    }
}

/// Center-point detection: whether two centers are nearer than `distance`. Exactly that far is not a hit.
#[inline]
pub fn within_distance(a: impl Into<Vec2>, b: impl Into<Vec2>, distance: f32) -> bool {
    let a: Vec2 = a.into();
    distance > 0.0 && a.distance_squared(b.into()) < distance * distance
}

/// The column and row of the cell that holds `point`, in a grid with cell (0, 0)'s least corner at the origin.
///
/// A point on a line belongs to the cell on its greater side. There is no cell if `cell_size` is not positive
/// and finite, or if the column or row is no `i32`.
#[inline]
pub fn cell(point: impl Into<Vec2>, cell_size: impl Into<Vec2>) -> Option<[i32; 2]> {
    let (point, size): (Vec2, Vec2) = (point.into(), cell_size.into());
    let index = |coordinate: f32, size: f32| {
        let index = libm::floorf(coordinate / size);
        let fits = (i32::MIN as f32..i32::MAX as f32).contains(&index);
        (size > 0.0 && size.is_finite() && fits).then_some(index as i32)
    };
    Some([index(point.x, size.x)?, index(point.y, size.y)?])
}

/// Center-point detection on a grid: whether two centers are in the same [`cell`].
#[inline]
pub fn same_cell(a: impl Into<Vec2>, b: impl Into<Vec2>, cell_size: impl Into<Vec2>) -> bool {
    let size: Vec2 = cell_size.into();
    cell(a, size).is_some_and(|first| Some(first) == cell(b, size))
}

/// The expanded rectangle: `target`, grown leftward and upward by the full `size` of a moving box.
#[inline]
pub fn expanded(target: Aabb, size: impl Into<Vec2>) -> Aabb {
    Aabb::new(target.min - size.into(), target.max)
}

/// Whether the top-left `corner` of a box of `size` is strictly inside the [`expanded`] `target`.
///
/// It is [`rectangles`] as a test of one point, and gives the same answer but for rounding.
#[inline]
pub fn in_expanded(corner: impl Into<Vec2>, size: impl Into<Vec2>, target: Aabb) -> bool {
    let (corner, grown): (Vec2, Aabb) = (corner.into(), expanded(target, size));
    corner.cmpgt(grown.min).all() && corner.cmplt(grown.max).all()
}
