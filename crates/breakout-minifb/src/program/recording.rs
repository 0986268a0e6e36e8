//! A replay that is saved as it is played.
//!
//! The process can end with no warning: Xlib, for one, exits when its connection dies.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use breakout_core::game::{Game, Input, Recorder, Setup};

use crate::error::Result;
use crate::files::{self, Kind};

const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Recording {
    recorder: Recorder,
    path: PathBuf,
    /// A pipe has none, as it takes one replay, at the end.
    next_save: Option<Instant>,
    /// A slow disk must not hold up a frame.
    saving: Option<JoinHandle<()>>,
}

impl Recording {
    pub fn new(setup: Setup, path: PathBuf) -> Result<Self> {
        files::check_writable(&path, Kind::Replay)?;
        let next_save = (!files::is_stream(&path)).then(|| Instant::now() + SAVE_INTERVAL);
        Ok(Self { recorder: Recorder::new(setup)?, path, next_save, saving: None })
    }

    pub fn game(&self) -> &Game {
        self.recorder.game()
    }

    pub fn tick(&mut self, input: Input) -> Result {
        self.recorder.tick(input)?;
        let is_due = self.next_save.is_some_and(|time| time <= Instant::now());
        if is_due && self.saving.as_ref().is_none_or(JoinHandle::is_finished) {
            let (path, bytes) = (self.path.clone(), self.recorder.to_bytes());
            // A failure that lasts is reported by `finish`.
            self.saving = Some(thread::spawn(move || drop(files::write(&path, Kind::Replay, &bytes))));
            self.next_save = Some(Instant::now() + SAVE_INTERVAL);
        }
        Ok(())
    }

    /// Saves every tick.
    pub fn finish(&mut self) -> Result {
        drop(self.saving.take().map(JoinHandle::join));
        files::write(&self.path, Kind::Replay, &self.recorder.to_bytes())
    }
}
