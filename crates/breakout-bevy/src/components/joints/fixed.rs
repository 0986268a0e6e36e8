use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::JointKind;

use super::parts::*;
use crate::components::declare::*;

joint! {
    /// [Welds](breakout_core::Joint::weld) two bodies at its anchors, at the angle that is between them when it is made.
    /// Unlike a child collider, each keeps its own mass, and the joint can [break](crate::JointStrength).
    FixedJoint {}
}

impl FixedJoint {
    pub(crate) fn blueprint(&self) -> Blueprint {
        self.plain(JointKind::Weld)
    }
}
