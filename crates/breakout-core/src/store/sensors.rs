//! Which bodies are inside which sensors.

use alloc::vec::Vec;

use glam::DVec2;

use super::bodies::Store;
use super::collider::Collider;
use super::search::Among;
use crate::body::{Key, flag};
use crate::event::{Crossing, Event};
use crate::geometry::Pair;
use crate::math::{Aabb, max, min};
use crate::memory::restorable;

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct SensorOverlaps {
        /// Each body that is inside a sensor, with that sensor, sorted.
        pub inside: Vec<(u32, Key)>,
        /// The entries and exits that no step has reported yet, each with its place in the order of finding.
        pub crossings: Vec<(Event, u32)>,
        /// Resting bodies that a sensor may have come to or left. To list too many changes nothing.
        pub watched: Vec<u32>,
        /// A list to borrow, so that following a body allocates nothing. It is kept empty.
        nearby: Vec<Key>,
    }
}

/// A straight stretch of a body's path, with the times of a step.
pub(crate) struct Leg<'a> {
    /// The body at the start of the stretch.
    pub body: Collider<'a>,
    pub velocity: DVec2,
    pub start: f64,
    pub end: f64,
    /// Whether the sensors move meanwhile. Between steps they stand, and every crossing has time 0.
    pub is_in_step: bool,
}

impl SensorOverlaps {
    #[inline]
    pub fn is_idle(&self, store: &Store) -> bool {
        store.sensors == 0 && self.inside.is_empty()
    }

    /// Notes the sensors that a body enters and leaves along one leg.
    pub fn follow(&mut self, store: &Store, leg: &Leg<'_>) {
        if leg.body.hot.is(flag::MAP) {
            return;
        }
        let (body, mut sensors) = (&leg.body, core::mem::take(&mut self.nearby));
        let path = leg.velocity * (leg.end - leg.start);
        store.along(&body.shape, path, Among::sensors(body.hot.mask), |sensor| {
            sensors.push(sensor.key);
            1.0
        });
        let first = self.inside.partition_point(|visit| visit.0 < body.key.slot);
        sensors.extend(
            self.inside[first..].iter().take_while(|visit| visit.0 == body.key.slot).map(|visit| visit.1),
        );
        sensors.sort_unstable();
        sensors.dedup();
        for sensor in sensors.drain(..) {
            self.follow_past(store, leg, sensor);
        }
        self.nearby = sensors;
    }

    fn follow_past(&mut self, store: &Store, leg: &Leg<'_>, key: Key) {
        let (body, sensor) = (&leg.body, store.collider(key));
        let drift = if leg.is_in_step { sensor.hot.velocity } else { DVec2::ZERO };
        let (sensor, duration) = (sensor.moved(drift * leg.start), leg.end - leg.start);
        let pair = Pair::new(&body.shape, &sensor.shape);
        // It takes a whole tolerance to enter and half of one to stay, so a body on the edge does not flicker.
        let depth = min(pair.tolerance(), 0.5 * (body.shape.thickness + sensor.shape.thickness));
        let inside =
            |depth: f64| pair.time_inside(leg.velocity - drift, depth).filter(|_| body.meets(&sensor));
        let time = |since: f64| if leg.is_in_step { leg.start + min(max(since, 0.0), duration) } else { 0.0 };
        let visit = (body.key.slot, key);
        let mut entered = 0.0;
        let place = match self.inside.binary_search(&visit) {
            Ok(place) => match inside(0.5 * depth) {
                Some((enters, leaves)) if enters <= duration && leaves > duration => return,
                _ => place,
            },
            Err(place) => {
                let Some((enters, _)) =
                    inside(depth).filter(|&(enters, leaves)| enters < duration && leaves > 0.0)
                else {
                    return;
                };
                self.inside.insert(place, visit);
                self.note(store, Event::Entered, visit, time(enters));
                entered = enters;
                place
            }
        };
        let leaves = inside(0.5 * depth)
            .filter(|span| span.0 <= duration)
            .map_or(entered, |span| max(span.1, entered));
        if leaves <= duration {
            self.inside.remove(place);
            self.note(store, Event::Left, visit, time(leaves));
        }
    }

    /// Ends the visits that `is_ended` picks, as when a body or a sensor goes.
    pub fn end(&mut self, store: &Store, time: f64, is_ended: impl Fn(u32, Key) -> bool) {
        let mut inside = core::mem::take(&mut self.inside);
        inside.retain(|&visit| {
            let is_over = is_ended(visit.0, visit.1);
            if is_over {
                self.note(store, Event::Left, visit, time);
            }
            !is_over
        });
        self.inside = inside;
    }

    /// Ends the visits that a body is making.
    pub fn end_overlaps_of(&mut self, store: &Store, slot: u32, time: f64) {
        let first = self.inside.partition_point(|visit| visit.0 < slot);
        while let Some(&visit) = self.inside.get(first).filter(|visit| visit.0 == slot) {
            self.inside.remove(first);
            self.note(store, Event::Left, visit, time);
        }
    }

    /// Ends every visit that a body or a map has a part in, as it is removed between steps.
    pub fn forget(&mut self, store: &Store, slot: u32) {
        self.end_overlaps_of(store, slot, 0.0);
        if store.hot[slot as usize].is(flag::SENSOR | flag::MAP) {
            self.end(store, 0.0, |_, sensor| sensor.slot == slot);
        }
    }

    /// Has the next step look at the resting bodies in an area where a sensor has changed.
    pub fn watch(&mut self, store: &Store, area: &Aabb, mask: u32) {
        if self.watched.len() > 2 * store.hot.len() {
            self.watched.sort_unstable();
            self.watched.dedup();
        }
        store.near(area, Among::solids_and_sensors(mask).only_moving(), |body| {
            if body.hot.is(flag::RESTING) {
                self.watched.push(body.key.slot);
            }
        });
    }

    /// Merges the entries and exits, which were found leg by leg, into a step's events by time.
    #[inline]
    pub fn report_crossings(&mut self, events: &mut Vec<Event>) {
        let crossings = &mut self.crossings;
        if crossings.is_empty() {
            return;
        }
        crossings
            .sort_unstable_by(|one, other| one.0.time().total_cmp(&other.0.time()).then(one.1.cmp(&other.1)));
        let mut unmoved = events.len();
        events.extend(crossings.iter().map(|crossing| crossing.0));
        while let Some((crossing, _)) = crossings.pop() {
            while unmoved > 0 && events[unmoved - 1].time() > crossing.time() {
                events[unmoved + crossings.len()] = events[unmoved - 1];
                unmoved -= 1;
            }
            events[unmoved + crossings.len()] = crossing;
        }
    }

    fn note(&mut self, store: &Store, event: fn(Crossing) -> Event, (slot, sensor): (u32, Key), time: f64) {
        let crossing =
            Crossing { time: time as f32, sensor: store.party(sensor), body: store.party(Key::body(slot)) };
        self.crossings.push((event(crossing), self.crossings.len() as u32));
    }
}
