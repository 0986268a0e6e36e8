//! Either game, behind one type.

use super::classic::Classic;
use super::input::{Input, Outcome};
use crate::Vec2;

/// Either game, for code that plays, records or stores both. [`Setup::start`](super::Setup::start) makes one.
///
/// `clone_from` restores a saved copy in place. With the `serde` feature, a game is stored whole, with a version,
/// and checked when it is loaded.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Game {
    /// The textbook's game.
    Classic(Classic),
}

macro_rules! either {
    ($self:expr, $game:ident => $call:expr) => {
        match $self {
            Game::Classic($game) => $call,
        }
    };
}

impl Game {
    /// Plays one tick.
    pub fn tick(&mut self, input: Input) {
        either!(self, game => game.tick(input));
    }

    /// How many ticks make a second.
    pub fn ticks_per_second(&self) -> u32 {
        match self {
            Self::Classic(_) => Classic::TICKS_PER_SECOND,
        }
    }

    /// The field's width and height.
    pub fn size(&self) -> Vec2 {
        match self {
            Self::Classic(_) => Classic::SIZE,
        }
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        either!(self, game => game.outcome())
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        either!(self, game => game.score())
    }

    /// How many bricks must still be broken to clear the level.
    pub fn bricks_left(&self) -> usize {
        either!(self, game => game.bricks_left())
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        either!(self, game => game.is_paused())
    }

    /// A hash of the whole state, the same on every platform.
    pub fn checksum(&self) -> u64 {
        either!(self, game => game.checksum())
    }
}
