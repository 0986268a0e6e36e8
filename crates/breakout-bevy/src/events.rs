//! What a step reports. Each is both a message and an observer event, whose target is the first party that it names.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::party::Party;

/// Two solids touched while approaching. Lasting contact is not a hit.
///
/// It is one message, but is triggered for each of the two sides, with that one as `a`. The observers of a child collider's
/// [owner](Party::owner) hear it too.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// One of the two. In a message it is a dynamic body, or the character whose move it was.
    pub a: Party,
    /// The other.
    pub b: Party,
    /// Where they touched.
    pub point: Vec2,
    /// The unit normal, from `b` to `a`.
    pub normal: Vec2,
    /// How fast they were closing along the normal, per second.
    pub speed: f32,
    /// The momentum that it gave `a` along the normal.
    pub impulse: f32,
    #[event_target]
    pub(crate) observed: Entity,
}

impl Hit {
    /// The same hit with `entity` as `a` and the normal toward it, or `None` if `entity` had no part in it. It may be a
    /// collider or its [owner](Party::owner).
    pub fn seen_from(self, entity: Entity) -> Option<Self> {
        [self, self.swapped()].into_iter().find(|hit| hit.a.is(entity))
    }

    /// The same hit with `a` and `b` swapped, and the normal turned to match.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { a: self.b, b: self.a, normal: -self.normal, observed: self.b.entity, ..self }
    }
}

/// A body lost its last [hit point](crate::HitPoints), or was a part of one that did. The body is gone, and its entity
/// is left for the game to despawn.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Broken {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// What broke, which is the target.
    #[event_target]
    pub body: Party,
    /// What gave it its last hit. If the game took its last point, this is the body that lost that.
    pub by: Party,
    /// Its position in the world when it broke.
    pub position: Vec2,
}

/// A joint was loaded past its [strength](crate::JointStrength). It has been given
/// [`JointDisabled`](crate::JointDisabled), and its entity is left for the game to despawn.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBroken {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The joint's entity, which is the target.
    #[event_target]
    pub joint: Entity,
    /// Half way between its anchors.
    pub point: Vec2,
    /// The force that it would have had to put on its second body.
    pub force: Vec2,
    /// The torque that it would have had to.
    pub torque: f32,
}

/// A body began to overlap a [sensor](crate::Sensor).
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorEntered {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The sensor, which is the target.
    #[event_target]
    pub sensor: Party,
    /// What entered.
    pub body: Party,
    /// Where they met.
    pub point: Vec2,
}

/// A body ceased to overlap a sensor. Each entry gets its exit: if either is despawned, the next step reports it.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorLeft {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The sensor, which is the target.
    #[event_target]
    pub sensor: Party,
    /// What left.
    pub body: Party,
    /// Where they parted.
    pub point: Vec2,
}

/// A body with [`ReportsTouches`](crate::ReportsTouches) began to touch a solid.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The body that reports it, which is the target.
    #[event_target]
    pub body: Party,
    /// What it touches.
    pub other: Party,
}

/// A body ceased to touch a solid. Each [`Touched`] gets one: if either is despawned, the next step reports it.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parted {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The body that reports it, which is the target.
    #[event_target]
    pub body: Party,
    /// What it touched.
    pub other: Party,
}

/// A kinematic body pressed a dynamic one against something firm, and now overlaps it. A character learns of this from its
/// [`Movement`](crate::Movement).
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crushed {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The victim, which is the target.
    #[event_target]
    pub body: Party,
    /// The kinematic body.
    pub by: Party,
}

/// A dynamic body is too large for its gap between static solids. Every step reports it until it has room.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wedged {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The body, which is the target.
    #[event_target]
    pub body: Party,
}

/// A body had more contacts than a step allows, and held still for the rest of it.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stalled {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The body, which is the target.
    #[event_target]
    pub body: Party,
}

/// A body reached a [limit](breakout_core::limits) of position or speed, and was held there.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limited {
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// The body, which is the target.
    #[event_target]
    pub body: Party,
}
