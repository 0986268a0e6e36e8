//! Long, slanted, fixed bodies. The box of one is mostly empty, so where several such boxes overlap, each is cut into slices.
//!
//! Like the grid, this changes no result.

use glam::DVec2;

use crate::broad_phase::{Grid, Shortlist};
use crate::geometry::PlacedShape;
use crate::math::tuning::{SLENDER, SLICES, TOUCH};
use crate::math::{Aabb, min};
use crate::memory::{Pool, Sparse, restorable};

restorable! {
    #[derive(Debug, Default)]
    pub(super) struct Slices {
        /// The slices of band `n` are the items from `n * SLICES` on.
        grid: Grid,
        bands: Pool<Band>,
        /// By slot, its band.
        places: Sparse<u32>,
    }
}

/// The rectangle that holds a slender body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    slot: u32,
    middle: DVec2,
    along: DVec2,
    /// Half its length and half its width.
    half: DVec2,
}

impl Band {
    /// It is `None` unless the shape is slender and slanted.
    pub fn new(slot: u32, shape: &PlacedShape<'_>) -> Option<Self> {
        let sides = shape.corners().zip(shape.corners().cycle().skip(1)).map(|(from, to)| to - from);
        let along = sides.max_by_key(|side| side.length_squared().to_bits())?.try_normalize()?;
        let [ahead, behind, left, right] =
            [along, -along, along.perp(), -along.perp()].map(|way| shape.support(way));
        let half = DVec2::new(ahead + behind, left + right) * 0.5 + 4.0 * TOUCH * shape.magnitude();
        let middle = along.rotate(DVec2::new(ahead - behind, left - right) * 0.5);
        let slant = min(along.x.abs(), along.y.abs());
        (half.x * slant > SLENDER * half.y && slant * SLENDER > 0.25).then_some(Self {
            slot,
            middle,
            along,
            half,
        })
    }

    fn slice(&self, index: u32) -> Aabb {
        let length = self.half.x / f64::from(SLICES);
        let middle = self.middle + self.along * (length * f64::from(2 * index + 1) - self.half.x);
        PlacedShape::rect(middle, self.along.abs() * length + self.along.perp().abs() * self.half.y).bounds()
    }

    #[inline]
    fn meets(&self, area: &Aabb) -> bool {
        let (low, high, across) = (area.min.as_dvec2(), area.max.as_dvec2(), self.along.perp());
        ((low + high) * 0.5 - self.middle).dot(across).abs()
            <= self.half.y + (high - low).dot(across.abs()) * 0.5
    }
}

impl Slices {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub fn has(&self, slot: u32) -> bool {
        self.places.get(slot).is_some()
    }

    pub fn insert(&mut self, band: Band, tags: u64) {
        let place = self.bands.insert(band);
        self.places.get_or_insert_with(band.slot, || place);
        (0..SLICES).for_each(|index| self.grid.insert(place * SLICES + index, band.slice(index), tags));
    }

    /// It says whether the slot was sliced.
    pub fn remove(&mut self, slot: u32) -> bool {
        let Some(place) = self.places.remove(slot) else { return false };
        (0..SLICES).for_each(|index| self.grid.remove(place * SLICES + index));
        self.bands.remove(place).is_some()
    }

    /// Visits once each slot that may meet `area`.
    #[inline(never)]
    pub fn near(&self, area: &Aabb, tags: u64, visit: &mut dyn FnMut(u32)) {
        let mut visit_slice = |item: u32| {
            let band = &self.bands[item / SLICES];
            // The slices that meet a box are in a row, and the first speaks for them.
            if band.meets(area) && (item.is_multiple_of(SLICES) || !self.grid.bounds(item - 1).meets(area)) {
                visit(band.slot);
            }
        };
        let mut list = Shortlist::new();
        self.grid.shortlist(area, tags, &mut list);
        match list.slots() {
            Some(items) => items.iter().copied().for_each(visit_slice),
            None => self.grid.near(area, tags, &mut visit_slice),
        }
    }

    /// As [`Grid::along`].
    pub fn along(
        &self,
        from: &Aabb,
        path: DVec2,
        tags: u64,
        limit: &mut f64,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        self.grid.along(from, path, tags, limit, |item, limit| visit(self.bands[item / SLICES].slot, limit));
    }
}
