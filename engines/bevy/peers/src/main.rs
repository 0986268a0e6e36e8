//! Times a Bevy frame with one step in the scenes of the plugin's benchmark, beside Avian and `bevy_rapier2d`. All three run on
//! one thread, with no gravity, friction or rotation.

mod avian;
mod ours;
mod rapier;
#[path = "../../../../crates/breakout-bevy/benches/frame/scenes.rs"]
mod scenes;
#[path = "../../../../crates/breakout-bevy/benches/frame/timing.rs"]
mod timing;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use scenes::{SCENES, SPEED, Scene};
use timing::{median_ms, time_batch};

const BATCHES: usize = 10;
/// What the peers take for a meter. Their tolerances suit bodies of about that size.
const LENGTH_UNIT: f32 = 2.0 * scenes::RADIUS;

struct Engine {
    name: &'static str,
    add_plugin: fn(&mut App),
    spawn: fn(&Scene, &mut App),
    /// The position and the velocity of each ball.
    balls: fn(&mut World) -> Vec<(Vec2, Vec2)>,
}

const ENGINES: [Engine; 3] = [
    Engine { name: "breakout-bevy", add_plugin: ours::add_plugin, spawn: Scene::spawn, balls: ours::balls },
    Engine { name: "Avian", add_plugin: avian::add_plugin, spawn: avian::spawn, balls: avian::balls },
    Engine {
        name: "bevy_rapier2d",
        add_plugin: rapier::add_plugin,
        spawn: rapier::spawn,
        balls: rapier::balls,
    },
];

fn build(engine: &Engine, scene: &Scene) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    (engine.add_plugin)(&mut app);
    app.finish();
    app.cleanup();
    // The first update only starts the clock.
    app.update();
    (engine.spawn)(scene, &mut app);
    app
}

fn main() {
    println!("| Scene | Plugin | Frame | Energy kept | Balls lost |\n|---|---|---|---|---|");
    for scene in &SCENES {
        let mut runs = ENGINES.each_ref().map(|engine| (engine, build(engine, scene), Vec::new()));
        for _ in 0..BATCHES {
            runs.iter_mut().for_each(|(_, app, frames)| time_batch(frames, || app.update()));
        }
        for (engine, mut app, frames) in runs {
            let balls = (engine.balls)(app.world_mut());
            let has_moved = |((now, _), (start, _)): (&(Vec2, Vec2), (Vec2, Vec2))| now.distance(start) > 1.0;
            assert!(balls.iter().zip(scene.balls()).any(has_moved), "{} has moved nothing", engine.name);
            let energy = balls.iter().map(|(_, velocity)| (velocity.length() / SPEED).powi(2)).sum::<f32>();
            let room = Rect::new(0.0, 0.0, scene.size(), scene.size());
            let lost = balls.iter().filter(|&&(at, _)| !room.contains(at)).count();
            let (frame, kept) = (median_ms(frames), 100.0 * energy / balls.len() as f32);
            println!("| {} | {} | {frame:.2} ms | {kept:.0}% | {lost} |", scene.name, engine.name);
        }
    }
}
