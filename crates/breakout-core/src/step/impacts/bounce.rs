//! Impulses, one pair at a time, and the hits that they report.

use glam::DVec2;

use super::cluster::{Contact, Course, Instant, Member, State};
use super::response::{Rims, is_approach, lossy_restitution, rebound};
use crate::body::{Key, flag};
use crate::event::{Event, Hit};
use crate::hook::{Action, Response};
use crate::math::limits::MAX_CONTACTS;
use crate::math::tuning::{GRIP, LOSSY_BOUNCES, LOSSY_IMPACTS, PARALLEL};
use crate::math::{is_parallel, leans_on};
use crate::store::{Bond, Collider};

impl Instant<'_, '_> {
    /// Bounces each contact that is still approaching, until none is left but those that do not bounce again.
    pub fn bounce_all(&mut self) {
        let mut passes = 0;
        while (self.bounce_each() | self.apply_overrides())
            && passes < 2 * MAX_CONTACTS as usize + self.cluster.members.len()
        {
            passes += 1;
        }
    }

    /// Whether any bounced.
    #[inline]
    fn bounce_each(&mut self) -> bool {
        let (mut index, mut any) = (0, false);
        while let Some(&contact) = self.cluster.contacts.get(index) {
            let is_solvers = contact.is_owned && self.cluster.upper(&contact).is_none();
            if contact.state == State::Active
                && !(contact.has_stayed || is_solvers)
                && self.cluster.is_approaching(&contact, |member| member.velocity)
            {
                self.bounce(index, &contact);
                any = true;
            }
            index += 1;
        }
        any
    }

    #[inline]
    fn bounce(&mut self, index: usize, contact: &Contact) {
        let closing = self.cluster.closing(contact);
        let is_impact = !contact.is_owned && closing > self.cluster.rest_speed(contact, self.tick.dt);
        if !contact.is_reported {
            if [contact.a, contact.b].iter().any(|&place| self.cluster.members[place].broken_by.is_some())
                || self.cluster.broken_parts.iter().any(|part| contact.keys.contains(&Key::body(part.0)))
            {
                self.cluster.contacts[index].state = State::Dropped;
                return;
            }
            if is_impact {
                self.report_hit(index, closing);
            } else if !contact.is_known && closing > contact.glide {
                _ = self.consult(index);
            }
        }
        let contact = &{ self.cluster.contacts[index] };
        if contact.state == State::Dropped {
            return;
        }
        // A hit may have stalled either.
        if self.cluster.is_approaching(contact, |member| member.velocity) {
            let restitution = if is_impact { self.restitution(contact, closing) } else { 0.0 };
            let impulse = self.apply_impulse(contact, restitution);
            contact.event.inspect(|&event| self.tick.add_impulse(event, impulse));
            if contact.course == Course::Arc && closing <= contact.glide {
                self.keep_speed(contact, closing);
            }
            if restitution == 0.0 {
                self.stay(index);
            }
        }
        let contact = &mut self.cluster.contacts[index];
        (contact.is_reported, contact.event, contact.is_asked) =
            (false, None, contact.is_asked && contact.has_stayed);
        contact.bounces += 1;
        let other = contact.b;
        self.explore(other);
    }

    /// The restitution of an impact: its pair's, but none for bounces that would never be done.
    #[inline]
    fn restitution(&self, contact: &Contact, closing: f64) -> f64 {
        let (store, a, b) =
            (&*self.tick.store, &self.cluster.members[contact.a], &self.cluster.members[contact.b]);
        let impacts = self.ledger.impacts(a.key.slot);
        let is_collapsing = contact.bounces >= LOSSY_BOUNCES || (b.is_free() && impacts > LOSSY_IMPACTS);
        // Each bounce in a closing gap adds speed.
        let is_pinched = || {
            let after = a.velocity + contact.normal * ((1.0 + contact.restitution) * closing);
            let top_speed = f64::from(store.cold[a.key.slot as usize].max_speed);
            store.hot_of(b.key).is(flag::KINEMATIC)
                && impacts > 2
                && after.length_squared() > top_speed * top_speed
        };
        if (contact.restitution < 1.0 && is_collapsing) || is_pinched() {
            return 0.0;
        }
        let unearned = self.cluster.inward_acceleration(contact) * (0.5 * self.tick.dt - self.tick.now);
        lossy_restitution(contact.restitution, closing, unearned)
    }

