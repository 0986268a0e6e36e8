//! The start of a step: acceleration, drag, top speed and targets become velocities.

use glam::{DVec2, Vec2};

use super::tick::Tick;
use crate::body::flag;
use crate::math::tuning::STANDSTILL;
use crate::math::{max_norm, slowed_to};
use crate::store::Store;

/// It says whether any body is unsettled.
#[inline]
pub(super) fn run(tick: &mut Tick<'_>) -> bool {
    let has_gravity = tick.store.gravity != Vec2::ZERO;
    if !(core::mem::take(&mut tick.store.may_have_demands) || has_gravity) {
        return false;
    }
    let mut has_unsettled = false;
    for index in 0..tick.store.awake.len() {
        let slot = tick.store.awake[index];
        let hot = &tick.store.hot[slot as usize];
        tick.store.may_have_demands |= hot.is(flag::DEMANDS);
        has_unsettled |= hot.is(flag::UNSETTLED);
        if let Some(target) = tick.store.target(slot) {
            head_for(tick, slot, target.as_dvec2());
        } else if (has_gravity || hot.is(flag::FORCED)) && !hot.is(flag::ATTACHED) {
            accelerate(tick, slot);
        }
    }
    has_unsettled
}

#[inline]
fn accelerate(tick: &mut Tick<'_>, slot: u32) {
    let velocity = tick.within_speed_limit(slot, accelerated(tick.store, slot, tick.dt));
    let hot = &mut tick.store.hot[slot as usize];
    if hot.velocity != DVec2::ZERO {
        // A body at the top of its climb is still for one step, so rest takes two.
        hot.flags |= flag::RESTLESS;
    } else if hot.is_free() && velocity != DVec2::ZERO {
        tick.journal.seeds.push(slot);
    }
    hot.velocity = velocity;
}

/// A body's velocity after a step's acceleration, drag and top speed.
#[inline]
pub(super) fn accelerated(store: &Store, slot: u32, dt: f64) -> DVec2 {
    let cold = &store.cold[slot as usize];
    let mut velocity = store.hot[slot as usize].velocity + store.acceleration(slot) * dt;
    if cold.drag > 0.0 {
        velocity /= 1.0 + f64::from(cold.drag) * dt;
        velocity = if max_norm(velocity) < STANDSTILL { DVec2::ZERO } else { velocity };
    }
    slowed_to(velocity, cold.max_speed.into())
}

fn head_for(tick: &mut Tick<'_>, slot: u32, target: DVec2) {
    let at = tick.store.hot[slot as usize].at;
    let wanted = (target - at) / tick.dt;
    let velocity = slowed_to(wanted, tick.store.cold[slot as usize].max_speed.into());
    let velocity = tick.within_speed_limit(slot, velocity);
    tick.journal.arrivals.push((slot, if velocity == wanted { target } else { at + velocity * tick.dt }));
    let hot = &mut tick.store.hot[slot as usize];
    hot.velocity = velocity;
    hot.flags = hot.flags & !flag::TARGETED | flag::RESTLESS;
}
