//! Forecasts each body's next contact.

use glam::DVec2;

use super::Step;
use super::pile::is_slanted;
use super::queue::Forecast;
use crate::body::{Hot, Key, flag};
use crate::event::Event;
use crate::geometry::{Impact, Pair, Separation};
use crate::math::limits::MAX_COORDINATE;
use crate::math::tolerance::{PARALLEL, ROUNDING};
use crate::math::{max, min, reach};
use crate::space::{Among, Piece};

/// With this many bodies awake, they no longer fit in the processor's cache, and are taken by place.
const MANY: usize = 20_000;

/// Contacts are at one instant when the bodies close by under this many tolerances from one to the next.
const INSTANT: f64 = 4.0;

/// Whether `closing` is an approach and not rounding, for bodies with these velocities.
#[inline]
pub(super) fn is_approach(closing: f64, one: DVec2, other: DVec2, share: f64) -> bool {
    closing > share * (reach(one) + reach(other))
}

impl Step<'_> {
    pub(super) fn forecast_all(&mut self) {
        self.work.changed.clear();
        let mut has_pushers = false;
        for index in 0..self.space.awake.len() {
            let slot = self.space.awake[index];
            let hot = &self.space.hot[slot as usize];
            // A character stands during a step, and was filed when it moved.
            if !hot.is(flag::DRIVEN) || hot.velocity != DVec2::ZERO {
                has_pushers |= hot.is(flag::KINEMATIC);
                self.file_path(slot);
            }
        }
        // A dynamic body's own forecast comes after those made for it, so the order among them changes nothing.
        for index in 0..if has_pushers { self.space.awake.len() } else { 0 } {
            if self.space.hot[self.space.awake[index] as usize].is(flag::KINEMATIC) {
                self.forecast(self.space.awake[index], 0);
            }
        }
        let mut by_place = core::mem::take(&mut self.work.slots);
        if self.space.awake.len() > MANY && 2 * self.space.awake.len() > self.space.len {
            by_place.extend(self.space.dynamics_by_place());
        }
        for index in 0..if by_place.is_empty() { self.space.awake.len() } else { by_place.len() } {
            let slot = by_place.get(index).copied().unwrap_or_else(|| self.space.awake[index]);
            if self.space.hot[slot as usize].flags & (flag::DYNAMIC | flag::RESTING) == flag::DYNAMIC {
                // Of two dynamic bodies that are both awake, the earlier one looks out for the pair.
                self.forecast(slot, slot);
            }
        }
        by_place.clear();
        self.work.slots = by_place;
        self.work.queue.start();
    }

    /// Forecasts anew for the bodies whose paths have just changed.
    pub(super) fn forecast_changed(&mut self) {
        for index in 0..self.work.changed.len() {
            let slot = self.work.changed[index];
            let version = &mut self.work.marks[slot as usize].version;
            *version = version.wrapping_add(1);
            self.space.file_path(slot, self.now, self.dt);
        }
        while let Some(slot) = self.work.changed.pop() {
            self.forecast(slot, 0);
        }
    }

    /// The next forecast that still holds. The step's clock moves on to it.
    #[inline]
    pub(super) fn next_forecast(&mut self) -> Option<Forecast> {
        loop {
            let forecast = self.work.queue.pop()?;
            let Forecast { slot, other, versions, .. } = forecast;
            if self.version(slot) != versions[0] || self.space.hot[slot as usize].is(flag::GONE) {
                continue;
            }
            self.now = forecast.impact.time;
            if self.version(other.slot) == versions[1] && !self.has_broken_before(&forecast) {
                return Some(forecast);
            }
            self.forecast(slot, 0);
        }
    }

    /// A fixed body that has broken is still there for what hits it at the same instant.
    #[inline]
    fn has_broken_before(&self, Forecast { slot, other, .. }: &Forecast) -> bool {
        let target = &self.space.hot[other.slot as usize];
        if !target.is(flag::GONE) {
            return false;
        }
        let body = self.space.body_at(*slot, self.now);
        let tolerance = body.collider.tolerance(&self.space.piece(*other).collider);
        let mut just_now = self
            .work
            .broken
            .iter()
            .rev()
            .take_while(|(_, time)| (self.now - time) * reach(body.hot.velocity) <= tolerance);
        !(target.is(flag::FIXED) && just_now.any(|(broken, _)| *broken == other.slot))
    }

    #[inline]
    fn version(&self, slot: u32) -> u16 {
        self.work.marks[slot as usize].version
    }

    #[inline(always)]
    fn file_path(&mut self, slot: u32) {
        let hot = &self.space.hot[slot as usize];
        if hot.is(flag::SENSOR)
            && let Some(time) = self.time_of_limit(hot)
        {
            // Bodies are followed past a sensor as if it went straight all step, so it is slowed and not held.
            self.space.hot[slot as usize].velocity *= time / self.dt;
            self.notify(slot, Event::Limited);
        }
        self.space.file_path(slot, 0.0, self.dt);
    }

    /// When it reaches the limit of the coordinates, if it does in this step.
    #[inline]
    fn time_of_limit(&self, hot: &Hot) -> Option<f64> {
        let (limit, end) = (f64::from(MAX_COORDINATE), hot.at + hot.velocity * self.dt);
        if reach(end) <= limit {
            return None;
        }
        let time = |axis: usize| {
            let is_leaving = end[axis].abs() > limit && end[axis] * hot.velocity[axis] > 0.0;
            if is_leaving {
                (limit.copysign(end[axis]) - hot.at[axis]) / hot.velocity[axis]
            } else {
                f64::INFINITY
            }
        };
        Some(max(min(time(0), time(1)), self.now)).filter(|&time| time <= self.dt)
    }

    /// Forecasts a body's next contact. It leaves out the free, awake bodies in slots below `first_slot`.
    #[inline(always)]
    fn forecast(&mut self, slot: u32, first_slot: u32) {
        if let Some(forecast) = self.next_contact(slot, first_slot) {
            self.work.queue.push(forecast);
        }
        let kind = self.space.hot[slot as usize].flags & (flag::KINEMATIC | flag::SENSOR | flag::GONE);
        if kind == flag::KINEMATIC && self.space.dynamics > 0 {
            self.forecast_pushes(slot);
        }
    }

    #[inline(never)]
    fn next_contact(&self, slot: u32, first_slot: u32) -> Option<Forecast> {
        let body = self.space.body_at(slot, self.now);
        let hot = body.hot;
        if hot.is(flag::SENSOR | flag::GONE) {
            return None;
        }
        let remaining = self.dt - self.now;
        let path = hot.velocity * remaining;
        let at_limit =
            |time: f64| (Impact { time: time - self.now, normal: DVec2::ZERO, at_corner: false }, body.key);
        let (mut first, mut second) = (self.time_of_limit(hot).map(at_limit), f64::INFINITY);
        // A long path is searched only up to its first contact, so what comes second is not known.
        let is_long = !body.collider.is_short(path);
        if hot.is(flag::DYNAMIC) {
            let mut horizon = remaining;
            self.space.along(
                &body.collider,
                path,
                Among::solids(hot.mask),
                #[inline(always)]
                |other| {
                    let is_mine =
                        (other.key.slot >= first_slot) | !other.hot.is_free() | other.hot.is(flag::RESTING);
                    if is_mine & body.meets(&other)
                        && let Some(impact) = self.approach(&body, other, horizon)
                    {
                        second = min(second, first.map_or(second, |(best, _)| max(best.time, impact.time)));
                        if first.is_none_or(|(best, key)| (impact.time, other.key) < (best.time, key)) {
                            (first, horizon) =
                                (Some((impact, other.key)), if is_long { impact.time } else { horizon });
                        }
                    }
                    if horizon < remaining { horizon / remaining } else { 1.0 }
                },
            );
        }
        let (impact, key) = first?;
        let (mut forecast, other) = (self.dated(slot, key, impact), self.space.piece(key));
        let instant = INSTANT * body.collider.tolerance(&other.collider)
            / (other.hot.velocity - hot.velocity).dot(impact.normal);
        let is_sharp = impact.at_corner && body.collider.radius + other.collider.radius == 0.0;
        if !is_long && !is_sharp && min(second, remaining) > impact.time + instant {
            forecast.alone_for = instant as f32;
        }
        Some(forecast)
    }

    /// A kinematic body goes on whatever it meets, so each dynamic body in its way gets a forecast of its own.
    #[inline(never)]
    fn forecast_pushes(&mut self, slot: u32) {
        let mut queue = core::mem::take(&mut self.work.queue);
        let (pusher, remaining) = (self.space.body(slot), self.dt - self.now);
        let among = Among::solids(pusher.hot.mask).only_dynamic();
        self.space.along(
            &pusher.at_time(self.now).collider,
            pusher.hot.velocity * remaining,
            among,
            |body| {
                if (self.now > 0.0 || body.hot.is(flag::RESTING) || pusher.hot.is(flag::HELD))
                    && pusher.meets(&body)
                    && let Some(impact) = self.approach(&body.at_time(self.now), pusher, remaining)
                {
                    queue.push(self.dated(body.key.slot, pusher.key, impact));
                }
                1.0
            },
        );
        self.work.queue = queue;
    }

    #[inline]
    fn dated(&self, slot: u32, other: Key, impact: Impact) -> Forecast {
        let impact = Impact { time: min(self.now + impact.time, self.dt), ..impact };
        Forecast {
            slot,
            other,
            impact,
            alone_for: -1.0,
            versions: [self.version(slot), self.version(other.slot)],
        }
    }

    /// How soon a dynamic `body`, placed where it is now, meets `other`.
    #[inline(always)]
    fn approach(&self, body: &Piece<'_>, other: Piece<'_>, horizon: f64) -> Option<Impact> {
        let (mine, theirs) = (body.hot.velocity, other.hot.velocity);
        let impact = self.space.impact(body, &other.at_time(self.now), mine - theirs, horizon)?;
        if (body.hot.flags | other.hot.flags) & flag::PILED != 0
            && other.hot.is(flag::DYNAMIC)
            && self.stays_within_give(*body, other.at_time(self.now))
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
    fn stays_within_give(&self, body: Piece<'_>, other: Piece<'_>) -> bool {
        let Separation { gap, normal, .. } = Pair::new(&body.collider, &other.collider).separation();
        let closing = (other.hot.velocity - body.hot.velocity).dot(normal);
        is_slanted(normal) && closing * (self.dt - self.now) - gap <= body.collider.give(&other.collider)
    }

    #[inline]
    pub(super) fn is_excused(&self, one: Key, other: Key) -> bool {
        let is_listed = |victim: Key, by: Key| self.work.excused.binary_search(&(victim.slot, by)).is_ok();
        !self.work.excused.is_empty() && (is_listed(one, other) || is_listed(other, one))
    }
}
