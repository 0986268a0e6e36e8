//! Turns real time into ticks.

use std::time::Duration;

use crate::error::Result;

/// The most time that is caught up on in one frame.
const CATCH_UP_SECONDS: f32 = 0.25;

pub(super) struct Clock {
    dt: f32,
    owed: f32,
}

impl Clock {
    pub fn new(ticks_per_second: u32) -> Result<Self> {
        if ticks_per_second == 0 {
            return Err("a game needs at least one tick a second".into());
        }
        Ok(Self { dt: 1.0 / ticks_per_second as f32, owed: 0.0 })
    }

    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.as_secs_f32().min(CATCH_UP_SECONDS) / self.dt;
        let ticks = self.owed as u32;
        self.owed = self.owed.fract();
        ticks
    }

    pub fn dt(&self) -> f32 {
        self.dt
    }

    pub fn alpha(&self) -> f32 {
        self.owed
    }
}
