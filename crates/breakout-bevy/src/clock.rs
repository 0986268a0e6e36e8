//! The physics' own clock.

use std::time::Duration;

use bevy_time::Time;
use breakout_core::limits::MAX_STEP;

/// The context of `Time<Physics>`, the clock that the world steps by. [`PhysicsTime`] pauses and slows it.
///
/// Each run of the plugin's schedule advances it by that schedule's time, times its speed. Time that the game adds with
/// `advance_by` is stepped in the next run, so that steps a paused world by hand. Its delta is the length of the last step, or 0
/// if the last run had none.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_time::*};
/// use breakout_bevy::prelude::*;
///
/// fn take_one_step(mut clock: ResMut<Time<Physics>>, fixed: Res<Time<Fixed>>) {
///     clock.pause();
///     clock.advance_by(fixed.timestep());
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Clone, Debug, PartialEq))]
pub struct Physics {
    is_paused: bool,
    relative_speed: f32,
    /// The elapsed time that has been stepped.
    stepped: Duration,
}

impl Default for Physics {
    fn default() -> Self {
        Self { is_paused: false, relative_speed: 1.0, stepped: Duration::ZERO }
    }
}

/// The controls of `Time<Physics>`.
pub trait PhysicsTime {
    /// Stops the steps. New and changed components still reach the world, so queries see them.
    fn pause(&mut self);

    /// Lets the steps go on.
    fn unpause(&mut self);

    /// Whether it is paused.
    fn is_paused(&self) -> bool;

    /// How long a step is, as a share of its schedule's time. Default: 1.
    fn relative_speed(&self) -> f32;

    /// Makes the steps shorter or longer. A speed that is negative or not finite gets a warning, and changes nothing.
    fn set_relative_speed(&mut self, ratio: f32);

    /// The same clock at another speed.
    #[must_use]
    fn with_relative_speed(mut self, ratio: f32) -> Self
    where
        Self: Sized,
    {
        self.set_relative_speed(ratio);
        self
    }
}

impl PhysicsTime for Time<Physics> {
    fn pause(&mut self) {
        self.context_mut().is_paused = true;
    }

    fn unpause(&mut self) {
        self.context_mut().is_paused = false;
    }

    fn is_paused(&self) -> bool {
        self.context().is_paused
    }

    fn relative_speed(&self) -> f32 {
        self.context().relative_speed
    }

    fn set_relative_speed(&mut self, ratio: f32) {
        if ratio.is_finite() && ratio >= 0.0 {
            self.context_mut().relative_speed = ratio;
        } else {
            log::warn!("the relative speed of Time<Physics> must be finite and not negative, but is {ratio}");
        }
    }
}

/// How much of a schedule's time passes on the clock.
pub(crate) fn scaled(clock: &Time<Physics>, time: &Time) -> Duration {
    let longest = Duration::from_secs_f32(MAX_STEP);
    let delta = match *clock.context() {
        Physics { is_paused: true, .. } => Duration::ZERO,
        Physics { relative_speed: 1.0, .. } => time.delta(),
        Physics { relative_speed, .. } => {
            Duration::try_from_secs_f64(time.delta_secs_f64() * f64::from(relative_speed)).unwrap_or(longest)
        }
    };
    delta.min(longest)
}

/// The length of the next step, unless there is none.
pub(crate) fn next_step(clock: &Time<Physics>, time: &Time) -> Option<Duration> {
    let by_hand = clock.elapsed().saturating_sub(clock.context().stepped);
    let is_stopped = clock.is_paused() || clock.relative_speed() == 0.0;
    let length = by_hand.saturating_add(scaled(clock, time)).min(Duration::from_secs_f32(MAX_STEP));
    (!is_stopped || !by_hand.is_zero()).then_some(length)
}

/// Moves the clock past the next step, and returns that step's length in seconds.
pub(crate) fn advance(clock: &mut Time<Physics>, time: &Time) -> Option<f32> {
    let (step, context, wrap_period) = (next_step(clock, time), *clock.context(), clock.wrap_period());
    // Time that was added by hand belongs to this step's delta, and a clock cannot be set back.
    *clock = Time::new_with(context);
    clock.set_wrap_period(wrap_period);
    clock.advance_by(context.stepped);
    clock.advance_by(step.unwrap_or_default());
    clock.context_mut().stepped = clock.elapsed();
    step.map(|step| step.as_secs_f32())
}
