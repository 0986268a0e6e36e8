use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout, Motor};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Keeps the point `at` of the wheel `b` on the line through it along `axis`, which turns with `a`, and lets the wheel turn.
    ///
    /// Its [`motor`](Self::motor) turns the wheel. Its [`springiness`](Self::springiness) and [`limits`](Self::limits) are the
    /// suspension along the axis, which starts at 6 hertz, with a damping ratio of 0.7.
    pub fn wheel(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        at: impl Into<Vec2>,
        axis: impl Into<Vec2>,
    ) -> Self {
        Self { kind: JointKind::Wheel, ..Self::slider(a, b, at, axis) }.springiness(6.0, 0.7)
    }
}

#[inline]
pub(super) fn layout(joint: &Joint) -> Layout {
    let suspension = Coordinate { motor: Motor::OFF, ..joint.adjustable() };
    Layout::new(
        Axes::OfFirst,
        [suspension, Coordinate::LOCKED, Coordinate { motor: joint.motor, ..Coordinate::FREE }],
    )
}
