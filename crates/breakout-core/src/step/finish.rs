//! The end of a step: sensors are told, bodies take their new places, and the still ones come to rest.

use glam::{DVec2, Vec2};

use super::{Marks, Step};
use crate::body::flag;
use crate::math::limits::MAX_COORDINATE;
use crate::math::{max, max_norm, min};
use crate::memory::{FETCHED_AHEAD, prefetch};

impl Step<'_> {
    pub(super) fn finish(&mut self) {
        self.now = self.dt;
        while let Some(slot) = self.work.stirred.pop() {
            self.store.wake_with_load(slot, flag::STIRRED);
        }
        self.store.tidy_awake();
        if !self.sensors.is_idle(self.store) {
            self.sense_last_legs();
        }
        self.sensors.watched.clear();
        let has_new_rest = self.advance();
        if !(self.work.noted.is_empty() && self.work.arrivals.is_empty()) {
            self.clear_notes();
        }
        self.work.excused.clear();

        if !(self.loads.is_empty() && self.work.loads.is_empty()) {
            self.pass_on_loads();
        }
        if has_new_rest {
            self.store.drop_from_awake(|hot| hot.is(flag::RESTING));
        }
    }

    /// Follows every body that is awake, and every resting one that a sensor has passed.
    fn sense_last_legs(&mut self) {
        for index in 0..self.store.awake.len() {
            let slot = self.store.awake[index];
            let body = self.store.body(slot);
            if body.hot.is(flag::SENSOR) {
                self.sensors.watch(
                    self.store,
                    &body.shape.swept_bounds(body.hot.velocity * self.dt),
                    body.hot.mask,
                );
            }
            if !body.hot.is(flag::GONE) {
                self.sense_leg(slot);
            }
        }
        self.sensors.watched.sort_unstable();
        self.sensors.watched.dedup();
        while let Some(slot) = self.sensors.watched.pop() {
            let hot = self.store.hot.get(slot as usize);
            if hot.is_some_and(|hot| hot.is(flag::RESTING) && !hot.is(flag::GONE)) {
                self.sense_leg(slot);
            }
        }
    }

    /// Moves the bodies to the ends of their last legs, and says whether any came to rest.
    fn advance(&mut self) -> bool {
        let (limit, mut has_new_rest) = (f64::from(MAX_COORDINATE), false);
        for index in 0..self.store.awake.len() {
            let slot = self.store.awake[index];
            let hot = &self.store.hot[slot as usize];
            let rests = hot.velocity == DVec2::ZERO
                && !hot.is(flag::STIRRED | flag::UNSETTLED)
                && (hot.is(flag::SUPPORTED) || self.store.acceleration(slot) == DVec2::ZERO);
            let hot = &mut self.store.hot[slot as usize];
            let path = hot.velocity * self.dt;
            hot.at += path;
            if max_norm(hot.at) > limit {
                hot.at = hot.at.map(|coordinate| min(max(coordinate, -limit), limit));
            }
            hot.moved = path.as_vec2();
            hot.flags = hot.flags & !flag::THIS_STEP | if rests { flag::RESTING } else { 0 };
            has_new_rest |= rests;
        }
        has_new_rest
    }

    fn pass_on_loads(&mut self) {
        // Of a pair that was solved twice, the greater load is kept.
        self.work
            .loads
            .sort_unstable_by_key(|load| (load.between, core::cmp::Reverse(load.force.map(f32::to_bits))));
        self.work.loads.dedup_by_key(|load| load.between);
        self.loads.clear();
        self.loads.append(&mut self.work.loads);
    }

    fn clear_notes(&mut self) {
        let (store, work) = (&mut *self.store, &mut *self.work);
        for (index, &(slot, start)) in work.noted.iter().enumerate() {
            if let Some(&(soon, _)) = work.noted.get(index + FETCHED_AHEAD) {
                prefetch(&store.hot[soon as usize]);
                prefetch(&work.marks[soon as usize]);
            }

            let hot = &mut store.hot[slot as usize];
            hot.moved = if hot.is(flag::LISTED) { (hot.at - start).as_vec2() } else { Vec2::ZERO };
            work.marks[slot as usize] = Marks::default();
            if let Some(start) = work.leg_starts.get_mut(slot as usize) {
                *start = 0.0;
            }
        }
        for (slot, velocity) in work.held.drain(..) {
            store.hot[slot as usize].velocity = velocity;
        }
        for (slot, target) in work.arrivals.drain(..) {
            let hot = &mut store.hot[slot as usize];
            (hot.at, hot.velocity) = (target, DVec2::ZERO);
        }
        if store.keeps_trails {
            for &(slot, _) in &work.noted {
                if store.hot[slot as usize].is(flag::MOVER) {
                    store.update_proxy(slot);
                }
            }
        }
        work.noted.clear();
        for (slot, _) in work.broken.drain(..) {
            store.vacate(slot);
        }
    }

    /// Merges the sensors' entries and exits, which were found leg by leg, into the events by time.
    #[inline]
    pub(super) fn report_crossings(&mut self) {
        let crossings = &mut self.sensors.crossings;
        if crossings.is_empty() {
            return;
        }
        crossings
            .sort_unstable_by(|one, other| one.0.time().total_cmp(&other.0.time()).then(one.1.cmp(&other.1)));
        let mut unmoved = self.events.len();
        self.events.extend(crossings.iter().map(|crossing| crossing.0));
        while let Some((crossing, _)) = crossings.pop() {
            while unmoved > 0 && self.events[unmoved - 1].time() > crossing.time() {
                self.events[unmoved + crossings.len()] = self.events[unmoved - 1];
                unmoved -= 1;
            }
            self.events[unmoved + crossings.len()] = crossing;
        }
    }
}
