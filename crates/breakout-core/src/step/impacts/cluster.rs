//! The bodies that touch at one instant, and their contacts. Only velocities and paths change here.

use alloc::vec::Vec;

use glam::DVec2;

use super::flight::Flight;
use super::points::{Layer, Point, Points};
use super::response::is_approach;
use crate::body::Key;
use crate::geometry::Manifold;
use crate::hook::Response;
use crate::math::planes::HalfSpace;
use crate::math::tuning::{CAUGHT_MASS, LEAST_ROOM, PARALLEL, REST_STEPS, ROUNDING};
use crate::math::{Twist, is_parallel, leans_on, max, max_norm};
use crate::memory::make_room;

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// A dynamic body's root, or the firm solid of one contact.
    pub key: Key,
    /// By [`Layer`]: now, and as the instant began.
    pub motions: [Twist; 2],
    pub before: [Twist; 2],
    pub acceleration: DVec2,
    /// Both are zero unless it is free.
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    pub friction: f32,
    /// Whether all of its contacts that matter are in the cluster.
    pub is_explored: bool,
    /// Whether it is in lasting contact with a dynamic body. The cluster does not grow through it.
    pub is_crowded: bool,
    pub holds_course: bool,
    /// Whether a blow along a normal that it is backed on only presses it there, as it cannot tip.
    pub can_back: bool,
    /// Whether its weight rested on something as the instant began, and whether it is known to rest on something firm now.
    pub was_supported: bool,
    pub is_supported: bool,
    /// The normal of the last firm or backed thing that it has stayed against, or zero.
    pub backing: DVec2,
    /// What gave it its last hit, once it has had it.
    pub broken_by: Option<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Active,
    /// A corner, which counts only if it is still in the way once the faces have had their say.
    Waiting,
    Dropped,
}

/// The member `a` is dynamic. The normal points from `b` to `a`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub a: usize,
    pub b: usize,
    /// The two solids, which may be attached to those members.
    pub keys: [Key; 2],
    pub normal: DVec2,
    pub gap: f64,
    /// The place of its points, if either side turns.
    pub points: Option<usize>,
    /// On an arc, it only follows the curve up to this closing speed.
    pub curve_speed: f64,
    pub restitution: f64,
    pub friction: f64,
    pub status: Status,
    /// Whether the two were in lasting contact already, and whether that makes it no impact at any speed.
    pub is_known: bool,
    pub is_silent: bool,
    /// Whether its present approach has been reported.
    pub is_reported: bool,
    /// The place of that hit among the events, and whether the hook has been asked about it.
    pub event: Option<u32>,
    pub is_asked: bool,
    /// Whether the hook has set its friction.
    pub keeps_friction: bool,
    pub bounces: u32,
    /// Whether it has closed without bouncing.
    pub has_stayed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Cluster {
    pub members: Vec<Member>,
    pub contacts: Vec<Contact>,
    pub points: Vec<Points>,
    /// The bodies whose paths it has changed.
    pub changed: Vec<u32>,
    /// By slot, a dynamic body's place among the members, plus one.
    pub places: Vec<u32>,
    /// The attached solids that have had their last hits, each with what gave it.
    pub broken_parts: Vec<(u32, Key)>,
    /// The points of grounds that have been hit, as two pieces share each joint: the body, the ground, the normal and the
    /// hook's answer.
    pub ground_hits: Vec<(u32, u32, DVec2, Response)>,
    /// The velocities that the hook has set, each with its contact and its member.
    pub overrides: Vec<(usize, usize, DVec2)>,
    /// Lists to borrow.
    pub touches: Vec<([Key; 2], Manifold)>,
    pub surfaces: Vec<HalfSpace>,
}

/// One instant of a step, with all that it takes to resolve it.
pub(super) struct Instant<'a, 'flight, 'report> {
    pub flight: &'a mut Flight<'flight, 'report>,
    pub cluster: &'a mut Cluster,
}

impl Member {
    /// Whether a contact can change its velocity.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.inverse_mass > 0.0
    }

    #[inline]
    pub fn motion(&self, layer: Layer) -> Twist {
        self.motions[layer as usize]
    }

    #[inline]
    pub fn velocity(&self) -> DVec2 {
        self.motions[0].linear
    }

    #[inline]
    pub fn path(&self) -> DVec2 {
        self.motions[1].linear
    }

    #[inline]
    pub fn path_before(&self) -> DVec2 {
        self.before[1].linear
    }

    /// Whether it is in a heap that `upper` lands on, against `normal`. It then keeps its path, as the heap would stop it at once.
    #[inline]
    pub fn catches(&self, upper: &Self, normal: DVec2) -> bool {
        self.is_crowded
            && !upper.holds_course
            && leans_on(self.acceleration, normal)
            && self.inverse_mass <= CAUGHT_MASS * upper.inverse_mass
    }

    /// Whether it is as good as firm to `upper`, which presses on it against `normal`.
    #[inline]
    fn backs(&self, upper: &Self, normal: DVec2) -> bool {
        let bears = self.is_supported && is_parallel(self.acceleration, -normal);
        self.can_back && (bears || is_parallel(self.backing, normal)) && self.friction >= upper.friction
    }
}

