//! Runs a game at a fixed rate, whatever the frame rate.

use core::time::Duration;

use crate::error::{Result, check_count};

const NANOSECONDS: u64 = 1_000_000_000;

/// The most steps in a second.
const MAX_RATE: usize = 100_000;

/// Turns the time that frames take into a whole number of fixed steps.
///
/// It reads no clock itself and counts in integers, so it never drifts.
///
/// ```
/// use std::time::Duration;
/// use breakout_core::{Clock, World};
///
/// let (mut world, mut clock) = (World::new(), Clock::new(50)?);
/// // A frame that took 50 ms is two and a half steps.
/// for _ in 0..clock.advance(Duration::from_millis(50)) {
///     world.step(clock.dt())?;
/// }
/// assert_eq!((world.steps(), clock.alpha()), (2, 0.5));
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    rate: u32,
    max_catch_up: u32,
    /// The time that is not yet stepped, in billionths of a step.
    owed: u64,
}

impl Clock {
    /// A clock of 1 to 100,000 steps a second. One frame catches up on at most a quarter of a second.
    pub fn new(steps_per_second: u32) -> Result<Self> {
        check_count("steps per second", steps_per_second as usize, 1, MAX_RATE)?;
        Ok(Self { rate: steps_per_second, max_catch_up: steps_per_second.div_ceil(4), owed: 0 })
    }

    /// Sets the most steps that one frame runs, from 1 up. Time past that is dropped, so that a game which
    /// was held up goes on from where it was, and a slow machine does not fall ever farther behind.
    pub fn max_catch_up(self, steps: u32) -> Result<Self> {
        check_count("steps to catch up", steps as usize, 1, u32::MAX as usize)?;
        Ok(Self { max_catch_up: steps, ..self })
    }

    /// Takes the time since the last frame, and says how many steps to run now.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = u128::from(self.owed) + elapsed.as_nanos() * u128::from(self.rate);
        self.owed = (owed % u128::from(NANOSECONDS)) as u64;
        (owed / u128::from(NANOSECONDS)).min(u128::from(self.max_catch_up)) as u32
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.rate as f32
    }

    /// How far the present is into the next step, from 0 to 1: for
    /// [`BodyRef::interpolated`](crate::BodyRef::interpolated).
    pub fn alpha(&self) -> f32 {
        (self.owed as f64 / NANOSECONDS as f64) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_the_same_number_of_steps_at_any_frame_rate() {
        for frame in [1, 4, 20, 100] {
            let mut clock = Clock::new(60).unwrap();
            assert_eq!(
                (0..60_000 / frame).map(|_| clock.advance(Duration::from_millis(frame))).sum::<u32>(),
                3600
            );
        }
    }

    #[test]
    fn a_long_pause_is_dropped_and_not_owed() {
        let mut clock = Clock::new(60).unwrap();
        assert_eq!(clock.advance(Duration::MAX), 15);
        assert_eq!(clock.advance(Duration::ZERO), 0);
        assert_eq!(clock.max_catch_up(3).unwrap().advance(Duration::from_secs(1)), 3);
    }

    #[test]
    fn a_rate_of_zero_is_refused() {
        assert!(Clock::new(0).unwrap_err().to_string().contains("steps per second is 0"));
    }
}
