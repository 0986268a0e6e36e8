//! Which bodies are inside which sensors, and when they cross.

use alloc::vec::Vec;

use glam::DVec2;

use super::crossings::{Leg, Passing};
use crate::bodies::{Among, Bodies, Cursor, PairSet, SlotAndKey as Visit};
use crate::body::{Flags, Key};
use crate::event::{Crossing, Event};
use crate::math::Aabb;
use crate::memory::restorable;

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct SensorOverlaps {
        /// A sensor that sees fixed solids is listed as the body here, and the solid as the sensor.
        pub inside: PairSet,
        /// The events that are found out of order and that no step has reported yet, each with its place in the order of finding.
        pub crossings: Vec<(Event, u32)>,
        /// Resting bodies that a sensor may have come to or left. To list too many changes nothing.
        pub watched: Vec<u32>,
        /// Lists to borrow, so that following a body allocates nothing. They are kept empty.
        nearby: Vec<Visit>,
        pooled: Vec<PoolCrossing>,
    }
}

/// A crossing of one of the tiles or pieces of a pool, which counts only if it is the first in or the last out.
#[derive(Clone, Copy, Debug)]
struct PoolCrossing {
    pool: Pool,
    since: f64,
    is_exit: bool,
    sensor: Key,
    place: (f64, DVec2),
}

/// A slot, the user data of its pooled tiles, whether those are sensors, and their cell if they are one only by sharing it.
type Pool = (u32, u64, bool, Option<[u32; 2]>);

#[inline]
fn pool_of(bodies: &Bodies, sensor: Key) -> Option<Pool> {
    let Some(tile) = bodies.tile(sensor) else {
        return sensor.is_piece().then_some((sensor.slot, 0, true, None));
    };
    let (map, user_data) = (bodies.map(sensor.slot), tile.cold.user_data);
    let (cell, is_sensor) = (map.cell_of(sensor.index()), tile.hot.is(Flags::SENSOR));
    match tile.rules.pooled {
        true => Some((sensor.slot, user_data, is_sensor, None)),
        false => (map.tiles_in(cell).len() > 1).then_some((sensor.slot, user_data, is_sensor, Some(cell))),
    }
}

impl SensorOverlaps {
    #[inline]
    pub fn is_idle(&self, bodies: &Bodies) -> bool {
        bodies.counts().sensors == 0 && self.inside.is_empty()
    }

    /// Notes the sensors that a body enters and leaves along one leg.
    pub fn follow(&mut self, bodies: &Bodies, leg: &Leg<'_>) {
        if leg.body.hot.is(Flags::COMPOSITE) {
            return;
        }
        let (slot, mut visits) = (leg.body.key.slot, core::mem::take(&mut self.nearby));
        let (rules, mask) = (bodies.rules(leg.body.key), leg.body.hot.mask);
        if !rules.unseen {
            leg.search(bodies, Among::sensors(mask), |sensor| visits.push((slot, sensor.key)));
        }
        if rules.sees_fixed {
            leg.search(bodies, Among::solids(mask).only_fixed(), |solid| visits.push((slot, solid.key)));
        }
        visits.extend(self.inside.of_body(slot).map(|sensor| (slot, sensor)));
        visits.sort_unstable();
        visits.dedup();
        let mut cursor = Cursor::START;
        for (_, sensor) in visits.drain(..) {
            self.pass(bodies, &leg.passing(bodies, bodies.collider(sensor), false), &mut cursor);
        }
        self.nearby = visits;
        if !self.pooled.is_empty() {
            self.note_pools(bodies, slot);
        }
    }

    #[inline(never)]
    fn note_pools(&mut self, bodies: &Bodies, slot: u32) {
        let mut pooled = core::mem::take(&mut self.pooled);
        let rank = |it: &PoolCrossing| (it.pool, it.since.abs().to_bits(), it.is_exit, it.sensor);
        pooled.sort_unstable_by_key(rank);
        for crossings in pooled.chunk_by(|one, other| one.pool == other.pool) {
            let change = |it: &PoolCrossing| if it.is_exit { -1 } else { 1 };
            let mut count =
                self.count_in(bodies, slot, crossings[0].pool) - crossings.iter().map(change).sum::<i64>();
            for crossing in crossings {
                if count == i64::from(crossing.is_exit) {
                    self.note(bodies, !crossing.is_exit, (slot, crossing.sensor), crossing.place);
                }
                count += change(crossing);
            }
        }
        pooled.clear();
        self.pooled = pooled;
    }

    fn count_in(&self, bodies: &Bodies, slot: u32, pool: Pool) -> i64 {
        self.inside.of_body(slot).filter(|&sensor| pool_of(bodies, sensor) == Some(pool)).count() as i64
    }

