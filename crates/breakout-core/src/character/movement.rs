//! What a move tells the game.

use glam::Vec2;

use crate::body::Party;
use crate::world::Touch;

/// What came of one move of a [`Character`](crate::Character). Normals point toward the character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The velocity to go on with: the one given, less what was stopped. On a floor it is level, and relative
    /// to that floor. Leaving a platform adds the platform's velocity, unless that is downward, and landing takes it off.
    pub velocity: Vec2,
    /// What it stands on at the end of the move. Of several floors, it is the one under its middle.
    pub floor: Option<Touch>,
    /// The last wall or steep slope that it ran into. Top-down, every surface is a wall.
    pub wall: Option<Touch>,
    /// The last ceiling that it ran into.
    pub ceiling: Option<Touch>,
    /// What has pressed it against something firm, and now overlaps it.
    pub crushed_by: Option<Party>,
    /// The moving floor that it rides or, top-down, the platform that it is over.
    pub carried_by: Option<Party>,
    /// The velocity of what carries it, per second. Add it to `velocity` for its velocity through the world.
    pub floor_velocity: Vec2,
    /// What the [blows of dynamic bodies](crate::Character::knocked_back_by) added to the velocity that was given.
    pub knockback: Vec2,
}

impl Movement {
    pub(super) const NONE: Self = Self {
        velocity: Vec2::ZERO,
        floor: None,
        wall: None,
        ceiling: None,
        crushed_by: None,
        carried_by: None,
        floor_velocity: Vec2::ZERO,
        knockback: Vec2::ZERO,
    };
}
