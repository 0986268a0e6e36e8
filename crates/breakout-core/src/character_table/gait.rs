//! How a character means to move, as the step after its move sees that.

use glam::{DVec2, Vec2};

/// A character stands still during a step. The bodies that it meets make the room that its next move will take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gait {
    /// The velocity that it would have had, if no dynamic body or rope had held it back, and that of its floor.
    pub own: Vec2,
    pub carried: Vec2,
    /// How fast it came down on its floor, if it has just landed.
    pub landing: f32,
}

/// The velocity that a character has from its floor. Its move goes with any floor at once, but the step must not take that for
/// momentum: a blow to a light floor would then set a heavy rider going for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ride {
    pub velocity: Vec2,
    /// Whether the solver has since had it on that floor, and no blow came after.
    pub is_shared: bool,
}

impl Gait {
    #[inline]
    pub fn velocity(&self) -> DVec2 {
        self.own.as_dvec2() + self.carried.as_dvec2()
    }
}
