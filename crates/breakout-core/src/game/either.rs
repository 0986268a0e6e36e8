//! Either game, behind one type.

use super::classic::Classic;
use super::input::{Input, Outcome};
use super::modern::Modern;
use crate::Vec2;

/// Either game, for code that plays, records or stores both. [`Setup::start`](super::Setup::start) makes one.
///
/// `clone_from` restores a saved copy in place. With the `serde` feature, a game is stored whole, with a version,
/// and checked when it is loaded.
#[derive(Debug)]
#[non_exhaustive]
pub enum Game {
    /// The textbook's game.
    Classic(Classic),
    /// The game on a [`World`](crate::World).
    Modern(Modern),
}

impl Clone for Game {
    fn clone(&self) -> Self {
        match self {
            Self::Classic(game) => Self::Classic(game.clone()),
            Self::Modern(game) => Self::Modern(game.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Modern(game), Self::Modern(source)) => game.clone_from(source),
            (game, _) => *game = source.clone(),
        }
    }
}

macro_rules! either {
    ($self:expr, $game:ident => $call:expr) => {
        match $self {
            Game::Classic($game) => $call,
            Game::Modern($game) => $call,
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
            Self::Modern(_) => Modern::TICKS_PER_SECOND,
        }
    }

    /// The field's width and height.
    pub fn size(&self) -> Vec2 {
        match self {
            Self::Classic(_) => Classic::SIZE,
            Self::Modern(_) => Modern::SIZE,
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
