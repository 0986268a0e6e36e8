//! Finds the next contact of one body.

use glam::DVec2;

use super::Step;
use super::pile::is_slanted;
use super::queue::Forecast;
use crate::body::outline::{CIRCLE, RECT};
use crate::body::{Hot, Key, flag};
use crate::broad_phase::{Search, Shortlist};
use crate::geometry::{Impact, Pair, Separation};
use crate::math::tuning::{PARALLEL, ROUNDING};
use crate::math::{max, max_norm, min};
use crate::memory::prefetch;
use crate::store::{Among, Collider};

/// Contacts are at one instant when the bodies close by under this many tolerances from one to the next.
const INSTANT: f64 = 4.0;

/// Whether `closing` is an approach and not rounding, for bodies with these velocities.
#[inline]
pub(super) fn is_approach(closing: f64, one: DVec2, other: DVec2, share: f64) -> bool {
    closing > share * (max_norm(one) + max_norm(other))
}

/// The soonest of the contacts that a body has been found to have. Times count from now.
#[derive(Debug)]
pub(super) struct Soonest {
    key: Key,
    /// Its time is infinite while there is none.
    impact: Impact,
    /// How long its instant lasts. It is infinite where sharp corners meet, which is never a simple bounce.
    instant: f64,
    next_time: f64,
}

impl Default for Soonest {
    #[inline(always)]
    fn default() -> Self {
        Self {
            key: Key::body(0),
            impact: Impact::new(f64::INFINITY, DVec2::ZERO, false),
            instant: f64::INFINITY,
            next_time: f64::INFINITY,
        }
    }
}

impl Soonest {
    #[inline(always)]
    fn add(&mut self, body: &Collider<'_>, other: &Collider<'_>, impact: Impact) {
        self.next_time = min(self.next_time, max(self.impact.time, impact.time));
        if (impact.time, other.key) < (self.impact.time, self.key) {
            let closing = (other.hot.velocity - body.hot.velocity).dot(impact.normal);
            let is_sharp = impact.at_corner() && body.shape.radius + other.shape.radius == 0.0;
            let instant = INSTANT * body.shape.tolerance(&other.shape) / closing;
            (self.key, self.impact, self.instant) =
                (other.key, impact, if is_sharp { f64::INFINITY } else { instant });
        }
    }
}