impl Cluster {
    pub fn make_room(&mut self) {
        make_room(&mut self.members, LEAST_ROOM);
        make_room(&mut self.contacts, LEAST_ROOM);
        make_room(&mut self.touches, LEAST_ROOM);
        make_room(&mut self.changed, LEAST_ROOM);
        make_room(&mut self.surfaces, LEAST_ROOM);
    }

    #[inline]
    pub fn points_of(&self, contact: &Contact) -> &[Point] {
        contact.points.map_or(&[], |place| &self.points[place].points[..self.points[place].count])
    }

    /// How fast two with these motions close where they touch, and the speed that its rounding is a share of.
    #[inline]
    pub fn closing_of(&self, contact: &Contact, [a, b]: [Twist; 2], layer: Layer) -> (f64, f64) {
        let size = max_norm(a.linear) + max_norm(b.linear);
        if contact.points.is_none() {
            return ((b.linear - a.linear).dot(contact.normal), size);
        }
        let counted = self.points_of(contact).iter().filter(|point| point.room == 0.0 || contact.has_stayed);
        counted.fold((f64::NEG_INFINITY, size), |(most, _), point| {
            let relative = point.relative([a, b], layer);
            (max(most, relative.dot(contact.normal) - point.room), 1e2 * (size + max_norm(relative)))
        })
    }

    #[inline]
    pub fn motions_of(&self, contact: &Contact, layer: Layer) -> [Twist; 2] {
        [self.members[contact.a].motion(layer), self.members[contact.b].motion(layer)]
    }

    /// How fast they close, as a hit reports it.
    #[inline]
    pub fn closing(&self, contact: &Contact) -> f64 {
        self.closing_of(contact, self.motions_of(contact, Layer::Velocity), Layer::Path).0
    }

    /// It is stricter than a prediction, so that a contact which has been dealt with is not predicted again.
    #[inline]
    pub fn is_approaching(&self, contact: &Contact, layer: Layer) -> bool {
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        let share = 0.5 * if b.is_free() && contact.points.is_none() { PARALLEL } else { ROUNDING };
        let (closing, size) = self.closing_of(contact, [a.motion(layer), b.motion(layer)], layer);
        (a.is_free() || b.is_free()) && is_approach(closing, size, share)
    }

    /// The member that alone gives way at a contact, if the other is firm or backed, with the normal toward it.
    #[inline]
    pub fn upper(&self, contact: &Contact) -> Option<(usize, DVec2)> {
        let (a, b, normal) = (&self.members[contact.a], &self.members[contact.b], contact.normal);
        if a.is_free() && (!b.is_free() || b.backs(a, normal)) {
            return Some((contact.a, normal));
        }
        (b.is_free() && (!a.is_free() || a.backs(b, -normal))).then_some((contact.b, -normal))
    }

    /// Whether it is inside a crowd: neither side is in free flight.
    #[inline]
    pub fn is_in_crowd(&self, contact: &Contact) -> bool {
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        a.is_crowded && (b.is_crowded || !b.is_free())
    }

    /// The acceleration that drives a contact's two sides together.
    #[inline]
    pub fn inward_acceleration(&self, contact: &Contact) -> f64 {
        // What already stands on something does not fall away from what lands on it.
        let inward = |member: &Member, normal: DVec2| {
            let inward = member.acceleration.dot(normal);
            if member.was_supported { max(inward, 0.0) } else { inward }
        };
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        let inward = max(inward(a, -contact.normal) + inward(b, contact.normal), 0.0);
        // In a heap, weight presses on every contact, whichever way it faces.
        if self.is_in_crowd(contact) { max(inward, max_norm(a.acceleration)) } else { inward }
    }

    /// The closing speed up to which a contact rests and does not bounce.
    #[inline]
    pub fn rest_speed(&self, contact: &Contact, dt: f64) -> f64 {
        self.inward_acceleration(contact) * dt * (REST_STEPS + PARALLEL) + contact.curve_speed
    }
}
