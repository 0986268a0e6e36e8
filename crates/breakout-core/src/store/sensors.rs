//! Which bodies are inside which sensors, and when they cross.

use alloc::vec::Vec;

use glam::DVec2;

use super::bodies::Store;
use super::collider::Collider;
use super::search::Among;
use super::visits::{Cursor, Visit, Visits};
use crate::body::{Key, flag};
use crate::event::{Crossing, Event};
use crate::geometry::{Pair, Swing};
use crate::math::tuning::SENSOR_SAMPLES;
use crate::math::{Aabb, max, min};
use crate::memory::restorable;

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct SensorOverlaps {
        pub inside: Visits,
        /// The entries and exits that no step has reported yet, each with its place in the order of finding.
        pub crossings: Vec<(Event, u32)>,
        /// Resting bodies that a sensor may have come to or left. To list too many changes nothing.
        pub watched: Vec<u32>,
        /// A list to borrow, so that following a body allocates nothing. It is kept empty.
        nearby: Vec<Visit>,
    }
}

/// A straight stretch of a body's path, with the times of a step.
pub(crate) struct Leg<'a> {
    /// The body at the start of the stretch, before any turn of this step.
    pub body: Collider<'a>,
    pub velocity: DVec2,
    pub start: f64,
    pub end: f64,
    /// During a step, when each slot's present leg began. Between steps all else stands, and every crossing has time 0.
    pub starts: Option<&'a [f64]>,
}

/// A body and a sensor, over the time in which both go straight.
struct Passing<'a> {
    /// Both at the start, before any turn of this step.
    body: Collider<'a>,
    sensor: Collider<'a>,
    /// The body's, relative to the sensor.
    velocity: DVec2,
    start: f64,
    duration: f64,
    is_in_step: bool,
}

impl<'a> Leg<'a> {
    /// How it passes another body, which is the sensor of the two unless this one `is_sensor`.
    #[inline]
    fn passing(&self, other: Collider<'a>, is_sensor: bool) -> Passing<'a> {
        let drift = if self.starts.is_some() { other.hot.velocity } else { DVec2::ZERO };
        // What came before the other's last turn was followed then.
        let has_legs = is_sensor || other.hot.is(flag::ATTACHED);
        let start = self
            .starts
            .filter(|_| has_legs)
            .map_or(self.start, |starts| max(self.start, starts[other.key.slot as usize]));
        let own = if start > self.start {
            self.body.moved(self.velocity * (start - self.start))
        } else {
            self.body
        };
        let (other, velocity) = (other.moved(drift * start), self.velocity - drift);
        let (body, sensor, velocity) =
            if is_sensor { (other, own, -velocity) } else { (own, other, velocity) };
        Passing {
            body,
            sensor,
            velocity,
            start,
            duration: self.end - start,
            is_in_step: self.starts.is_some(),
        }
    }

    /// Visits what it may pass.
    #[inline]
    fn search(&self, store: &'a Store, among: Among, mut visit: impl FnMut(Collider<'a>)) {
        if self.starts.is_some() && self.body.hot.is(flag::TURNING) {
            return store.near(&store.path_bounds(self.body.key.slot, self.start, self.end), among, visit);
        }
        store.along(&self.body.shape, self.velocity * (self.end - self.start), among, |other| {
            visit(other);
            1.0
        });
    }
}

impl Passing<'_> {
    /// It takes this depth to enter and half of it to stay, so a body on the edge does not flicker.
    #[inline]
    fn depth(&self) -> f64 {
        let (body, sensor) = (&self.body.shape, &self.sensor.shape);
        min(body.tolerance(sensor), 0.5 * (body.thickness + sensor.thickness))
    }

    /// Gives `cross` the times from the start at which the body enters and leaves, in turn.
    #[inline]
    fn straight_crossings(&self, is_inside: bool, mut cross: impl FnMut(f64)) {
        let (pair, depth, duration) =
            (Pair::new(&self.body.shape, &self.sensor.shape), self.depth(), self.duration);
        let inside =
            |depth: f64| pair.time_inside(self.velocity, depth).filter(|_| self.body.meets(&self.sensor));
        let mut entered = 0.0;
        if !is_inside {
            let Some((enters, _)) =
                inside(depth).filter(|&(enters, leaves)| enters < duration && leaves > 0.0)
            else {
                return;
            };
            cross(enters);
            entered = enters;
        }
        let leaves = inside(0.5 * depth)
            .filter(|span| span.0 <= duration)
            .map_or(entered, |span| max(span.1, entered));
        if leaves <= duration {
            cross(leaves);
        }
    }

    /// The same if either turns. It goes on by as much as their distance allows, and then halves its way to each crossing.
    #[inline(never)]
    fn turning_crossings(&self, store: &Store, mut is_inside: bool, mut cross: impl FnMut(f64)) {
        let swing = |it: &Collider<'_>| {
            if it.hot.is(flag::TURNING) { store.swing(it.key.slot) } else { Swing::default() }
        };
        let ([body, sensor], swings) =
            ([self.body.shape, self.sensor.shape], [swing(&self.body), swing(&self.sensor)]);
        let speed =
            self.velocity.length() + swings[0].top_speed(body.reach()) + swings[1].top_speed(sensor.reach());
        let [most, least] = SENSOR_SAMPLES.map(|samples| self.duration / samples);
        let (least, depth) =
            (min(max(0.5 * (body.thickness + sensor.thickness) / speed, least), most), self.depth());
        let clearance = |time: f64, is_inside: bool| {
            let [body, sensor] = [
                swings[0].place(body.moved(self.velocity * time), self.start + time),
                swings[1].place(sensor, self.start + time),
            ];
            let gap = if self.body.meets(&self.sensor) {
                Pair::new(&body, &sensor).separation().gap
            } else {
                f64::INFINITY
            };
            if is_inside { -gap - 0.5 * depth } else { gap + depth }
        };
        let (mut before, mut time) = (0.0, 0.0);
        loop {
            let room = clearance(time, is_inside);
            if room < 0.0 {
                let halve = |[early, late]: [f64; 2], _| match (early + late) * 0.5 {
                    middle if clearance(middle, is_inside) < 0.0 => [early, middle],
                    middle => [middle, late],
                };
                cross((0..8).fold([before, time], halve)[1]);
                is_inside = !is_inside;
            }
            if time == self.duration {
                return;
            }
            (before, time) = (time, min(time + max(room / speed, least), self.duration));
        }
    }
}

