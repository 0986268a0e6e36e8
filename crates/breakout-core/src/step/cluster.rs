//! The bodies that touch at one instant, and their contacts. Only velocities change here.

use alloc::vec::Vec;

use glam::DVec2;

use super::lookout::is_approach;
use super::lumps::Lump;
use crate::body::Key;
use crate::geometry::Separation;
use crate::math::planes::Plane;
use crate::math::tuning::{PARALLEL, ROUNDING};
use crate::math::{max, max_norm, min};
use crate::store::{Among, Collider, Store};

/// How a member stands up to a push. In a crush, the firmer one wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    #[default]
    Free,
    /// It is taken as immovable, but would give way: a body deep in a pile, or a character.
    Soft,
    Kinematic,
    Fixed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub key: Key,
    pub at: DVec2,
    pub velocity: DVec2,
    /// Its velocity as the instant began.
    pub before: DVec2,
    pub acceleration: DVec2,
    /// Zero unless it is free.
    pub inverse_mass: f64,
    pub restitution: f32,
    pub friction: f32,
    pub firmness: Firmness,
    /// Whether all of its contacts are in the cluster.
    pub is_explored: bool,
    /// Whether it leant on something firm before this instant, and whether it is found to now.
    pub was_supported: bool,
    pub is_supported: bool,
    pub is_breakable: bool,
    pub is_piled: bool,
    /// What gave it its last hit, once it has had it.
    pub broken_by: Option<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Active,
    /// A corner, which counts only if it is still in the way once the faces have had their say.
    Waiting,
    /// A gap that this step may close. It counts only in a pile.
    Near,
    Dropped,
}

/// The member `a` is dynamic. The normal points from `b` to `a`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub a: usize,
    pub b: usize,
    pub normal: DVec2,
    pub gap: f64,
    /// How fast it may close, which is not at all unless it has a gap.
    pub leeway: f64,
    /// How deep it may sink in a pile, and how much faster than its leeway that lets it close.
    pub give: f64,
    pub slack: f64,
    pub restitution: f64,
    pub friction: f64,
    pub state: State,
    /// Whether its present approach has been reported.
    pub is_reported: bool,
    pub bounces: u32,
    /// The impulses that settling has given it, along the normal and across.
    pub push: f64,
    pub rub: f64,
    /// In a pile, the same as forces, for the next step to start from.
    pub load: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub key: Key,
    pub separation: Separation,
    pub tolerance: f64,
    pub give: f64,
}

#[derive(Debug, Default)]
pub(super) struct Cluster {
    pub members: Vec<Member>,
    pub contacts: Vec<Contact>,
    /// How many members are free.
    pub free: usize,
    pub is_pile: bool,
    /// Whether a pile touches a kinematic body that moves, so that its slow motion is real.
    pub is_driven: bool,

    /// The rest is working memory.
    pub touches: Vec<Touch>,
    pub guessless: Vec<DVec2>,
    pub stacking: Vec<(f64, usize, usize)>,
    pub planes: Vec<Plane>,
    pub lumps: Vec<[Lump; 2]>,
}

impl Member {
    #[inline]
    pub fn is_free(&self) -> bool {
        self.firmness == Firmness::Free
    }
}

impl Cluster {
    /// Lists the solids that are within `margin` of touching `body` at the time `now`, in the order of their keys.
    #[inline]
    pub fn find_touches(&mut self, store: &Store, body: &Collider<'_>, now: f64, margin: f64) {
        self.touches.clear();
        store.near(&body.shape.bounds().grown(margin as f32), Among::solids(body.hot.mask), |other| {
            if body.meets(&other)
                && let Some((separation, tolerance)) = store.touch(body, &other.at_time(now), margin)
            {
                self.touches.push(Touch {
                    key: other.key,
                    separation,
                    tolerance,
                    give: body.shape.give(&other.shape),
                });
            }
        });
        if self.touches.len() > 1 {
            self.touches.sort_unstable_by_key(|touch| touch.key);
        }
    }

    #[inline]
    pub fn closing(&self, contact: &Contact) -> f64 {
        (self.members[contact.b].velocity - self.members[contact.a].velocity).dot(contact.normal)
            - contact.leeway
    }

    /// Whether it closes by more than `share` of the two speeds, and either can do something about it.
    #[inline]
    pub fn closes_by(&self, contact: &Contact, share: f64) -> bool {
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        (a.is_free() || b.is_free())
            && is_approach(self.closing(contact) - contact.slack, a.velocity, b.velocity, share)
    }

    /// It is stricter than a forecast, so that a contact which has been dealt with is not forecast again.
    #[inline]
    pub fn is_approaching(&self, contact: &Contact) -> bool {
        let is_firm = self.members[contact.b].firmness > Firmness::Soft;
        self.closes_by(contact, 0.5 * if is_firm { ROUNDING } else { PARALLEL })
    }

    pub fn is_calm(&self) -> bool {
        !self.contacts.iter().any(|contact| contact.state == State::Active && self.is_approaching(contact))
    }

    /// The closing speed up to which a contact rests and does not bounce: two steps of acceleration into it.
    #[inline]
    pub fn rest_speed(&self, contact: &Contact, dt: f64) -> f64 {
        // What already stands on something does not fall away from what lands on it.
        let inward = |member: &Member, normal: DVec2| {
            let inward = member.acceleration.dot(normal);
            if member.was_supported { max(inward, 0.0) } else { inward }
        };
        let inward = inward(&self.members[contact.a], -contact.normal)
            + inward(&self.members[contact.b], contact.normal);
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        // In a pile, weight presses on every contact, whichever way it faces.
        let is_buried = a.is_piled && contact.restitution < 1.0 && (b.is_piled || !b.is_free());
        (if is_buried { max_norm(a.acceleration) } else { max(inward, 0.0) }) * dt * (2.0 + PARALLEL)
    }

    #[inline]
    pub fn bounce(&mut self, contact: &Contact) {
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        let change = rebound(b.velocity - a.velocity, contact.normal, contact.restitution, contact.friction);
        let (share_a, share_b) = (a.inverse_mass, b.inverse_mass);
        self.members[contact.a].velocity += change * (share_a / (share_a + share_b));
        self.members[contact.b].velocity -= change * (share_b / (share_a + share_b));
    }
}

/// The change in a pair's velocity from a bounce, where the second has the velocity `relative` to the first: the
/// closing speed is reversed and scaled by the restitution, and friction takes sideways speed.
#[inline]
pub(super) fn rebound(relative: DVec2, normal: DVec2, restitution: f64, friction: f64) -> DVec2 {
    let (push, along) = ((1.0 + restitution) * relative.dot(normal), normal.perp());
    normal * push + along * min(max(relative.dot(along), -friction * push), friction * push)
}
