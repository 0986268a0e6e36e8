use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Keeps the two together at a point, and lets them turn about it.
    ///
    /// Its [`limits`](Self::limits), [`motor`](Self::motor) and [`springiness`](Self::springiness) work on the angle by which `b`
    /// has turned from `a`. They turn only bodies that [tumble](crate::Body::tumbles).
    pub fn hinge(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, [a.into(), b.into()], [at.into(); 2])
    }
}

#[inline]
pub(super) fn layout(joint: &Joint) -> Layout {
    Layout::new(Axes::World, [Coordinate::LOCKED, Coordinate::LOCKED, joint.adjustable()])
}
