//! The table of a world's joints.

use alloc::vec::Vec;

use glam::{DVec2, DVec3, Vec2};

use super::coordinates::Pose;
use super::definition::{Joint, JointKind};
use crate::bodies::{Bodies, PairSet};
use crate::body::{Flags, Key};
use crate::contact::Passes;
use crate::error::{Error, Result, check_count};
use crate::math::limits::MAX_JOINTS;
use crate::math::tuning::ALLOWANCE;
use crate::math::{Twist, wrapped};
use crate::memory::{grow_gently, restorable};

/// A handle to a joint of a [`World`](crate::World), and of its clones and snapshots.
///
/// Once the joint is removed or snaps, or either of its bodies is gone, the handle is stale for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl JointId {
    /// The handle as a number, the same on every platform.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The handle that gave these [bits](Self::to_bits).
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// A joint in a world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    /// It has been [placed](Joint::placed).
    pub joint: Joint,
    pub memory: Memory,
    /// Whether it is the rope that `set_tether` gave its second body.
    pub is_tether: bool,
}

/// What the last step has left of a joint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    /// On the second body.
    pub force: Vec2,
    pub torque: f32,
    /// Near enough to its angle to tell how many whole turns that has.
    pub angle: f64,
    /// The running means of the two bodies' spins, and of how fast the second anchor swings about the first.
    pub means: [f32; 3],
    /// The length that it was given, if it has been solved.
    pub length: Option<f32>,
}

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct Joints {
        /// By slot, its generation and what is in it.
        slots: Vec<(u32, Option<Record>)>,
        /// The vacant slots. The last is used next.
        free: Vec<u32>,
        /// Each body with each of its joints.
        by_body: PairSet,
    }
}

/// The newest of a body's joints come first, so that one is added at once however many it has.
fn key_of(joint: u32) -> Key {
    Key::body(!joint)
}

impl Joint {
    /// The slots of its bodies.
    #[inline]
    pub(crate) fn slots(&self) -> [Option<u32>; 2] {
        self.ends.map(|end| end.map(|id| id.slot))
    }

    /// The same with all that it takes from how its bodies lie now.
    pub(crate) fn placed(mut self, bodies: &Bodies) -> Self {
        let frames = self.slots().map(|slot| frame_of(bodies, slot));
        let unturned = |side: usize, vector: DVec2| (frames[side].1 * DVec2::new(1.0, -1.0)).rotate(vector);
        if !core::mem::replace(&mut self.is_local, true) {
            self.anchors = [0, 1].map(|side| unturned(side, self.anchors[side] - frames[side].0));
        }
        if self.reference.is_none() {
            (self.axis, self.reference) =
                (unturned(0, self.axis.normalize()), Some(frames[1].2 - frames[0].2));
        }
        if self.length.is_none() && matches!(self.kind, JointKind::Rope | JointKind::Rod | JointKind::Spring)
        {
            let [from, to] = self.points(bodies);
            self.length = Some(from.distance(to) as f32);
        }
        self
    }

    /// Where the anchors of one that has been placed are in the world.
    #[inline]
    pub(crate) fn points(&self, bodies: &Bodies) -> [DVec2; 2] {
        let frames = self.slots().map(|slot| frame_of(bodies, slot));
        [0, 1].map(|side| frames[side].0 + frames[side].1.rotate(self.anchors[side]))
    }
}

/// A body's position, rotation and angle, or the world's.
#[inline]
fn frame_of(bodies: &Bodies, slot: Option<u32>) -> (DVec2, DVec2, f64) {
    slot.map_or((DVec2::ZERO, DVec2::X, 0.0), |slot| {
        (bodies.hot[slot].at, bodies.frame(slot).rotation, bodies.frame(slot).angle)
    })
}

impl Record {
    /// How it lies, with its anchors.
    #[inline]
    pub fn pose(&self, bodies: &Bodies) -> (Pose, [DVec2; 2]) {
        let (joint, known) = (&self.joint, self.memory.angle);
        let ([(_, rotation, first), (.., second)], points) =
            (joint.slots().map(|slot| frame_of(bodies, slot)), joint.points(bodies));
        let angle = known + wrapped(second - first - joint.reference.unwrap_or(0.0) - known);
        (Pose { span: points[1] - points[0], axis: rotation.rotate(joint.axis), angle }, points)
    }
}

