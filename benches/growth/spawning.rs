//! Many bodies that come or go at once.

use breakout_core::{Body, BodyId, Character, Event, Rng, Shape, Vec2, World};
use criterion::Criterion;

use crate::timing::{DT, bench, take_steps};

const TARGETS: u32 = 2;

pub fn benches(criterion: &mut Criterion) {
    bench(criterion, "growth/balls-from-one-spot", [200, 2_000], balls, |world| take_steps(world, 3));
    bench(criterion, "growth/balls-bursting-from-one-spot", [200, 2_000], burst, |world| {
        take_steps(world, 5)
    });
    bench(criterion, "growth/characters-from-one-spot", [20, 200], characters, walk);
    bench(criterion, "growth/removing-piercing-bullets", [1_000, 10_000], volley, |(world, bullets)| {
        bullets.drain(..).for_each(|id| world.remove(id).unwrap());
        take_steps(world, 1);
    });
}

fn on_one_spot(count: usize, body: Body) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    let ids = (0..count).map(|_| world.add(body).unwrap()).collect();
    (world, ids)
}

fn balls(count: usize) -> World {
    on_one_spot(count, Body::dynamic(Shape::circle(5.0))).0
}

fn burst(count: usize) -> World {
    let ((mut world, ids), mut rng) = (on_one_spot(count, Body::dynamic(Shape::circle(5.0))), Rng::new(1));
    ids.into_iter().for_each(|id| world.set_velocity(id, rng.direction() * 200.0).unwrap());
    world
}

fn characters(count: usize) -> (World, Vec<Character>) {
    let (world, ids) = on_one_spot(count, Body::kinematic(Shape::circle(5.0)));
    (world, ids.into_iter().map(Character::top_down).collect())
}

fn walk((world, characters): &mut (World, Vec<Character>)) {
    take_steps(world, 1);
    for character in characters {
        character.move_and_slide(world, Vec2::X * 60.0, DT).unwrap();
    }
}

/// Each bullet is part of the way through a target of its own.
fn volley(count: u16) -> (World, Vec<BodyId>) {
    let (mut world, mut bullets) = (World::new(), Vec::new());
    let target = Body::fixed(Shape::rect([20.0; 2])).layer(TARGETS);
    let bullet = Body::dynamic(Shape::circle(5.0)).mask(TARGETS).pierces(TARGETS).velocity(Vec2::Y * 600.0);
    for spot in (0..count).map(|index| Vec2::new((index % 100).into(), (index / 100).into()) * 50.0) {
        world.add(target.at(spot)).unwrap();
        bullets.push(world.add(bullet.at(spot - Vec2::Y * 18.0)).unwrap());
    }
    take_steps(&mut world, 1);
    assert_eq!(world.events().filter(|event| matches!(event, Event::Hit(_))).count(), bullets.len());
    (world, bullets)
}
