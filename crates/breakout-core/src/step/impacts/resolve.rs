//! One instant from start to end: gather, bounce, slide, and write the velocities back.

use glam::DVec2;

use super::cluster::{Instant, Member, State};
use super::queue::Toi;
use crate::body::{Key, flag};
use crate::math::tuning::{CORNER_ROUNDS, PARALLEL, ROUNDING};
use crate::math::{leans_on, max_norm};

impl Instant<'_, '_> {
    pub fn resolve(&mut self, toi: &Toi) {
        let root = self.tick.store.root(toi.slot);
        let (place, impacts) = (self.join(Key::body(toi.slot)), self.ledger.impacts(root));
        self.explore_first(place, toi);
        // Every instant costs its body something, which is why every step ends.
        if self.ledger.impacts(root) == impacts {
            self.charge(place);
        }
        for _ in 0..CORNER_ROUNDS {
            self.bounce_all();
            self.slide_all();
            if !self.promote_corners() {
                break;
            }
        }
        self.lift_all();
        self.damp_rocking(place);
        self.find_supports();
        for place in 0..self.cluster.members.len() {
            self.commit(place);
        }
        self.disturb_neighbors();
        for member in self.cluster.members.drain(..) {
            if let Some(by) = member.broken_by {
                self.tick.break_body(member.key.slot, by);
            }
        }
        for (slot, by) in self.cluster.broken_parts.drain(..) {
            self.tick.break_body(slot, by);
        }
        self.cluster.contacts.clear();
        self.cluster.ground_hits.clear();
        self.cluster.overrides.clear();
    }

    /// A body that has been turned along its floor is still on it.
    #[inline]
    fn find_supports(&mut self) {
        for contact in self.cluster.contacts.iter().filter(|contact| contact.state == State::Active) {
            let Some((place, normal)) = self.cluster.upper(contact) else { continue };
            let (upper, lower) =
                (&self.cluster.members[place], &self.cluster.members[contact.a + contact.b - place]);
            let stays_on = (upper.path() - lower.path()).dot(normal) <= PARALLEL * max_norm(upper.path());
            if stays_on && leans_on(upper.acceleration, normal) {
                self.cluster.members[place].is_supported = true;
            }
        }
    }

    #[inline]
    fn commit(&mut self, place: usize) {
        let member = self.cluster.members[place];
        let (slot, old) = (member.key.slot, self.tick.store.hot[member.key.slot as usize]);
        if old.is(flag::DYNAMIC) && !member.key.is_rope() {
            self.cluster.places[slot as usize] = 0;
        }
        if !member.is_free() {
            return;
        }
        if member.turnability > 0.0 && member.rim != self.tick.store.rim(slot).0 {
            self.tick.store.set_rim_speed(slot, member.rim);
            self.tick.store.wake(slot);
        }
        let tidied = |velocity: DVec2, before: DVec2| {
            if max_norm(velocity) <= ROUNDING * max_norm(before) { DVec2::ZERO } else { velocity }
        };
        let (velocity, path) = (tidied(member.velocity, member.before), tidied(member.path(), old.velocity));
        let (is_turned, is_struck) = (path != old.velocity, velocity != member.before);
        if is_turned {
            let path = self.tick.within_speed_limit(slot, path);
            self.tick.turn(slot, path);
            self.cluster.changed.push(slot);
        }
        // A sleeping body that only bears more weight is left for the next step to wake.
        if old.is(flag::RESTING) && !(is_turned || is_struck) {
            return;
        }
        if member.is_constrained() {
            let velocity = self.tick.within_speed_limit(slot, velocity);
            self.tick.detach_velocity(slot, velocity, flag::CONSTRAINED | flag::RESTLESS);
            if !old.is(flag::CONSTRAINED) {
                // It may now sink into others unnoticed.
                self.tick.unsettle(slot);
            }
        }
        let hot = &mut self.tick.store.hot[slot as usize];
        hot.flags = hot.flags & !flag::SUPPORTED | if member.is_supported { flag::SUPPORTED } else { 0 };
        hot.flags |= if member.is_shoved { flag::SHOVED } else { 0 };
        self.tick.align_family(slot);
        self.cluster.members[place] = Member { velocity, own_path: member.own_path.map(|_| path), ..member };
    }

    /// What leans on a moving body may lose its support.
    #[inline]
    fn disturb_neighbors(&mut self) {
        for contact in &self.cluster.contacts {
            for (one, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
                let (one, other) = (&self.cluster.members[one], &self.cluster.members[other]);
                if one.acceleration != DVec2::ZERO && other.velocity != DVec2::ZERO {
                    self.tick.disturb(one.key.slot);
                }
            }
        }
    }
}