impl Joints {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.by_body.is_empty()
    }

    /// The slot of a handle that is not stale.
    pub fn slot(&self, JointId { slot, generation }: JointId) -> Result<u32> {
        match self.slots.get(slot as usize) {
            Some((known, Some(_))) if *known == generation => Ok(slot),
            _ => Err(Error::StaleJoint { slot, generation }),
        }
    }

    pub fn id(&self, slot: u32) -> JointId {
        JointId { slot, generation: self.slots[slot as usize].0 }
    }

    #[inline]
    pub fn get(&self, slot: u32) -> &Record {
        self.slots[slot as usize].1.as_ref().expect("a slot is named only while it has a joint")
    }

    #[inline]
    pub fn remember(&mut self, slot: u32, memory: Memory) {
        self.slots[slot as usize].1.iter_mut().for_each(|record| record.memory = memory);
    }

    /// Each slot's generation and joint, and the vacant slots.
    pub fn parts(&self) -> (&[(u32, Option<Record>)], &[u32]) {
        (&self.slots, &self.free)
    }

    /// The table with those parts, which are valid.
    #[cfg(feature = "serde")]
    pub fn from_parts(
        bodies: &mut Bodies,
        passes: &mut Passes,
        slots: Vec<(u32, Option<Record>)>,
        free: Vec<u32>,
    ) -> Self {
        let mut joints = Self { slots, free, by_body: PairSet::default() };
        for slot in 0..joints.slots.len() as u32 {
            joints.slots[slot as usize].1.inspect(|record| joints.file(bodies, passes, slot, &record.joint));
        }
        joints
    }

    /// In the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Record)> {
        (0..).zip(&self.slots).filter_map(|(slot, (_, record))| Some((slot, record.as_ref()?)))
    }

    /// A body's joints, each with the body at its other end.
    #[inline]
    pub fn partners(&self, body: u32) -> impl Iterator<Item = (u32, Option<u32>)> {
        self.by_body.of_body(body).map(move |key| {
            let [first, second] = self.get(!key.slot).joint.slots();
            (!key.slot, if first == Some(body) { second } else { first })
        })
    }

    /// Whether a root could go on for a time with this much more motion, and its joints hardly notice. One that is open does:
    /// the shift that closes it would be cut short.
    #[inline(never)]
    pub fn allow(&self, bodies: &Bodies, root: u32, change: Twist, time: f64) -> bool {
        let (center, extent) = (bodies.center_at(root, 0.0), bodies.body(root).shape.min_extent());
        let slack = DVec3::new(extent, extent, 0.2) * ALLOWANCE;
        bodies
            .family(root)
            .flat_map(|body| self.partners(body).map(move |(slot, _)| (body, self.get(slot))))
            .all(|(body, record)| {
                let (side, layout, (pose, points)) = (
                    usize::from(record.joint.slots()[1] == Some(body)),
                    record.joint.layout(),
                    record.pose(bodies),
                );
                let time = time * [-1.0, 1.0][side];
                let later = Pose {
                    span: pose.span + change.at(points[side] - center) * time,
                    angle: pose.angle + change.spin * time,
                    ..pose
                };
                [pose, later]
                    .iter()
                    .all(|pose| layout.errors(pose.measure(layout.axes).1).abs().cmple(slack).all())
            })
    }

    pub fn add(&mut self, bodies: &mut Bodies, passes: &mut Passes, record: Record) -> Result<u32> {
        if self.free.is_empty() {
            let len = self.slots.len() + 1;
            check_count("joints", len, 0, MAX_JOINTS)?;
            grow_gently(&mut self.slots, len);
            self.slots.push((0, None));
        }
        let slot = self.free.pop().unwrap_or(self.slots.len() as u32 - 1);
        self.replace(bodies, passes, slot, Some(record));
        Ok(slot)
    }

    /// A slot whose generations have run out is never used again.
    pub fn remove(&mut self, bodies: &mut Bodies, passes: &mut Passes, slot: u32) {
        self.replace(bodies, passes, slot, None);
        let generation = &mut self.slots[slot as usize].0;
        *generation += 1;
        self.free.extend((*generation < u32::MAX).then_some(slot));
    }

    #[inline]
    pub fn remove_all_of(&mut self, bodies: &mut Bodies, passes: &mut Passes, body: u32) {
        while let Some((slot, _)) = { self.partners(body).next() } {
            self.remove(bodies, passes, slot);
        }
    }

    /// Puts a joint, or none, in place of what is in a slot, and wakes the bodies of both.
    pub fn replace(&mut self, bodies: &mut Bodies, passes: &mut Passes, slot: u32, record: Option<Record>) {
        let old = core::mem::replace(&mut self.slots[slot as usize].1, record);
        let [old, new] = [old, record].map(|record| record.map(|record| record.joint));
        if old.map(|it| (it.ends, it.collides)) != new.map(|it| (it.ends, it.collides)) {
            old.inspect(|joint| self.unfile(bodies, passes, slot, joint));
            new.inspect(|joint| self.file(bodies, passes, slot, joint));
        }
        [old, new].into_iter().flatten().flat_map(|joint| joint.slots()).flatten().for_each(|body| {
            let root = bodies.root(body);
            bodies.cold[root].calm_steps = 0;
            wake(bodies, body);
        });
    }

    /// Wakes what is joined to a body that the game has moved.
    pub fn wake_partners(&self, bodies: &mut Bodies, body: u32) {
        self.partners(body).filter_map(|(_, other)| other).for_each(|other| wake(bodies, other));
    }

    fn file(&mut self, bodies: &mut Bodies, passes: &mut Passes, slot: u32, joint: &Joint) {
        for body in joint.slots().into_iter().flatten() {
            self.by_body.set((body, key_of(slot)), true);
            bodies.hot[body].flags |= Flags::JOINTED;
        }
        if let ([Some(first), Some(second)], false) = (joint.slots(), joint.collides) {
            passes.set_joined([first, second], true);
        }
    }

    fn unfile(&mut self, bodies: &mut Bodies, passes: &mut Passes, slot: u32, joint: &Joint) {
        for body in joint.slots().into_iter().flatten() {
            self.by_body.set((body, key_of(slot)), false);
            bodies.hot[body].flags.set(Flags::JOINTED, self.by_body.has_body(body));
        }
        if let ([Some(first), Some(second)], false) = (joint.slots(), joint.collides)
            && !self
                .partners(second)
                .any(|(other, end)| end == Some(first) && !self.get(other).joint.collides)
        {
            passes.set_joined([first, second], false);
            [first, second].into_iter().for_each(|body| bodies.unsettle(body));
        }
    }
}

fn wake(bodies: &mut Bodies, body: u32) {
    if bodies.hot[bodies.root(body)].is(Flags::DYNAMIC) {
        bodies.wake(body);
    }
}
