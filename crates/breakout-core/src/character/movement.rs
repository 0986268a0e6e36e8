//! What a move tells the game.

use glam::Vec2;

use crate::body::Party;
use crate::world::Touch;

/// What came of one move of a [`Character`](crate::Character). Normals point toward the character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The velocity to go on with: the one given, less what was stopped. On a floor it is level, and relative
    /// to that floor. Leaving a platform adds the platform's velocity, unless that is downward.
    pub velocity: Vec2,
    /// What it stands on at the end of the move.
    pub floor: Option<Touch>,
    /// The last wall or steep slope that it ran into. Top-down, every surface is a wall.
    pub wall: Option<Touch>,
    /// The last ceiling that it ran into.
    pub ceiling: Option<Touch>,
    /// What has pressed it against something firm, and now overlaps it.
    pub crushed_by: Option<Party>,
}