    /// Notes the bodies that enter and leave a sensor along one leg of its own, as it is about to turn.
    pub fn sweep(&mut self, bodies: &Bodies, leg: &Leg<'_>) {
        if leg.body.hot.is(Flags::COMPOSITE) {
            return;
        }
        let (sensor, mut visits) = (leg.body.key, core::mem::take(&mut self.nearby));
        leg.search(bodies, Among::solids_and_sensors(leg.body.hot.mask).only_moving(), |body| {
            visits.extend((!body.hot.is(Flags::COMPOSITE)).then_some((body.key.slot, sensor)));
        });
        visits.extend(self.inside.of_sensor(sensor).map(|slot| (slot, sensor)));
        visits.sort_unstable();
        visits.dedup();
        for (slot, _) in visits.drain(..) {
            self.pass(bodies, &leg.passing(bodies, bodies.body(slot), true), &mut { Cursor::START });
        }
        self.nearby = visits;
    }

    #[inline]
    fn pass(&mut self, bodies: &Bodies, passing: &Passing<'_>, cursor: &mut Cursor) {
        let visit = (passing.body.key.slot, passing.sensor.key);
        let was_inside = self.inside.seek(visit, cursor);
        let mut is_inside = was_inside;
        let pool = pool_of(bodies, visit.1);
        passing.crossings(bodies, was_inside, |since| {
            let place = passing.place(bodies, since);
            match pool {
                Some(pool) => {
                    self.pooled.push(PoolCrossing { pool, since, is_exit: is_inside, sensor: visit.1, place })
                }
                None => self.note(bodies, !is_inside, visit, place),
            }
            is_inside = !is_inside;
        });
        match (was_inside, is_inside) {
            (false, true) => self.inside.insert(visit, *cursor),
            (true, false) => self.inside.remove(visit.0, *cursor),
            _ => {}
        }
    }

    /// Ends the visits to one sensor, as when it goes.
    pub fn end_visits_to(&mut self, bodies: &Bodies, sensor: Key, time: f64) {
        let mut visits = core::mem::take(&mut self.nearby);
        if !sensor.is_piece() && bodies.hot_of(sensor).is(Flags::COMPOSITE) {
            visits.extend(self.inside.iter().filter(|visit| visit.1.slot == sensor.slot));
        } else {
            visits.extend(self.inside.of_sensor(sensor).map(|slot| (slot, sensor)));
        }
        visits.sort_unstable();
        visits.drain(..).for_each(|visit| self.end(bodies, visit, time));
        self.nearby = visits;
    }

    /// Ends the visits that a body is making.
    pub fn end_overlaps_of(&mut self, bodies: &Bodies, slot: u32, time: f64) {
        while let Some(sensor) = { self.inside.of_body(slot).next() } {
            self.end(bodies, (slot, sensor), time);
        }
    }

    fn end(&mut self, bodies: &Bodies, visit: Visit, time: f64) {
        self.inside.set(visit, false);
        if pool_of(bodies, visit.1).is_none_or(|pool| self.count_in(bodies, visit.0, pool) == 0) {
            self.note(bodies, false, visit, (time, bodies.placed_body(visit.0, time).shape.middle()));
        }
    }

    /// Ends every visit that a body or a map has a part in, as it goes.
    pub fn forget(&mut self, bodies: &Bodies, slot: u32, time: f64) {
        self.end_overlaps_of(bodies, slot, time);
        if !self.inside.is_empty() {
            self.end_visits_to(bodies, Key::body(slot), time);
        }
    }

    /// Has the next step look at the resting bodies in an area where a sensor has changed.
    pub fn watch(&mut self, bodies: &Bodies, area: &Aabb, mask: u32) {
        if self.watched.len() > 2 * bodies.hot.len() {
            self.watched.sort_unstable();
            self.watched.dedup();
        }
        bodies.near(area, Among::solids_and_sensors(mask).only_moving(), |body| {
            if body.hot.is(Flags::RESTING) {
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

    fn note(&mut self, bodies: &Bodies, is_entry: bool, (slot, key): Visit, (time, point): (f64, DVec2)) {
        let [sensor, body] = if bodies.traits(key).is(Flags::SENSOR) {
            [key, Key::body(slot)]
        } else {
            [Key::body(slot), key]
        };
        let crossing = Crossing {
            time: time as f32,
            sensor: bodies.party(sensor),
            body: bodies.party(body),
            point: point.as_vec2(),
        };
        self.add_event(if is_entry { Event::Entered(crossing) } else { Event::Left(crossing) });
    }

    /// Adds an event, to be merged into the step's by its time.
    pub fn add_event(&mut self, event: Event) {
        self.crossings.push((event, self.crossings.len() as u32));
    }
}
