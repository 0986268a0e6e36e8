//! Where the game's input comes from, and where it goes.

use breakout_core::game::{Game, Input, Outcome, Playback};

#[cfg(not(target_family = "wasm"))]
use super::recording::Recording;
use crate::error::Result;

#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a web page has no files"))]
pub(super) enum Source {
    Live(Game),
    #[cfg(not(target_family = "wasm"))]
    Recording(Recording),
    Replay(Playback),
}

impl Source {
    pub fn game(&self) -> &Game {
        match self {
            Self::Live(game) => game,
            #[cfg(not(target_family = "wasm"))]
            Self::Recording(recording) => recording.game(),
            Self::Replay(playback) => playback.game(),
        }
    }

    /// Plays one tick. A replay has its own input.
    pub fn tick(&mut self, input: Input) -> Result {
        match self {
            Self::Live(game) => game.tick(input),
            #[cfg(not(target_family = "wasm"))]
            Self::Recording(recording) => recording.tick(input)?,
            Self::Replay(playback) => playback.tick()?,
        }
        Ok(())
    }

    /// A replay goes on past the end of its game, which the player may have restarted.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Replay(playback) => playback.is_finished(),
            _ => self.game().outcome() != Outcome::Playing,
        }
    }
}
