//! Times steps in batches. Those that are compared take turns, a batch each, so that all meet the same load on the machine.
//! Each has the caches to itself for its batch, and the batch's first steps, which fill them, are not counted.

use std::time::{Duration, Instant};

const WARMING_STEPS: usize = 3;
const TIMED_STEPS: usize = 12;

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn time_batch(times: &mut Vec<Duration>, mut step: impl FnMut()) {
    (0..WARMING_STEPS).for_each(|_| step());
    times.extend((0..TIMED_STEPS).map(|_| time(&mut step)));
}

pub fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}
