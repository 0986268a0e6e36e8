//! Sliding along a curve in straight legs, with no loss of speed and no hits.
//!
//! An arc is made of chords, and a body keeps its speed over each joint. A turning solid or a rope curves away in time, so
//! the body is given a chord of its own: a push along the normal that brings it back to the surface one leg later.

use glam::DVec2;

use super::cluster::{Contact, Course, Instant, State};
use crate::body::flag;
use crate::geometry::glide_angle;
use crate::math::min;
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{ARC_JOINT, PARALLEL};

impl Instant<'_, '_> {
    /// Fills in a new contact with ground, or with a solid that turns.
    #[inline(never)]
    pub fn follow_curve(&mut self, contact: &mut Contact) {
        let (store, now, [body, solid]) = (&*self.tick.store, self.tick.now, self.colliders_of(contact));
        let surface = store.surface_velocity(&body, &solid, contact.normal, now);
        let relative = surface - self.cluster.members[contact.a].velocity;
        if store.is_arc(solid.key) {
            (contact.course, contact.glide) = (Course::Arc, 1.05 * ARC_JOINT * relative.length());
            let normal = store.true_normal(&body.shape, &solid, contact.normal);
            if relative.dot(contact.normal) > contact.glide && normal != contact.normal {
                (contact.normal, contact.state) = (normal, State::Active);
            }
        }
        if solid.hot.is(flag::TURNING) {
            let angle = glide_angle(store.swing(solid.key.slot).top_rate() * self.tick.dt);
            contact.glide += 1.5
                * angle
                * (relative.length() + 0.5 * (surface - solid.hot.velocity).dot(contact.normal.perp()).abs());
            contact.course = Course::Turning;
            if body.shape.radius + solid.shape.radius > body.shape.tolerance(&solid.shape) {
                contact.state = State::Active;
            }
        }
        let member = &mut self.cluster.members[contact.b];
        (member.velocity, member.before) = (surface, surface);
    }

    /// Gives a body that has crossed a joint of an arc, closing at that speed, the speed that this took from it.
    pub fn keep_speed(&mut self, contact: &Contact, closing: f64) {
        let (along, surface) = (contact.normal.perp(), self.cluster.members[contact.b].velocity);
        let member = &mut self.cluster.members[contact.a];
        let speed = (member.velocity - surface).dot(along);
        member.velocity += along * (libm::sqrt(speed * speed + closing * closing).copysign(speed) - speed);
    }

    /// Starts each body that slides along a turning solid, or swings on a rope, on its next chord.
    #[inline]
    pub fn lift_all(&mut self) {
        for index in 0..self.cluster.contacts.len() {
            let contact = &self.cluster.contacts[index];
            if matches!(contact.course, Course::Turning | Course::Rope) && contact.state == State::Active {
                self.lift(index);
            }
        }
    }

    #[inline(never)]
    fn lift(&mut self, index: usize) {
        let contact = self.cluster.contacts[index];
        let (member, lower) = (self.cluster.members[contact.a], self.cluster.members[contact.b]);
        if !member.is_free() || lower.is_free() {
            return;
        }
        let (relative, normal) = (member.path() - lower.velocity, contact.normal);
        let lift = self.needed_lift(&contact, member.path(), relative);
        if lift <= 0.0 {
            return;
        }
        // The push must not lead into anything else that holds the body.
        let mut planes = core::mem::take(&mut self.cluster.planes);
        planes.clear();
        planes.extend(
            self.supports(contact.a)
                .map(|(_, normal, lower)| Plane { normal, offset: lower.path().dot(normal) }),
        );
        planes.push(Plane { normal, offset: member.path().dot(normal) + lift });
        let most = 2.0 * (relative.length() + lift) * (1.0 + PARALLEL);
        let path =
            nearest_allowed(member.path(), &planes, 0.0).filter(|path| path.distance(member.path()) <= most);
        self.cluster.planes = planes;
        let Some(path) = path else { return self.give_up(index) };
        let member = &mut self.cluster.members[contact.a];
        member.velocity += path - member.path();
        member.own_path = member.own_path.map(|_| path);
        self.stay(index);
    }

    fn needed_lift(&self, contact: &Contact, path: DVec2, relative: DVec2) -> f64 {
        let (store, now, dt, left) = (&*self.tick.store, self.tick.now, self.tick.dt, self.tick.remaining());
        let [body, solid] = contact.keys.map(|key| store.collider(key).at_time(now));
        if contact.course == Course::Turning {
            return store.swing(solid.key.slot).lift(
                &body.shape,
                path - solid.hot.velocity,
                &solid.shape,
                [now, left, dt],
            );
        }
        let Some(span) = store.span(body.key.slot, now) else { return 0.0 };
        let (speed, radius) = (relative.dot(contact.normal.perp()).abs(), span.to_anchor.length());
        let leg = min(left, glide_angle(speed * dt / radius) * radius / speed);
        span.lift(speed, leg) - relative.dot(contact.normal)
    }

    /// With no room to follow the curve, the rope stretches or the solid crushes.
    #[cold]
    fn give_up(&mut self, index: usize) {
        let contact = &mut self.cluster.contacts[index];
        contact.state = State::Dropped;
        self.tick.crush(contact.keys[0].slot, contact.keys[1]);
    }
}
