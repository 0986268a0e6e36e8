use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Keeps the two as one, at a point. Unlike an [attachment](crate::World::attach), each keeps its own mass, and it can break.
    pub fn weld(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, [a.into(), b.into()], [at.into(); 2])
    }
}

#[inline]
pub(super) fn layout() -> Layout {
    Layout::new(Axes::World, [Coordinate::LOCKED; 3])
}
