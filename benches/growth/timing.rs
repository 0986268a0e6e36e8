//! Times one piece of work at two sizes.

use std::fmt::Display;

use breakout_core::World;
use criterion::{BatchSize, BenchmarkId, Criterion};

pub const DT: f32 = 1.0 / 60.0;

pub fn take_steps(world: &mut World, count: u32) {
    (0..count).for_each(|_| world.step(DT).unwrap());
}

/// Each sample gets a new scene, which is built outside the time.
pub fn bench<Size: Copy + Display, Scene>(
    criterion: &mut Criterion,
    name: &str,
    sizes: [Size; 2],
    build: impl Fn(Size) -> Scene,
    work: fn(&mut Scene),
) {
    for size in sizes {
        criterion.bench_with_input(BenchmarkId::new(name, size), &size, |bencher, &size| {
            bencher.iter_batched_ref(|| build(size), work, BatchSize::PerIteration);
        });
    }
}
