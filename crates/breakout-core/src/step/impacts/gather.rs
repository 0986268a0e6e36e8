//! Grows a cluster outward from the bodies whose velocities are at stake. It stops at those that are constrained.

use glam::DVec2;

use super::cluster::{Contact, Course, Instant, Member};
use super::queue::Toi;
use crate::body::{Key, flag};
use crate::geometry::Separation;
use crate::math::is_parallel;
use crate::math::tuning::TOUCHING_DEPTH;
use crate::memory::cover;
use crate::store::{Among, Bond};

impl Instant<'_, '_> {
    /// Adds a body or tile to the cluster, and returns its place. A dynamic body is added only once, as its root.
    #[inline]
    pub fn join(&mut self, key: Key) -> usize {
        let (store, place) = (&*self.tick.store, self.cluster.members.len());
        let key = if store.hot_of(key).is(flag::DYNAMIC) { Key::body(store.root(key.slot)) } else { key };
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
        let (rim, turnability) = store.rim(key.slot);
        self.cluster.members.push(Member {
            key,
            velocity,
            before: velocity,
            own_path: (is_free && (hot.is(flag::CONSTRAINED) || sleeps_in_heap())).then_some(hot.velocity),
            acceleration,
            inverse_mass: if is_free { 1.0 / f64::from(cold.mass) } else { 0.0 },
            rim,
            turnability,
            friction: cold.friction,
            is_explored: false,
            was_supported: is_supported || hot.is(flag::CONSTRAINED),
            is_supported,
            is_shoved: hot.is(flag::SHOVED),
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
    pub fn explore_first(&mut self, place: usize, &Toi { slot, other, impact, .. }: &Toi) {
        self.cluster.touches.clear();
        if !(self.cluster.members[place].is_constrained() && self.tick.store.hot_of(other).is_free()) {
            self.find_touches(place);
        }
        let keys = [Key::body(slot), other];
        let separation = Separation { gap: 0.0, normal: impact.normal, at_corner: impact.at_corner() };
        match self.cluster.touches.binary_search_by_key(&keys, |touch| touch.0) {
            Err(index) => self.cluster.touches.insert(index, (keys, separation)),
            // Only its sweep can tell which face of a turning corner it has met.
            Ok(index) if self.tick.store.hot_of(other).is(flag::TURNING) && !other.is_rope() => {
                self.cluster.touches[index].1 = Separation { at_corner: false, ..separation };
            }
            Ok(_) => {}
        }
        self.add_contacts(place);
    }

    /// Lists the solids that touch a member, by key. Of the dynamic ones, a constrained body heeds only what it stands
    /// squarely on: the solver has the rest.
    fn find_touches(&mut self, place: usize) {
        let (store, now, member) = (&*self.tick.store, self.tick.now, &self.cluster.members[place]);
        let (root, touches) = (store.body_at(member.key.slot, now), &mut self.cluster.touches);
        let mut is_inside = false;
        touches.clear();
        for body in store.solids_of(root) {
            store.near(&body.shape.bounds(), Among::solids(body.hot.mask), |other| {
                if body.meets(&other)
                    && let Some((touch, tolerance)) = store.touch(&body, &store.placed(other, now))
                    && !(member.is_constrained()
                        && other.hot.is_free()
                        && !is_parallel(member.acceleration, -touch.normal))
                {
                    is_inside |= touch.gap < -TOUCHING_DEPTH * tolerance
                        && !self.tick.is_passing(body.key, other.key)
                        && !store.pierces([body.key, other.key]);
                    touches.push(([body.key, other.key], touch));
                }
            });
        }
        if let Some(span) = root.hot.is(flag::ROPED).then(|| store.span(root.key.slot, now)).flatten()
            && span.separation().gap <= span.tolerance
            && !(member.is_constrained()
                && span.key.slot != root.key.slot
                && store.hot_of(span.key).is_free())
        {
            touches.push(([root.key, span.key], span.separation()));
        }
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
    fn add_contact(&mut self, a: usize, (keys @ [body, key], separation): ([Key; 2], Separation)) {
        if self.tick.is_passing(body, key) || self.tick.store.pierces(keys) {
            return;
        }
        if key.is_rope() {
            return self.add_rope(a, keys, separation);
        }
        let b = self.join(key);
        let (store, one, other) = (&*self.tick.store, &self.cluster.members[a], &self.cluster.members[b]);
        if other.is_explored {
            return;
        }
        let has_met = self.ledger.has(keys, Bond::Lasting);
        let is_known = has_met || store.has_lasting_contact(body, key);
        let is_steered = store.hot[body.slot as usize].is(flag::STEERED);
        let (restitution, friction) = store.material(keys);
        let mut contact = Contact {
            restitution: restitution.into(),
            friction: friction.into(),
            is_known,
            is_owned: (is_known && one.is_constrained())
                || (has_met && (is_steered || other.is_constrained())),
            ..Contact::new([a, b], keys, separation)
        };
        if store.hot_of(key).is(flag::TURNING | flag::GROUND) {
            self.follow_curve(&mut contact);
        }
        self.cluster.contacts.push(contact);
    }

    /// A rope never bounces, and its pull is no hit.
    #[inline(never)]
    fn add_rope(&mut self, a: usize, keys @ [body, rope]: [Key; 2], separation: Separation) {
        let anchor = self.tick.store.hot[rope.slot as usize];
        let b = if rope.slot != body.slot && anchor.is_free() {
            self.join(rope)
        } else {
            let velocity = if rope.slot == body.slot { DVec2::ZERO } else { anchor.velocity };
            self.cluster.members.push(Member { key: rope, velocity, before: velocity, ..Member::FIRM });
            self.cluster.members.len() - 1
        };
        let contact = Contact::new([a, b], keys, separation);
        self.cluster.contacts.push(Contact {
            course: Course::Rope,
            glide: f64::INFINITY,
            is_known: true,
            ..contact
        });
    }
}
