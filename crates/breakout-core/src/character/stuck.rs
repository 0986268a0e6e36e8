//! How a character gets out of what it is inside of.

use glam::DVec2;

use super::mover::Mover;
use super::order::Need;
use crate::bodies::{Among, Collider};
use crate::body::{Flags, Key};
use crate::math::tuning::MOVE_SQUIRT;
use crate::math::{max, min, rotation};

/// A search finds the shortest way out of this many others quickly.
const FEW: usize = 3;

const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// In radii, for each square root of a place on the spiral. Discs on it then just miss each other.
const SPIRAL_PITCH: f64 = 1.25;

/// The movers that a character is inside of.
#[derive(Default)]
struct Overlaps {
    count: usize,
    /// How many of them are lone kinematic bodies, as characters are even before their first moves.
    peers: usize,
    /// The first of them that is no character, and how deep the deepest is.
    presser: Option<Key>,
    depth: f64,
    /// The first character among them whose turn has yet to be given its room.
    turner: Option<u32>,
}

impl Mover<'_, '_> {
    /// Ends a move clear of every solid, or else reports a crush.
    pub(super) fn get_unstuck(&mut self) {
        if self.plan.movement.crushed_by.or(self.probe.state.crushed_by).is_some() {
            return;
        }
        // What a search came near depends on the grid, so that only says whether the exact test is needed.
        let overlaps = if self.probe.is_near_mover.get() { self.overlaps() } else { Overlaps::default() };
        if !(overlaps.count > 0 || self.probe.was_in_fixed.get()) {
            return;
        }
        if let Some(turner) = overlaps.turner {
            self.plan.need = Some(Need::CatchUp(turner));
            return;
        }
        if overlaps.peers > FEW && overlaps.peers == overlaps.count && !self.probe.was_in_fixed.get() {
            return self.leave_throng(overlaps.count);
        }
        // One that a platform has crushed must not be flung out at its far end.
        let most = min(MOVE_SQUIRT * overlaps.depth, overlaps.depth + self.probe.body.shape.thickness);
        let is_near = |way: &DVec2| overlaps.presser.is_none() || way.length() <= most;
        match self.way_out(Flags::ANY_KIND).filter(is_near) {
            Some(way) => self.plan.at += way,
            None => self.plan.movement.crushed_by = overlaps.presser.map(|key| self.probe.bodies.party(key)),
        }
    }

    /// Characters that start on one spot take their places on a sunflower's spiral, from the outside in. A search for the shortest
    /// way would try each of them against all the others.
    #[cold]
    fn leave_throng(&mut self, others: usize) {
        let (body, place) = (self.probe.body_at(self.plan.at), others as f64);
        let way = rotation(place * GOLDEN_ANGLE)
            * (SPIRAL_PITCH * self.probe.bodies.reach(body.key.slot) * libm::sqrt(place));
        let counts = |other: &Collider<'_>| {
            !self.probe.bodies.is_character(other.key.slot)
                && self.probe.heeds(other)
                && body.stuck_in(other).is_none()
        };
        let parts = self.probe.bodies.solids_of(body);
        let stops = parts.filter_map(|part| {
            self.probe.bodies.first_blocker(&part, way, Among::solids(part.hot.mask), counts)
        });
        let share = stops.map(|(impact, _)| impact.time).fold(1.0, min);
        self.go(way * share);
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
                    found.count += 1;
                    found.peers += usize::from(
                        other.hot.is(Flags::KINEMATIC)
                            && !other.key.is_piece()
                            && !other.hot.is(Flags::FAMILY),
                    );
                    let root = self.probe.bodies.root(other.key.slot);
                    if other.hot.is(Flags::TURNING) && self.is_behind(root) {
                        found.turner = Some(found.turner.map_or(root, |first| first.min(root)));
                    }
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
