//! Grows a cluster outward from the bodies whose velocities are at stake. It stops at those that are constrained.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, State};
use super::queue::Toi;
use crate::body::{Key, flag};
use crate::geometry::Separation;
use crate::math::tuning::TOUCHING_DEPTH;
use crate::math::{is_parallel, max};
use crate::memory::cover;
use crate::store::{Among, Bond};

impl Instant<'_, '_> {
    /// Adds a body or tile to the cluster, and returns its place. A dynamic body is added only once.
    #[inline]
    pub fn join(&mut self, key: Key) -> usize {
        let (store, place) = (&*self.tick.store, self.cluster.members.len());
        let (hot, cold) = (store.hot_of(key), store.cold_of(key));
        if hot.is(flag::DYNAMIC) {
            cover(&mut self.cluster.places, store.hot.len(), 0);
            match &mut self.cluster.places[key.slot as usize] {
                vacant @ 0 => *vacant = place as u32 + 1,
                taken => return *taken as usize - 1,
            }
        }
        let is_free = hot.flags & (flag::DYNAMIC | flag::HELD) == flag::DYNAMIC;
        let acceleration =
            if hot.is(flag::FIXED | flag::HELD) { DVec2::ZERO } else { store.acceleration(key.slot) };
        let sleeps_in_heap = || {
            hot.is(flag::RESTING)
                && acceleration != DVec2::ZERO
                && store.leans_with_others(&store.body(key.slot))
        };
        let velocity = if is_free { self.tick.velocity(key.slot) } else { hot.velocity };
        let is_supported = hot.is(flag::SUPPORTED | flag::RESTING);
        self.cluster.members.push(Member {
            key,
            velocity,
            before: velocity,
            own_path: (is_free && (hot.is(flag::CONSTRAINED) || sleeps_in_heap())).then_some(hot.velocity),
            acceleration,
            inverse_mass: if is_free { 1.0 / f64::from(cold.mass) } else { 0.0 },
            restitution: cold.restitution,
            friction: cold.friction,
            is_explored: false,
            was_supported: is_supported || hot.is(flag::CONSTRAINED),
            is_supported,
            is_shoved: hot.is(flag::SHOVED),
            is_breakable: cold.hits > 0,
            broken_by: None,
        });
        place
    }

    /// Adds all the contacts of a member in free flight, unless it has them.
    #[inline]
    pub fn explore(&mut self, place: usize) {
        let member = &self.cluster.members[place];
        if member.is_free() && !member.is_constrained() && !member.is_explored {
            self.find_touches(place);
            self.add_contacts(place);
        }
    }

    /// Adds the contacts of the member whose impact this is. That one is added even if rounding hides it.
    #[inline]
    pub fn explore_first(&mut self, place: usize, &Toi { other, impact, .. }: &Toi) {
        self.cluster.touches.clear();
        if !(self.cluster.members[place].is_constrained() && self.tick.store.hot_of(other).is_free()) {
            self.find_touches(place);
        }
        if let Err(index) = self.cluster.touches.binary_search_by_key(&other, |touch| touch.0) {
            let separation = Separation { gap: 0.0, normal: impact.normal, at_corner: impact.at_corner() };
            self.cluster.touches.insert(index, (other, separation));
        }
        self.add_contacts(place);
    }

    /// Lists the solids that touch a member, by key. Of the dynamic ones, a constrained body heeds only what it stands
    /// squarely on: the solver has the rest.
    fn find_touches(&mut self, place: usize) {
        let (store, now, member) = (&*self.tick.store, self.tick.now, &self.cluster.members[place]);
        let (body, touches) = (store.body_at(member.key.slot, now), &mut self.cluster.touches);
        let mut is_inside = false;
        touches.clear();
        store.near(&body.shape.bounds(), Among::solids(body.hot.mask), |other| {
            if body.meets(&other)
                && let Some((touch, tolerance)) = store.touch(&body, &other.at_time(now))
                && !(member.is_constrained()
                    && other.hot.is_free()
                    && !is_parallel(member.acceleration, -touch.normal))
            {
                is_inside |=
                    touch.gap < -TOUCHING_DEPTH * tolerance && !self.tick.is_crushing(body.key, other.key);
                touches.push((other.key, touch));
            }
        });
        touches.sort_unstable_by_key(|touch| touch.0);
        if is_inside {
            self.tick.unsettle(member.key.slot);
        }
    }

    fn add_contacts(&mut self, place: usize) {
        let first = self.cluster.contacts.len();
        self.cluster.members[place].is_explored = true;
        for index in 0..self.cluster.touches.len() {
            self.add_contact(place, self.cluster.touches[index]);
        }
        if self.cluster.contacts.len() > first + 1 {
            self.bridge_seam(first);
        }
        for index in first..self.cluster.contacts.len() {
            self.report_if_arriving(index, first);
        }
    }

    #[inline]
    fn add_contact(&mut self, a: usize, (key, separation): (Key, Separation)) {
        let body = self.cluster.members[a].key;
        if self.tick.is_crushing(body, key) {
            return;
        }
        let b = self.join(key);
        let (one, other) = (&self.cluster.members[a], &self.cluster.members[b]);
        if other.is_explored {
            return;
        }
        let has_met = self.ledger.has([body, key], Bond::Lasting);
        let is_known = has_met || self.tick.store.has_lasting_contact(body, key);
        let is_steered = self.tick.store.hot[body.slot as usize].is(flag::STEERED);
        self.cluster.contacts.push(Contact {
            a,
            b,
            normal: separation.normal,
            gap: separation.gap,
            restitution: f64::from(max(one.restitution, other.restitution)),
            friction: f64::from(max(one.friction, other.friction)),
            state: if separation.at_corner { State::Waiting } else { State::Active },
            is_known,
            is_owned: (is_known && one.is_constrained())
                || (has_met && (is_steered || other.is_constrained())),
            is_reported: false,
            bounces: 0,
            has_stayed: false,
        });
    }
}
