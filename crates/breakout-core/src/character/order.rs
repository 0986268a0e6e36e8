//! What one move is asked to do, and what comes of planning it.

use glam::{DVec2, Vec2};

use super::movement::Movement;
use super::sight::Sight;
use crate::body::Key;
use crate::math::limits::MAX_SPEED;
use crate::math::planes::Plane;

#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub slot: u32,
    pub cause: Cause,
    pub sight: Sight<'a>,
    pub dt: f64,
    /// The world's count of steps.
    pub step: u64,
    pub was_on_floor: bool,
    /// Whether the platforms go again the way that they went in the last step. They do so once for each character.
    pub rides: bool,
    /// Whether it may ask for other bodies to be moved first.
    pub may_ask: bool,
}

/// Why a body moves. Each motion is a length over the whole move.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// The game asks for it.
    Walk { own: DVec2, drops: bool },
    /// It only goes with the platforms, before its turn.
    Ride,
    /// It stands on a character that has moved so.
    Carry(DVec2),
    /// A character is pressed into it, as this plane would be.
    Shove(Plane),
}

/// What must happen before a move can be planned.
#[derive(Clone, Copy)]
pub(super) enum Need {
    /// This character has yet to ride the platforms, and so is not where it should be.
    CatchUp(u32),
    /// This character or dynamic body must make way by so much.
    Shove(u32, DVec2),
}

/// A planned move. The rest of it is in the log.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub at: DVec2,
    pub movement: Movement,
    pub floor: Option<Key>,
    pub dropping: Option<(Key, Vec2)>,
    pub slide: Vec2,
    pub need: Option<Need>,
    /// Its own motion as it first walked into a dynamic body.
    pub intent: Option<DVec2>,
}

impl Plan {
    #[inline(always)]
    pub fn ending_at(at: DVec2) -> Self {
        Self {
            at,
            movement: Movement::NONE,
            floor: None,
            dropping: None,
            slide: Vec2::ZERO,
            need: None,
            intent: None,
        }
    }
}

/// The velocity of a motion over a move, within the library's limit.
#[inline(always)]
pub(super) fn velocity_of(motion: DVec2, dt: f64) -> Vec2 {
    let limit = DVec2::splat(f64::from(MAX_SPEED));
    (motion / dt).clamp(-limit, limit).as_vec2()
}
