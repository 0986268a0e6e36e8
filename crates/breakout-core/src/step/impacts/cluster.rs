//! The bodies that touch at one instant, and their contacts. Only velocities and paths change here.

use alloc::vec::Vec;

use glam::DVec2;

use super::ledger::Ledger;
use super::response::is_approach;
use crate::body::Key;
use crate::geometry::Separation;
use crate::hook::Response;
use crate::math::planes::Plane;
use crate::math::tuning::{PARALLEL, REST_STEPS, ROUNDING};
use crate::math::{is_parallel, max, max_norm};
use crate::step::tick::Tick;

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// A dynamic body's root, or the firm solid of one contact.
    pub key: Key,
    /// That of a firm solid is its surface's, at the contact.
    pub velocity: DVec2,
    /// Its velocity as the instant began.
    pub before: DVec2,
    /// The path of a [constrained](crate::body::flag::CONSTRAINED) body, which a bounce does not change.
    pub own_path: Option<DVec2>,
    pub acceleration: DVec2,
    /// Zero unless it is free.
    pub inverse_mass: f64,
    /// For a ball that rolls: the speed of its rim, and one over its share of inertia.
    pub rim: f64,
    pub turnability: f32,
    pub friction: f32,
    /// Whether all of its contacts that matter are in the cluster.
    pub is_explored: bool,
    /// Whether its weight rested on something firm as the instant began, and whether it is known to now.
    pub was_supported: bool,
    pub is_supported: bool,
    pub is_shoved: bool,
    /// What gave it its last hit, once it has had it.
    pub broken_by: Option<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Active,
    /// A corner, which counts only if it is still in the way once the faces have had their say.
    Waiting,
    Dropped,
}

/// How a contact goes on, for a body that slides along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    Straight,
    Arc,
    Turning,
    Rope,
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
    pub course: Course,
    /// Up to this closing speed it only follows its curve.
    pub glide: f64,
    pub restitution: f64,
    pub friction: f64,
    pub state: State,
    /// Whether the two were in lasting contact already, and whether that makes it no impact at any speed.
    pub is_known: bool,
    pub is_owned: bool,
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
    pub touches: Vec<([Key; 2], Separation)>,
    pub planes: Vec<Plane>,
}

/// One instant of a step, with all that it takes to resolve it.
pub(super) struct Instant<'a, 'tick> {
    pub tick: &'a mut Tick<'tick>,
    pub cluster: &'a mut Cluster,
    pub ledger: &'a mut Ledger,
}

impl Contact {
    #[inline]
    pub fn new(
        [a, b]: [usize; 2],
        keys: [Key; 2],
        Separation { gap, normal, at_corner }: Separation,
    ) -> Self {
        Self {
            a,
            b,
            keys,
            normal,
            gap,
            course: Course::Straight,
            glide: 0.0,
            restitution: 0.0,
            friction: 0.0,
            state: if at_corner { State::Waiting } else { State::Active },
            is_known: false,
            is_owned: false,
            is_reported: false,
            event: None,
            is_asked: false,
            keeps_friction: false,
            bounces: 0,
            has_stayed: false,
        }
    }
}

impl Member {
    /// One that stands, and that nothing moves.
    pub const FIRM: Self = Self {
        key: Key::body(0),
        velocity: DVec2::ZERO,
        before: DVec2::ZERO,
        own_path: None,
        acceleration: DVec2::ZERO,
        inverse_mass: 0.0,
        rim: 0.0,
        turnability: 0.0,
        friction: 0.0,
        is_explored: false,
        was_supported: false,
        is_supported: false,
        is_shoved: false,
        broken_by: None,
    };

    /// Whether a contact can change its velocity.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.inverse_mass > 0.0
    }

    #[inline]
    pub fn is_constrained(&self) -> bool {
        self.own_path.is_some()
    }

    #[inline]
    pub fn path(&self) -> DVec2 {
        self.own_path.unwrap_or(self.velocity)
    }

    #[inline]
    pub fn path_before(&self) -> DVec2 {
        self.own_path.unwrap_or(self.before)
    }

    /// From here on, its path is only ever cut short or shoved.
    pub fn constrain(&mut self) {
        self.own_path = Some(self.path());
    }

    /// Whether it is as good as firm to `upper`, which presses on it against `normal`: it only adds to its weight.
    #[inline]
    pub fn backs(&self, upper: &Self, normal: DVec2) -> bool {
        self.is_supported
            && is_parallel(self.acceleration, -normal)
            && self.path() == self.velocity
            && self.friction >= upper.friction
    }
}

impl Cluster {
    #[inline]
    pub fn closing(&self, contact: &Contact) -> f64 {
        (self.members[contact.b].velocity - self.members[contact.a].velocity).dot(contact.normal)
    }

    /// It is stricter than a prediction, so that a contact which has been dealt with is not predicted again.
    #[inline]
    pub fn is_approaching(&self, contact: &Contact, motion: fn(&Member) -> DVec2) -> bool {
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        let share = 0.5 * if b.is_free() { PARALLEL } else { ROUNDING };
        (a.is_free() || b.is_free())
            && is_approach((motion(b) - motion(a)).dot(contact.normal), motion(a), motion(b), share)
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
        a.is_constrained() && (b.is_constrained() || !b.is_free())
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
        self.inward_acceleration(contact) * dt * (REST_STEPS + PARALLEL) + contact.glide
    }
}
