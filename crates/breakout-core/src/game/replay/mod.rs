//! Recording a game, and playing it back.

mod error;
mod first_hash;
mod format;

use alloc::vec::Vec;

pub use error::ReplayError;
pub(super) use first_hash::first_hash;
use format::{CHECK_INTERVAL, Run, Tape};

use super::either::Game;
use super::input::Input;
use super::setup::{Setup, SetupError};

/// A game that remembers its input, to make a replay.
///
/// ```
/// use breakout_core::game::{Autoplay, Playback, Recorder, Setup};
///
/// let mut recorder = Recorder::new(Setup::classic())?;
/// let mut player = Autoplay::new(1);
/// for _ in 0..500 {
///     recorder.tick(player.input(recorder.game()))?;
/// }
///
/// let mut playback = Playback::from_bytes(&recorder.to_bytes())?;
/// while !playback.is_finished() {
///     playback.tick()?;
/// }
/// assert_eq!(playback.game().checksum(), recorder.game().checksum());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    game: Game,
    tape: Tape,
}

impl Recorder {
    /// The most ticks in a replay: 46 hours of the modern game.
    pub const MAX_TICKS: u64 = format::MAX_TICKS;

    /// Starts a game.
    ///
    /// # Errors
    /// If the game cannot [start](Setup::start).
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        Ok(Self {
            game: setup.start()?,
            tape: Tape { setup, ticks: 0, runs: Vec::new(), checks: Vec::new() },
        })
    }

    /// Plays and records one tick.
    ///
    /// # Errors
    /// After [`MAX_TICKS`](Self::MAX_TICKS). The tick is not played, and the recording so far is kept.
    pub fn tick(&mut self, input: Input) -> Result<(), ReplayError> {
        if self.tape.ticks == Self::MAX_TICKS {
            return Err(ReplayError::TooLong);
        }
        self.game.tick(input);
        self.tape.ticks += 1;
        match self.tape.runs.last_mut() {
            Some(run) if run.input == input => run.ticks += 1,
            _ => self.tape.runs.push(Run { input, ticks: 1 }),
        }
        if self.tape.ticks.is_multiple_of(CHECK_INTERVAL) {
            self.tape.checks.push(self.game.checksum() as u32);
        }
        Ok(())
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The replay of every tick so far. It holds the levels too, so it needs no other file.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::write(&self.tape, self.game.checksum())
    }
}

/// A game that plays the input of a replay, and checks that it goes as it did. [`Recorder`] has an example.
#[derive(Clone, Debug)]
pub struct Playback {
    game: Game,
    tape: Tape,
    last_checksum: u64,
    played: u64,
    run: usize,
    played_of_run: u32,
}

impl Playback {
    /// The size of the largest replay.
    pub const MAX_BYTES: usize = format::MAX_BYTES;

    /// Reads a replay, and starts its game.
    ///
    /// # Errors
    /// If the bytes are no replay, or one that is cut short, changed, too large or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (tape, last_checksum) = format::read(bytes)?;
        let playback =
            Self { game: tape.setup.start()?, tape, last_checksum, played: 0, run: 0, played_of_run: 0 };
        playback.check_the_end()?;
        Ok(playback)
    }

    /// Plays the next tick, if there is one.
    ///
    /// # Errors
    /// If the game departs from a checksum that was recorded for this tick. The tick has then been played.
    pub fn tick(&mut self) -> Result<(), ReplayError> {
        let Some(run) = self.tape.runs.get(self.run) else { return Ok(()) };
        self.game.tick(run.input);
        self.played += 1;
        self.played_of_run += 1;
        if self.played_of_run == run.ticks {
            (self.run, self.played_of_run) = (self.run + 1, 0);
        }
        if self.played.is_multiple_of(CHECK_INTERVAL)
            && self.tape.checks[(self.played / CHECK_INTERVAL - 1) as usize] != self.game.checksum() as u32
        {
            return Err(ReplayError::Departed { tick: self.played });
        }
        self.check_the_end()
    }

    fn check_the_end(&self) -> Result<(), ReplayError> {
        if self.is_finished() && self.game.checksum() != self.last_checksum {
            return Err(ReplayError::Departed { tick: self.played });
        }
        Ok(())
    }

    /// Whether every tick has been played.
    pub fn is_finished(&self) -> bool {
        self.played == self.tape.ticks
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }
}
