use glam::Vec2;

use super::World;
use crate::body::BodyId;
use crate::joint::{Joint, JointId, JointKind, Record};

/// A joint of a world, for reading. [`Joint`] says what each setting means.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    world: &'a World,
    record: &'a Record,
    slot: u32,
}

impl<'a> JointRef<'a> {
    pub(super) fn new(world: &'a World, slot: u32) -> Self {
        Self { world, record: world.joints.get(slot), slot }
    }

    /// Its handle.
    pub fn id(&self) -> JointId {
        self.world.joints.id(self.slot)
    }

    /// Its kind.
    pub fn kind(&self) -> JointKind {
        self.record.joint.kind
    }

    /// Its first and its second body. The world is `None`.
    pub fn bodies(&self) -> [Option<BodyId>; 2] {
        self.record.joint.ends
    }

    /// Where its anchors on its two bodies are now, in the world.
    pub fn anchors(&self) -> [Vec2; 2] {
        self.record.joint.points(&self.world.bodies).map(|point| point.as_vec2())
    }

    /// Its anchors in each body's own frame, as [`Joint::local_anchors`] takes them.
    pub fn local_anchors(&self) -> [Vec2; 2] {
        self.record.joint.anchors.map(|anchor| anchor.as_vec2())
    }

    /// The force that it put on its second body in the last step that either was awake. The first got the opposite.
    pub fn force(&self) -> Vec2 {
        self.record.memory.force
    }

    /// The torque that it put on its second body, about its anchor, in the last step that either was awake.
    pub fn torque(&self) -> f32 {
        self.record.memory.torque
    }

    /// How far its second body has turned from its first since it was added, in radians. Whole turns count.
    pub fn angle(&self) -> f32 {
        self.record.pose(&self.world.bodies).0.angle as f32
    }

    /// How far apart its anchors are now. For a slack rope that is less than its [`rest_length`](Self::rest_length).
    pub fn length(&self) -> f32 {
        self.record.pose(&self.world.bodies).0.span.length() as f32
    }

    /// The unit axis of a slider or a wheel, in the world.
    pub fn axis(&self) -> Vec2 {
        self.record.pose(&self.world.bodies).0.axis.as_vec2()
    }

    /// How far the second body of a slider or a wheel has slid along the [axis](Self::axis).
    pub fn slide(&self) -> f32 {
        let pose = self.record.pose(&self.world.bodies).0;
        pose.span.dot(pose.axis) as f32
    }

    /// The [length](Joint::length) that a rope, a rod or a spring has been given. Other joints have none.
    pub fn rest_length(&self) -> Option<f32> {
        self.record.joint.length
    }

    /// Its lower and its upper limit, which may be infinite.
    pub fn limits(&self) -> [f32; 2] {
        self.record.joint.limits
    }

    /// Its motor's speed, and its greatest force or torque.
    pub fn motor(&self) -> (f32, f32) {
        (self.record.joint.motor.speed, self.record.joint.motor.most)
    }

    /// Its spring's frequency and damping ratio.
    pub fn springiness(&self) -> (f32, f32) {
        (self.record.joint.spring.frequency, self.record.joint.spring.damping_ratio)
    }

    /// The angle or the slide at which its spring is at rest.
    pub fn target(&self) -> f32 {
        self.record.joint.target
    }

    /// The force past which it snaps, which may be infinite.
    pub fn breaks_at(&self) -> f32 {
        self.record.joint.strength[0]
    }

    /// The torque past which it snaps, which may be infinite.
    pub fn breaks_at_torque(&self) -> f32 {
        self.record.joint.strength[1]
    }

    /// Whether its two bodies meet each other.
    pub fn collides(&self) -> bool {
        self.record.joint.collides
    }

    /// Its description, with its anchors on its bodies, from which it can be added again.
    pub fn to_joint(&self) -> Joint {
        self.record.joint
    }
}

impl core::fmt::Debug for JointRef<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("JointRef").field(&self.id()).field(&self.to_joint()).finish()
    }
}