impl SensorOverlaps {
    #[inline]
    pub fn is_idle(&self, store: &Store) -> bool {
        store.sensors == 0 && self.inside.is_empty()
    }

    /// Notes the sensors that a body enters and leaves along one leg.
    pub fn follow(&mut self, store: &Store, leg: &Leg<'_>) {
        if leg.body.hot.is(flag::COMPOSITE) {
            return;
        }
        let (slot, mut visits) = (leg.body.key.slot, core::mem::take(&mut self.nearby));
        leg.search(store, Among::sensors(leg.body.hot.mask), |sensor| visits.push((slot, sensor.key)));
        visits.extend(self.inside.of_body(slot).map(|sensor| (slot, sensor)));
        visits.sort_unstable();
        visits.dedup();
        let mut cursor = Cursor::START;
        for (_, sensor) in visits.drain(..) {
            self.pass(store, &leg.passing(store.collider(sensor), false), &mut cursor);
        }
        self.nearby = visits;
    }

    /// Notes the bodies that enter and leave a sensor along one leg of its own, as it is about to turn.
    pub fn sweep(&mut self, store: &Store, leg: &Leg<'_>) {
        let (sensor, mut visits) = (leg.body.key, core::mem::take(&mut self.nearby));
        leg.search(store, Among::solids_and_sensors(leg.body.hot.mask).only_moving(), |body| {
            visits.extend((!body.hot.is(flag::COMPOSITE)).then_some((body.key.slot, sensor)));
        });
        visits.extend(self.inside.of_sensor(sensor).map(|slot| (slot, sensor)));
        visits.sort_unstable();
        visits.dedup();
        for (slot, _) in visits.drain(..) {
            self.pass(store, &leg.passing(store.body(slot), true), &mut { Cursor::START });
        }
        self.nearby = visits;
    }

    #[inline]
    fn pass(&mut self, store: &Store, passing: &Passing<'_>, cursor: &mut Cursor) {
        let visit = (passing.body.key.slot, passing.sensor.key);
        let was_inside = self.inside.seek(visit, cursor);
        let mut is_inside = was_inside;
        let cross = |since: f64| {
            let time =
                if passing.is_in_step { passing.start + min(max(since, 0.0), passing.duration) } else { 0.0 };
            is_inside = !is_inside;
            self.note(store, if is_inside { Event::Entered } else { Event::Left }, visit, time);
        };
        if passing.is_in_step && (passing.body.hot.flags | passing.sensor.hot.flags) & flag::TURNING != 0 {
            passing.turning_crossings(store, was_inside, cross);
        } else {
            passing.straight_crossings(was_inside, cross);
        }
        match (was_inside, is_inside) {
            (false, true) => self.inside.insert(visit, *cursor),
            (true, false) => self.inside.remove(visit.0, *cursor),
            _ => {}
        }
    }

    /// Ends the visits to one sensor, as when it goes.
    pub fn end_visits_to(&mut self, store: &Store, sensor: Key, time: f64) {
        let mut visits = core::mem::take(&mut self.nearby);
        if sensor.cell().is_none() && store.hot_of(sensor).is(flag::COMPOSITE) {
            visits.extend(self.inside.iter().filter(|visit| visit.1.slot == sensor.slot));
        } else {
            visits.extend(self.inside.of_sensor(sensor).map(|slot| (slot, sensor)));
        }
        visits.sort_unstable();
        visits.drain(..).for_each(|visit| self.end(store, visit, time));
        self.nearby = visits;
    }

    /// Ends the visits that a body is making.
    pub fn end_overlaps_of(&mut self, store: &Store, slot: u32, time: f64) {
        while let Some(sensor) = { self.inside.of_body(slot).next() } {
            self.end(store, (slot, sensor), time);
        }
    }

    fn end(&mut self, store: &Store, visit: Visit, time: f64) {
        let mut cursor = Cursor::START;
        self.inside.seek(visit, &mut cursor);
        self.inside.remove(visit.0, cursor);
        self.note(store, Event::Left, visit, time);
    }

    /// Ends every visit that a body or a map has a part in, as it goes.
    pub fn forget(&mut self, store: &Store, slot: u32, time: f64) {
        self.end_overlaps_of(store, slot, time);
        if store.hot[slot as usize].is(flag::SENSOR | flag::MAP) {
            self.end_visits_to(store, Key::body(slot), time);
        }
    }

    /// Removes a body between steps, after all that is attached to it.
    pub fn remove_body(&mut self, store: &mut Store, slot: u32) {
        while let Some(child) = store.first_child(slot) {
            self.remove_body(store, child);
        }
        store.disturb_around(slot);
        if store.hot[slot as usize].flags & (flag::ATTACHED | flag::DYNAMIC) == flag::ATTACHED | flag::DYNAMIC
        {
            store.wake(slot);
        }
        self.forget(store, slot, 0.0);
        store.vacate(slot);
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
