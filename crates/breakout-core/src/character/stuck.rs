//! How a character gets out of what it is inside of.

use glam::DVec2;

use super::mover::Mover;
use crate::bodies::{Among, Collider};
use crate::body::{Flags, Key};
use crate::math::tuning::MOVE_SQUIRT;
use crate::math::{max, min};

/// The movers that a character is inside of.
#[derive(Default)]
struct Overlaps {
    has_any: bool,
    /// The first of them that is no character, and how deep the deepest is.
    presser: Option<Key>,
    depth: f64,
}

impl Mover<'_, '_> {
    /// Ends a move clear of every solid, or else reports a crush.
    pub(super) fn get_unstuck(&mut self) {
        if self.plan.movement.crushed_by.or(self.probe.state.crushed_by).is_some() {
            return;
        }
        // What a search came near depends on the grid, so that only says whether the exact test is needed.
        let overlaps = if self.probe.is_near_mover.get() { self.overlaps() } else { Overlaps::default() };
        if !(overlaps.has_any || self.probe.was_in_fixed.get()) {
            return;
        }
        // One that a platform has crushed must not be flung out at its far end.
        let most = min(MOVE_SQUIRT * overlaps.depth, overlaps.depth + self.probe.body.shape.thickness);
        let is_near = |way: &DVec2| overlaps.presser.is_none() || way.length() <= most;
        match self.way_out(Flags::ANY_KIND).filter(is_near) {
            Some(way) => self.plan.at += way,
            None => self.plan.movement.crushed_by = overlaps.presser.map(|key| self.probe.bodies.party(key)),
        }
    }

    fn overlaps(&self) -> Overlaps {
        let mut found = Overlaps::default();
        for body in self.probe.bodies.solids_of(self.probe.body_at(self.plan.at)) {
            self.probe.bodies.near(
                &body.shape.bounds(),
                Among::solids(body.hot.mask).only_moving(),
                |other| {
                    let Some(inside) = body.stuck_in(&other).filter(|_| self.is_pushed_out_by(&other)) else {
                        return;
                    };
                    found.has_any = true;
                    if !self.probe.bodies.is_character(other.key.slot) {
                        found.presser = Some(found.presser.map_or(other.key, |key| key.min(other.key)));
                        found.depth = max(found.depth, -inside.gap);
                    }
                },
            );
        }
        found
    }

    fn is_pushed_out_by(&self, other: &Collider<'_>) -> bool {
        self.probe.heeds(other) && self.probe.is_pushed_by(other)
    }

    pub(super) fn way_out(&self, kinds: Flags) -> Option<DVec2> {
        self.probe.bodies.way_out(self.probe.body_at(self.plan.at), [kinds, Flags::FIXED], &|other| {
            self.is_pushed_out_by(other)
        })
    }
}
