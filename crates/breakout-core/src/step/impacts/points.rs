//! The points at which an impact of bodies that turn acts.

use glam::DVec2;

use crate::math::Twist;

/// The two motions of a body. Each is resolved on its own, by the same laws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Velocity,
    Path,
}

/// Where a contact of bodies that turn acts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Points {
    /// The nearest comes first.
    pub points: [Point; 2],
    pub count: usize,
    /// The place that is reported.
    pub middle: DVec2,
    /// By [`Layer`], the speed at which it must rise from something firm, to follow its curve and to come out of a dip.
    pub lifts: [f64; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    /// From the centers of `a` and of `b`.
    pub arms: [DVec2; 2],
    /// How fast it may close, as it is still apart.
    pub room: f64,
    /// By [`Layer`], the velocity of the surface of `b` relative to that of `a` that the game's turns give. A body's own turn
    /// against something firm changes only its path.
    pub driven: [DVec2; 2],
}

impl Point {
    /// The velocity of the surface of `b` relative to that of `a`.
    #[inline]
    pub fn relative(&self, [a, b]: [Twist; 2], layer: Layer) -> DVec2 {
        b.at(self.arms[1]) - a.at(self.arms[0]) + self.driven[layer as usize]
    }
}
