//! What is at a point, in an area or under a shape.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Filter, World};
use crate::bodies::Collider;
use crate::body::{Key, Party, outline};
use crate::broad_phase::{Shortlist, sort_slots};
use crate::error::{Result, check_range, check_vector};
use crate::geometry::{Pair, PlacedShape, place};
use crate::math::Aabb;
use crate::math::limits::MAX_COORDINATE;
use crate::shape::Shape;

impl World {
    /// Replaces the contents of `found` with all that holds `point`, inside or on its edge, by handle and cell.
    pub fn overlap_point(
        &self,
        point: impl Into<Vec2>,
        filter: Filter<'_>,
        found: &mut Vec<Party>,
    ) -> Result<()> {
        self.collect(&place(&Shape::POINT, point.into())?, filter, found, |pair| pair.touch().is_some());
        Ok(())
    }

    /// Replaces the contents of `found` with all that overlaps `area`, by handle and cell. Touching is not
    /// overlapping.
    pub fn overlap_aabb(&self, area: Aabb, filter: Filter<'_>, found: &mut Vec<Party>) -> Result<()> {
        check_area(area)?;
        let (at, half) = (area.center().as_dvec2(), area.size().as_dvec2() * 0.5);
        self.collect_overlaps(&PlacedShape::rect(at, half), filter, found);
        Ok(())
    }

    /// Replaces the contents of `found` with all that overlaps `shape`, placed at `at`, by handle and cell.
    /// Touching is not overlapping.
    pub fn overlap_shape(
        &self,
        shape: &Shape,
        at: impl Into<Vec2>,
        filter: Filter<'_>,
        found: &mut Vec<Party>,
    ) -> Result<()> {
        self.collect_overlaps(&place(shape, at.into())?, filter, found);
        Ok(())
    }

    #[inline(always)]
    fn collect_overlaps(&self, probe: &PlacedShape<'_>, filter: Filter<'_>, found: &mut Vec<Party>) {
        self.collect(
            probe,
            filter,
            found,
            #[inline(always)]
            |pair| pair.overlaps(),
        );
    }

    #[inline(always)]
    fn collect(
        &self,
        probe: &PlacedShape<'_>,
        filter: Filter<'_>,
        found: &mut Vec<Party>,
        test: impl Fn(Pair<'_>) -> bool + Copy,
    ) {
        if self.collect_few(probe, filter, found, test).is_none() {
            self.collect_any(*probe, filter, found, test);
        }
    }

    /// The fast path, where only a few rectangles and circles are near.
    #[inline(always)]
    fn collect_few(
        &self,
        probe: &PlacedShape<'_>,
        filter: Filter<'_>,
        found: &mut Vec<Party>,
        test: impl Fn(Pair<'_>) -> bool,
    ) -> Option<()> {
        let (among, mut list) = (filter.among(), Shortlist::new());
        let slots = self.bodies.shortlist(&probe.bounds(), among, &mut list)?;
        sort_slots(slots, |slot| self.bodies.fetch_for_query(slot));
        found.clear();
        for &slot in &*slots {
            let hot = &self.bodies.hot[slot];
            let is_met = match hot.outline {
                outline::RECT => test(Pair::new(probe, &Collider::rect(slot, hot).shape)),
                outline::CIRCLE => test(Pair::new(probe, &Collider::circle(slot, hot).shape)),
                _ => return None,
            };
            if is_met && hot.tags() & among.tags != 0 && filter.sees(&self.bodies, &Collider::rect(slot, hot))
            {
                found.push(self.bodies.party(Key::body(slot)));
            }
        }
        Some(())
    }

    #[inline(never)]
    fn collect_any(
        &self,
        probe: PlacedShape<'_>,
        filter: Filter<'_>,
        found: &mut Vec<Party>,
        test: impl Fn(Pair<'_>) -> bool,
    ) {
        found.clear();
        self.bodies.near(&probe.bounds(), filter.among(), |other| {
            if filter.sees(&self.bodies, &other) && test(Pair::new(&probe, &other.shape)) {
                found.push(self.bodies.party(other.key));
            }
        });
        // Two numbers to compare, and not five fields.
        found.sort_unstable_by_key(|party| {
            let cell = party.piece().map_or(0, |[column, row]| u64::from(column) << 16 | u64::from(row));
            (u64::from(party.id.slot) << 40 | cell, party.user_data)
        });
        // Several pieces of a ground, or tiles of a cell, may have one name.
        found.dedup();
    }
}

#[inline]
pub(super) fn check_area(area: Aabb) -> Result<()> {
    check_vector("the least corner of an area", area.min, MAX_COORDINATE)?;
    check_range("the greatest x of an area", area.max.x, area.min.x, MAX_COORDINATE)?;
    check_range("the greatest y of an area", area.max.y, area.min.y, MAX_COORDINATE)?;
    Ok(())
}
