//! Moves dynamic bodies out of the fixed and kinematic solids that they start inside. Nothing gains velocity by it.
//!
//! Overlaps of two dynamic bodies are left to the solver, which moves their neighbors too.

use glam::DVec2;

use super::tick::Tick;
use crate::body::flag;
use crate::event::Event;
use crate::math::slowed_to;
use crate::store::{Among, Collider, Store};

pub(super) fn run(tick: &mut Tick<'_>) {
    for index in 0..tick.store.awake.len() {
        let slot = tick.store.awake[index];
        if !tick.store.hot[slot as usize].is(flag::UNSETTLED) {
            continue;
        }
        let mut overlapped = 0;
        for body in tick.store.solids_of(tick.store.body(slot)) {
            tick.store.near(&body.shape.bounds(), Among::solids(body.hot.mask), |other| {
                let kind = other.hot.flags & flag::ANY_KIND;
                if overlapped & kind == 0
                    && body.stuck_in(&other).is_some()
                    && !tick.store.is_waived(body.key.slot, other.key)
                {
                    overlapped |= kind;
                }
            });
        }
        if overlapped != 0 || tick.store.acceleration(slot) != DVec2::ZERO {
            tick.journal.seeds.push(slot);
        }
        if overlapped & !flag::DYNAMIC == 0 || leave_firm_solids(tick, slot) {
            tick.store.hot[slot as usize].flags &= !flag::UNSETTLED;
        }
    }
}

/// Whether it is now clear of them. One that cannot leave a kinematic body still leaves the fixed ones.
fn leave_firm_solids(tick: &mut Tick<'_>, slot: u32) -> bool {
    let (store, body) = (&*tick.store, tick.store.body(slot));
    let heeds =
        |solid: &Collider<'_>| !store.solids_of(body).any(|part| store.is_waived(part.key.slot, solid.key));
    let out_of_all = tick.store.way_out(body, flag::FIXED | flag::KINEMATIC, &heeds);
    let Some(way) = out_of_all.or_else(|| tick.store.way_out(body, flag::FIXED, &heeds)) else {
        if tick.store.solids_of(body).any(|part| is_deep_in_fixed(tick.store, &part)) {
            tick.journal.stuck.push(slot);
        } else {
            tick.notify(slot, Event::Wedged);
        }
        return false;
    };
    let by = slowed_to(way, f64::from(tick.store.cold[slot as usize].max_push_speed) * tick.dt);
    if by != DVec2::ZERO {
        tick.note(slot);
        tick.disturb_around(slot);
        let hot = &mut tick.store.hot[slot as usize];
        hot.at += by;
        hot.flags |= flag::RESTLESS;
        tick.align_family(slot);
        tick.update_family_proxies(slot);
    }
    out_of_all == Some(by)
}

/// A sweep keeps an overlap from deepening, which keeps the body's middle out only while that overlap is shallow.
fn is_deep_in_fixed(store: &Store, body: &Collider<'_>) -> bool {
    let mut is_deep = false;
    store.near(&body.shape.bounds(), Among::solids(body.hot.mask).only_fixed(), |solid| {
        is_deep |= !store.is_waived(body.key.slot, solid.key)
            && body.stuck_in(&solid).is_some_and(|inside| -inside.gap >= body.shape.thickness);
    });
    is_deep
}

/// Stops the bodies that are wedged too deep to slide, whatever the solver has made of them.
#[inline]
pub(super) fn hold_stuck(tick: &mut Tick<'_>) {
    while let Some(slot) = tick.journal.stuck.pop() {
        tick.hold(slot, DVec2::ZERO, Event::Wedged);
    }
}
