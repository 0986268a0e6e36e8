//! What a game is asked about a contact during a step, and what it may answer.

use glam::Vec2;

use crate::body::{BodyId, Party};
use crate::error::{Error, Result, check_range, check_vector};
use crate::math::limits::{MAX_COEFFICIENT, MAX_SPEED};

/// A contact that is about to happen, for [`World::step_with`](crate::World::step_with).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// One of the two. A step always puts a dynamic body here.
    pub a: Party,
    /// The other.
    pub b: Party,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, from `b` to `a`.
    pub normal: Vec2,
    /// How fast they are closing along the normal, per second.
    pub speed: f32,
    /// The velocities of `a` and of `b` as they meet. That of a body which turns is its surface's.
    pub velocities: [Vec2; 2],
}

impl Contact {
    /// The same contact with `body` as `a` and the normal toward it, or `None` if `body` has no part in it.
    pub fn seen_from(self, body: BodyId) -> Option<Self> {
        if self.a.id == body {
            return Some(self);
        }
        let velocities = [self.velocities[1], self.velocities[0]];
        (self.b.id == body).then_some(Self { a: self.b, b: self.a, normal: -self.normal, velocities, ..self })
    }
}

/// What a [`Contact`] does.
///
/// ```
/// use breakout_core::Response;
///
/// let dull = Response::BOUNCE.restitution(0.2).friction(0.8);
/// assert_ne!(dull, Response::BOUNCE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Response {
    pub(crate) action: Action,
    pub(crate) restitution: Option<f32>,
    pub(crate) friction: Option<f32>,
    pub(crate) velocity: Option<(BodyId, Vec2)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Bounce,
    Stop,
    Pierce,
    Pass,
}

/// A game's function that answers.
pub(crate) type Hook<'a> = &'a mut dyn FnMut(&Contact) -> Response;

impl Response {
    /// They bounce, or rest, as they would with no hook.
    pub const BOUNCE: Self =
        Self { action: Action::Bounce, restitution: None, friction: None, velocity: None };

    /// It is a hit, and they go on together from there: a ball stops on a wall, or goes with a paddle. Nothing holds them so,
    /// unless the game then [attaches](crate::World::attach) one.
    pub const STOP: Self = Self { action: Action::Stop, ..Self::BOUNCE };

    /// It is a hit, which wears out hit counts, and they go through each other until they have parted.
    pub const PIERCE: Self = Self { action: Action::Pierce, ..Self::BOUNCE };

    /// It is no hit, and they go through each other until they have parted.
    pub const PASS: Self = Self { action: Action::Pass, ..Self::BOUNCE };

    /// A bounce has this restitution, from 0 to 1.
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution: Some(restitution), ..self }
    }

    /// A bounce has this friction, and so does the contact for as long as it lasts.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction: Some(friction), ..self }
    }

    /// Afterwards `body`, which is a dynamic one of the two, has this velocity. What of it leads into a solid is lost.
    pub fn velocity(self, body: BodyId, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: Some((body, velocity.into())), ..self }
    }

    /// `dynamic` has those of the two that can be given a velocity.
    pub(crate) fn validate(&self, dynamic: [Option<BodyId>; 2]) -> Result<()> {
        check_range("a response's restitution", self.restitution.unwrap_or(0.0), 0.0, 1.0)?;
        check_range("a response's friction", self.friction.unwrap_or(0.0), 0.0, MAX_COEFFICIENT)?;
        let Some((body, velocity)) = self.velocity else { return Ok(()) };
        check_vector("a response's velocity", velocity, MAX_SPEED)?;
        let unsuited =
            Error::Unsuited { field: "a response's velocity", needed: "a dynamic body of that contact" };
        if dynamic.contains(&Some(body)) { Ok(()) } else { Err(unsuited) }
    }

    #[inline]
    pub(crate) fn passes(&self) -> bool {
        matches!(self.action, Action::Pierce | Action::Pass)
    }
}
