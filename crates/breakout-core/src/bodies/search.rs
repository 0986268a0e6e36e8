//! Finds the bodies and tiles near a place or a path.
//!
//! A search may give more than it must, in any order, and both depend on the grid's history. So that no result
//! does, every caller tests exactly, and sorts by key where order matters.

use glam::DVec2;

use super::collider::Collider;
use super::table::{Bodies, DYNAMIC, FIXED, KINEMATIC};
use crate::body::Flags;
use crate::broad_phase::{BatchQuery, Grid, Search, Shortlist};
use crate::geometry::PlacedShape;
use crate::math::Aabb;

/// Which bodies a search is among.
#[derive(Clone, Copy)]
pub(crate) struct Among {
    /// As [`Hot::tags`](crate::body::Hot::tags).
    pub tags: u64,
    /// The first and the last of the grids to search.
    grids: [usize; 2],
}

impl Among {
    #[inline]
    pub fn solids(mask: u32) -> Self {
        Self { tags: u64::from(mask), grids: [FIXED, DYNAMIC] }
    }

    #[inline]
    pub fn sensors(mask: u32) -> Self {
        Self { tags: u64::from(mask) << 32, ..Self::solids(0) }
    }

    #[inline]
    pub fn solids_and_sensors(mask: u32) -> Self {
        Self { tags: Self::solids(mask).tags | Self::sensors(mask).tags, ..Self::solids(0) }
    }

    #[inline]
    pub fn with_tags(tags: u64) -> Self {
        Self { tags, ..Self::solids(0) }
    }

    #[inline]
    pub fn only_moving(self) -> Self {
        Self { grids: [KINEMATIC, DYNAMIC], ..self }
    }

    #[inline]
    pub fn only_dynamic(self) -> Self {
        Self { grids: [DYNAMIC; 2], ..self }
    }

    #[inline]
    pub fn only_kinematic(self) -> Self {
        Self { grids: [KINEMATIC; 2], ..self }
    }

    #[inline]
    pub fn only_firm(self) -> Self {
        Self { grids: [FIXED, KINEMATIC], ..self }
    }

    #[inline]
    pub fn only_fixed(self) -> Self {
        Self { grids: [FIXED; 2], ..self }
    }
}

impl Bodies {
    #[inline(always)]
    pub(super) fn grids(&self, Among { tags, grids: [first, last] }: Among) -> impl Iterator<Item = &Grid> {
        self.grids[first..=last].iter().filter(move |grid| grid.has(tags))
    }

    /// Whether a search must look at the slices too, which a batch query does not.
    #[inline(always)]
    pub fn has_slices(&self, among: Among) -> bool {
        among.grids[0] == FIXED && !self.slices.is_empty()
    }

