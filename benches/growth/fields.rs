//! Wide fields of sensors, walls and bricks.

use breakout_core::{Body, BodyId, Rng, Shape, Tile, TileMap, Vec2, World, angle};
use criterion::Criterion;

use crate::timing::{DT, bench};

const PITCH: f32 = 30.0;

/// A world, and the bodies or the map that the timed work needs.
type Scene = (World, Vec<BodyId>);

pub fn benches(criterion: &mut Criterion) {
    bench(criterion, "growth/sensors-from-one-spot", [50, 500], burst, step);
    bench(criterion, "growth/overlapping-sensors", [1_000, 10_000], auras, step);
    bench(criterion, "growth/emptying-a-sensor", [4_000, 40_000], zone, |(world, ids)| {
        ids.iter().for_each(|&id| world.remove(id).unwrap());
        world.step(DT).unwrap();
    });
    bench(criterion, "growth/taking-sensor-tiles", [2_000, 20_000], coins, take_coins);
    bench(criterion, "growth/lanes-at-degrees", [0, 45], lanes, step);
    [400, 40_000].into_iter().for_each(|bricks| bench_rollback(criterion, bricks));
}

/// Copies of a body in rows of 200, each drifting its own way.
fn rows(world: &mut World, count: u32, body: Body) -> Vec<BodyId> {
    let rng = &mut Rng::new(u64::from(count));
    let at = |index: u32| (Vec2::new((index % 200) as f32, (index / 200) as f32) + 0.5) * PITCH;
    (0..count).map(|index| world.add(body.at(at(index)).velocity(rng.direction() * 40.0)).unwrap()).collect()
}

fn step((world, _): &mut Scene) {
    world.step(DT).unwrap();
}

fn stepped(mut scene: Scene) -> Scene {
    step(&mut scene);
    scene
}

fn burst(count: u32) -> Scene {
    let mut world = World::new();
    for turn in (0..count).map(|index| index as f32) {
        world
            .add(Body::dynamic(Shape::circle(3.0)).sensor(true).velocity(angle::direction(turn) * 250.0))
            .unwrap();
    }
    (world, Vec::new())
}

fn auras(count: u32) -> Scene {
    let mut world = World::new();
    let ids = rows(&mut world, count, Body::kinematic(Shape::circle(0.8 * PITCH)).sensor(true));
    stepped((world, ids))
}

fn zone(count: u32) -> Scene {
    let mut world = World::new();
    let ids = rows(&mut world, count, Body::kinematic(Shape::circle(5.0)));
    world.add(Body::fixed(Shape::circle(300.0 * PITCH)).sensor(true)).unwrap();
    stepped((world, ids))
}

fn coins(count: u32) -> Scene {
    let (mut world, cells) = (World::new(), vec![0u8; count as usize]);
    rows(&mut world, count, Body::kinematic(Shape::circle(5.0)));
    let map = TileMap::from_cells(&cells, 200, &[Tile::full().sensor(true)], [PITCH; 2]).unwrap();
    let map = world.add_map(map).unwrap();
    stepped((world, vec![map]))
}

fn take_coins(scene: &mut Scene) {
    let cells = scene.0.map(scene.1[0]).unwrap().cells().step_by(10).collect::<Vec<[u32; 2]>>();
    cells.into_iter().for_each(|cell| scene.0.set_tile(scene.1[0], cell, Tile::EMPTY).unwrap());
    step(scene);
}

/// Balls between 51 long walls, which slope by this many degrees.
fn lanes(degrees: u32) -> Scene {
    let (mut world, rng, turn) = (World::new(), &mut Rng::new(1), (degrees as f32).to_radians());
    for lane in (0..=50u8).map(f32::from) {
        let wall = Shape::segment([0.0, lane * PITCH], [3000.0, lane * PITCH]);
        world.add(Body::fixed(wall.turned(turn))).unwrap();
        for place in (1..=20u8).map(f32::from) {
            let at = angle::rotate([140.0 * place, (lane + 0.5) * PITCH], turn);
            world
                .add(
                    Body::dynamic(Shape::circle(5.0))
                        .at(at)
                        .velocity(rng.direction() * 250.0)
                        .restitution(1.0),
                )
                .unwrap();
        }
    }
    stepped((world, Vec::new()))
}

/// A step between a save and a restore, with 100 balls among that many bricks.
fn bench_rollback(criterion: &mut Criterion, bricks: u32) {
    let mut world = World::new();
    rows(&mut world, bricks, Body::fixed(Shape::rect([8.0; 2])).layer(2));
    rows(&mut world, 100, Body::dynamic(Shape::circle(5.0)).mask(1));
    let mut saved = world.clone();
    criterion.bench_function(&format!("growth/rollback/{bricks}"), |bencher| {
        bencher.iter(|| {
            saved.clone_from(&world);
            world.step(DT).unwrap();
            world.clone_from(&saved);
        });
    });
}
