//! The stages for bodies that have rules of their own. A world that has none skips them.

use alloc::vec::Vec;

use glam::DVec2;

use super::tick::{Sighting, Tick};
use crate::body::{Key, flag};
use crate::event::{Event, Touching};
use crate::math::max_norm;
use crate::math::tuning::PARALLEL;
use crate::store::{Among, SensorOverlaps, Store};

/// Ends the passes of bodies that have parted.
#[inline(never)]
pub(super) fn end_passes(tick: &mut Tick<'_>) {
    for index in 0..tick.store.awake.len() {
        tick.store.end_passes(tick.store.awake[index], 0.0);
    }
}

/// Has the bodies that are under their stop speeds end the step with none.
#[inline(never)]
pub(super) fn stop_slow_bodies(tick: &mut Tick<'_>) {
    for index in 0..tick.store.awake.len() {
        let slot = tick.store.awake[index];
        let (hot, velocity) = (&tick.store.hot[slot as usize], tick.velocity(slot));
        if hot.flags & (flag::DYNAMIC | flag::RULED | flag::STEERED | flag::ATTACHED)
            != flag::DYNAMIC | flag::RULED
        {
            continue;
        }
        let (acceleration, least) =
            (tick.store.acceleration(slot), f64::from(tick.store.rules(Key::body(slot)).stop_speed));
        let is_driven = velocity.dot(acceleration) > PARALLEL * max_norm(velocity) * max_norm(acceleration);
        let coasts = acceleration == DVec2::ZERO || (hot.is(flag::SUPPORTED) && !is_driven);
        if coasts && velocity.length() < least && tick.store.rim(slot).0.abs() < least {
            tick.store.set_rim_speed(slot, 0.0);
            tick.detach_velocity(slot, DVec2::ZERO, flag::CONSTRAINED);
        }
    }
}

/// Notes the touches that have ended between steps, as one of the two is gone.
#[inline(never)]
pub(super) fn report_removals(store: &mut Store, sensors: &mut SensorOverlaps) {
    let mut touches = core::mem::take(&mut store.touches);
    touches.retain(|&[body, other]| {
        let is_kept = store.slot(body.id).is_ok() && store.slot(other.id).is_ok();
        if !is_kept {
            sensors.add_event(Event::Parted(Touching { time: 0.0, body, other }));
        }
        is_kept
    });
    store.touches = touches;
}

/// Compares what each reporter touches now, or has hit, with what it touched as the last step ended.
#[inline(never)]
pub(super) fn report_touches(
    store: &mut Store,
    sensors: &mut SensorOverlaps,
    sightings: &mut Vec<Sighting>,
    time: f32,
) {
    let is_solid = |slot: &&u32| !store.hot[**slot as usize].is(flag::SENSOR | flag::COMPOSITE);
    for &slot in store.reporters.iter().filter(is_solid) {
        store.each_touch(slot, Among::solids(store.hot[slot as usize].mask), |other, point, _| {
            let pair = [store.party(Key::body(slot)), store.party_at(other, point)];
            sightings.push(Sighting { pair, time, lasts: true });
        });
    }
    // What was touching before sorts first, with a time before the step.
    sightings.extend(store.touches.drain(..).map(|pair| Sighting { pair, time: -1.0, lasts: false }));
    let name = |it: &Sighting| it.pair.map(|party| (party.id, party.cell));
    sightings
        .sort_unstable_by(|one, other| name(one).cmp(&name(other)).then(one.time.total_cmp(&other.time)));
    for seen in sightings.chunk_by(|one, other| name(one) == name(other)) {
        let [body, other] = seen[0].pair;
        if seen[0].time >= 0.0 {
            sensors.add_event(Event::Touched(Touching { time: seen[0].time, body, other }));
        }
        if seen.iter().any(|it| it.lasts) {
            store.touches.push([body, other]);
        } else {
            sensors.add_event(Event::Parted(Touching { time, body, other }));
        }
    }
    sightings.clear();
}
