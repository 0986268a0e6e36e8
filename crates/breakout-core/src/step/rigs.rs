//! The stages for bodies that turn, are attached or hang on ropes. A world that has none skips them.

use core::f64::consts::PI;

use glam::{DVec2, Vec2};

use super::tick::Tick;
use crate::body::flag;
use crate::event::Event;
use crate::math::tuning::{PARALLEL, SLOP, STANDSTILL};
use crate::math::{max, min, wrapped};
use crate::store::Store;

/// Spins and target angles become this step's turns, and ropes wake what they may pull.
#[inline(never)]
pub(super) fn begin(tick: &mut Tick<'_>) {
    for index in (0..tick.store.roped.len()).rev() {
        ready_rope(tick, tick.store.roped[index]);
    }
    tick.store.tidy_awake();
    for index in 0..tick.store.awake.len() {
        let slot = tick.store.awake[index];
        if tick.store.rigs.get(slot).is_some() {
            start_turn(tick, slot);
        }
    }
    for index in 0..tick.store.awake.len() {
        tick.store.derive(tick.store.awake[index]);
    }
}

fn ready_rope(tick: &mut Tick<'_>, slot: u32) {
    let store = &mut *tick.store;
    let Some(span) = store.span(slot, 0.0) else {
        if store.tether(slot).is_none() {
            store.set_rope(slot, None);
            store.demand(slot, flag::UNSETTLED * u32::from(store.hot[slot as usize].is_free()));
            if store.hot[slot as usize].is(flag::MOVER) {
                store.wake(slot);
            }
        }
        return;
    };
    let is_pulled = span.key.slot != slot && !store.hot_of(span.key).is(flag::RESTING | flag::FIXED);
    if is_pulled || span.separation().gap < -SLOP * store.body(slot).shape.girth() - span.tolerance {
        store.wake(slot);
    }
    for end in [slot, store.root(span.key.slot)] {
        store.hot[end as usize].flags |= flag::ROPED;
        tick.journal.roped.push(end);
    }
    if store.hot[slot as usize].is_free() && !store.hot[slot as usize].is(flag::RESTING) {
        tick.journal.seeds.push(slot);
    }
}

fn start_turn(tick: &mut Tick<'_>, slot: u32) {
    let (dt, hot, drag) = (tick.dt, tick.store.hot[slot as usize], tick.store.cold[slot as usize].drag);
    let rig = tick.store.rig_mut(slot);
    rig.turned = 0.0;
    if hot.is(flag::ROLLS) && rig.target.is_none() {
        let spin = rig.turning.spin / (1.0 + f64::from(drag) * dt);
        rig.turning.spin = if spin.abs() < STANDSTILL { 0.0 } else { spin };
        tick.store.hot[slot as usize].flags |= flag::RESTLESS * u32::from(spin != 0.0);
        return;
    }
    let (start, target) = (rig.turning.angle, rig.target);
    let wanted = target.map_or(rig.turning.spin * dt, |target| wrapped(f64::from(target) - start));
    let turn = min(max(wanted, -PI), PI);
    if turn == 0.0 {
        return;
    }
    let root = tick.store.root(slot);
    tick.store.hot[root as usize].flags |= flag::RESTLESS;
    // Half a turn, as the nearest `f32` has it, is allowed.
    if wanted.abs() > PI * (1.0 + PARALLEL) {
        tick.notify(slot, Event::Limited);
    }
    if hot.is(flag::KINEMATIC) {
        tick.store.rig_mut(slot).rate = turn / dt;
        return;
    }
    let end = target.map_or(wrapped(start + turn), f64::from);
    let (angle, shift) = if hot.is_free() { tick.store.plan_turn(slot, end) } else { (end, DVec2::ZERO) };
    tick.note(root);
    tick.disturb_around(root);
    let rig = tick.store.rig_mut(slot);
    (rig.turning.angle, rig.turned, rig.target) = (angle, (turn - wrapped(end - angle)) as f32, None);
    tick.store.hot[root as usize].at += shift;
    tick.store.derive(root);
    tick.store.each_attached(root, Store::derive);
    tick.align_family(root);
    tick.update_family_proxies(root);
    if hot.is_free() {
        tick.unsettle(root);
    }
}

/// Gives each attached body its root's path.
#[inline(never)]
pub(super) fn align(tick: &mut Tick<'_>) {
    for index in 0..tick.store.awake.len() {
        tick.align_family(tick.store.awake[index]);
    }
}

/// Bodies take their new angles, and attached ones the places and the state that their roots have ended with.
#[inline(never)]
pub(super) fn end(Tick { store, journal, dt, .. }: &mut Tick<'_>) {
    journal.roped.drain(..).for_each(|slot| store.hot[slot as usize].flags &= !flag::ROPED);
    for &slot in &store.awake {
        let (hot, Some(rig)) = (&mut store.hot[slot as usize], store.rigs.get_mut(slot)) else { continue };
        let turn = *dt * if hot.is(flag::ROLLS) { rig.turning.spin } else { core::mem::take(&mut rig.rate) };
        if turn != 0.0 {
            (rig.turning.angle, rig.turned) = (wrapped(rig.turning.angle + turn), turn as f32);
            hot.flags &= !flag::RESTING;
        }
        rig.turning.angle = rig.target.take().map_or(rig.turning.angle, f64::from);
    }
    for index in 0..store.awake.len() {
        let slot = store.awake[index];
        store.derive(slot);
        if store.hot[slot as usize].is(flag::ATTACHED) {
            store.follow_parent(slot);
            let root = store.hot[store.root(slot) as usize];
            let hot = &mut store.hot[slot as usize];
            (hot.velocity, hot.flags) =
                (root.velocity, hot.flags & !flag::RESTING | root.flags & flag::RESTING);
            hot.moved = if root.is(flag::RESTING) { Vec2::ZERO } else { hot.moved };
            store.update_proxy(slot);
        }
    }
}