    /// It returns the normal impulse.
    #[inline]
    fn apply_impulse(&mut self, contact: &Contact, restitution: f64) -> f64 {
        let (upper, members) = (self.cluster.upper(contact), &mut self.cluster.members);
        let (a, b) = (members[contact.a], members[contact.b]);
        let total = a.inverse_mass + b.inverse_mass;
        let shares = upper.map_or([a.inverse_mass / total, b.inverse_mass / total], |(place, _)| {
            [place == contact.a, place == contact.b].map(f64::from)
        });
        let spins = [f64::from(a.turnability) * shares[0], f64::from(b.turnability) * shares[1]];
        let belts =
            if contact.friction > 0.0 { contact.keys.map(|key| self.tick.store.belt(key)) } else { [0.0; 2] };
        let rims = Rims { speed: a.rim + b.rim + belts[0] + belts[1], turnability: spins[0] + spins[1] };
        let rims = Some(rims)
            .filter(|rims| (rims.speed != 0.0 || rims.turnability > 0.0) && contact.friction < GRIP);
        let change = rebound(b.velocity - a.velocity, contact.normal, restitution, contact.friction, rims);
        for (place, spin) in [contact.a, contact.b].into_iter().zip(spins).filter(|side| side.1 > 0.0) {
            members[place].rim -= change.dot(contact.normal.perp()) * spin;
        }
        let impulse = change.dot(contact.normal)
            / (a.inverse_mass * f64::from(shares[0] > 0.0) + b.inverse_mass * f64::from(shares[1] > 0.0));
        let Some((place, normal)) = upper else {
            for (place, share) in [(contact.a, shares[0]), (contact.b, -shares[1])] {
                members[place].velocity += change * share;
                members[place].is_supported = false;
            }
            return impulse;
        };
        let (lower, member) = (members[contact.a + contact.b - place], &mut members[place]);
        member.velocity += if place == contact.a { change } else { -change };
        member.is_supported = restitution == 0.0 && leans_on(member.acceleration, normal);
        member.is_shoved |= restitution == 0.0 && !lower.is_free() && lower.velocity.dot(normal) > 0.0;
        impulse
    }

    /// Makes a contact a lasting one.
    pub fn stay(&mut self, index: usize) {
        let contact = &mut self.cluster.contacts[index];
        if !(core::mem::replace(&mut contact.has_stayed, true) || contact.is_known) {
            self.ledger.add(
                self.tick,
                contact.keys,
                contact.normal,
                Bond::Lasting,
                contact.keeps_friction.then_some(contact.friction as f32),
            );
        }
    }

    /// Reports a new contact that was approaching as the instant began, whether or not it still is by its turn.
    /// The same body's other contacts start at `first`.
    #[inline]
    pub fn report_if_arriving(&mut self, index: usize, first: usize) {
        let mut contact = self.cluster.contacts[index];
        if contact.state == State::Waiting {
            let Some(normal) = self.corner_normal(&contact, Member::path_before) else { return };
            if self.is_seam(&contact, first) {
                return;
            }
            contact.normal = normal;
            self.cluster.contacts[index].normal = normal;
        }
        let cluster = &*self.cluster;
        let (a, b) = (cluster.members[contact.a].before, cluster.members[contact.b].before);
        let closing = (b - a).dot(contact.normal);
        // A slow touch is a landing, unless the two were together as the step began or are deep in a crowd.
        let is_no_landing = contact.is_known || self.tick.now == 0.0 || cluster.is_in_crowd(&contact);
        let only_rests = contact.is_owned
            || closing <= contact.glide
            || (is_no_landing && closing <= cluster.rest_speed(&contact, self.tick.dt));
        if is_approach(closing, a, b, PARALLEL) && !only_rests {
            self.report_hit(index, closing);
        }
    }

