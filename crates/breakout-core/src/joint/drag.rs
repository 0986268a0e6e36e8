use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Takes hold of a body at a point, as a mouse does, and draws that point to where [`World::drag_to`](crate::World::drag_to)
    /// says, with no more than `most` force. Twenty times the weight that it has to lift feels firm.
    pub fn drag(body: BodyId, at: impl Into<Vec2>, most: f32) -> Self {
        Self::new(JointKind::Drag, [None, Some(body)], [at.into(); 2]).motor(0.0, most)
    }
}

#[inline]
pub(super) fn layout(joint: &Joint) -> Layout {
    Layout { pull: Some(joint.motor.most), ..Layout::new(Axes::World, [Coordinate::FREE; 3]) }
}
