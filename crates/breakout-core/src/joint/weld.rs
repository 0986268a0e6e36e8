use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Holds `a` and `b` together at the point `at` of the world, and lets neither turn from the other. Unlike with an
    /// [attachment](crate::World::attach), each keeps its own mass, and a weld can [break](Self::breaks_at).
    pub fn weld(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, [a.into(), b.into()], [at.into(); 2])
    }
}

#[inline]
pub(super) fn layout() -> Layout {
    Layout::new(Axes::World, [Coordinate::LOCKED; 3])
}
