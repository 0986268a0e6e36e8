//! Forecasts each body's next contact, and gives them out in time order.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::DVec2;

use super::Step;
use crate::body::{Hot, Key, flag};
use crate::event::Event;
use crate::geometry::{Impact, Pair, Separation};
use crate::math::limits::MAX_COORDINATE;
use crate::math::tolerance::{PARALLEL, ROUNDING};
use crate::math::{max, min, reach};
use crate::space::{Among, Piece};

/// A contact to come, if neither path changes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    pub slot: u32,
    /// What it meets, or itself if it reaches the limit of the coordinates.
    pub other: Key,
    /// With the time of the step.
    pub impact: Impact,
    versions: [u32; 2],
}

impl Forecast {
    /// The same contact as the other body sees it.
    pub fn swapped(&self) -> Self {
        let impact = Impact { normal: -self.impact.normal, ..self.impact };
        Self { slot: self.other.slot, other: Key::body(self.slot), impact, ..*self }
    }
}

/// Forecasts by time, then slot, then age. The heap holds only those three, packed into one number.
#[derive(Debug, Default)]
pub(super) struct Queue {
    order: BinaryHeap<Reverse<u128>>,
    forecasts: Vec<Forecast>,
}

impl Queue {
    #[inline]
    fn push(&mut self, forecast: Forecast) {
        // The bits of a time that is not negative sort as the time does.
        let time = u128::from(forecast.impact.time.abs().to_bits());
        self.order.push(Reverse(time << 64 | u128::from(forecast.slot) << 32 | self.forecasts.len() as u128));
        self.forecasts.push(forecast);
    }

    #[inline]
    fn pop(&mut self) -> Option<Forecast> {
        let Some(Reverse(key)) = self.order.pop() else {
            self.forecasts.clear();
            return None;
        };
        Some(self.forecasts[key as u32 as usize])
    }
}

/// Whether `closing` is an approach and not rounding, for bodies with these velocities.
#[inline]
pub(super) fn is_approach(closing: f64, one: DVec2, other: DVec2, share: f64) -> bool {
    closing > share * (reach(one) + reach(other))
}

impl Step<'_> {
    pub(super) fn forecast_all(&mut self) {
        self.work.changed.clear();
        for index in 0..self.space.awake.len() {
            self.file_path(self.space.awake[index]);
        }
        for index in 0..self.space.awake.len() {
            let slot = self.space.awake[index];
            // Of two dynamic bodies that are both awake, the earlier one looks out for the pair.
            self.forecast(slot, |other| {
                other.key.slot > slot || !other.hot.is_free() || other.hot.is(flag::RESTING)
            });
        }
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
            self.forecast(slot, |_| true);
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
            self.forecast(slot, |_| true);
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
    fn version(&self, slot: u32) -> u32 {
        self.work.marks[slot as usize].version
    }

    #[inline]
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

    #[inline(always)]
    fn forecast(&mut self, slot: u32, looks_out_for: impl Fn(&Piece<'_>) -> bool) {
        let body = self.space.body_at(slot, self.now);
        let hot = body.hot;
        if hot.is(flag::SENSOR | flag::GONE) {
            return;
        }
        let remaining = self.dt - self.now;
        let mut first = self
            .time_of_limit(hot)
            .map(|time| (Impact { time: time - self.now, normal: DVec2::ZERO, at_corner: false }, body.key));
        if hot.is(flag::DYNAMIC) {
            let mut horizon = first.map_or(remaining, |(impact, _)| impact.time);
            self.space.along(&body.collider, hot.velocity * remaining, Among::solids(hot.mask), |other| {
                if body.meets(&other)
                    && looks_out_for(&other)
                    && let Some(impact) = self.approach(&body, other, horizon)
                    && first.is_none_or(|(best, key)| (impact.time, other.key) < (best.time, key))
                {
                    (first, horizon) = (Some((impact, other.key)), impact.time);
                }
                if horizon < remaining { horizon / remaining } else { 1.0 }
            });
        } else {
            self.forecast_pushes(slot);
        }
        if let Some((impact, other)) = first {
            let forecast = self.dated(slot, other, impact);
            self.work.queue.push(forecast);
        }
    }

    /// A kinematic body goes on whatever it meets, so each dynamic body in its way gets a forecast of its own.
    #[inline(never)]
    fn forecast_pushes(&mut self, slot: u32) {
        let mut queue = core::mem::take(&mut self.work.queue);
        let (pusher, remaining) = (self.space.body(slot), self.dt - self.now);
        let among = Among::solids(pusher.hot.mask).only_moving();
        self.space.along(
            &pusher.at_time(self.now).collider,
            pusher.hot.velocity * remaining,
            among,
            |body| {
                if body.hot.is(flag::DYNAMIC)
                    && (self.now > 0.0 || body.hot.is(flag::RESTING) || pusher.hot.is(flag::HELD))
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
        Forecast { slot, other, impact, versions: [self.version(slot), self.version(other.slot)] }
    }

    /// How soon a dynamic `body`, placed where it is now, meets `other`.
    #[inline(always)]
    fn approach(&self, body: &Piece<'_>, other: Piece<'_>, horizon: f64) -> Option<Impact> {
        let (mine, theirs) = (body.hot.velocity, other.hot.velocity);
        let impact = self.space.impact(body, &other.at_time(self.now), mine - theirs, horizon)?;
        if (body.hot.flags | other.hot.flags) & flag::PILED != 0
            && other.hot.is(flag::DYNAMIC)
            && self.stays_within_give(body, &other.at_time(self.now))
        {
            return None;
        }
        let share = if other.hot.is_free() { PARALLEL } else { ROUNDING };
        let matters = !body.hot.is(flag::HELD) || other.hot.is(flag::KINEMATIC) || other.hot.is_free();
        (matters
            && is_approach((theirs - mine).dot(impact.normal), mine, theirs, share)
            && !self.is_excused(body, &other))
        .then_some(impact)
    }

    /// Whether two bodies of a pile sink no deeper than a pile allows for the rest of the step.
    #[inline(never)]
    fn stays_within_give(&self, body: &Piece<'_>, other: &Piece<'_>) -> bool {
        let Separation { gap, normal, .. } = Pair::new(&body.collider, &other.collider).separation();
        let closing = (other.hot.velocity - body.hot.velocity).dot(normal);
        normal.x != 0.0
            && normal.y != 0.0
            && closing * (self.dt - self.now) - gap <= body.collider.give(&other.collider)
    }

    #[inline]
    pub(super) fn is_excused(&self, body: &Piece<'_>, other: &Piece<'_>) -> bool {
        let is_listed = |victim: &Piece<'_>, by: &Piece<'_>| {
            victim.hot.is(flag::EXCUSED)
                && self.work.excused.binary_search(&(victim.key.slot, by.key)).is_ok()
        };
        is_listed(body, other) || is_listed(other, body)
    }
}
