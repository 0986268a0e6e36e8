//! Files each body under the box that it will sweep in the rest of the step.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::Step;
use crate::body::{Hot, flag};
use crate::broad_phase::Search;
use crate::event::Event;
use crate::geometry::is_short;
use crate::math::limits::MAX_COORDINATE;
use crate::math::{Aabb, max, max_norm, min};
use crate::memory::{FETCHED_AHEAD, grow_gently, push_gently};

/// With this many bodies awake, they no longer fit in the processor's caches, and are taken by place.
const MANY: usize = 20_000;

/// Bodies do not go far in a step, so one order of their places serves this many.
const ORDER_USES: u32 = 8;

const WITHIN_LIMITS: Aabb = Aabb { min: Vec2::splat(-MAX_COORDINATE), max: Vec2::splat(MAX_COORDINATE) };

/// The bodies that need a forecast at the start of a step.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Those with a [short hop](Step::short_hop), in any order.
    pub hops: Vec<Search>,
    /// The rest, by slot.
    pub others: Vec<u32>,
    /// In a great crowd, the dynamic bodies by where they were a few steps ago, and how many steps that is.
    order: Vec<u32>,
    order_uses: u32,
}

impl Step<'_> {
    #[inline(never)]
    pub(super) fn file_all(&mut self, roster: &mut Roster) {
        let awake = self.store.awake.len();
        roster.hops.clear();
        roster.others.clear();
        grow_gently(&mut roster.hops, min(awake, self.store.dynamics));
        if awake > MANY && 2 * awake > self.store.dynamics {
            return self.file_by_place(roster);
        }
        for index in 0..awake {
            let slot = self.store.awake[index];
            if !self.file_hop(slot, &mut roster.hops) {
                self.file_other(slot, roster);
            }
        }
    }

    #[inline(never)]
    fn file_by_place(&mut self, roster: &mut Roster) {
        let is_fresh_enough = roster.order_uses < ORDER_USES && roster.order.len() == self.store.dynamics;
        if !(is_fresh_enough && self.file_in_order(roster)) {
            self.store.list_dynamics_by_place(&mut roster.order);
            roster.order_uses = 0;
            self.file_in_order(roster);
        }
        roster.order_uses += 1;
        if roster.hops.len() < self.store.awake.len() {
            for index in 0..self.store.awake.len() {
                let slot = self.store.awake[index];
                if self.short_hop(slot).is_none() {
                    self.file_other(slot, roster);
                }
            }
        }
    }

    /// Says whether the order had every dynamic body, which an old one may not.
    #[inline(never)]
    fn file_in_order(&mut self, Roster { hops, order, .. }: &mut Roster) -> bool {
        let mut dynamics = 0;
        hops.clear();
        for (index, &slot) in order.iter().enumerate() {
            if let Some(&soon) = order.get(index + FETCHED_AHEAD) {
                self.store.fetch_for_proxy(soon);
            }
            if self.store.hot.get(slot as usize).is_some_and(|hot| hot.is(flag::DYNAMIC)) {
                dynamics += 1;
                self.store.fetch_next_row(slot);
                self.file_hop(slot, hops);
            }
        }
        dynamics == self.store.dynamics
    }

    /// Says whether the body has a short hop.
    #[inline(always)]
    fn file_hop(&mut self, slot: u32, hops: &mut Vec<Search>) -> bool {
        let Some(hop) = self.short_hop(slot) else { return false };
        self.store.set_dynamic_proxy(slot, hop.area);
        hops.push(hop);
        true
    }

    #[inline(always)]
    fn file_other(&mut self, slot: u32, roster: &mut Roster) {
        let hot = &self.store.hot[slot as usize];
        // A character stands during a step, and was filed when it moved.
        let stands = hot.is(flag::DRIVEN) && hot.velocity == DVec2::ZERO;
        let may_meet =
            if stands { self.store.dynamics > 0 } else { hot.is(flag::KINEMATIC) || !hot.is(flag::RESTING) };
        if may_meet {
            push_gently(&mut roster.others, slot);
        }
        if hot.is(flag::SENSOR)
            && let Some(time) = self.time_of_limit(hot)
        {
            // Bodies are followed past a sensor as if it went straight all step, so it is slowed and not held.
            self.store.hot[slot as usize].velocity *= time / self.dt;
            self.notify(slot, Event::Limited);
        }
        if !stands {
            self.store.update_proxy_for_path(slot, 0.0, self.dt);
        }
    }

    /// Files a path that has changed, and voids the forecasts about it. It returns its short hop, if it has one.
    #[inline(always)]
    pub(super) fn refile(&mut self, slot: u32) -> Option<Search> {
        let version = &mut self.marks(slot).version;
        *version = version.wrapping_add(1);
        let hop = self.short_hop(slot);
        match &hop {
            Some(hop) => self.store.set_dynamic_proxy(slot, hop.area),
            None => self.store.update_proxy_for_path(slot, self.now, self.dt),
        }
        hop
    }

    /// The one search that covers the rest of a body's path, in the commonest case: it is a dynamic solid that is
    /// awake, and its path is short and within the limits.
    #[inline(always)]
    pub(super) fn short_hop(&self, slot: u32) -> Option<Search> {
        let hot = &self.store.hot[slot as usize];
        if hot.flags & (flag::DYNAMIC | flag::SENSOR | flag::GONE | flag::RESTING) != flag::DYNAMIC {
            return None;
        }
        let path = hot.velocity * (self.dt - self.now);
        let is_short = if hot.is_plain() {
            is_short(path, f64::from(max(hot.half.x, hot.half.y)))
        } else {
            self.store.body(slot).shape.is_short(path)
        };
        let area = self.store.path_bounds(slot, self.now, self.dt);
        (is_short && WITHIN_LIMITS.holds(&area)).then_some(Search { area, wanted: hot.mask, searcher: slot })
    }

    /// When it reaches the limit of the coordinates, if it does in this step.
    #[inline]
    pub(super) fn time_of_limit(&self, hot: &Hot) -> Option<f64> {
        let (limit, end) = (f64::from(MAX_COORDINATE), hot.at + hot.velocity * self.dt);
        if max_norm(end) <= limit {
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
}
