//! Corner correction: a character that only clips an edge is shifted past it.

use glam::DVec2;

use super::mover::Mover;
use super::probe::Surface;
use crate::math::max;
use crate::math::tuning::{MOVE_EPSILON, MOVE_SURFACES};

impl Mover<'_, '_> {
    /// Gets it past the edge of a ceiling that it jumps into, or of a wall that it flies into nearly level.
    pub(super) fn round_corner(&mut self, blocker: &Surface) -> bool {
        if self.correction <= 0.0 || self.floor.is_some() || self.own.dot(blocker.impact.normal) >= 0.0 {
            return false;
        }
        let (walk, rise) = (self.probe.level(self.own), self.own.dot(self.up));
        let is_overhead = rise * blocker.impact.normal.dot(self.up) < walk.dot(blocker.impact.normal);
        let forward = match () {
            () if is_overhead && rise > 0.0 => self.up,
            () if !is_overhead && walk.length() >= rise.abs() => walk.normalize(),
            () => return false,
        };
        self.sidestep(blocker, forward, forward.perp())
    }

    /// Shifts it along `across`, either way, if a little is enough to clear its way `forward`.
    pub(super) fn sidestep(&mut self, blocker: &Surface, forward: DVec2, across: DVec2) -> bool {
        let ways = [across, -across].into_iter().filter_map(|side| self.clearance(*blocker, forward, side));
        let shorter = |one: DVec2, other: DVec2| {
            if other.length_squared() < one.length_squared() { other } else { one }
        };
        let Some(way) = ways.reduce(shorter) else { return false };
        self.go(way);
        self.correction -= max(way.length(), self.probe.epsilon);
        self.surfaces = Default::default();
        true
    }

    fn clearance(&self, mut blocker: Surface, forward: DVec2, side: DVec2) -> Option<DVec2> {
        let (probe, at) = (&self.probe, self.plan.at);
        for _ in 0..MOVE_SURFACES {
            let body = probe.bodies.body(blocker.part).shape.moved(at - probe.body.shape.at);
            let solid = probe.place(probe.bodies.collider(blocker.key), self.time).shape;
            let shift = solid.support(side) + body.support(-side);
            if self.correction <= 0.0 || shift > self.correction + probe.epsilon || shift <= 0.0 {
                return None;
            }
            let free = shift * self.free_share(at, side * shift);
            if shift - free > probe.epsilon {
                return None;
            }
            let ahead = forward * (body.radius + MOVE_EPSILON * probe.epsilon);
            let Some(next) = probe.cast(at + side * shift, ahead, [self.time; 2]) else {
                return Some(side * free);
            };
            blocker = next;
        }
        None
    }
}
