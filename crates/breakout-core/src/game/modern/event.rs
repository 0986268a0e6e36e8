//! What the modern game tells whoever draws it.

use crate::game::levels::{Bonus, Brick};
use crate::{Aabb, Vec2};

/// Something that happened in a tick of the modern game, for effects and sounds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A level was laid out, after a clearing, a skip or a restart.
    LevelStarted,
    /// A brick was broken or destroyed.
    #[non_exhaustive]
    BrickBroken {
        /// What it was.
        brick: Brick,
        /// Its cell.
        bounds: Aabb,
    },
    /// An explosion destroyed the neighbors of a cell.
    #[non_exhaustive]
    Exploded {
        /// The middle of that cell.
        center: Vec2,
    },
    /// The paddle caught a bonus.
    #[non_exhaustive]
    BonusCaught {
        /// What it gave, which is never [`Bonus::Random`].
        bonus: Bonus,
        /// Where it was.
        position: Vec2,
    },
    /// The last ball fell.
    LifeLost,
}

/// A brick as it stands in the modern game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StandingBrick {
    /// What it was at first.
    pub brick: Brick,
    /// Its cell.
    pub bounds: Aabb,
    /// How many more hits break it: `None` if an ordinary ball cannot.
    pub hits: Option<u32>,
}
