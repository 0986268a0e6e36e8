//! Gives each body's proxy in the broad phase the box that it will sweep in the rest of the step.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::flight::Flight;
use crate::body::{Flags, Hot};
use crate::broad_phase::Search;
use crate::event::Event;
use crate::geometry::is_short;
use crate::math::limits::MAX_COORDINATE;
use crate::math::tuning::{PLACE_ORDER_BODIES, PLACE_ORDER_STEPS, PREFETCH_DISTANCE};
use crate::math::{Aabb, max, max_norm, min};
use crate::memory::{grow_gently, push_gently};

const WITHIN_LIMITS: Aabb = Aabb { min: Vec2::splat(-MAX_COORDINATE), max: Vec2::splat(MAX_COORDINATE) };

/// The bodies that need a prediction at the start of a step.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Those with a [short sweep](short_sweep), in any order.
    pub sweeps: Vec<Search>,
    /// The rest.
    pub others: Vec<u32>,
    /// In a great crowd, the dynamic bodies by where they were a few steps ago, and how many steps that is.
    order: Vec<u32>,
    order_uses: u32,
}

impl Roster {
    #[inline(never)]
    pub fn update_proxies(&mut self, flight: &mut Flight<'_, '_>) {
        let awake = flight.bodies.awake().len();
        self.sweeps.clear();
        self.others.clear();
        grow_gently(&mut self.sweeps, min(awake, flight.bodies.counts().dynamics));
        if awake > PLACE_ORDER_BODIES && 2 * awake > flight.bodies.counts().dynamics {
            return self.update_by_place(flight);
        }
        for index in 0..awake {
            let slot = flight.bodies.awake()[index];
            if !add_sweep(flight, slot, &mut self.sweeps) {
                self.add_other(flight, slot);
            }
        }
    }

    #[inline(never)]
    fn update_by_place(&mut self, flight: &mut Flight<'_, '_>) {
        let is_fresh_enough =
            self.order_uses < PLACE_ORDER_STEPS && self.order.len() == flight.bodies.counts().dynamics;
        if !(is_fresh_enough && self.update_in_order(flight)) {
            flight.bodies.list_dynamics_by_place(&mut self.order);
            self.order_uses = 0;
            self.update_in_order(flight);
        }
        self.order_uses += 1;
        if self.sweeps.len() < flight.bodies.awake().len() {
            for index in 0..flight.bodies.awake().len() {
                let slot = flight.bodies.awake()[index];
                if short_sweep(flight, slot).is_none() {
                    self.add_other(flight, slot);
                }
            }
        }
    }

    /// Says whether the order had every dynamic body, which an old one may not.
    #[inline(never)]
    fn update_in_order(&mut self, flight: &mut Flight<'_, '_>) -> bool {
        let Self { sweeps, order, .. } = self;
        let mut dynamics = 0;
        sweeps.clear();
        for (index, &slot) in order.iter().enumerate() {
            if let Some(&soon) = order.get(index + PREFETCH_DISTANCE) {
                flight.bodies.fetch_for_proxy(soon);
            }
            if flight.bodies.hot.get(slot as usize).is_some_and(|hot| hot.is(Flags::DYNAMIC)) {
                dynamics += 1;
                flight.bodies.fetch_next_row(slot);
                add_sweep(flight, slot, sweeps);
            }
        }
        dynamics == flight.bodies.counts().dynamics
    }

    #[inline(always)]
    fn add_other(&mut self, flight: &mut Flight<'_, '_>, slot: u32) {
        let hot = &flight.bodies.hot[slot];
        if hot.is(Flags::CLEAR) {
            return;
        }
        // A character stands during a step, and got its proxy when it moved.
        let stands = hot.flags & (Flags::CHARACTER | Flags::TURNING) == Flags::CHARACTER
            && hot.velocity == DVec2::ZERO;
        let may_meet = if stands {
            flight.bodies.counts().dynamics > 0
        } else {
            hot.is(Flags::KINEMATIC) || !hot.is(Flags::RESTING)
        };
        if may_meet {
            push_gently(&mut self.others, slot);
        }

        if hot.flags & (Flags::SENSOR | Flags::ATTACHED) == Flags::SENSOR
            && let Some(time) = time_of_limit(flight, hot)
        {
            // Bodies are followed past a sensor as if it went straight all step, so it is slowed and not held.
            let velocity = flight.velocity(slot) * (time / flight.dt());
            flight.bodies.hot[slot].velocity *= time / flight.paths.dt;
            flight.paths.set_velocity(flight.bodies, slot, velocity);
            flight.paths.align(flight.bodies, slot);
            flight.report.notice(flight.bodies, slot, Event::Limited);
        }
        if !stands {
            flight.bodies.update_proxy_for_path(slot, 0.0, flight.dt());
        }
    }
}

/// Says whether the body has a short sweep.
#[inline(always)]
fn add_sweep(flight: &mut Flight<'_, '_>, slot: u32, sweeps: &mut Vec<Search>) -> bool {
    let Some(sweep) = short_sweep(flight, slot) else { return false };
    flight.bodies.set_dynamic_proxy(slot, sweep.area);
    sweeps.push(sweep);
    true
}

/// Updates the proxy of a body whose path has changed. It returns its short sweep, if it has one.
#[inline(always)]
pub(super) fn update_proxy(flight: &mut Flight<'_, '_>, slot: u32) -> Option<Search> {
    let sweep = short_sweep(flight, slot);
    match &sweep {
        Some(sweep) => flight.bodies.set_dynamic_proxy(slot, sweep.area),
        None => flight.bodies.update_proxy_for_path(slot, flight.now(), flight.dt()),
    }
    sweep
}

/// The one search that covers the rest of a body's path, in the commonest case: it is a dynamic solid that is
/// awake, and its path is short and within the limits.
#[inline(always)]
pub(super) fn short_sweep(flight: &Flight<'_, '_>, slot: u32) -> Option<Search> {
    let hot = &flight.bodies.hot[slot];
    if !hot.is_only(Flags::DYNAMIC, Flags::SENSOR | Flags::GONE | Flags::RESTING | Flags::CLEAR) {
        return None;
    }
    let path = hot.velocity * flight.remaining();
    let is_short = is_short(path, flight.bodies.size(slot).into());
    let area = flight.bodies.path_bounds(slot, flight.now(), flight.dt());
    (is_short && WITHIN_LIMITS.holds(&area)).then_some(Search { area, wanted: hot.mask, searcher: slot })
}

/// When it reaches the limit of the coordinates, if it does in this step.
#[inline]
pub(super) fn time_of_limit(flight: &Flight<'_, '_>, hot: &Hot) -> Option<f64> {
    let (limit, end) = (f64::from(MAX_COORDINATE), hot.at + hot.velocity * flight.dt());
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
    Some(max(min(time(0), time(1)), flight.now())).filter(|&time| time <= flight.dt())
}
