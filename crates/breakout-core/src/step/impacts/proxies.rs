//! Gives each body's proxy in the broad phase the box that it will sweep in the rest of the step.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::body::{Hot, flag};
use crate::broad_phase::Search;
use crate::event::Event;
use crate::geometry::is_short;
use crate::math::limits::MAX_COORDINATE;
use crate::math::tuning::{PLACE_ORDER_BODIES, PLACE_ORDER_STEPS, PREFETCH_DISTANCE};
use crate::math::{Aabb, max, max_norm, min};
use crate::memory::{grow_gently, push_gently};
use crate::step::tick::Tick;

const WITHIN_LIMITS: Aabb = Aabb { min: Vec2::splat(-MAX_COORDINATE), max: Vec2::splat(MAX_COORDINATE) };

/// The bodies that need a prediction at the start of a step.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Those with a [short sweep](short_sweep), in any order.
    pub sweeps: Vec<Search>,
    /// The rest, by slot.
    pub others: Vec<u32>,
    /// In a great crowd, the dynamic bodies by where they were a few steps ago, and how many steps that is.
    order: Vec<u32>,
    order_uses: u32,
}

impl Roster {
    #[inline(never)]
    pub fn update_proxies(&mut self, tick: &mut Tick<'_>) {
        let awake = tick.store.awake.len();
        self.sweeps.clear();
        self.others.clear();
        grow_gently(&mut self.sweeps, min(awake, tick.store.dynamics));
        if awake > PLACE_ORDER_BODIES && 2 * awake > tick.store.dynamics {
            return self.update_by_place(tick);
        }
        for index in 0..awake {
            let slot = tick.store.awake[index];
            if !add_sweep(tick, slot, &mut self.sweeps) {
                self.add_other(tick, slot);
            }
        }
    }

    #[inline(never)]
    fn update_by_place(&mut self, tick: &mut Tick<'_>) {
        let is_fresh_enough = self.order_uses < PLACE_ORDER_STEPS && self.order.len() == tick.store.dynamics;
        if !(is_fresh_enough && self.update_in_order(tick)) {
            tick.store.list_dynamics_by_place(&mut self.order);
            self.order_uses = 0;
            self.update_in_order(tick);
        }
        self.order_uses += 1;
        if self.sweeps.len() < tick.store.awake.len() {
            for index in 0..tick.store.awake.len() {
                let slot = tick.store.awake[index];
                if short_sweep(tick, slot).is_none() {
                    self.add_other(tick, slot);
                }
            }
        }
    }

    /// Says whether the order had every dynamic body, which an old one may not.
    #[inline(never)]
    fn update_in_order(&mut self, tick: &mut Tick<'_>) -> bool {
        let Self { sweeps, order, .. } = self;
        let mut dynamics = 0;
        sweeps.clear();
        for (index, &slot) in order.iter().enumerate() {
            if let Some(&soon) = order.get(index + PREFETCH_DISTANCE) {
                tick.store.fetch_for_proxy(soon);
            }
            if tick.store.hot.get(slot as usize).is_some_and(|hot| hot.is(flag::DYNAMIC)) {
                dynamics += 1;
                tick.store.fetch_next_row(slot);
                add_sweep(tick, slot, sweeps);
            }
        }
        dynamics == tick.store.dynamics
    }

    #[inline(always)]
    fn add_other(&mut self, tick: &mut Tick<'_>, slot: u32) {
        let hot = &tick.store.hot[slot as usize];
        if hot.is(flag::CLEAR) {
            return;
        }
        // A character stands during a step, and got its proxy when it moved.
        let stands =
            hot.flags & (flag::DRIVEN | flag::TURNING) == flag::DRIVEN && hot.velocity == DVec2::ZERO;
        let may_meet =
            if stands { tick.store.dynamics > 0 } else { hot.is(flag::KINEMATIC) || !hot.is(flag::RESTING) };
        if may_meet {
            push_gently(&mut self.others, slot);
        }
        if hot.is(flag::MAP) {
            tick.journal.maps.push(slot);
        }
        if hot.flags & (flag::SENSOR | flag::ATTACHED) == flag::SENSOR
            && let Some(time) = time_of_limit(tick, hot)
        {
            // Bodies are followed past a sensor as if it went straight all step, so it is slowed and not held.
            tick.store.hot[slot as usize].velocity *= time / tick.dt;
            tick.align_family(slot);
            tick.notify(slot, Event::Limited);
        }
        if !stands {
            tick.store.update_proxy_for_path(slot, 0.0, tick.dt);
        }
    }
}

/// Says whether the body has a short sweep.
#[inline(always)]
fn add_sweep(tick: &mut Tick<'_>, slot: u32, sweeps: &mut Vec<Search>) -> bool {
    let Some(sweep) = short_sweep(tick, slot) else { return false };
    tick.store.set_dynamic_proxy(slot, sweep.area);
    sweeps.push(sweep);
    true
}

/// Updates the proxy of a body whose path has changed. It returns its short sweep, if it has one.
#[inline(always)]
pub(super) fn update_proxy(tick: &mut Tick<'_>, slot: u32) -> Option<Search> {
    let sweep = short_sweep(tick, slot);
    match &sweep {
        Some(sweep) => tick.store.set_dynamic_proxy(slot, sweep.area),
        None => tick.store.update_proxy_for_path(slot, tick.now, tick.dt),
    }
    sweep
}

/// The one search that covers the rest of a body's path, in the commonest case: it is a dynamic solid that is
/// awake, and its path is short and within the limits.
#[inline(always)]
pub(super) fn short_sweep(tick: &Tick<'_>, slot: u32) -> Option<Search> {
    let hot = &tick.store.hot[slot as usize];
    if hot.flags & (flag::DYNAMIC | flag::SENSOR | flag::GONE | flag::RESTING | flag::CLEAR | flag::ROPED)
        != flag::DYNAMIC
    {
        return None;
    }
    let path = hot.velocity * tick.remaining();
    let is_short = if hot.is_plain() {
        is_short(path, f64::from(max(hot.half.x, hot.half.y)))
    } else {
        tick.store.body(slot).shape.is_short(path)
    };
    let area = tick.store.path_bounds(slot, tick.now, tick.dt);
    (is_short && WITHIN_LIMITS.holds(&area)).then_some(Search { area, wanted: hot.mask, searcher: slot })
}

/// When it reaches the limit of the coordinates, if it does in this step.
#[inline]
pub(super) fn time_of_limit(tick: &Tick<'_>, hot: &Hot) -> Option<f64> {
    let (limit, end) = (f64::from(MAX_COORDINATE), hot.at + hot.velocity * tick.dt);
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
    Some(max(min(time(0), time(1)), tick.now)).filter(|&time| time <= tick.dt)
}
