//! What a Bevy frame with one step costs, over a bare step of the same 10,000 moving bodies.
//!
//! The two take turns, a batch of steps each, so that both meet the same load on the machine. Each has the caches to itself
//! for its batch, and the batch's first steps, which fill them, are not counted.

use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_math::Vec2;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use breakout_bevy::prelude::*;
use breakout_core::{Body, Rng, World};

const SIDE: usize = 100;
const RADIUS: f32 = 4.0;
const SPEED: f32 = 200.0;
/// Bevy's default fixed step.
const DT: f32 = 1.0 / 64.0;
const BATCHES: usize = 40;
const WARMING_STEPS: usize = 3;
const TIMED_STEPS: usize = 12;

/// Elastic balls in a box.
struct Scene {
    name: &'static str,
    spacing: f32,
    /// Whether the balls meet each other, or only the walls.
    collides: bool,
}

const SCENES: [Scene; 3] = [
    Scene { name: "dense gas", spacing: 16.0, collides: true },
    Scene { name: "thin gas", spacing: 40.0, collides: true },
    Scene { name: "walls only", spacing: 40.0, collides: false },
];

fn build(scene: &Scene) -> breakout_core::Result<(App, World)> {
    let (mut app, mut bare, mut rng) = (App::new(), World::new(), Rng::new(1));
    app.add_plugins((TimePlugin, PhysicsPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // The first update only starts the clock.
    app.update();

    let size = scene.spacing * SIDE as f32;
    let corners = [Vec2::ZERO, Vec2::X * size, Vec2::splat(size), Vec2::Y * size, Vec2::ZERO];
    for side in corners.windows(2) {
        bare.add(Body::fixed(Shape::segment(side[0], side[1])))?;
        app.world_mut().spawn(Collider::segment(side[0], side[1]));
    }
    let mask = if scene.collides { u32::MAX } else { 1 };
    for index in 0..SIDE * SIDE {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * scene.spacing;
        let velocity = rng.direction() * SPEED;
        let ball = Body::dynamic(Shape::circle(RADIUS)).restitution(1.0).layer(2).mask(mask);
        bare.add(ball.at(at).velocity(velocity))?;
        let ball = (
            RigidBody::Dynamic,
            Collider::circle(RADIUS),
            Restitution::new(1.0),
            CollisionLayers::new(2, mask),
        );
        app.world_mut().spawn((ball, Transform::from_translation(at.extend(0.0)), LinearVelocity(velocity)));
    }
    Ok((app, bare))
}

fn time_batch(times: &mut Vec<Duration>, mut step: impl FnMut()) {
    (0..WARMING_STEPS).for_each(|_| step());
    times.extend((0..TIMED_STEPS).map(|_| {
        let start = Instant::now();
        step();
        start.elapsed()
    }));
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() -> breakout_core::Result<()> {
    println!("| Scene | Hits in the last step | Bare step | Bevy frame | Ratio |\n|---|---|---|---|---|");
    for scene in &SCENES {
        let (mut app, mut bare) = build(scene)?;
        let (mut frames, mut steps) = (Vec::new(), Vec::new());
        for _ in 0..BATCHES {
            time_batch(&mut steps, || bare.step(DT).expect("the step's length is valid"));
            time_batch(&mut frames, || app.update());
        }
        let checksum = app.world().resource::<PhysicsWorld>().core().checksum();
        assert_eq!(checksum, bare.checksum(), "the two did not do the same work");
        let (step, frame, hits) = (median_ms(steps), median_ms(frames), bare.events().len());
        println!("| {} | {hits} | {step:.3} ms | {frame:.3} ms | {:.2} |", scene.name, frame / step);
    }
    Ok(())
}
