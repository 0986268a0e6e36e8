//! What a Bevy frame with one step costs, over a bare step of the same 10,000 moving bodies, and then in a large level.

mod level;
mod scenes;
mod timing;

use bevy_app::App;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use breakout_bevy::prelude::*;
use breakout_core::{Body, World};
use scenes::{BALL_LAYER, DT, RADIUS, SCENES, Scene};
use timing::{median_ms, time_batch};

const BATCHES: usize = 40;

fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, PhysicsPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // The first update only starts the clock.
    app.update();
    app
}

fn bare_world(scene: &Scene) -> breakout_core::Result<World> {
    let mut world = World::new();
    for [start, end] in scene.walls() {
        world.add(Body::fixed(Shape::segment(start, end)))?;
    }
    let ball = Body::dynamic(Shape::circle(RADIUS)).restitution(1.0).layer(BALL_LAYER).mask(scene.mask);
    for (at, velocity) in scene.balls() {
        world.add(ball.at(at).velocity(velocity))?;
    }
    Ok(world)
}

fn main() -> breakout_core::Result<()> {
    println!("| Scene | Hits in the last step | Bare step | Bevy frame | Ratio |\n|---|---|---|---|---|");
    for scene in &SCENES {
        let (mut app, mut bare) = (new_app(), bare_world(scene)?);
        scene.spawn(&mut app);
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
    level::print_table(new_app);
    Ok(())
}