    #[inline]
    pub fn point_of(&self, contact: &Contact) -> DVec2 {
        let [a, b] = self.colliders_of(contact);
        a.shape.contact_point(&b.shape, contact.normal, contact.gap)
    }

    /// The two sides of a contact, where they are now.
    #[inline]
    pub fn colliders_of(&self, contact: &Contact) -> [Collider<'_>; 2] {
        let (store, [body, solid]) = (&*self.tick.store, contact.keys);
        [
            store.placed(store.collider(body), self.tick.now),
            store.placed(store.collider(solid), self.tick.now),
        ]
    }

    /// Charges a hit to both bodies, then asks about it, reports it and counts it, unless that stalls them.
    fn report_hit(&mut self, index: usize, closing: f64) {
        let contact = self.cluster.contacts[index];
        self.cluster.contacts[index].is_reported = true;
        let (point, [a, b]) = (self.point_of(&contact), contact.keys);
        let is_ground = self.tick.store.hot_of(b).is(flag::GROUND);
        let is_same = |hit: &&(u32, u32, DVec2, Response)| {
            (hit.0, hit.1) == (a.slot, b.slot) && is_parallel(hit.2, contact.normal)
        };
        if let Some(&(.., response)) = self.cluster.ground_hits.iter().find(is_same) {
            return self.carry_out(index, response);
        }
        let party = if is_ground {
            self.tick.store.party_at(&self.colliders_of(&contact)[1], point)
        } else {
            self.tick.store.party(b)
        };
        // A blow costs a constrained body nothing, as its path stays the same.
        if !(self.charge(contact.a)
            | (self.cluster.members[contact.b].is_constrained() || self.charge(contact.b)))
            || self.ledger.is_repeat(self.tick, [a, b])
        {
            return;
        }
        let response = self.consult(index);
        self.cluster.ground_hits.extend(is_ground.then_some((a.slot, b.slot, contact.normal, response)));
        if response.action == Action::Pass {
            return;
        }
        let (time, normal, speed) = (self.tick.now as f32, contact.normal.as_vec2(), closing as f32);
        let hit = Hit {
            time,
            a: self.tick.store.party(a),
            b: party,
            point: point.as_vec2(),
            normal,
            speed,
            impulse: 0.0,
        };
        self.cluster.contacts[index].event = self.tick.report_hit(hit, [a, b]);
        if !response.passes() {
            self.ledger.add_if_driven(self.tick, [a, b], contact.normal);
            if self.tick.store.is_character(b.slot) {
                let [hero, by] = [b, a].map(|key| self.tick.store.root(key.slot));
                let change = contact.normal * (-closing * (1.0 + self.cluster.contacts[index].restitution));
                self.tick.store.knock_back(hero, by, change);
            }
        }
        for (place, key, by) in [(contact.a, a, b), (contact.b, b, a)] {
            let member = &mut self.cluster.members[place];
            match self.tick.store.wear(key, by) {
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
        self.tick.note(member.key.slot);
        let has_budget = u32::from(self.ledger.count_impact(member.key.slot)) <= MAX_CONTACTS;
        if !has_budget {
            self.stall(place);
        }
        has_budget
    }

    #[cold]
    fn stall(&mut self, place: usize) {
        let member = &mut self.cluster.members[place];
        let kept = self.tick.within_speed_limit(member.key.slot, member.velocity);
        self.tick.hold(member.key.slot, kept, Event::Stalled);
        self.cluster.changed.push(member.key.slot);
        (member.inverse_mass, member.velocity, member.own_path) = (0.0, DVec2::ZERO, None);
    }
}
