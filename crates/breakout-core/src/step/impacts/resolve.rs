//! One instant from start to end: gather, bounce, slide, and write the motions back.

use glam::DVec2;

use super::cluster::{Instant, Status};
use super::queue::Toi;
use crate::body::{Flags, Key};
use crate::math::tuning::{CORNER_ROUNDS, PARALLEL, ROUNDING};
use crate::math::{Twist, leans_on, max_norm};

impl Instant<'_, '_, '_> {
    pub fn resolve(&mut self, toi: &Toi) {
        let roots = [toi.slot, toi.other.slot].map(|slot| self.flight.bodies.root(slot));
        let (place, impacts) =
            (self.join(Key::body(toi.slot)), roots.map(|root| self.flight.ledger.impacts(root)));
        self.explore_first(place, toi);
        // Every instant costs its bodies something, which is why every step ends.
        if self.flight.ledger.impacts(roots[0]) == impacts[0] && !self.cluster.members[place].holds_course {
            self.charge(place);
        }
        if self.flight.bodies.hot[roots[1]].is_free() && self.flight.ledger.impacts(roots[1]) == impacts[1] {
            let other = self.join(toi.other);
            let is_owed = self.flight.ledger.impacts(roots[0]) == impacts[0];
            if is_owed || !self.cluster.members[other].holds_course {
                self.charge(other);
            }
        } else if self.flight.ledger.impacts(roots[0]) == impacts[0] {
            self.charge(place);
        }
        for _ in 0..CORNER_ROUNDS {
            self.bounce_all();
            self.slide_all();
            if !self.promote_corners() {
                break;
            }
        }
        // A prediction that has come to nothing was a graze, and would otherwise be made again at once.
        let keys = [Key::body(toi.slot), toi.other];
        if toi.impact.normal != DVec2::ZERO
            && keys.iter().any(|&key| self.flight.bodies.hot_of(key).is(Flags::CURVED))
            && self.cluster.members.iter().all(|member| member.motions == member.before)
            && !self.flight.has_met(keys)
        {
            self.flight.ledger.add(keys, toi.impact.normal, None, None);
        }
        self.find_supports();
        for place in 0..self.cluster.members.len() {
            self.commit(place);
        }
        self.disturb_neighbors();
        for member in self.cluster.members.drain(..) {
            if let Some(by) = member.broken_by {
                self.flight.break_body(member.key.slot, by);
            }
        }
        for (slot, by) in self.cluster.broken_parts.drain(..) {
            self.flight.break_body(slot, by);
        }
        self.cluster.contacts.clear();
        self.cluster.points.clear();
        self.cluster.ground_hits.clear();
        self.cluster.overrides.clear();
    }

    /// A body that has been deflected along its floor is still on it.
    #[inline]
    fn find_supports(&mut self) {
        for contact in self.cluster.contacts.iter().filter(|contact| contact.status == Status::Active) {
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
        let (member, flight) = (self.cluster.members[place], &mut *self.flight);
        let (slot, old) = (member.key.slot, flight.bodies.hot[member.key.slot]);
        if old.is(Flags::DYNAMIC) {
            self.cluster.places[slot as usize] = 0;
        }
        if !member.is_free() {
            return;
        }
        let [velocity, path] = [0, 1].map(|layer| tidied(member.motions[layer], member.before[layer]));
        let (is_struck, is_deflected) = (velocity != member.before[0], path != member.before[1]);
        // A sleeping body that only bears more weight is left for the next step to wake.
        if old.is(Flags::RESTING) && !(is_deflected || is_struck) {
            return;
        }
        if is_deflected {
            let linear = flight.report.limit_speed(flight.bodies, slot, path.linear);
            flight.deflect(slot, linear);
            self.cluster.changed.push(slot);
        }
        let is_alike = velocity == path && is_deflected;
        let linear = if is_alike {
            flight.bodies.hot[slot].velocity
        } else {
            flight.report.limit_speed(flight.bodies, slot, velocity.linear)
        };
        flight.paths.set_velocity(flight.bodies, slot, linear);
        if member.inverse_inertia > 0.0 {
            let spin = flight.report.limit_spin(flight.bodies, slot, velocity.spin);
            flight.bodies.frame_mut(slot).turning.spin = spin;
            if path.spin != member.before[1].spin {
                let rate =
                    if is_alike { spin } else { flight.report.limit_spin(flight.bodies, slot, path.spin) };
                flight.set_rate(slot, rate);
            }
        }
        flight.bodies.wake(slot);
        let flags = &mut flight.bodies.hot[slot].flags;
        flags.set(Flags::SUPPORTED, member.is_supported);
        *flags |= (Flags::CROWDED | Flags::RESTLESS).when(member.is_crowded)
            | Flags::CLEAR.when(flight.passes.is_thronged(slot));
        flight.paths.align(flight.bodies, slot);
        self.cluster.members[place].motions = [velocity, path];
    }

    /// What leans on a moving body may lose its support.
    #[inline]
    fn disturb_neighbors(&mut self) {
        for contact in &self.cluster.contacts {
            for (one, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
                let (one, other) = (&self.cluster.members[one], &self.cluster.members[other]);
                if one.acceleration != DVec2::ZERO
                    && (other.motions[0] != Twist::ZERO || contact.points.is_some())
                {
                    self.flight.disturb(one.key.slot);
                }
            }
        }
    }
}

/// A motion with what is only the rounding of the one `before` taken out.
#[inline]
fn tidied(Twist { linear, spin }: Twist, before: Twist) -> Twist {
    Twist {
        linear: if max_norm(linear) <= ROUNDING * max_norm(before.linear) { DVec2::ZERO } else { linear },
        spin: if spin.abs() <= ROUNDING * before.spin.abs() { 0.0 } else { spin },
    }
}
