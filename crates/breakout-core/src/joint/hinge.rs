use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Pins `a` and `b` together at the point `at` of the world, and lets them turn about it. A body swings on it only if it
    /// [tumbles](crate::Body::tumbles): one that does not keeps its angle, and so is held still.
    ///
    /// Its [`limits`](Self::limits), [`motor`](Self::motor) and [`springiness`](Self::springiness) work on the angle by which `b`
    /// has turned from `a`. It is positive from +x toward +y.
    pub fn hinge(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, [a.into(), b.into()], [at.into(); 2])
    }
}

#[inline]
pub(super) fn layout(joint: &Joint) -> Layout {
    Layout::new(Axes::World, [Coordinate::LOCKED, Coordinate::LOCKED, joint.adjustable()])
}
