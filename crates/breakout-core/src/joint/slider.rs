use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Keeps the point `at` of `b` on the line through it along `axis`, which turns with `a`. Neither turns from the other.
    ///
    /// Its [`limits`](Self::limits), [`motor`](Self::motor) and [`springiness`](Self::springiness) work on how far `b` has slid
    /// along the axis.
    pub fn slider(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        at: impl Into<Vec2>,
        axis: impl Into<Vec2>,
    ) -> Self {
        Self {
            axis: axis.into().as_dvec2(),
            ..Self::new(JointKind::Slider, [a.into(), b.into()], [at.into(); 2])
        }
    }
}

#[inline]
pub(super) fn layout(joint: &Joint) -> Layout {
    Layout::new(Axes::OfFirst, [joint.adjustable(), Coordinate::LOCKED, Coordinate::LOCKED])
}
