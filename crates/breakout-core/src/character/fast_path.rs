//! The quick way with the commonest moves: through the air or along level ground, with nothing in the way and
//! nothing near that moves. It gives the very bits that the full way would.

use glam::DVec2;

use super::mover::Mover;
use super::probe::Probe;
use crate::geometry::{Impact, Meeting, Pair};
use crate::math::limits::MAX_COORDINATE;
use crate::math::max_norm;
use crate::math::tuning::PARALLEL;
use crate::store::Collider;
use crate::world::Touch;

impl Mover<'_> {
    /// Makes the move if it is such a one. Otherwise it changes nothing.
    #[inline(always)]
    pub(super) fn fast_path(&mut self, was_on_floor: bool) -> Option<()> {
        let rise = self.own.dot(self.up);
        match (self.probe.nearby.is_all_fixed(), was_on_floor) {
            (true, _) if self.up == DVec2::ZERO => self.fly(),
            // With no rise or fall, it may be landing.
            (true, false) if rise != 0.0 => self.fly(),
            (true, true) if rise <= PARALLEL * max_norm(self.own) => self.walk(),
            _ => None,
        }
    }

    #[inline(always)]
    fn fly(&mut self) -> Option<()> {
        // Adding zero drops the sign of a zero, as the sums of the full way do.
        let path = self.own + 0.0;
        self.probe.pass(self.outcome.at, path)?;
        self.go(path);
        Some(())
    }

    #[inline(always)]
    fn walk(&mut self) -> Option<()> {
        let (start, walk) = (self.outcome.at, self.level(self.own));
        let (path, epsilon) = (walk + 0.0, self.probe.epsilon);
        if walk.dot(self.up) != 0.0 {
            return None;
        }
        self.probe.level_floor(start, self.up * -epsilon)?;
        let end = self.probe.pass(start, path)?;
        let depth = self.snap_depth(end - start);
        let (floor, Impact { time: share, normal, .. }) = self.probe.level_floor(end, self.up * -depth)?;
        if self.is_real_drop(depth * share) {
            return None;
        }
        let body = self.probe.body_at(end + self.up * -depth * share);
        let point = body.shape.contact_point(&floor.shape, normal, 0.0).as_vec2();
        self.outcome.movement.floor =
            Some(Touch { body: self.probe.store.party(floor.key), point, normal: normal.as_vec2() });
        self.go(path);
        self.own = self.level(walk);
        Some(())
    }
}

impl<'a> Probe<'a> {
    /// The end of a path, if it is clear.
    #[inline(always)]
    fn pass(&self, at: DVec2, path: DVec2) -> Option<DVec2> {
        let body = self.body_at(at);
        for other in self.nearby.within(body.shape.swept_bounds(path))? {
            if let Meeting::Hit(_) | Meeting::Inside(_) =
                Pair::new(&body.shape, &other.shape).sweep(path, 1.0)
            {
                return None;
            }
        }
        Some(at + path).filter(|&end| max_norm(end) <= f64::from(MAX_COORDINATE))
    }

    /// The floor that a path down ends on, if all that it hits is level floor.
    #[inline(always)]
    fn level_floor(&self, at: DVec2, down: DVec2) -> Option<(&'a Collider<'a>, Impact)> {
        let (body, mut first) = (self.body_at(at), None::<(&Collider<'_>, Impact)>);
        for other in self.nearby.within(body.shape.swept_bounds(down))? {
            let impact = match Pair::new(&body.shape, &other.shape).sweep(down, 1.0) {
                Meeting::Miss | Meeting::Graze { .. } => continue,
                Meeting::Hit(impact) => impact,
                Meeting::Inside(_) => return None,
            };
            if impact.at_corner()
                || impact.normal != self.settings.up
                || !self.store.lets_block(&body, other, &impact, 0.0)
            {
                return None;
            }
            if first.is_none_or(|(floor, best)| (impact.time, other.key) < (best.time, floor.key)) {
                first = Some((other, impact));
            }
        }
        first
    }
}