impl Step<'_> {
    /// Forecasts for a body that has a short hop, and cannot meet the body in the slot `left`.
    #[inline(never)]
    pub(super) fn forecast_hop(&mut self, hop: &Search, first_slot: u32, left: u32) {
        let mut list = Shortlist::new();
        let others = self.store.shortlist(&hop.area, Among::solids(hop.wanted), &mut list);
        self.forecast_among(hop, others.as_deref(), first_slot, left);
    }

    /// The same for two bodies that have just left each other. Their neighbors are fetched all at once, and the
    /// wait for them is spent on fetching for later contacts.
    #[inline(never)]
    pub(super) fn forecast_both_hops(&mut self, one: &Search, other: &Search) {
        let [list, other_list] = &mut [Shortlist::new(), Shortlist::new()];
        let (near_one, near_other) = (self.fetch_near(one, list), self.fetch_near(other, other_list));
        self.fetch_ahead();
        self.forecast_among(one, near_one, 0, other.searcher);
        self.forecast_among(other, near_other, 0, one.searcher);
    }

    #[inline(always)]
    fn fetch_near<'a>(&self, hop: &Search, list: &'a mut Shortlist) -> Option<&'a [u32]> {
        let slots = self.store.shortlist(&hop.area, Among::solids(hop.wanted), list)?;
        slots.iter().for_each(|&slot| prefetch(&self.store.hot[slot as usize]));
        Some(slots)
    }

    #[inline(always)]
    fn forecast_among(&mut self, hop: &Search, others: Option<&[u32]>, first_slot: u32, left: u32) {
        let slot = hop.searcher;
        let Some(others) = others else {
            return self.forecast_in_full(slot, first_slot);
        };
        let mut soonest = Soonest::default();
        for &other in others.iter().filter(|&&other| (other != slot) & (other != left)) {
            let [hot, other_hot] = [slot, other].map(|slot| &self.store.hot[slot as usize]);
            if is_lookout(slot, hot, other, other_hot, first_slot) {
                self.consider_slot(hop, other, &mut soonest);
            }
        }
        self.queue_soonest(slot, &soonest);
    }

    /// [Considers](Self::consider) the body or map in a slot. Each pair of rectangles and circles gets code of its own.
    #[inline(never)]
    pub(super) fn consider_slot(&self, hop: &Search, other_slot: u32, soonest: &mut Soonest) -> bool {
        let (slot, horizon) = (hop.searcher, self.dt - self.now);
        let (hot, other) = (&self.store.hot[slot as usize], &self.store.hot[other_slot as usize]);
        let (my_circle, my_rect) = (
            || Collider::circle(slot, hot).at_time(self.now),
            || Collider::rect(slot, hot).at_time(self.now),
        );
        match (hot.outline, other.outline) {
            (CIRCLE, CIRCLE) => {
                self.consider(&my_circle(), Collider::circle(other_slot, other), horizon, soonest)
            }
            (CIRCLE, RECT) => {
                self.consider(&my_circle(), Collider::rect(other_slot, other), horizon, soonest)
            }
            (RECT, CIRCLE) => {
                self.consider(&my_rect(), Collider::circle(other_slot, other), horizon, soonest)
            }
            (RECT, RECT) => self.consider(&my_rect(), Collider::rect(other_slot, other), horizon, soonest),
            _ => self.consider_any_slot(hop, other_slot, soonest),
        }
    }

    #[inline(never)]
    fn consider_any_slot(&self, hop: &Search, other_slot: u32, soonest: &mut Soonest) -> bool {
        let (body, mut meets_any) = (self.store.body_at(hop.searcher, self.now), false);
        self.store.visit_slot(other_slot, &hop.area, u64::from(hop.wanted), &mut |other| {
            meets_any |= body.meets(&other) && self.consider(&body, other, self.dt - self.now, soonest);
        });
        meets_any
    }

    /// The way with any body, on any path.
    #[inline(always)]
    pub(super) fn next_contact(&self, slot: u32, first_slot: u32) -> Soonest {
        let body = self.store.body_at(slot, self.now);
        let (hot, remaining) = (body.hot, self.dt - self.now);
        let mut soonest = Soonest::default();
        if hot.is(flag::SENSOR | flag::GONE) {
            return soonest;
        }
        if let Some(time) = self.time_of_limit(hot) {
            (soonest.key, soonest.impact.time) = (body.key, time - self.now);
        }
        if hot.is(flag::DYNAMIC) {
            let (path, mut horizon) = (hot.velocity * remaining, remaining);
            let is_long = !body.shape.is_short(path);
            self.store.along(
                &body.shape,
                path,
                Among::solids(hot.mask),
                #[inline(always)]
                |other| {
                    if is_lookout(slot, hot, other.key.slot, other.hot, first_slot) {
                        self.consider(&body, other, horizon, &mut soonest);
                    }
                    // A long path is searched only up to its first contact, so what comes next is not known.
                    if is_long {
                        (horizon, soonest.next_time) = (min(soonest.impact.time, remaining), 0.0);
                    }
                    if horizon < remaining { horizon / remaining } else { 1.0 }
                },
            );
        }
        soonest
    }

    /// Notes when `body`, placed where it is now, meets `other`. It says whether it does.
    #[inline(always)]
    fn consider(
        &self,
        body: &Collider<'_>,
        other: Collider<'_>,
        horizon: f64,
        soonest: &mut Soonest,
    ) -> bool {
        let Some(impact) = self.approach(body, other, horizon) else { return false };
        soonest.add(body, &other, impact);
        true
    }

    #[inline(always)]
    pub(super) fn queue_soonest(&mut self, slot: u32, soonest: &Soonest) {
        let Soonest { key, impact, instant, next_time } = *soonest;
        if impact.time < f64::INFINITY {
            let is_alone = min(next_time, self.dt - self.now) > impact.time + instant;
            let alone_for = if is_alone { instant as f32 } else { -1.0 };
            self.work.queue.push(Forecast { alone_for, ..self.dated(slot, key, impact) });
        }
    }

    #[inline]
    pub(super) fn dated(&self, slot: u32, other: Key, impact: Impact) -> Forecast {
        let impact = Impact { time: min(self.now + impact.time, self.dt), ..impact };
        Forecast {
            slot,
            other,
            impact,
            alone_for: -1.0,
            // No path has changed before the queue starts, and a large world's marks are slow to read.
            versions: if self.work.queue.is_started() {
                [self.version(slot), self.version(other.slot)]
            } else {
                [0; 2]
            },
        }
    }

    /// How soon a dynamic `body`, placed where it is now, meets `other`.
    #[inline(always)]
    pub(super) fn approach(&self, body: &Collider<'_>, other: Collider<'_>, horizon: f64) -> Option<Impact> {
        let (mine, theirs) = (body.hot.velocity, other.hot.velocity);
        let impact = self.store.impact(body, &other.at_time(self.now), mine - theirs, horizon)?;
        if (body.hot.flags | other.hot.flags) & flag::PILED != 0
            && other.hot.is(flag::DYNAMIC)
            && self.stays_within_give(body.key.slot, other.key.slot)
        {
            return None;
        }
        let share = if other.hot.is_free() { PARALLEL } else { ROUNDING };
        let matters = !body.hot.is(flag::HELD) || other.hot.is(flag::KINEMATIC) || other.hot.is_free();
        (matters
            && is_approach((theirs - mine).dot(impact.normal), mine, theirs, share)
            && !self.is_excused(body.key, other.key))
        .then_some(impact)
    }

    /// Whether two bodies of a pile sink no deeper than a pile allows for the rest of the step.
    #[inline(never)]
    fn stays_within_give(&self, slot: u32, other: u32) -> bool {
        let [body, other] = [slot, other].map(|slot| self.store.body_at(slot, self.now));
        let Separation { gap, normal, .. } = Pair::new(&body.shape, &other.shape).separation();
        let closing = (other.hot.velocity - body.hot.velocity).dot(normal);
        is_slanted(normal) && closing * (self.dt - self.now) - gap <= body.shape.give(&other.shape)
    }

    #[inline]
    pub(super) fn is_excused(&self, one: Key, other: Key) -> bool {
        let is_listed = |victim: Key, by: Key| self.work.excused.binary_search(&(victim.slot, by)).is_ok();
        !self.work.excused.is_empty() && (is_listed(one, other) || is_listed(other, one))
    }
}

/// Whether a body looks out for a contact with another. It does not for the free, awake ones below `first_slot`.
#[inline(always)]
pub(super) fn is_lookout(slot: u32, hot: &Hot, other_slot: u32, other: &Hot, first_slot: u32) -> bool {
    let is_mine = (other_slot >= first_slot) | !other.is_free() | other.is(flag::RESTING);
    is_mine & (other_slot != slot) & !other.is(flag::SENSOR | flag::GONE) & hot.meets(other)
}
