//! Curved walls that turn or squeeze, each beside the easy form of its scene.

use std::f32::consts::TAU;

use breakout_core::{Body, Character, Ground, Kind, Shape, Vec2, World};
use criterion::Criterion;

use crate::timing::{DT, bench, take_steps};

const GRAVITY: Vec2 = Vec2::new(0.0, 980.0);

pub fn benches(criterion: &mut Criterion) {
    bench(criterion, "growth/balls-in-a-ring-at-spin", [1.0, 20.0], balls_in_a_ring, |it| take_steps(it, 10));
    bench(criterion, "growth/characters-squeezed-in-a-drum", [1, 2], Squeeze::new, Squeeze::play);
    bench(criterion, "growth/car-wedged-in-a-track", [Track::Straight, Track::Round], car, |it| {
        take_steps(it, 40)
    });
}

fn circle(radius: f32) -> Ground {
    Ground::arc(radius, 0.0, TAU).unwrap()
}

fn drum(radians_per_second: f32) -> World {
    let mut world = World::new();
    world.set_gravity(GRAVITY).unwrap();
    world.add_ground(&circle(100.0), |it| it.kind(Kind::Kinematic).spin(radians_per_second)).unwrap();
    world
}

/// Forty balls that have just fallen onto the ring.
fn balls_in_a_ring(radians_per_second: f32) -> World {
    let mut world = drum(radians_per_second);
    for index in 0..40u8 {
        let spot = (Vec2::new((index % 8).into(), (index / 8).into()) - Vec2::new(3.5, 0.0)) * 14.0;
        world.add(Body::dynamic(Shape::circle(6.0)).at(spot).friction(0.5)).unwrap();
    }
    take_steps(&mut world, 15);
    world
}

/// A paddle nearly as wide as the drum sweeps the characters into its wall.
struct Squeeze {
    world: World,
    /// Each with its velocity.
    characters: Vec<(Character, Vec2)>,
}

impl Squeeze {
    fn new(count: u8) -> Self {
        let (mut world, mut characters) = (drum(1.0), Vec::new());
        world.add(Body::kinematic(Shape::rect([190.0, 10.0])).spin(1.5)).unwrap();
        for place in (0..count).map(f32::from) {
            let figure = Shape::capsule(Vec2::NEG_Y * 5.0, Vec2::Y * 5.0, 7.0);
            let id = world.add(Body::kinematic(figure).at([15.0 * (place - 1.0), 30.0])).unwrap();
            characters.push((Character::new(id, Vec2::NEG_Y), Vec2::ZERO));
        }
        Self { world, characters }
    }

    fn play(&mut self) {
        for _ in 0..150 {
            take_steps(&mut self.world, 1);
            for (character, velocity) in &mut self.characters {
                let falling = Vec2::Y * velocity.y + GRAVITY * DT;
                *velocity = character.move_and_slide(&mut self.world, falling, DT).unwrap().velocity;
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Track {
    Straight,
    Round,
}

impl std::fmt::Display for Track {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Straight => "straight",
            Self::Round => "round",
        })
    }
}

/// The car is longer than the track is wide, so its turn runs out of room.
fn car(track: Track) -> World {
    let (mut world, middle) = (World::new(), 120.0);
    for edge in [middle - 20.0, middle + 20.0] {
        let wall = match track {
            Track::Straight => Ground::chain([[-400.0, edge], [400.0, edge]]).unwrap(),
            Track::Round => circle(edge),
        };
        world.add_ground(&wall, std::convert::identity).unwrap();
    }
    let car = Body::dynamic(Shape::rect([60.0, 20.0])).spin(3.0);
    world.add(car.at(Vec2::Y * middle)).unwrap();
    world
}
