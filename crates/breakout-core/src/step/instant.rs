//! One instant of contact from start to end: gather, bounce, settle, and write the velocities back.

use glam::DVec2;

use super::Step;
use super::cluster::State;
use super::queue::Forecast;
use crate::body::{Key, flag};
use crate::event::{Break, Crush, Event};
use crate::math::limits::MAX_COORDINATE;
use crate::math::max_norm;
use crate::math::tuning::{PARALLEL, ROUNDING};

/// How often corners are looked at again in one instant. Any that still block are forecast anew.
const MOST_ROUNDS: u32 = 6;

/// A body stalls once the clusters that it has been settled in add up to this many bodies. It bounds the time
/// of a step where contacts are few for each body, but each one shakes a great many.
const MOST_EFFORT: u16 = 30_000;

impl Step<'_> {
    /// Lets what each accelerated body already touches take its weight, before anything moves.
    pub(super) fn support(&mut self) {
        self.recall_piles();
        for index in 0..self.store.awake.len() {
            let slot = self.store.awake[index];
            let hot = &self.store.hot[slot as usize];
            if hot.is_free() && !hot.is(flag::SOLVED) && self.store.acceleration(slot) != DVec2::ZERO {
                self.join(Key::body(slot));
                self.explore_all();
                self.resolve();
            }
        }
    }

    /// The bodies that bore a load in the last step are still in their pile.
    fn recall_piles(&mut self) {
        for key in self.loads.iter().flat_map(|load| load.between) {
            if let Some(hot) = self
                .store
                .hot
                .get_mut(key.slot as usize)
                .filter(|hot| hot.is_free() && !hot.is(flag::RESTING))
            {
                hot.flags |= flag::PILED;
            }
        }
    }

    /// Deals with a forecast that has come true.
    #[inline]
    pub(super) fn meet(&mut self, forecast: &Forecast) {
        let Forecast { slot, other, .. } = *forecast;
        if other.slot == slot {
            self.hold_at_limit(slot);
        } else if !self.store.hot[slot as usize].is(flag::HELD) {
            if self.bounce_alone(forecast) {
                return;
            }
            self.collide(forecast);
        } else if self.store.hot[other.slot as usize].is(flag::DYNAMIC) {
            self.collide(&forecast.swapped());
        } else {
            self.crush(slot, other);
        }
        if !self.work.changed.contains(&slot) {
            self.work.changed.push(slot);
        }
        self.forecast_changed();
    }

    #[inline(never)]
    fn collide(&mut self, forecast: &Forecast) {
        let (place, reported) = (self.join(Key::body(forecast.slot)), self.events.len());
        self.explore(place, Some(forecast));
        // Every instant costs its body something, which is why every step ends.
        if self.events.len() == reported {
            self.charge(place);
        }
        self.resolve();
    }

    fn hold_at_limit(&mut self, slot: u32) {
        let body = self.store.body_at(slot, self.now);
        let (at, velocity) = (body.shape.at, body.hot.velocity);
        let is_leaving = |axis: usize| {
            at[axis] * 1f64.copysign(velocity[axis]) >= f64::from(MAX_COORDINATE) * (1.0 - PARALLEL)
        };
        let kept = |axis: usize| if is_leaving(axis) { 0.0 } else { velocity[axis] };
        self.hold(slot, DVec2::new(kept(0), kept(1)), Event::Limited);
    }

    #[inline]
    fn resolve(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.bounce_all();
            if !self.work.cluster.is_calm() {
                self.explore_all();
                self.bounce_all();
                self.settle();
            }
            if !self.promote_corners() {
                break;
            }
        }
        if self.work.cluster.is_pile && self.now == 0.0 {
            self.work.cluster.stop_if_creeping(self.dt);
        }
        self.commit();
    }

    fn settle(&mut self) {
        let size = self.work.cluster.free.min(usize::from(MOST_EFFORT / 8)) as u16;
        for place in 0..self.work.cluster.members.len() {
            let member = &self.work.cluster.members[place];
            if member.is_free() {
                let effort = &mut self.work.marks[member.key.slot as usize].effort;
                *effort += size;
                if *effort > MOST_EFFORT {
                    self.stall(place);
                }
            }
        }
        let cluster = &mut self.work.cluster;
        if cluster.is_pile && self.now == 0.0 {
            cluster.solve_from(self.loads, self.dt);
        } else {
            cluster.forget_impulses();
            cluster.solve();
        }
        cluster.stack_up(self.dt);
        while let Some(index) = self.work.cluster.merge_leftovers() {
            let cluster = &mut self.work.cluster;
            cluster.contacts[index].state = State::Dropped;
            let [a, b] =
                [cluster.contacts[index].a, cluster.contacts[index].b].map(|place| cluster.members[place]);
            let (victim, by) = if a.is_free() { (a, b) } else { (b, a) };
            self.crush(victim.key.slot, by.key);
        }
    }

    /// Lets `by` pass through a body for the rest of the step.
    #[cold]
    fn crush(&mut self, slot: u32, by: Key) {
        let Err(place) = self.work.excused.binary_search(&(slot, by)) else { return };
        let presser = self.store.collider(by).hot;
        // Nothing is ever excused from a fixed body. Such a contact comes back as a forecast.
        if presser.is(flag::FIXED) {
            return;
        }
        let is_crush = presser.is(flag::KINEMATIC) && !presser.is(flag::DRIVEN);
        self.work.excused.insert(place, (slot, by));

        self.unsettle(slot);
        if is_crush {
            let (body, by) = (self.store.party(Key::body(slot)), self.store.party(by));
            self.report(Event::Crushed(Crush { time: self.now as f32, body, by }));
        }
    }

    #[inline]
    fn commit(&mut self) {
        for place in 0..self.work.cluster.members.len() {
            let member = &self.work.cluster.members[place];
            let (slot, mut velocity) = (member.key.slot, member.velocity);
            if self.store.hot[slot as usize].is(flag::DYNAMIC) {
                self.work.marks[slot as usize].member = 0;
            }
            // A resting body that was given its weight, but was not needed after all, goes on resting.
            if !member.is_free() || !member.is_explored {
                self.work.cluster.members[place].velocity = self.store.hot[slot as usize].velocity;
                continue;
            }
            if max_norm(velocity) <= ROUNDING * max_norm(member.before) {
                velocity = DVec2::ZERO;
            }
            let flags = flag::SOLVED
                | if self.work.cluster.is_pile { flag::PILED } else { 0 }
                | if member.is_supported { flag::SUPPORTED } else { 0 };
            if velocity != self.store.hot[slot as usize].velocity {
                velocity = self.within_speed_limit(slot, velocity);
                self.redirect(slot, velocity);
            }
            self.work.cluster.members[place].velocity = velocity;
            let hot = &mut self.store.hot[slot as usize];
            hot.flags |= if hot.is(flag::RESTING) { 0 } else { flags };
        }
        self.stir_neighbors();
        for place in 0..self.work.cluster.members.len() {
            if let Some(by) = self.work.cluster.members[place].broken_by {
                self.break_body(self.work.cluster.members[place].key.slot, by);
            }
        }
        let cluster = &mut self.work.cluster;
        if cluster.is_pile {
            cluster.keep_loads(&mut self.work.loads);
        }
        cluster.members.clear();
        cluster.contacts.clear();
        (cluster.free, cluster.is_pile) = (0, false);
    }

    /// What leans on a moving body may lose its support.
    #[inline]
    fn stir_neighbors(&mut self) {
        for index in 0..self.work.cluster.contacts.len() {
            let contact = &self.work.cluster.contacts[index];
            let is_touch = contact.leeway == 0.0;
            for (one, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
                let (one, other) = (&self.work.cluster.members[one], &self.work.cluster.members[other]);
                if is_touch && one.acceleration != DVec2::ZERO && other.velocity != DVec2::ZERO {
                    self.stir(one.key.slot);
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn break_body(&mut self, slot: u32, by: Key) {
        if self.store.hot[slot as usize].is(flag::GONE) {
            return;
        }
        self.marks(slot);
        self.stir_around(slot);
        if self.store.hot[slot as usize].is(flag::MOVER) {
            self.sense_leg(slot);
            self.sensors.end_overlaps_of(self.store, slot, self.now);
        }
        self.store.hot[slot as usize].flags |= flag::GONE;
        self.work.broken.push((slot, self.now));
        let position = self.store.body_at(slot, self.now).shape.at.as_vec2();
        let (body, by) = (self.store.party(Key::body(slot)), self.store.party(by));
        self.report(Event::Broken(Break { time: self.now as f32, body, by, position }));
    }
}
