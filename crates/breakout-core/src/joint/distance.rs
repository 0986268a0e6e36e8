//! Ropes, rods and springs: the joints that keep a distance.

use glam::Vec2;

use super::coordinates::{Axes, Coordinate, Layout};
use super::definition::{Joint, JointKind};
use crate::body::BodyId;

impl Joint {
    /// Keeps the point `from` of `a` and the point `to` of `b` at most its [`length`](Self::length) apart.
    ///
    /// Both points are in the world's coordinates. The rope starts taut, unless it is given a greater length. It has no mass and no
    /// shape, so it passes through everything, and it goes taut with no bounce and no hit.
    pub fn rope(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        Self::new(JointKind::Rope, [a.into(), b.into()], [from.into(), to.into()])
    }

    /// Keeps the point `from` of `a` and the point `to` of `b` exactly its [`length`](Self::length) apart. Both points are in the
    /// world's coordinates. It has no mass and no shape.
    pub fn rod(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        Self { kind: JointKind::Rod, ..Self::rope(a, b, from, to) }
    }

    /// Pushes and pulls the point `from` of `a` and the point `to` of `b` toward being its [`length`](Self::length) apart. Both
    /// points are in the world's coordinates. Its [`springiness`](Self::springiness) starts at 2 hertz, with a damping ratio of 0.3.
    pub fn spring(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        Self { kind: JointKind::Spring, ..Self::rope(a, b, from, to) }.springiness(2.0, 0.3)
    }
}

#[inline]
pub(super) fn layout(joint: &Joint) -> Layout {
    let length = f64::from(joint.length.unwrap_or(0.0));
    let along = match joint.kind {
        JointKind::Spring => Coordinate { target: length, ..joint.adjustable() },
        JointKind::Rope if length > 0.0 => {
            Coordinate { range: [f64::NEG_INFINITY, length], ..Coordinate::FREE }
        }
        _ => Coordinate { range: [length; 2], ..Coordinate::FREE },
    };
    // With no length it has no direction, and works alike in all.
    if length == 0.0 && (along.range == Coordinate::FREE.range || joint.kind != JointKind::Spring) {
        return Layout::new(Axes::World, [along, along, Coordinate::FREE]);
    }
    Layout::new(Axes::Span, [along, Coordinate::FREE, Coordinate::FREE])
}
