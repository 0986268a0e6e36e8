//! The chapter's functions, each on a thousand seeded balls around one brick.

use std::hint::black_box;
use std::time::Duration;

use breakout_core::bounce::{self, Latch, Zones};
use breakout_core::{Aabb, Rng, Vec2, detect, motion};
use criterion::{Criterion, Throughput};

const BALLS: u64 = 1_000;
const BALL_SIZE: Vec2 = Vec2::splat(10.0);

/// Times `function` on each ball's box and velocity.
fn bench<Output>(criterion: &mut Criterion, name: &str, function: impl Fn(Aabb, Vec2) -> Output) {
    let mut rng = Rng::new(1);
    let ball = |_| {
        let corner = [rng.between(-20.0, 50.0), rng.between(-15.0, 25.0)];
        (Aabb::from_corner(corner, BALL_SIZE), rng.direction() * 5.0)
    };
    let balls: Vec<_> = (0..BALLS).map(ball).collect();
    let mut group = criterion.benchmark_group("chapter");
    group.throughput(Throughput::Elements(BALLS)).bench_function(name, |bencher| {
        bencher.iter(|| {
            for &(ball, velocity) in black_box(&balls) {
                black_box(function(ball, velocity));
            }
        });
    });
    group.finish();
}

fn main() {
    let criterion = &mut Criterion::default()
        .sample_size(30)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let brick = black_box(Aabb::from_corner([0.0, 0.0], [40.0, 20.0]));
    let zones = Zones::new(brick, [10.0, 20.0, 10.0]).unwrap();

    bench(criterion, "rectangles", |ball, _| detect::rectangles(ball, brick));
    bench(criterion, "edges", |ball, _| detect::edges(ball, brick));
    bench(criterion, "within_distance", |ball, _| detect::within_distance(ball.min, brick.min, 20.0));
    bench(criterion, "same_cell", |ball, _| detect::same_cell(ball.min, brick.min, brick.size()));
    bench(criterion, "in_expanded", |ball, _| detect::in_expanded(ball.min, BALL_SIZE, brick));
    bench(criterion, "uniform", |ball, velocity| motion::uniform(ball.min, velocity));
    bench(criterion, "accelerated", |ball, velocity| motion::accelerated(ball.min, velocity, Vec2::Y));
    bench(criterion, "off_brick", |ball, velocity| {
        zones.hit(ball).map(|zone| bounce::off_brick(zone, velocity))
    });
    bench(criterion, "off_paddle", |ball, velocity| {
        zones.hit(ball).map(|zone| bounce::off_paddle(zone, velocity))
    });
    bench(criterion, "off_walls", |ball, velocity| bounce::off_walls(detect::edges(ball, brick), velocity));
    bench(criterion, "latch", |ball, velocity| Latch::new(true).bounce(zones, ball, velocity));
    criterion.final_summary();
}
