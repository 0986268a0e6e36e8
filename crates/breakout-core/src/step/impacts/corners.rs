//! Contacts at corners, which count only after the faces, so that no seam is felt.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, Status};
use super::response::is_approach;
use crate::math::max_norm;
use crate::math::tuning::{PARALLEL, SEAM_CORNERS};

impl Instant<'_, '_, '_> {
    /// Makes active the corners that are still in the way, and says whether there were any.
    pub fn promote_corners(&mut self) -> bool {
        let mut any = false;
        for index in 0..self.cluster.contacts.len() {
            let contact = self.cluster.contacts[index];
            if contact.status == Status::Waiting
                && let Some(normal) = self.corner_normal(&contact, Member::path)
            {
                self.cluster.contacts[index].status = Status::Active;
                self.set_normal(index, normal);
                any = true;
            }
        }
        any
    }

    pub fn set_normal(&mut self, index: usize, normal: DVec2) {
        self.cluster.contacts[index].normal = normal;
        if self.cluster.contacts[index].points.is_some() {
            self.place_points(&{ self.cluster.contacts[index] }, None);
        }
    }

    /// The normal with which a corner blocks the way, if it does. The way tells a hit from a graze.
    pub fn corner_normal(&self, contact: &Contact, velocity: fn(&Member) -> DVec2) -> Option<DVec2> {
        let (a, b) = (&self.cluster.members[contact.a], &self.cluster.members[contact.b]);
        let relative = velocity(a) - velocity(b);
        if relative.dot(contact.normal) >= 0.0 || !(a.is_free() || b.is_free()) {
            return None;
        }
        let [body, other] = self.colliders_of(contact);
        let normal = self.flight.bodies.impact(&body, &other, relative, f64::INFINITY)?.normal;
        let share = if b.is_free() { 0.5 * PARALLEL } else { 0.0 };
        is_approach(-relative.dot(normal), max_norm(velocity(a)) + max_norm(velocity(b)), share)
            .then_some(normal)
    }

    /// On a slope of tiles, a sharp body may touch nothing but the corners that meet at one seam. The gentlest
    /// of them then stands for the slope. The body's contacts start at `first`.
    pub fn bridge_seam(&mut self, first: usize) {
        let contacts = &self.cluster.contacts;
        let corners = || (first..contacts.len()).filter(|&index| contacts[index].status == Status::Waiting);
        let is_shared = |&index: &usize| {
            let (point, slack) = (self.point_of(&contacts[index]), 4.0 * self.tolerance_of(&contacts[index]));
            corners()
                .any(|other| other != index && max_norm(self.point_of(&contacts[other]) - point) <= slack)
        };
        if !(2..=SEAM_CORNERS).contains(&corners().count()) {
            return;
        }
        let blocking = corners().filter(is_shared).filter_map(|index| {
            let contact = Contact {
                normal: self.corner_normal(&contacts[index], Member::path_before)?,
                ..contacts[index]
            };
            (!self.is_seam(&contact, first)).then_some((index, contact))
        });
        let closing = |contact: &Contact| self.cluster.closing(contact);
        if let Some((index, gentlest)) =
            blocking.reduce(|best, next| if closing(&next.1) < closing(&best.1) { next } else { best })
        {
            self.cluster.contacts[index].status = Status::Active;
            self.set_normal(index, gentlest.normal);
        }
    }

    fn tolerance_of(&self, contact: &Contact) -> f64 {
        let [a, b] = self.colliders_of(contact);
        a.shape.tolerance(&b.shape)
    }

    /// Whether a corner lies flush with a face that the same body touches.
    pub fn is_seam(&self, corner: &Contact, first: usize) -> bool {
        let (cluster, tolerance) = (&self.cluster, self.tolerance_of(corner));
        let mut faces = cluster.contacts[first..].iter().filter(|contact| contact.status == Status::Active);
        faces.any(|face| (self.point_of(corner) - self.point_of(face)).dot(face.normal) <= 2.0 * tolerance)
    }
}
