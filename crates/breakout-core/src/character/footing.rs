//! How a character keeps to the floor: finding it, dropping through it, stepping up, and snapping down.

use glam::DVec2;

use super::mover::Mover;
use super::probe::Surface;
use crate::body::flag;
use crate::math::tuning::PARALLEL;
use crate::math::{max, max_norm, min};

impl Mover<'_> {
    pub(super) fn find_floor(&mut self, drops: bool) {
        let floor_here = |mover: &Self| {
            mover.probe.cast_down(mover.outcome.at, mover.probe.epsilon, 0.0).filter(|below| below.is_floor)
        };
        let mut floor = floor_here(self);
        if drops && floor.is_some_and(|floor| floor.flags & flag::ONE_WAY != 0) {
            // Once it is a little way in, a one-way solid lets it be.
            let depth = 4.0
                * max(self.probe.epsilon, floor.map_or(0.0, |floor| self.tolerance_with(&floor)))
                * (1.0 + self.probe.settings.fall);
            self.probe.ignores_one_way = true;
            let share =
                self.probe.cast_down(self.outcome.at, depth, 0.0).map_or(1.0, |below| below.impact.time);
            self.probe.ignores_one_way = false;
            self.go(self.up * (-depth * share));
            floor = floor_here(self);
        }
        match floor {
            Some(floor) if self.own.dot(self.up) <= PARALLEL * max_norm(self.own) => self.stand_on(floor),
            Some(floor) => self.own += self.parting_gift(floor.motion),
            None => {}
        }
    }

    fn tolerance_with(&self, surface: &Surface) -> f64 {
        self.probe.body.shape.tolerance(&self.probe.store.collider(surface.key).shape)
    }

    /// The part of a platform's motion that a character takes with it.
    fn parting_gift(&self, motion: DVec2) -> DVec2 {
        self.level(motion) + self.up * max(motion.dot(self.up), 0.0)
    }

    pub(super) fn stand_on(&mut self, floor: Surface) {
        (self.own, self.carried, self.floor) = (self.level(self.own), floor.motion, Some(floor));
    }

    /// Goes up, on and down, if that lands it on a ledge that is low enough.
    pub(super) fn step_up(&mut self, wall: &Surface) -> bool {
        let (probe, most) = (&self.probe, self.probe.settings.step_height);
        if self.floor.is_none() || most == 0.0 || self.own.dot(wall.impact.normal) >= 0.0 {
            return false;
        }
        let now = [self.time; 2];
        let free_share =
            |from: DVec2, path: DVec2| probe.cast(from, path, now).map_or(1.0, |surface| surface.impact.time);
        let lift = (most + probe.epsilon) * free_share(self.outcome.at, self.up * (most + probe.epsilon));
        // It goes only a little way on, and walks the rest: the ledge may be narrow, or lead to another.
        let left = self.own * max(1.0 - self.time, 4.0 * probe.epsilon / max_norm(self.own));
        let stride = min(1.0, probe.body.shape.thickness / left.length());
        let top = self.outcome.at + self.up * lift;
        let share = stride * free_share(top, left * stride);
        let landing = probe.cast_down(top + left * share, lift, self.time);
        let Some(ledge) = landing.filter(|ledge| ledge.is_floor && max_norm(left) * share > probe.epsilon)
        else {
            return false;
        };
        let drop = lift * ledge.impact.time;
        if lift - drop + probe.height_on_foot(&ledge.impact) > most + 2.0 * probe.epsilon {
            return false;
        }
        for leg in [self.up * lift, left * share, self.up * -drop] {
            self.go(leg);
        }
        // That stride took no time, so the rest of the walk is spread over the time that is left.
        self.following += self.own * (share / self.dt);
        self.own *= 1.0 - share;
        (self.surfaces, self.climbed) = (Default::default(), 0.0);
        self.stand_on(ledge);
        true
    }

    /// How far down it looks for a floor, after a walk that has `moved` it so.
    #[inline(always)]
    pub(super) fn snap_depth(&self, moved: DVec2) -> f64 {
        let snap = self.probe.settings.snap_after(self.level(moved - self.carried).length())
            + max(self.climbed, 0.0);
        self.probe.epsilon + snap * (1.0 + PARALLEL)
    }

    /// Rounding alone must not move a character that stands still.
    #[inline(always)]
    pub(super) fn is_real_drop(&self, drop: f64) -> bool {
        drop > self.probe.epsilon * 1e-3
    }

    /// Finds the floor at the end of the move. If it was walking, it is drawn down to one that has fallen away.
    pub(super) fn land(&mut self, start: DVec2) {
        if self.floor.is_none() && (self.up == DVec2::ZERO || self.own.dot(self.up) != 0.0) {
            return;
        }
        let depth =
            if self.floor.is_some() { self.snap_depth(self.outcome.at - start) } else { self.probe.epsilon };
        let floor = self.probe.cast_down(self.outcome.at, depth, 1.0).filter(|below| below.is_floor);
        if let Some(floor) = floor {
            let drop = depth * floor.impact.time;
            self.go(self.up * if self.is_real_drop(drop) { -drop } else { 0.0 });
            self.stand_on(floor);
        } else if self.floor.take().is_some() {
            self.own += self.parting_gift(self.carried);
        }
    }
}
