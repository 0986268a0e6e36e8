//! Keeps a forecast in the queue for each body that has a contact to come.

use core::mem;

use super::Step;
use super::queue::Forecast;
use crate::body::{Key, flag};
use crate::broad_phase::Search;
use crate::math::max_norm;
use crate::store::Among;

/// With this many short hops, a survey of them all is quicker than a search for each.
const CROWD: usize = 8;

impl Step<'_> {
    /// Files every path, and then forecasts for every body. Of two dynamic bodies that are both awake, the earlier
    /// one looks out for the pair.
    pub(super) fn forecast_all(&mut self) {
        self.work.changed.clear();
        let mut roster = mem::take(&mut self.work.roster);
        self.file_all(&mut roster);
        // A dynamic body's own forecast comes after those made for it, so the order among them changes nothing.
        for kind in [flag::KINEMATIC, flag::DYNAMIC] {
            for &slot in &roster.others {
                if self.store.hot[slot as usize].is(kind) {
                    self.forecast_in_full(slot, if kind == flag::DYNAMIC { slot } else { 0 });
                }
            }
        }
        if roster.hops.len() < CROWD {
            roster.hops.iter().for_each(|hop| self.forecast_hop(hop, hop.searcher, hop.searcher));
        } else {
            self.survey(&roster.hops);
        }
        self.work.roster = roster;
        self.work.queue.start();
    }

    /// Forecasts anew for the bodies whose paths have just changed.
    pub(super) fn forecast_changed(&mut self) {
        for index in 0..self.work.changed.len() {
            self.refile(self.work.changed[index]);
        }
        while let Some(slot) = self.work.changed.pop() {
            self.forecast(slot);
        }
    }

    /// The same for a body that has just bounced off another.
    /// Both are convex, so they do not meet again on these paths.
    #[inline(always)]
    pub(super) fn forecast_parted(&mut self, slot: u32, other: Key, is_pair: bool) {
        let hop = self.refile(slot);
        if is_pair {
            let other_hop = self.refile(other.slot);
            if let (Some(hop), Some(other_hop)) = (&hop, &other_hop) {
                return self.forecast_both_hops(other_hop, hop);
            }
            self.forecast_leaving(other.slot, &other_hop, slot);
        }
        self.forecast_leaving(slot, &hop, if other.cell().is_none() { other.slot } else { slot });
    }

    /// The next forecast that still holds. The step's clock moves on to it.
    #[inline]
    pub(super) fn next_forecast(&mut self) -> Option<Forecast> {
        loop {
            self.fetch_ahead();
            let forecast = self.work.queue.pop()?;
            let Forecast { slot, other, versions, .. } = forecast;
            if self.version(slot) != versions[0] || self.store.hot[slot as usize].is(flag::GONE) {
                continue;
            }
            self.now = forecast.impact.time;
            if self.version(other.slot) == versions[1] && !self.has_broken_before(&forecast) {
                return Some(forecast);
            }
            self.forecast(slot);
        }
    }

    /// A fixed body that has broken is still there for what hits it at the same instant.
    #[inline]
    fn has_broken_before(&self, Forecast { slot, other, .. }: &Forecast) -> bool {
        let target = &self.store.hot[other.slot as usize];
        if !target.is(flag::GONE) {
            return false;
        }
        let body = self.store.body_at(*slot, self.now);
        let tolerance = body.shape.tolerance(&self.store.collider(*other).shape);
        let mut just_now = self
            .work
            .broken
            .iter()
            .rev()
            .take_while(|(_, time)| (self.now - time) * max_norm(body.hot.velocity) <= tolerance);
        !(target.is(flag::FIXED) && just_now.any(|(broken, _)| *broken == other.slot))
    }

    #[inline]
    pub(super) fn version(&self, slot: u32) -> u16 {
        self.work.marks[slot as usize].version
    }

    #[inline(never)]
    fn forecast(&mut self, slot: u32) {
        self.forecast_leaving(slot, &self.short_hop(slot), slot);
    }

    #[inline(always)]
    fn forecast_leaving(&mut self, slot: u32, hop: &Option<Search>, left: u32) {
        match hop {
            Some(hop) => self.forecast_hop(hop, 0, left),
            None => self.forecast_in_full(slot, 0),
        }
    }

    /// Forecasts for any body. It leaves out the free, awake bodies in slots below `first_slot`.
    #[inline(never)]
    pub(super) fn forecast_in_full(&mut self, slot: u32, first_slot: u32) {
        self.queue_soonest(slot, &self.next_contact(slot, first_slot));
        let kind = self.store.hot[slot as usize].flags & (flag::KINEMATIC | flag::SENSOR | flag::GONE);
        if kind == flag::KINEMATIC && self.store.dynamics > 0 {
            self.forecast_pushes(slot);
        }
    }

    /// A kinematic body goes on whatever it meets, so each dynamic body in its way gets a forecast of its own.
    #[inline(never)]
    fn forecast_pushes(&mut self, slot: u32) {
        let mut queue = mem::take(&mut self.work.queue);
        let (pusher, remaining) = (self.store.body(slot), self.dt - self.now);
        let among = Among::solids(pusher.hot.mask).only_dynamic();
        self.store.along(&pusher.at_time(self.now).shape, pusher.hot.velocity * remaining, among, |body| {
            if (self.now > 0.0 || body.hot.is(flag::RESTING) || pusher.hot.is(flag::HELD))
                && pusher.meets(&body)
                && let Some(impact) = self.approach(&body.at_time(self.now), pusher, remaining)
            {
                queue.push(self.dated(body.key.slot, pusher.key, impact));
            }
            1.0
        });
        self.work.queue = queue;
    }
}
