//! What the tests of the world share: seeded settings, and random shapes and bodies.

#![allow(dead_code, reason = "each test file uses a part")]

use breakout_core::{BodyId, Event, World};
use proptest::test_runner::{Config, RngSeed};

pub mod features;
mod random;
pub mod rigid;
pub mod script;
pub mod stage;

pub use random::*;

/// The same cases on every run. `CASES_TIMES=100` runs that many times as many.
pub fn seeded(cases: u32) -> Config {
    let times: u32 = std::env::var("CASES_TIMES").map_or(1, |times| times.parse().unwrap());
    Config {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Takes `ticks` steps, and returns all their events.
pub fn run(world: &mut World, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.step(DT).map(|()| world.events()).unwrap()).collect()
}

#[track_caller]
pub fn assert_state(world: &World, id: BodyId, position: [f32; 2], velocity: [f32; 2]) {
    let body = world.body(id).unwrap();
    let is_right = body.position().abs_diff_eq(position.into(), 2e-3)
        && body.velocity().abs_diff_eq(velocity.into(), 2e-3);
    assert!(
        is_right,
        "at {} moving {}, not at {position:?} moving {velocity:?}",
        body.position(),
        body.velocity()
    );
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, slack: f32) {
    assert!((value - expected).abs() <= slack, "{value} is not within {slack} of {expected}");
}

/// The greatest that `measure` is after any of `ticks` steps.
pub fn peak(world: &mut World, ticks: u32, mut measure: impl FnMut(&World) -> f32) -> f32 {
    (0..ticks).map(|_| world.step(DT).map(|()| measure(world)).unwrap()).fold(f32::NEG_INFINITY, f32::max)
}

/// Checks that an edit is refused with an error that says `words`, and changes nothing.
#[track_caller]
pub fn assert_refused<T: core::fmt::Debug>(
    world: &mut World,
    words: &str,
    edit: impl FnOnce(&mut World) -> breakout_core::Result<T>,
) {
    let before = world.checksum();
    let error = edit(world).unwrap_err().to_string();
    assert!(error.contains(words), "{error:?} does not say {words:?}");
    assert_eq!(world.checksum(), before);
}