    /// The slots of the bodies and maps that may meet `area`, if they are few. Some may not have the tags.
    #[inline(always)]
    pub fn shortlist<'a>(&self, area: &Aabb, among: Among, list: &'a mut Shortlist) -> Option<&'a mut [u32]> {
        for grid in self.grids(among) {
            grid.shortlist(area, among.tags, list);
        }
        if self.has_slices(among) {
            self.slices.near(area, among.tags, &mut |slot| list.push(slot));
        }
        list.slots()
    }

    /// Whether any search among these may find anything.
    #[inline(always)]
    pub fn may_have(&self, among: Among) -> bool {
        self.grids(among).next().is_some() || self.has_slices(among)
    }

    /// Whether a search of `area` may find anything. It is quickest where the answer is no.
    #[inline(always)]
    pub fn may_have_near(&self, area: &Aabb, among: Among) -> bool {
        self.grids(among).any(|grid| grid.may_meet(area, among.tags)) || self.has_slices(among)
    }

    /// Makes several searches at once.
    #[inline]
    pub fn query_batch(&self, searches: &[Search], batch: &mut BatchQuery) {
        let tags = batch.start(searches);
        self.grids
            .iter()
            .filter(|grid| grid.has(tags))
            .for_each(|grid| grid.query_batch(searches, tags, batch));
    }

    /// Visits what may meet `area`.
    #[inline(always)]
    pub fn near<'a>(&'a self, area: &Aabb, among: Among, mut visit: impl FnMut(Collider<'a>)) {
        match self.shortlist(area, among, &mut Shortlist::new()) {
            Some(slots) => {
                for &slot in &*slots {
                    self.visit_slot(slot, area, among.tags, &mut visit);
                }
            }
            None => self.near_many(area, among, &mut visit),
        }
    }

    #[inline(never)]
    fn near_many<'a>(&'a self, area: &Aabb, among: Among, visit: &mut impl FnMut(Collider<'a>)) {
        for grid in self.grids(among) {
            grid.near(area, among.tags, &mut |slot| self.visit_slot(slot, area, among.tags, visit));
        }
        if self.has_slices(among) {
            self.slices.near(area, among.tags, &mut |slot| self.visit_slot(slot, area, among.tags, visit));
        }
    }

    /// Visits the body in a slot, or its tiles or pieces that meet `area`, if they have one of `tags`.
    #[inline(always)]
    pub fn visit_slot<'a>(&'a self, slot: u32, area: &Aabb, tags: u64, visit: &mut impl FnMut(Collider<'a>)) {
        let hot = &self.hot[slot];
        if hot.is(Flags::COMPOSITE) {
            self.parts_near(slot, area, tags, visit);
        } else if hot.tags() & tags != 0 {
            visit(self.body(slot));
        }
    }

    #[inline(never)]
    fn parts_near<'a>(&'a self, slot: u32, area: &Aabb, tags: u64, visit: &mut impl FnMut(Collider<'a>)) {
        let hot = &self.hot[slot];
        if hot.is(Flags::GROUND) {
            let mut visit = |piece: Collider<'a>| {
                visit(piece);
                1.0
            };
            _ = (hot.tags() & tags != 0).then(|| self.pieces_along(slot, area, DVec2::ZERO, 1.0, &mut visit));
            return;
        }
        let map = self.map(slot);
        map.near(
            hot.at,
            area,
            tags,
            #[inline(always)]
            |tile| visit(Collider::tile(map, slot, hot, tile)),
        );
    }

    /// Visits what `mover` may meet along `path`. `visit` returns the share of the path that still matters.
    #[inline(always)]
    pub fn along<'a>(
        &'a self,
        mover: &PlacedShape<'_>,
        path: DVec2,
        among: Among,
        mut visit: impl FnMut(Collider<'a>) -> f64,
    ) {
        if mover.is_short(path) {
            self.near(
                &mover.swept_bounds(path),
                among,
                #[inline(always)]
                |collider| _ = visit(collider),
            );
        } else {
            self.walk(&mover.bounds(), path, among, visit);
        }
    }

    #[inline(never)]
    fn walk<'a>(
        &'a self,
        from: &Aabb,
        path: DVec2,
        among: Among,
        mut visit: impl FnMut(Collider<'a>) -> f64,
    ) {
        let mut limit = 1.0;
        for grid in self.grids(among) {
            grid.along(
                from,
                path,
                among.tags,
                &mut limit,
                #[inline(always)]
                |slot, limit| {
                    // What a long path comes upon, it mostly hits.
                    self.fetch_for_query(slot);
                    let hot = &self.hot[slot];
                    if hot.is(Flags::MAP) {
                        let map = self.map(slot);
                        map.along(hot.at, from, path, among.tags, limit, |tile| {
                            visit(Collider::tile(map, slot, hot, tile))
                        })
                    } else if hot.tags() & among.tags == 0 {
                        limit
                    } else if hot.is(Flags::GROUND) {
                        self.pieces_along(slot, from, path, limit, &mut visit)
                    } else {
                        visit(self.body(slot))
                    }
                },
            );
        }
        if self.has_slices(among) {
            let wants = |slot: u32| self.hot[slot].tags() & among.tags != 0;
            let visit = |slot: u32, limit: f64| if wants(slot) { visit(self.body(slot)) } else { limit };
            self.slices.along(from, path, among.tags, &mut limit, visit);
        }
    }
}
