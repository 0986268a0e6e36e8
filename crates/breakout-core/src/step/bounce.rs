//! Contacts that bounce, one pair at a time, and the hits that they report.

use glam::DVec2;

use super::Step;
use super::cluster::{Contact, Firmness, Member, State};
use super::lookout::is_approach;
use crate::event::{Event, Hit};
use crate::math::limits::MAX_CONTACTS;

use crate::math::tuning::PARALLEL;
use crate::store::Collider;

/// A contact that loses energy bounces this often in one instant, and then settles: it would never be done.
const MOST_LOSSY_BOUNCES: u32 = 8;

impl Step<'_> {
    /// Bounces each contact that is still approaching, until none is left but those that must settle together.
    pub(super) fn bounce_all(&mut self) {
        let mut passes = 0;
        while self.bounce_each() && passes < 2 * MAX_CONTACTS as usize + self.work.cluster.members.len() {
            passes += 1;
        }
    }

    /// Whether any bounced.
    #[inline]
    fn bounce_each(&mut self) -> bool {
        let (mut index, mut any) = (0, false);
        while let Some(&contact) = self.work.cluster.contacts.get(index) {
            if self.is_due_to_bounce(&contact) {
                self.bounce(index, &contact);
                any = true;
            }
            index += 1;
        }
        any
    }

    #[inline]
    fn is_due_to_bounce(&self, contact: &Contact) -> bool {
        let cluster = &self.work.cluster;
        let most = if contact.restitution == 0.0 { 1 } else { MOST_LOSSY_BOUNCES };
        contact.state == State::Active
            && contact.leeway == 0.0
            && cluster.is_approaching(contact)
            && (contact.bounces < most || contact.restitution == 1.0)
            && cluster.closing(contact) > cluster.rest_speed(contact, self.dt)
    }

    #[inline]
    fn bounce(&mut self, index: usize, contact: &Contact) {
        if !contact.is_reported {
            if [contact.a, contact.b]
                .iter()
                .any(|&place| self.work.cluster.members[place].broken_by.is_some())
            {
                self.work.cluster.contacts[index].state = State::Dropped;
                return;
            }
            self.report_hit(index, self.work.cluster.closing(contact));
        }
        let cluster = &mut self.work.cluster;
        if cluster.is_approaching(contact) {
            cluster.bounce(contact);
        }
        cluster.contacts[index].is_reported = false;
        cluster.contacts[index].bounces += 1;
        self.explore(contact.b, None);
    }

    /// Reports a new contact that was approaching as the instant began, whether or not it still is by its turn.
    /// The same body's other contacts start at `first`.
    #[inline]
    pub(super) fn report_if_arriving(&mut self, index: usize, first: usize) {
        let mut contact = self.work.cluster.contacts[index];
        if contact.state == State::Near {
            return;
        }
        if contact.state == State::Waiting {
            let Some(normal) = self.corner_normal(&contact, |member| member.before) else { return };
            if self.is_seam(&contact, first) {
                return;
            }
            contact.normal = normal;
            self.work.cluster.contacts[index].normal = normal;
        }
        let cluster = &self.work.cluster;
        let (a, b) = (cluster.members[contact.a].before, cluster.members[contact.b].before);
        let closing = (b - a).dot(contact.normal);
        let is_in_pile = cluster.members[contact.a].is_piled && cluster.members[contact.b].is_piled;
        let only_rests = (self.now == 0.0 || is_in_pile) && closing <= cluster.rest_speed(&contact, self.dt);
        if is_approach(closing - contact.slack, a, b, PARALLEL) && !only_rests {
            self.report_hit(index, closing);
        }
    }

    #[inline]
    pub(super) fn point_of(&self, contact: &Contact) -> DVec2 {
        let [a, b] = self.colliders_of(contact);
        a.shape.contact_point(&b.shape, contact.normal, contact.gap)
    }

    /// The two sides of a contact, where they are now.
    #[inline]
    pub(super) fn colliders_of(&self, contact: &Contact) -> [Collider<'_>; 2] {
        [contact.a, contact.b]
            .map(|place| self.store.collider(self.work.cluster.members[place].key).at_time(self.now))
    }

    /// Charges a hit to both bodies, then reports it and counts it, unless that stalls them.
    fn report_hit(&mut self, index: usize, closing: f64) {
        let contact = self.work.cluster.contacts[index];
        self.work.cluster.contacts[index].is_reported = true;
        let point = self.point_of(&contact).as_vec2();
        if !(self.charge(contact.a) | self.charge(contact.b)) {
            return;
        }
        let [a, b] = [contact.a, contact.b].map(|place| self.work.cluster.members[place].key);
        let (time, normal, speed) = (self.now as f32, contact.normal.as_vec2(), closing as f32);
        self.report(Event::Hit(Hit {
            time,
            a: self.store.party(a),
            b: self.store.party(b),
            point,
            normal,
            speed,
        }));
        for (place, by) in [(contact.a, b), (contact.b, a)] {
            let member = &mut self.work.cluster.members[place];
            if member.is_breakable {
                let hits = &mut self.store.cold[member.key.slot as usize].hits;
                *hits = hits.saturating_sub(1);
                member.broken_by = member.broken_by.or((*hits == 0).then_some(by));
            }
        }
    }

    /// Takes one contact from a member's budget, and says whether it is still free.
    #[inline]
    pub(super) fn charge(&mut self, place: usize) -> bool {
        let member = &self.work.cluster.members[place];
        if !member.is_free() {
            return false;
        }
        let marks = &mut self.work.marks[member.key.slot as usize];
        marks.contacts += 1;
        let has_budget = u32::from(marks.contacts) <= MAX_CONTACTS;
        if !has_budget {
            self.stall(place);
        }
        has_budget
    }

    #[cold]
    pub(super) fn stall(&mut self, place: usize) {
        let member = self.work.cluster.members[place];
        let kept = self.within_speed_limit(member.key.slot, member.velocity);
        self.hold(member.key.slot, kept, Event::Stalled);
        self.work.cluster.members[place] =
            Member { firmness: Firmness::Fixed, inverse_mass: 0.0, velocity: DVec2::ZERO, ..member };
        self.work.cluster.free -= 1;
    }
}
