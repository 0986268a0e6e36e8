//! Times of impact: finds the next impact of one body.

use glam::DVec2;

use super::curves::{time_of_strike, time_taut};
use super::proxies::time_of_limit;
use super::response::is_approach;
use crate::body::outline::{CIRCLE, RECT};
use crate::body::{Hot, Key, flag};
use crate::broad_phase::Search;
use crate::geometry::{Impact, Pair};
use crate::math::tuning::{ALLOWANCE, INSTANT, PARALLEL, ROUNDING};
use crate::math::{max, min};
use crate::step::tick::Tick;
use crate::store::{Among, Collider};

/// The earliest of the impacts that a body has been found to have. Times count from now.
#[derive(Debug)]
pub(super) struct Earliest {
    pub key: Key,
    /// Its time is infinite while there is none.
    pub impact: Impact,
    /// How long its instant lasts. It is infinite where sharp corners meet, which is never a simple bounce.
    pub instant: f64,
    pub next_time: f64,
}

impl Default for Earliest {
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

impl Earliest {
    /// Notes when `body`, placed where it is now, meets `other`. It says whether it does.
    #[inline(always)]
    fn consider(&mut self, tick: &Tick<'_>, body: &Collider<'_>, other: Collider<'_>, horizon: f64) -> bool {
        let Some(impact) = time_of_impact(tick, body, other, horizon) else { return false };
        self.next_time = min(self.next_time, max(self.impact.time, impact.time));
        if (impact.time, other.key) < (self.impact.time, self.key) {
            let closing = (other.hot.velocity - body.hot.velocity).dot(impact.normal);
            let is_sharp = impact.at_corner() && body.shape.radius + other.shape.radius == 0.0;
            let instant = INSTANT * body.shape.tolerance(&other.shape) / closing;
            (self.key, self.impact, self.instant) =
                (other.key, impact, if is_sharp { f64::INFINITY } else { instant });
        }
        true
    }

    /// [Considers](Self::consider) the body or map in a slot. Each pair of rectangles and circles gets code of its own.
    #[inline(never)]
    pub fn consider_slot(&mut self, tick: &Tick<'_>, sweep: &Search, other_slot: u32) -> bool {
        let (slot, horizon) = (sweep.searcher, tick.remaining());
        let (hot, other) = (&tick.store.hot[slot as usize], &tick.store.hot[other_slot as usize]);
        let my_circle = || Collider::circle(slot, hot).at_time(tick.now);
        let my_rect = || Collider::rect(slot, hot).at_time(tick.now);
        match (hot.outline, other.outline) {
            (CIRCLE, CIRCLE) => {
                self.consider(tick, &my_circle(), Collider::circle(other_slot, other), horizon)
            }
            (CIRCLE, RECT) => self.consider(tick, &my_circle(), Collider::rect(other_slot, other), horizon),
            (RECT, CIRCLE) => self.consider(tick, &my_rect(), Collider::circle(other_slot, other), horizon),
            (RECT, RECT) => self.consider(tick, &my_rect(), Collider::rect(other_slot, other), horizon),
            _ => self.consider_any_slot(tick, sweep, other_slot),
        }
    }

    #[inline(never)]
    fn consider_any_slot(&mut self, tick: &Tick<'_>, sweep: &Search, other_slot: u32) -> bool {
        let (body, mut meets_any) = (tick.store.body_at(sweep.searcher, tick.now), false);
        tick.store.visit_slot(other_slot, &sweep.area, u64::from(sweep.wanted), &mut |other| {
            meets_any |= body.meets(&other) && self.consider(tick, &body, other, tick.remaining());
        });
        meets_any
    }

