//! Keeps a forecast in the queue for each body that has a contact to come.

use alloc::vec::Vec;
use core::mem;

use glam::DVec2;

use super::Step;
use super::queue::Forecast;
use crate::body::{Key, flag};
use crate::event::Event;
use crate::grid::Search;
use crate::math::{min, reach};
use crate::space::Among;
use crate::storage::grow_gently;

/// With this many bodies awake, a survey of them all is quicker than a search for each.
const CROWD: usize = 8;

/// With this many bodies awake, they no longer fit in the processor's cache, and are taken by place.
pub(super) const MANY: usize = 20_000;

impl Step<'_> {
    /// Files every path, and then forecasts for every body. Of two dynamic bodies that are both awake, the earlier
    /// one looks out for the pair.
    pub(super) fn forecast_all(&mut self) {
        self.work.changed.clear();
        let (mut searches, mut others) =
            (mem::take(&mut self.work.searches), mem::take(&mut self.work.overlapping));
        self.file_all(&mut searches, &mut others);
        // A dynamic body's own forecast comes after those made for it, so the order among them changes nothing.
        for kind in [flag::KINEMATIC, flag::DYNAMIC] {
            for &slot in &others {
                if self.space.hot[slot as usize].is(kind) {
                    self.forecast_in_full(slot, if kind == flag::DYNAMIC { slot } else { 0 });
                }
            }
        }
        if searches.len() < CROWD {
            searches.iter().for_each(|search| self.forecast_nearby(search, search.searcher, search.searcher));
        } else {
            self.survey(&searches);
        }
        searches.clear();
        others.clear();
        (self.work.searches, self.work.overlapping) = (searches, others);
        self.work.queue.start();
    }

    /// Lists a search for each plain body, and the slots of the others in their order.
    #[inline(never)]
    fn file_all(&mut self, searches: &mut Vec<Search>, others: &mut Vec<u32>) {
        grow_gently(searches, min(self.space.awake.len(), self.space.dynamics));
        if self.space.awake.len() > MANY && 2 * self.space.awake.len() > self.space.dynamics {
            self.file_by_place(searches);
            if searches.len() == self.space.awake.len() {
                return;
            }
            for index in 0..self.space.awake.len() {
                let slot = self.space.awake[index];
                if self.plain_search(slot).is_none() && self.file_path(slot) {
                    others.push(slot);
                }
            }
            return;
        }
        for index in 0..self.space.awake.len() {
            let slot = self.space.awake[index];
            if !self.file_if_plain(slot, searches) && self.file_path(slot) {
                others.push(slot);
            }
        }
    }

    #[inline(never)]
    fn file_by_place(&mut self, searches: &mut Vec<Search>) {
        let mut slots = mem::take(&mut self.work.slots);
        self.space.list_dynamics_by_place(&mut slots);
        for (index, &slot) in slots.iter().enumerate() {
            if let Some(&soon) = slots.get(index + 16) {
                self.space.fetch_for_filing(soon);
            }

            self.file_if_plain(slot, searches);
        }
        slots.clear();
        self.work.slots = slots;
    }

    #[inline(always)]
    fn file_if_plain(&mut self, slot: u32, searches: &mut Vec<Search>) -> bool {
        let Some(search) = self.plain_search(slot) else { return false };
        self.space.file_dynamic(slot, search.area);
        searches.push(search);
        true
    }

    /// Forecasts anew for two bodies that have just bounced off each other, and have no other change.
    #[inline(always)]
    pub(super) fn forecast_parted(&mut self, slot: u32, other: Key, is_pair: bool) {
        let mine = self.refile(slot);
        if is_pair {
            let theirs = self.refile(other.slot);
            self.forecast_leaving(other.slot, &theirs, slot);
        }
        self.forecast_leaving(slot, &mine, if other.cell().is_none() { other.slot } else { slot });
    }

    /// Files a path that has changed, and voids the forecasts about it.
    #[inline(always)]
    fn refile(&mut self, slot: u32) -> Option<Search> {
        let version = &mut self.marks(slot).version;
        *version = version.wrapping_add(1);
        let search = self.plain_search(slot);
        match &search {
            Some(search) => self.space.file_dynamic(slot, search.area),
            None => self.space.file_path(slot, self.now, self.dt),
        }
        search
    }

    #[inline(always)]
    fn forecast_leaving(&mut self, slot: u32, search: &Option<Search>, left: u32) {
        match search {
            Some(search) => self.forecast_nearby(search, 0, left),
            None => self.forecast_in_full(slot, 0),
        }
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

    /// The next forecast that still holds. The step's clock moves on to it.
    #[inline]
    pub(super) fn next_forecast(&mut self) -> Option<Forecast> {
        loop {
            let forecast = self.work.queue.pop()?;
            self.fetch_ahead();
            let Forecast { slot, other, versions, .. } = forecast;
            if self.version(slot) != versions[0] || self.space.hot[slot as usize].is(flag::GONE) {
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
    pub(super) fn version(&self, slot: u32) -> u16 {
        self.work.marks[slot as usize].version
    }

    /// Says whether the body needs a forecast.
    #[inline(always)]
    fn file_path(&mut self, slot: u32) -> bool {
        let hot = &self.space.hot[slot as usize];
        // A character stands during a step, and was filed when it moved.
        if hot.is(flag::DRIVEN) && hot.velocity == DVec2::ZERO {
            return self.space.dynamics > 0;
        }
        let is_due = hot.is(flag::KINEMATIC) || !hot.is(flag::RESTING);
        if hot.is(flag::SENSOR)
            && let Some(time) = self.time_of_limit(hot)
        {
            // Bodies are followed past a sensor as if it went straight all step, so it is slowed and not held.
            self.space.hot[slot as usize].velocity *= time / self.dt;
            self.notify(slot, Event::Limited);
        }
        self.space.file_path(slot, 0.0, self.dt);
        is_due
    }

    #[inline(never)]
    fn forecast(&mut self, slot: u32) {
        self.forecast_leaving(slot, &self.plain_search(slot), slot);
    }

    /// Forecasts a body's next contact. It leaves out the free, awake bodies in slots below `first_slot`.

    #[inline(never)]
    pub(super) fn forecast_in_full(&mut self, slot: u32, first_slot: u32) {
        self.queue_soonest(slot, &self.next_contact(slot, first_slot));
        let kind = self.space.hot[slot as usize].flags & (flag::KINEMATIC | flag::SENSOR | flag::GONE);
        if kind == flag::KINEMATIC && self.space.dynamics > 0 {
            self.forecast_pushes(slot);
        }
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
}
