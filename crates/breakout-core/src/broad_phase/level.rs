//! One hashed grid, for boxes of one group and about one size.

use glam::Vec2;

use super::node::NOWHERE;
use crate::math::tuning::FEW_BOXES;
use crate::math::{Aabb, max, max_each};

/// A box lives in the one cell that holds its least corner, so a search looks `reach` farther back.
///
/// Cells wrap onto a table of buckets, so memory follows the number of boxes and not the area that they span.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    /// The lowest tag of its boxes. A search skips the groups that it has no interest in.
    pub group: u32,
    pub tags: u64,
    /// It takes boxes longer than `shortest`, up to `cell`. The last level of a group takes all the rest.
    pub shortest: f32,
    pub cell: f32,
    pub per_cell: f64,
    pub first_bucket: u32,
    /// A power of two.
    pub buckets: u32,
    /// How many buckets lie between one row of cells and the next.
    pub stride: u32,
    pub len: u32,
    /// Past this many boxes the grid is planned anew.
    pub capacity: u32,
    /// The greatest size and the bounds of the boxes that it has held since it was planned.
    pub reach: Vec2,
    pub bounds: Aabb,
}

/// Room for a block of 3 by 3 cells.
const FEWEST_BUCKETS: u32 = 16;

/// The size of a level's cells, and how they wrap onto its buckets.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub cell: f32,
    pub buckets: u32,
    pub stride: u32,
}

impl Layout {
    pub const ONE_BUCKET: Self = Self { cell: f32::INFINITY, buckets: 1, stride: 1 };

    /// With room for `len` boxes, at most two and a half to a bucket: any more would often overflow its lanes.
    pub fn new(cell: f32, len: usize) -> Self {
        let buckets = (len as u32 * 2 / 5).next_power_of_two().max(FEWEST_BUCKETS);
        Self { cell, buckets, stride: 0 }.with_stride(buckets.isqrt())
    }

    /// The stride is kept odd, so that a column spreads too, and such that no two cells of a block of 3 by 3 share
    /// a bucket.
    pub fn with_stride(self, stride: u32) -> Self {
        Self { stride: (stride | 1).clamp(3, self.buckets / 2 - 3), ..self }
    }
}

impl Level {
    /// An empty level that is about to get `len` boxes.
    pub fn new(
        group: u32,
        shortest: f32,
        Layout { cell, buckets, stride }: Layout,
        len: usize,
        first_bucket: u32,
    ) -> Self {
        Self {
            group,
            tags: 0,
            shortest,
            cell,
            per_cell: 1.0 / f64::from(cell),
            first_bucket,
            buckets,
            stride,
            len: 0,
            capacity: (len + len / 3 + FEW_BOXES) as u32,
            reach: Vec2::ZERO,
            bounds: NOWHERE,
        }
    }

    #[inline]
    pub fn takes(&self, bounds: &Aabb) -> bool {
        let length = length(bounds);
        length > self.shortest && length <= self.cell
    }

    #[inline]
    pub fn widen(&mut self, bounds: &Aabb) {
        self.reach = max_each(self.reach, bounds.size());
        self.bounds = self.bounds.union(*bounds);
    }

    /// A little more than `reach`, which was rounded to `f32`.
    #[inline]
    pub fn safe_reach(&self) -> glam::DVec2 {
        self.reach.as_dvec2() * 1.000_001
    }

    #[inline]
    pub fn cell_of(&self, point: glam::DVec2) -> [i64; 2] {
        cell_of(point, self.per_cell)
    }

    /// The least and greatest cell of the boxes that may meet `area`.
    #[inline(always)]
    pub fn cells_around(&self, area: &Aabb) -> ([i64; 2], [i64; 2]) {
        (self.cell_of(area.min.as_dvec2() - self.safe_reach()), self.cell_of(area.max.as_dvec2()))
    }

    #[inline]
    pub fn bucket_at(&self, cell: [i64; 2]) -> u32 {
        self.first_bucket + (self.unwrapped(cell) & (self.buckets - 1))
    }

    /// A cell's number, before it is wrapped onto the buckets.
    #[inline]
    pub fn unwrapped(&self, [column, row]: [i64; 2]) -> u32 {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32)
    }

    #[inline]
    pub fn bucket_for(&self, bounds: &Aabb) -> u32 {
        self.bucket_at(self.cell_of(bounds.min.as_dvec2()))
    }
}

#[inline(always)]
pub(super) fn cell_of(point: glam::DVec2, per_cell: f64) -> [i64; 2] {
    [nearest_integer(point.x * per_cell), nearest_integer(point.y * per_cell)]
}

/// A box's longer side.
#[inline]
pub(super) fn length(bounds: &Aabb) -> f32 {
    let size = bounds.size();
    max(size.x, size.y)
}

/// Rounds a number under 2⁵¹ with one addition, which pushes its fraction out of the `f64`. Baseline x86-64
/// has no instruction for `floor` or `round`.
#[inline]
pub(crate) fn nearest_integer(value: f64) -> i64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    ((value + SHIFT).to_bits() as i64).wrapping_sub(SHIFT.to_bits() as i64)
}