    /// The way with any body, on any path. It leaves out the free, awake bodies in slots below `first_slot`.
    #[inline(always)]
    pub fn of(tick: &Tick<'_>, slot: u32, first_slot: u32) -> Self {
        let body = tick.store.body_at(slot, tick.now);
        let (hot, remaining) = (body.hot, tick.remaining());
        let mut earliest = Self::default();
        if hot.is(flag::SENSOR | flag::GONE) {
            return earliest;
        }
        if let Some(time) = time_of_limit(tick, hot) {
            (earliest.key, earliest.impact.time) = (body.key, time - tick.now);
        }
        if hot.is(flag::ROPED)
            && let Some((rope, impact)) =
                time_taut(tick, slot).filter(|taut| taut.1.time < earliest.impact.time)
        {
            (earliest.key, earliest.impact) = (rope, impact);
        }
        if hot.is(flag::DYNAMIC) {
            let (path, mut horizon) = (hot.velocity * remaining, remaining);
            let is_long = !body.shape.is_short(path);
            tick.store.along(
                &body.shape,
                path,
                Among::solids(hot.mask),
                #[inline(always)]
                |other| {
                    if is_responsible(slot, hot, other.key.slot, other.hot, first_slot) & body.meets(&other) {
                        earliest.consider(tick, &body, other, horizon);
                    }
                    // A long path is searched only up to its first impact, so what comes next is not known.
                    if is_long {
                        (horizon, earliest.next_time) = (min(earliest.impact.time, remaining), 0.0);
                    }
                    if horizon < remaining { horizon / remaining } else { 1.0 }
                },
            );
        }
        earliest
    }
}

/// Whether a body meets any of those that it is `among`, but `except`, within the time `horizon`.
#[cold]
pub(super) fn has_other_impact(tick: &Tick<'_>, slot: u32, among: Among, except: Key, horizon: f64) -> bool {
    let (body, horizon, mut has_any) =
        (tick.store.body_at(slot, tick.now), min(horizon, tick.remaining()), false);
    tick.store.along(&body.shape, body.hot.velocity * horizon, among, |other| {
        has_any = has_any
            || (other.key != except
                && body.meets(&other)
                && time_of_impact(tick, &body, other, horizon).is_some());
        1.0
    });
    has_any
}

/// How soon a dynamic `body`, placed where it is now, meets `other`.
#[inline(always)]
pub(super) fn time_of_impact(
    tick: &Tick<'_>,
    body: &Collider<'_>,
    other: Collider<'_>,
    horizon: f64,
) -> Option<Impact> {
    if (body.hot.flags | other.hot.flags) & (flag::TURNING | flag::PICKY) != 0 {
        let (body, other) = (tick.store.collider(body.key).at_time(tick.now), tick.store.collider(other.key));
        if !body.meets(&other) {
            return None;
        }
        if tick.store.pierces([body.key, other.key]) {
            return time_of_piercing(tick, body, other, horizon);
        }
        if other.hot.is(flag::TURNING) {
            return time_of_strike(tick, body, other, horizon);
        }
    }
    let (mine, theirs) = (body.hot.velocity, other.hot.velocity);
    // Two constrained bodies are the solver's, unless one is about to sink deep into the other.
    let both = body.hot.flags & other.hot.flags;
    let may_sink = both & flag::CONSTRAINED != 0 && (body.hot.flags | other.hot.flags) & flag::ONE_WAY == 0;
    let allowance = || ALLOWANCE * min(body.shape.girth(), other.shape.girth());
    if may_sink
        && (both & flag::SHOVED != 0
            || ((theirs - mine) * tick.remaining()).length_squared() <= allowance() * allowance())
    {
        return None;
    }
    let impact = tick.store.impact(body, &other.at_time(tick.now), mine - theirs, horizon)?;
    let closing = (theirs - mine).dot(impact.normal);
    if may_sink && closing * (tick.remaining() - impact.time) <= allowance() {
        return None;
    }
    let share = if other.hot.is_free() { PARALLEL } else { ROUNDING };
    let matters = !body.hot.is(flag::HELD) || other.hot.is(flag::KINEMATIC) || other.hot.is_free();
    (matters && is_approach(closing, mine, theirs, share) && !tick.is_passing(body.key, other.key))
        .then_some(impact)
}

/// Whether it is up to a body to predict its impact with another. It is not for the free, awake ones below `first_slot`.
#[inline(always)]
pub(super) fn is_responsible(slot: u32, hot: &Hot, other_slot: u32, other: &Hot, first_slot: u32) -> bool {
    let is_mine = (other_slot >= first_slot) | !other.is_free() | other.is(flag::RESTING | flag::CLEAR);
    is_mine & (other_slot != slot) & !other.is(flag::SENSOR | flag::GONE) & hot.meets(other)
}

/// How soon a dynamic `body`, placed where it is now, hits a solid that one of the two pierces: at once, if it is inside.
#[inline(never)]
fn time_of_piercing(
    tick: &Tick<'_>,
    body: Collider<'_>,
    solid: Collider<'_>,
    horizon: f64,
) -> Option<Impact> {
    if tick.is_passing(body.key, solid.key) {
        return None;
    }
    let placed = tick.store.placed(solid, tick.now);
    if let Some(inside) = Pair::new(&body.shape, &placed.shape).overlap() {
        return (!body.is_one_way() && !solid.is_one_way()).then(|| inside.into());
    }
    if solid.hot.is(flag::TURNING) {
        return time_of_strike(tick, body, solid, horizon);
    }
    tick.store.impact(&body, &placed, body.hot.velocity - solid.hot.velocity, horizon)
}
