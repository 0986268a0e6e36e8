//! Finds what is in a character's way.

use glam::DVec2;

use super::probe::{Probe, Surface};
use crate::bodies::{Among, Collider};
use crate::body::Flags;
use crate::geometry::{Impact, Meeting, Pair, Swing};
use crate::math::tuning::PARALLEL;
use crate::math::{max, max_norm, min};

impl Probe<'_> {
    /// Visits what the character would meet along `path` from `at`, between the times `start` and `end`.
    /// `visit` returns the share of the path that still matters.
    #[inline(always)]
    pub fn each_in_the_way(
        &self,
        at: DVec2,
        path: DVec2,
        times: [f64; 2],
        mut visit: impl FnMut(Surface) -> f64,
    ) {
        let (body, mut limit) = (self.body_at(at), 1.0);
        if body.is_sensor() {
            return;
        }
        let Some(solids) = self.nearby.within(body.shape.swept_bounds(path)) else {
            return self.search_the_way(at, path, times, &mut visit);
        };
        for other in solids {
            if let Some(surface) = self.surface_met(&body, other, path, times, limit) {
                limit = visit(surface);
            }
        }
    }

    #[inline(never)]
    fn search_the_way(&self, at: DVec2, path: DVec2, times: [f64; 2], visit: &mut dyn FnMut(Surface) -> f64) {
        let mut limit = 1.0;
        for body in self.bodies.solids_of(self.body_at(at)) {
            self.bodies.along(&body.shape, path, Among::solids(body.hot.mask), |other| {
                if body.meets(&other)
                    && self.sees(&other)
                    && let Some(surface) = self.surface_met(&body, &other, path, times, limit)
                {
                    limit = visit(surface);
                }
                limit
            });
        }
    }

    /// How `other` stops the character within the share `limit` of its path.
    #[inline(always)]
    fn surface_met(
        &self,
        body: &Collider<'_>,
        other: &Collider<'_>,
        path: DVec2,
        [start, end]: [f64; 2],
        limit: f64,
    ) -> Option<Surface> {
        let (mut motion, mut then, mut closing) = (DVec2::ZERO, *other, path);
        if other.hot.is(Flags::MOVER) {
            self.is_near_mover.set(true);
            motion = self.motion_of(other);
            if !self.heeds(other) || (self.ignores_moving && self.replays(other)) {
                return None;
            }
            if let Some(swing) = self.swing_of(other) {
                return self.turning_surface_met(body, other, &swing, path, [start, end], limit);
            }
            (then, closing) = (other.moved(motion * (start - 1.0)), path - motion * (end - start));
        }
        let meeting = Pair::new(&body.shape, &then.shape).sweep(closing, limit);
        match meeting {
            Meeting::Miss => return None,
            Meeting::Inside(_) if !self.is_pushed_by(other) => return None,
            Meeting::Inside(_) if other.hot.is(Flags::FIXED) && !other.is_one_way() => {
                self.was_in_fixed.set(true);
                self.is_in_fixed.set(true);
            }
            _ => {}
        }
        let impact = self.bodies.impact_of(body, &then, closing, meeting)?;
        let (met_at, time) = (body.shape.at + path * impact.time, start + (end - start) * impact.time);
        let surface =
            Surface { key: other.key, impact, motion, is_floor: false, part: body.key.slot, met_at, time };
        (-closing.dot(impact.normal) > 1e-3 * PARALLEL * max_norm(path))
            .then(|| self.judge(surface, other))?
    }

    /// The same for a platform that turns. Its motion is that of the point that is met, with the push that keeps the character
    /// on its curve for one straight leg.
    #[inline(never)]
    fn turning_surface_met(
        &self,
        body: &Collider<'_>,
        other: &Collider<'_>,
        swing: &Swing,
        path: DVec2,
        [start, end]: [f64; 2],
        limit: f64,
    ) -> Option<Surface> {
        let (straight, span) = (self.motion_of(other), end - start);
        let unturned = |time: f64| other.shape.moved(straight * (time - 1.0));
        let velocity = if span > 0.0 { path / span - straight } else { DVec2::ZERO };
        let (meeting, closing) = if span > 0.0 {
            let meeting = swing.sweep(&body.shape, velocity, &unturned(start), start - 1.0, span);
            let in_shares = |impact: Impact| Meeting::Hit(Impact { time: impact.time / span, ..impact });
            let placed = self.place(*other, start).shape;
            match meeting {
                Meeting::Hit(impact) if impact.time / span <= limit => (in_shares(impact), path),
                Meeting::Inside(inside) => (
                    meeting,
                    velocity - swing.surface_velocity(&body.shape, &placed, inside.normal, start - 1.0),
                ),
                _ => return None,
            }
        } else {
            (Pair::new(&body.shape, &self.place(*other, start).shape).sweep(path, limit), path)
        };
        let impact = match meeting {
            Meeting::Hit(impact) if impact.normal == DVec2::ZERO => impact,
            _ => self.bodies.impact_of(body, other, closing, meeting)?,
        };
        let (met_at, time) = (body.shape.at + path * impact.time, start + span * impact.time);
        let mut surface = Surface {
            key: other.key,
            impact,
            motion: straight,
            is_floor: false,
            part: body.key.slot,
            met_at,
            time,
        };
        if impact.normal == DVec2::ZERO {
            return Some(surface);
        }
        let ([part, solid], normal, left) = (self.meeting(&surface), impact.normal, 1.0 - time);
        let now = swing.surface_velocity(&part.shape, &solid.shape, normal, time - 1.0);
        // A round foot goes with the middle of its curve, or it would creep.
        let offset =
            part.shape.contact_point(&solid.shape, normal, 0.0) + normal * part.shape.radius - solid.shape.at;
        let chord = if left > PARALLEL { swing.travel(offset, time - 1.0, 0.0) / left } else { now };
        let sliding = if span > 0.0 { velocity } else { chord };
        let lift = swing.lift(
            &part.shape,
            sliding + normal * (now - sliding).dot(normal),
            &unturned(time),
            [time - 1.0, left, 1.0],
        );
        surface.motion += chord + normal * ((now - chord).dot(normal) + lift);
        self.judge(surface, other)
    }

    /// The first surface in the way. Of those met at once it is a face before a corner, then a floor, then the
    /// one that turns the path least: so no seam is felt.
    pub fn cast(&self, at: DVec2, path: DVec2, times: [f64; 2]) -> Option<Surface> {
        self.best_of_first(at, path, times, |surface| {
            (surface.impact.at_corner(), !surface.is_floor, -path.dot(surface.impact.normal))
        })
    }

    /// What stops a move of `depth` straight down at `time`. Of those met at once, it is the floor under its middle.
    pub fn cast_down(&self, at: DVec2, depth: f64, time: f64) -> Option<Surface> {
        self.best_of_first(at, self.settings.up * -depth, [time; 2], |surface| {
            let [body, solid] = self.meeting(surface);
            (
                !surface.is_floor,
                surface.impact.at_corner(),
                self.distance_from_middle(&body, &solid, surface.impact.normal),
            )
        })
    }

    fn distance_from_middle(&self, body: &Collider<'_>, floor: &Collider<'_>, normal: DVec2) -> f64 {
        let middle = body.shape.middle();
        floor.shape.distance_beside(middle, normal, self.settings.up.perp())
    }

    /// Of the surfaces that are met first, within `epsilon`, the one with the least rank.
    #[inline(always)]
    fn best_of_first(
        &self,
        at: DVec2,
        path: DVec2,
        times: [f64; 2],
        rank: impl Fn(&Surface) -> (bool, bool, f64),
    ) -> Option<Surface> {
        let at_once = self.epsilon / max(max_norm(path), self.epsilon);
        let (mut first, mut time, mut next_time) = (None::<Surface>, f64::INFINITY, f64::INFINITY);
        self.each_in_the_way(at, path, times, |surface| {
            next_time = min(next_time, max(time, surface.impact.time));
            if surface.impact.time < time {
                (first, time) = (Some(surface), surface.impact.time);
            }
            min(time + at_once, 1.0)
        });
        let mut best = first?;
        if next_time <= time + at_once {
            let (limit, mut least) = (min(time + at_once, 1.0), (rank(&best), best.key, best.part));
            self.each_in_the_way(at, path, times, |surface| {
                if surface.impact.time <= limit && (rank(&surface), surface.key, surface.part) < least {
                    (best, least) = (surface, (rank(&surface), surface.key, surface.part));
                }
                limit
            });
        }
        best.impact.time = time;
        Some(best)
    }
}
