//! Grows a cluster outward from the bodies whose velocities are at stake.

use glam::DVec2;

use super::Step;
use super::cluster::{Contact, Firmness, Member, State, Touch};
use super::queue::Forecast;
use crate::body::{Key, flag};
use crate::geometry::Separation;
use crate::math::tuning::PARALLEL;
use crate::math::{max, max_norm, min};

/// A blow goes this many bodies into a pile. What is still beyond them stands firm, which keeps a blow's cost from
/// growing with the pile.
const PILE_DEPTH: usize = 32;

impl Step<'_> {
    /// Adds a body or tile to the cluster, and returns its place. A dynamic body is added only once.
    #[inline]
    pub(super) fn join(&mut self, key: Key) -> usize {
        let (collider, cold) = (self.store.collider(key), self.store.cold_of(key));
        let (hot, place) = (collider.hot, self.work.cluster.members.len());
        if hot.is(flag::DYNAMIC) && self.work.marks[key.slot as usize].member > 0 {
            return self.work.marks[key.slot as usize].member as usize - 1;
        }
        let firmness = match hot.flags & (flag::ANY_KIND | flag::HELD | flag::DRIVEN) {
            flag::DYNAMIC => Firmness::Free,
            flags if flags & flag::DRIVEN != 0 => Firmness::Soft,
            flags if flags & flag::KINEMATIC != 0 => Firmness::Kinematic,
            _ => Firmness::Fixed,
        };
        let acceleration =
            if firmness == Firmness::Fixed { DVec2::ZERO } else { self.store.acceleration(key.slot) };
        // A resting body has been spared its weight, which its friction needs.
        let needs_weight = self.now == 0.0 && hot.is(flag::RESTING) && acceleration != DVec2::ZERO;
        let velocity = if needs_weight { self.accelerated(key.slot) } else { hot.velocity };
        self.work.cluster.members.push(Member {
            key,
            at: hot.at + hot.velocity * self.now,
            velocity,
            before: velocity,
            acceleration,
            inverse_mass: if firmness == Firmness::Free { 1.0 / f64::from(cold.mass) } else { 0.0 },
            restitution: cold.restitution,
            friction: cold.friction,
            firmness,
            is_explored: false,
            was_supported: hot.is(flag::SUPPORTED | flag::RESTING),
            is_supported: false,
            is_breakable: cold.hits > 0,
            is_piled: hot.is(flag::PILED),
            broken_by: None,
        });
        self.work.cluster.free += usize::from(firmness == Firmness::Free);
        if hot.is(flag::DYNAMIC) {
            self.marks(key.slot).member = place as u32 + 1;
        }
        place
    }

    /// Adds all the contacts of a free member. The one that was `forecast` is added even if rounding hides it.
    #[inline]
    pub(super) fn explore(&mut self, place: usize, forecast: Option<&Forecast>) {
        let member = &self.work.cluster.members[place];
        if member.is_free() && !member.is_explored {
            self.add_contacts(place, forecast);
        }
    }

    pub(super) fn explore_all(&mut self) {
        let mut place = 0;
        while place < self.work.cluster.members.len() {
            self.explore(place, None);
            place += 1;
        }
        self.work.cluster.notice_pile(self.dt, self.dt - self.now);
    }

    fn add_contacts(&mut self, place: usize, forecast: Option<&Forecast>) {
        let cluster = &mut self.work.cluster;
        let (slot, first) = (cluster.members[place].key.slot, cluster.contacts.len());
        cluster.members[place].is_explored = true;
        let body = self.store.body_at(slot, self.now);
        let margin = min(
            2.0 * max_norm(cluster.members[place].acceleration) * self.dt * self.dt,
            body.shape.thickness * 0.25,
        );
        cluster.find_touches(self.store, &body, self.now, margin);
        if let Some(Forecast { other, impact, .. }) = forecast
            && !cluster
                .touches
                .iter()
                .any(|touch| touch.key == *other && touch.separation.gap <= touch.tolerance)
        {
            cluster.touches.retain(|touch| touch.key != *other);
            let index = cluster.touches.partition_point(|touch| touch.key < *other);
            let separation = Separation { gap: 0.0, normal: impact.normal, at_corner: impact.at_corner() };
            cluster.touches.insert(index, Touch { key: *other, separation, tolerance: 0.0, give: 0.0 });
        }
        for index in 0..self.work.cluster.touches.len() {
            self.add_contact(place, self.work.cluster.touches[index]);
        }
        if self.work.cluster.contacts.len() > first + 1 {
            self.bridge_seam(first);
        }
        for index in first..self.work.cluster.contacts.len() {
            self.report_if_arriving(index, first);
        }
    }

    #[inline]
    fn add_contact(&mut self, a: usize, Touch { key, separation, tolerance, give }: Touch) {
        let slot = self.work.cluster.members[a].key.slot;
        let is_excused = self.is_excused(Key::body(slot), key);
        let is_near = separation.gap > tolerance;
        // From across a gap, a sharp or fixed corner would be felt as a seam. Two rectangles are timed exactly.
        let is_ghost = || {
            let (body, other) = (self.store.body(slot), self.store.collider(key));
            let is_sharp = body.shape.radius + other.shape.radius == 0.0;
            let are_rectangles = is_sharp && body.shape.points.is_empty() && other.shape.points.is_empty();
            are_rectangles || (separation.at_corner && (is_sharp || !other.hot.is(flag::DYNAMIC)))
        };
        if is_excused || (is_near && is_ghost()) {
            return;
        }
        let (known, b) = (self.work.cluster.members.len(), self.join(key));
        if self.work.cluster.members[b].is_explored {
            return;
        }
        let give = if self.store.collider(key).hot.is(flag::DYNAMIC) { give } else { 0.0 };
        if separation.gap < -2.0 * (tolerance + give) {
            self.unsettle(slot);
        }
        let cluster = &mut self.work.cluster;
        let (one, other) = (&cluster.members[a], &cluster.members[b]);
        let mut contact = Contact {
            a,
            b,
            normal: separation.normal,
            gap: separation.gap,
            leeway: if is_near {
                (separation.gap - 0.5 * tolerance) / max(self.dt - self.now, self.dt * PARALLEL)
            } else {
                0.0
            },
            restitution: f64::from(max(one.restitution, other.restitution)),
            friction: f64::from(max(one.friction, other.friction)),
            state: if is_near {
                State::Near
            } else if separation.at_corner {
                State::Waiting
            } else {
                State::Active
            },
            give,
            slack: 0.0,
            load: [0.0; 2],
            is_reported: false,
            bounces: 0,
            push: 0.0,
            rub: 0.0,
        };
        if one.is_piled || other.is_piled {
            contact.loosen(self.dt, self.dt - self.now);
        }
        cluster.contacts.push(contact);
        if b == known && self.stands_firm(&contact) {
            let velocity = self.store.hot[key.slot as usize].velocity;
            let member = &mut self.work.cluster.members[b];
            *member =
                Member { firmness: Firmness::Soft, inverse_mass: 0.0, velocity, before: velocity, ..*member };
            self.work.cluster.free -= 1;
        }
    }

    /// Whether a newly met dynamic body is taken as part of the ground. One that is pushed sideways never is.
    #[inline]
    fn stands_firm(&self, contact: &Contact) -> bool {
        let cluster = &self.work.cluster;
        let member = &cluster.members[contact.b];
        if !member.is_free() || !member.was_supported {
            return false;
        }
        let (away, level) =
            (-member.acceleration.dot(contact.normal), PARALLEL * max_norm(member.acceleration));
        if self.now > 0.0 {
            return cluster.free > PILE_DEPTH && away.abs() > level && member.velocity == DVec2::ZERO;
        }
        // A resting body bears more weight without being woken for it.
        let closing = -cluster.members[contact.a].before.dot(contact.normal);
        away > level
            && self.store.hot[member.key.slot as usize].is(flag::RESTING)
            && closing <= cluster.rest_speed(contact, self.dt)
    }

    /// Has the next step move a body out of what it overlaps.
    pub(super) fn unsettle(&mut self, slot: u32) {
        self.store.demand(slot, flag::UNSETTLED);
        self.store.wake(slot);
    }
}
