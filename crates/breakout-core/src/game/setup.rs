//! How a game starts.

use super::classic::Classic;
use super::either::Game;
use super::levels::LevelSet;
use super::modern::Modern;
use super::rules::Rules;

/// All that decides a game, but for the player's input.
///
/// ```
/// use breakout_core::game::{LevelSet, Setup};
///
/// assert!(Setup::modern(LevelSet::built_in()).level(2).seed(7).start().is_ok());
/// assert!(Setup::classic().level(2).start().is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Setup {
    /// The classic game has none.
    pub(super) levels: Option<LevelSet>,
    pub(super) level: usize,
    pub(super) seed: u64,
    pub(super) rules: Rules,
}

/// Why a game cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The level to start at does not exist.
    #[error("there is no level {level}: the levels go from 1 to {count}")]
    #[non_exhaustive]
    NoSuchLevel {
        /// The number that was asked for.
        level: usize,
        /// How many levels there are.
        count: usize,
    },
}

impl Setup {
    /// The textbook's game, which has one level and no use for a seed.
    pub fn classic() -> Self {
        Self { levels: None, level: 1, seed: 0, rules: Rules::NEWEST }
    }

    /// The modern game on `levels`, from level 1, with seed 0, under the newest [rules](Self::rules).
    pub fn modern(levels: LevelSet) -> Self {
        Self { levels: Some(levels), ..Self::classic() }
    }

    /// Starts at this level, counting from 1.
    pub fn level(self, level: usize) -> Self {
        Self { level, ..self }
    }

    /// Decides all that is left to chance.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays the modern game under this revision of its rules. Default: [`Rules::NEWEST`].
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The game before its first tick.
    ///
    /// # Errors
    /// If the level does not exist.
    pub fn start(&self) -> Result<Game, SetupError> {
        let count = self.levels.as_ref().map_or(1, |set| set.levels().len());
        if !(1..=count).contains(&self.level) {
            return Err(SetupError::NoSuchLevel { level: self.level, count });
        }
        Ok(match &self.levels {
            None => Game::Classic(Classic::new()),
            Some(levels) => Game::Modern(Modern::new(levels, self.level as u32 - 1, self.seed, self.rules)),
        })
    }
}
