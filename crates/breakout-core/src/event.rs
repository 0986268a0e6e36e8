//! What a step reports.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;

use crate::body::{BodyId, Party};
use crate::joint::JointId;

/// Something that happened in a step. Times are in seconds from the start of that step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two solids touched while approaching. Lasting contact (resting, riding, leaning in a crowd) is not a hit.
    Hit(Hit),
    /// A body took its last hit, and is gone.
    Broken(Break),
    /// A body began to overlap a sensor.
    Entered(Crossing),
    /// A body ceased to overlap a sensor. Each entry gets its exit: when either is removed between steps, the
    /// next step reports it at time 0.
    Left(Crossing),
    /// A kinematic body pressed a dynamic one against something that would not give way, and now overlaps it.
    Crushed(Crush),
    /// A body had more contacts than a step allows, and held still for the rest of it. It keeps its velocity.
    Stalled(Notice),
    /// A body reached a [limit](crate::limits) of position or speed, and was held there.
    Limited(Notice),
    /// A dynamic body has no room. If it is too large for its gap between fixed solids, it stays there, overlapping them, and
    /// every step reports it at time 0. If the game turns it, that turn has stopped short. So has a character's, which the
    /// step after its move reports at time 0.
    Wedged(Notice),
    /// A body that [reports touches](crate::Body::reports_touches) began to touch a solid: at its first hit, or else by the end
    /// of the step.
    Touched(Touching),
    /// It ceased to, by the end of the step. Each touch gets its parting: when either is removed between steps, the next step
    /// reports it at time 0.
    Parted(Touching),
    /// A joint was loaded past its [strength](crate::Joint::breaks_at), and is gone. It held nothing in this step.
    Snapped(Snap),
}

/// A touch while approaching.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// When they touched.
    pub time: f32,
    /// One of the two: a dynamic body, or the character whose move it was. If both are dynamic it may be either, so use
    /// [`seen_from`](Self::seen_from) to look for a certain body.
    pub a: Party,
    /// The other.
    pub b: Party,
    /// Where they touched. Between parallel faces it is the middle of what they share.
    pub point: Vec2,
    /// The unit normal, from `b` to `a`.
    pub normal: Vec2,
    /// How fast they were closing along the normal, per second.
    pub speed: f32,
    /// The momentum that it gave `a` along the normal. It is 0 if they passed, or another hit at that instant turned `a` first.
    pub impulse: f32,
}

/// The end of a body with a hit count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Break {
    /// When it broke.
    pub time: f32,
    /// What broke. Its handle is stale.
    pub body: Party,
    /// What gave it its last hit.
    pub by: Party,
    /// Its position when it broke.
    pub position: Vec2,
}

/// The end of a joint that was too weak for its load.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// When it snapped.
    pub time: f32,
    /// Its handle, which is stale.
    pub joint: JointId,
    /// The point of the world that was half way between its anchors.
    pub point: Vec2,
    /// The force that it would have had to put on its second body.
    pub force: Vec2,
    /// The torque that it would have had to put on its second body.
    pub torque: f32,
}

/// An entry into a sensor, or an exit from one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// When it crossed.
    pub time: f32,
    /// The sensor.
    pub sensor: Party,
    /// The body that entered or left: a kinematic or dynamic one, unless the sensor [sees fixed ones](crate::Body::sees_fixed).
    pub body: Party,
    /// Where the two met or parted. If either came or went between steps, it is a point of the one that moves.
    pub point: Vec2,
}

/// The beginning or the end of a contact between two solids.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touching {
    /// When it was seen.
    pub time: f32,
    /// The body that reports it. If both do, each has its own event.
    pub body: Party,
    /// What it touches.
    pub other: Party,
}

/// A body with nowhere to go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crush {
    /// When it was caught.
    pub time: f32,
    /// The victim.
    pub body: Party,
    /// The kinematic body that overlaps it.
    pub by: Party,
}

/// A body that could not move as it should.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    /// When it began to hold still, was slowed, or was found wedged.
    pub time: f32,
    /// The body.
    pub body: Party,
}

impl Event {
    /// When it happened, in seconds from the start of its step.
    pub fn time(&self) -> f32 {
        match self {
            Self::Hit(Hit { time, .. })
            | Self::Broken(Break { time, .. })
            | Self::Snapped(Snap { time, .. })
            | Self::Entered(Crossing { time, .. })
            | Self::Left(Crossing { time, .. })
            | Self::Touched(Touching { time, .. })
            | Self::Parted(Touching { time, .. })
            | Self::Crushed(Crush { time, .. })
            | Self::Stalled(Notice { time, .. })
            | Self::Limited(Notice { time, .. })
            | Self::Wedged(Notice { time, .. }) => *time,
        }
    }
}

impl Hit {
    /// The same hit with `body` as `a` and the normal toward it, or `None` if `body` had no part in it.
    pub fn seen_from(self, body: BodyId) -> Option<Self> {
        if self.a.id == body {
            return Some(self);
        }
        (self.b.id == body).then_some(self.swapped())
    }

    /// The same hit with `a` and `b` swapped, and the normal turned to match.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { a: self.b, b: self.a, normal: -self.normal, ..self }
    }
}

/// The events of one step, in time order, from [`World::events`](crate::World::events).
///
/// It does not borrow the world, so a game can add, edit and remove bodies as it goes through them.
#[derive(Clone, Debug)]
pub struct Events {
    list: Option<Arc<Vec<Event>>>,
    next: usize,
}

impl Events {
    fn rest(&self) -> &[Event] {
        self.list.as_ref().map_or(&[], |list| &list[self.next..])
    }
}

impl Iterator for Events {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        let event = *self.list.as_ref()?.get(self.next)?;
        self.next += 1;
        Some(event)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest().len(), Some(self.rest().len()))
    }
}

impl ExactSizeIterator for Events {}

impl core::iter::FusedIterator for Events {}

/// Where a world keeps the last step's events. They are a report and not state, so a copy starts with none.
#[derive(Debug, Default)]
pub(crate) struct Log {
    list: Arc<Vec<Event>>,
    is_current: bool,
}

impl Log {
    /// An empty list to fill. It is the old one's memory, unless a caller is still reading that.
    #[inline]
    pub fn begin(&mut self) -> &mut Vec<Event> {
        self.is_current = true;
        let list = Arc::make_mut(&mut self.list);
        list.clear();
        list
    }

    #[inline]
    pub fn events(&self) -> Events {
        Events { list: (self.is_current && !self.list.is_empty()).then(|| Arc::clone(&self.list)), next: 0 }
    }
}

impl Clone for Log {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.is_current = false;
    }
}
