//! The hits of an instant: which contacts are one, what is reported, and what each costs its bodies.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, Status};
use super::points::Layer;
use super::response::is_approach;
use crate::bodies::Collider;
use crate::body::Flags;
use crate::event::{Event, Hit};
use crate::hook::{Action, Response};
use crate::math::limits::MAX_CONTACTS;
use crate::math::tuning::PARALLEL;
use crate::math::{Twist, is_parallel, max, max_norm};

impl Instant<'_, '_, '_> {
    /// Reports a new contact that was approaching as the instant began, whether or not it still is by its turn.
    /// The same body's other contacts start at `first`.
    #[inline]
    pub fn report_if_arriving(&mut self, index: usize, first: usize) {
        let mut contact = self.cluster.contacts[index];
        if contact.status == Status::Waiting {
            let Some(normal) = self.corner_normal(&contact, Member::path_before) else { return };
            if self.is_seam(&contact, first) {
                return;
            }
            contact.normal = normal;
            self.set_normal(index, normal);
        }
        let cluster = &*self.cluster;
        let [a, b] = [contact.a, contact.b].map(|place| cluster.members[place].before[0]);
        let (closing, _) = cluster.closing_of(&contact, [a, b], Layer::Path);
        // A slow touch is a landing, unless the two were together as the step began or are deep in a crowd.
        let is_no_landing = contact.is_known || self.flight.now() == 0.0 || cluster.is_in_crowd(&contact);
        let only_rests = contact.is_silent
            || closing <= contact.curve_speed
            || (is_no_landing && closing <= cluster.rest_speed(&contact, self.flight.dt()));
        if is_approach(closing, max_norm(a.linear) + max_norm(b.linear), PARALLEL) && !only_rests {
            self.report_hit(index, closing);
        }
    }

    #[inline]
    pub fn point_of(&self, contact: &Contact) -> DVec2 {
        if let Some(place) = contact.points {
            return self.cluster.points[place].middle;
        }
        let [a, b] = self.colliders_of(contact);
        a.shape.contact_point(&b.shape, contact.normal, contact.gap)
    }

    /// The two sides of a contact, where they are now.
    #[inline]
    pub fn colliders_of(&self, contact: &Contact) -> [Collider<'_>; 2] {
        [self.flight.placed(contact.keys[0]), self.flight.placed(contact.keys[1])]
    }

    /// Charges a hit to both bodies, then asks about it, reports it and counts it, unless that stalls them.
    pub fn report_hit(&mut self, index: usize, closing: f64) {
        let contact = self.cluster.contacts[index];
        self.cluster.contacts[index].is_reported = true;
        let (point, [a, b]) = (self.point_of(&contact), contact.keys);
        let is_ground = self.flight.bodies.hot_of(b).is(Flags::GROUND);
        let is_same = |hit: &&(u32, u32, DVec2, Response)| {
            (hit.0, hit.1) == (a.slot, b.slot) && is_parallel(hit.2, contact.normal)
        };
        if let Some(&(.., response)) = self.cluster.ground_hits.iter().find(is_same) {
            return self.carry_out(index, response);
        }
        let party = if is_ground {
            self.flight.bodies.party_at(&self.flight.placed(b), point)
        } else {
            self.flight.bodies.party(b)
        };
        if !(self.charge(contact.a) | self.charge(contact.b))
            || self.flight.ledger.is_repeat(self.flight.bodies, [a, b])
        {
            return;
        }
        let response = self.consult(index);
        self.cluster.ground_hits.extend(is_ground.then_some((a.slot, b.slot, contact.normal, response)));
        if response.action == Action::Pass {
            return;
        }
        let flight = &mut *self.flight;
        let (time, normal, speed) = (flight.now() as f32, contact.normal.as_vec2(), closing as f32);
        let hit = Hit {
            time,
            a: flight.bodies.party(a),
            b: party,
            point: point.as_vec2(),
            normal,
            speed,
            impulse: 0.0,
        };
        self.cluster.contacts[index].event = flight.report.hit(flight.bodies, hit, [a, b]);
        if !response.passes() {
            flight.ledger.add_if_steered(flight.bodies, [a, b], contact.normal);
            if flight.bodies.is_character(b.slot) {
                let [hero, by] = [b, a].map(|key| flight.bodies.root(key.slot));
                // What it runs into does not knock it back.
                let closing = max(closing - self.cluster.members[contact.b].path().dot(contact.normal), 0.0);
                let change = contact.normal * (-closing * (1.0 + self.cluster.contacts[index].restitution));
                flight.characters.knock_back(flight.bodies, hero, by, change);
            }
        }
        for (place, key, by) in [(contact.a, a, b), (contact.b, b, a)] {
            let member = &mut self.cluster.members[place];
            match flight.bodies.wear(key, by) {
                true if key == member.key => member.broken_by = Some(by),
                true => self.cluster.broken_parts.push((key.slot, by)),
                false => {}
            }
        }
    }

    /// Takes one impact from a member's budget, and says whether it is still free.
    #[inline]
    pub fn charge(&mut self, place: usize) -> bool {
        let member = &self.cluster.members[place];
        if !member.is_free() {
            return false;
        }
        self.flight.note(member.key.slot);
        let has_budget = u32::from(self.flight.ledger.count_impact(member.key.slot)) <= MAX_CONTACTS;
        if !has_budget {
            self.stall(place);
        }
        has_budget
    }

    #[cold]
    pub fn stall(&mut self, place: usize) {
        let (flight, member) = (&mut *self.flight, &mut self.cluster.members[place]);
        let slot = member.key.slot;
        let kept = flight.report.limit_speed(flight.bodies, slot, member.velocity());
        if member.inverse_inertia > 0.0 {
            flight.bodies.frame_mut(slot).turning.spin =
                flight.report.limit_spin(flight.bodies, slot, member.motions[0].spin);
        }
        flight.hold(slot, kept, Event::Stalled);
        self.cluster.changed.push(slot);
        (member.inverse_mass, member.inverse_inertia, member.motions, member.is_crowded) =
            (0.0, 0.0, [Twist::ZERO; 2], false);
        self.replace_points(place);
    }
}
