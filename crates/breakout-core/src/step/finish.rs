//! The end of a step: sensors are told, bodies take their new places, and the still ones go to sleep.

use glam::{DVec2, Vec2};

use super::tick::Tick;
use super::{rigs, rules};
use crate::body::flag;
use crate::math::limits::MAX_COORDINATE;
use crate::math::tuning::PREFETCH_DISTANCE;
use crate::math::{max, max_norm, min};
use crate::memory::prefetch;

#[inline]
pub(super) fn run(tick: &mut Tick<'_>) {
    tick.now = tick.dt;
    while let Some(slot) = tick.journal.to_wake.pop() {
        tick.store.wake(slot);
    }
    tick.store.tidy_awake();
    if !tick.sensors.is_idle(tick.store) {
        sense_last_legs(tick);
    }
    tick.sensors.watched.clear();
    if !tick.store.rules.is_empty() {
        rules::stop_slow_bodies(tick);
    }
    let has_new_rest = advance(tick);
    if !(tick.journal.noted.is_empty() && tick.journal.arrivals.is_empty() && tick.journal.maps.is_empty()) {
        close_journal(tick);
    }
    if !tick.store.rigs.is_empty() {
        rigs::end(tick);
    }
    tick.journal.broken.drain(..).for_each(|(slot, _)| tick.store.vacate(slot));
    tick.journal.crushed.clear();
    if has_new_rest {
        tick.store.drop_from_awake(|hot| hot.is(flag::RESTING));
        tick.store.put_contacts_to_sleep();
    }
}

/// Follows every body that is awake, and every resting one that a sensor has passed.
fn sense_last_legs(tick: &mut Tick<'_>) {
    for index in 0..tick.store.awake.len() {
        let slot = tick.store.awake[index];
        let body = tick.store.body(slot);
        if body.hot.is(flag::SENSOR | flag::MAP) {
            tick.sensors.watch(tick.store, &tick.store.path_bounds(slot, 0.0, tick.dt), body.hot.mask);
        }
        if !body.hot.is(flag::GONE) {
            tick.sense_leg(slot);
        }
    }
    tick.sensors.watched.sort_unstable();
    tick.sensors.watched.dedup();
    while let Some(slot) = tick.sensors.watched.pop() {
        let hot = tick.store.hot.get(slot as usize);
        if hot.is_some_and(|hot| hot.is(flag::RESTING) && !hot.is(flag::GONE)) {
            tick.sense_leg(slot);
        }
    }
}

/// Moves the bodies to the ends of their last legs, and says whether any came to rest.
#[inline]
fn advance(tick: &mut Tick<'_>) -> bool {
    let (limit, mut has_new_rest) = (f64::from(MAX_COORDINATE), false);
    for index in 0..tick.store.awake.len() {
        let slot = tick.store.awake[index];
        let (hot, velocity) = (&tick.store.hot[slot as usize], tick.velocity(slot));
        let rests = velocity == DVec2::ZERO
            && hot.velocity == DVec2::ZERO
            && !hot.is(flag::RESTLESS | flag::UNSETTLED)
            && (hot.is(flag::SUPPORTED) || tick.store.acceleration(slot) == DVec2::ZERO);
        let hot = &mut tick.store.hot[slot as usize];
        let path = hot.velocity * tick.dt;
        hot.at += path;
        if max_norm(hot.at) > limit {
            hot.at = hot.at.map(|coordinate| min(max(coordinate, -limit), limit));
        }
        (hot.velocity, hot.moved) = (velocity, path.as_vec2());
        hot.flags = hot.flags & !flag::THIS_STEP | if rests { flag::RESTING } else { 0 };
        has_new_rest |= rests;
    }
    has_new_rest
}

fn close_journal(Tick { store, journal, .. }: &mut Tick<'_>) {
    for (index, &(slot, start)) in journal.noted.iter().enumerate() {
        if let Some(&(soon, _)) = journal.noted.get(index + PREFETCH_DISTANCE) {
            prefetch(&store.hot[soon as usize]);
        }
        let hot = &mut store.hot[slot as usize];
        hot.moved = if hot.is(flag::LISTED) { (hot.at - start).as_vec2() } else { Vec2::ZERO };
        hot.flags &= !flag::NOTED;
        if let Some(start) = journal.leg_starts.get_mut(slot as usize) {
            *start = 0.0;
        }
    }
    for (slot, target) in journal.arrivals.drain(..) {
        let hot = &mut store.hot[slot as usize];
        (hot.at, hot.velocity) = (target, DVec2::ZERO);
    }
    for slot in journal.maps.drain(..) {
        let center = store.hot[slot as usize].at;
        let map = &mut store.map_mut(slot).map;
        map.corner = map.corner_at(center);
    }
    if store.keeps_trails {
        for &(slot, _) in &journal.noted {
            if store.hot[slot as usize].is(flag::MOVER) {
                store.update_proxy(slot);
            }
        }
    }
    journal.noted.clear();
}
