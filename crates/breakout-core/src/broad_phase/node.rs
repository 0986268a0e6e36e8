//! Four boxes, laid out so that one comparison tests them all.

use glam::{Vec2, Vec4};

use crate::math::Aabb;

pub(super) const LANES: usize = 4;
pub(super) const NONE: u32 = u32::MAX;

/// An empty lane, which meets nothing.
pub(super) const NOWHERE: Aabb = Aabb { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

/// A bucket, or an overflow of one. Only a bucket and its first overflow are ever partly filled.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Node {
    pub min_x: Vec4,
    pub min_y: Vec4,
    pub max_x: Vec4,
    pub max_y: Vec4,
    pub slots: [u32; LANES],
    pub len: u32,
    pub next: u32,
    pub bucket: u32,
    pub level: u32,
}

/// An area, prepared for testing four boxes at once.
#[derive(Debug, Default)]
pub(super) struct Window {
    min_x: Vec4,
    min_y: Vec4,
    max_x: Vec4,
    max_y: Vec4,
}

impl Window {
    #[inline(always)]
    pub fn new(Aabb { min, max }: &Aabb) -> Self {
        let [min_x, min_y, max_x, max_y] = [min.x, min.y, max.x, max.y].map(Vec4::splat);
        Self { min_x, min_y, max_x, max_y }
    }
}

/// A box on its way, prepared for testing four others at once.
pub(super) struct Beam {
    pub from: Aabb,
    /// One over the path. Zero is nudged, so that no product is NaN.
    per_path: Vec2,
}

impl Beam {
    pub fn new(from: Aabb, path: Vec2) -> Self {
        let per = |length: f32| 1.0 / if length.abs() < 1e-20 { 1e-20 } else { length };
        Self { from, per_path: Vec2::new(per(path.x), per(path.y)) }
    }
}

impl Node {
    pub fn new(bucket: u32, level: u32) -> Self {
        let (low, high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        Self {
            min_x: low,
            min_y: low,
            max_x: high,
            max_y: high,
            slots: [NONE; LANES],
            len: 0,
            next: NONE,
            bucket,
            level,
        }
    }

    #[inline]
    pub fn get(&self, lane: usize) -> Aabb {
        let lane = lane % LANES;
        let at = |row: &Vec4| row.as_ref()[lane];
        Aabb {
            min: Vec2::new(at(&self.min_x), at(&self.min_y)),
            max: Vec2::new(at(&self.max_x), at(&self.max_y)),
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, bounds: Aabb) {
        let lane = lane % LANES;
        self.min_x.as_mut()[lane] = bounds.min.x;
        self.min_y.as_mut()[lane] = bounds.min.y;
        self.max_x.as_mut()[lane] = bounds.max.x;
        self.max_y.as_mut()[lane] = bounds.max.y;
    }

    /// A bit for each lane whose box meets `area`.
    #[inline(always)]
    pub fn meeting(&self, area: &Window) -> u32 {
        let across = self.min_x.cmple(area.max_x) & self.max_x.cmpge(area.min_x);
        let down = self.min_y.cmple(area.max_y) & self.max_y.cmpge(area.min_y);
        (across & down).bitmask()
    }

    /// A bit for each lane whose box the beam meets within the share `limit` of its path.
    #[inline(always)]
    pub fn crossed(&self, beam: &Beam, limit: f32) -> u32 {
        let Beam { from, per_path } = beam;
        let (left, right) = ((self.min_x - from.max.x) * per_path.x, (self.max_x - from.min.x) * per_path.x);
        let (top, bottom) = ((self.min_y - from.max.y) * per_path.y, (self.max_y - from.min.y) * per_path.y);
        let enters = left.min(right).max(top.min(bottom)).max(Vec4::ZERO);
        let leaves = left.max(right).min(top.max(bottom)).min(Vec4::splat(limit));
        enters.cmple(leaves).bitmask() & ((1 << self.len) - 1)
    }
}
