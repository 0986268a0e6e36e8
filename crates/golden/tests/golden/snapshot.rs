//! A world and a character in version 1, which every release must open whole.

use breakout_core::{Body, BodyId, Character, Event, Shape, Tile, TileMap, Vec2, World};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::random::DT;

const JSON: &[u8] = include_bytes!("stored/world-1.json");
const POSTCARD: &[u8] = include_bytes!("stored/world-1.postcard");

#[derive(Serialize, Deserialize)]
pub struct Scene {
    world: World,
    hero: Character,
    map: BodyId,
    /// A sensor that the hero is in.
    zone: BodyId,
    /// A sensor that the hero was in, until just after the last step.
    removed: BodyId,
    checksums: [u64; 2],
}

impl Scene {
    /// The hero stands in sensors, and a pile is sliding down a slope.
    pub fn new() -> Self {
        let mut world = World::new();
        world.set_gravity([0.0, 1000.0]).unwrap();
        let legend = [
            ('#', Tile::full()),
            ('\\', Tile::slope(1.0, 0.0)),
            ('v', Tile::ceiling_slope(0.5, 0.2)),
            ('=', Tile::full().one_way(true)),
            ('o', Tile::shaped(Shape::circle(15.0)).sensor(true).user_data(7)),
        ];
        let map = TileMap::from_rows(["#..#v=", "#\\.#o.", "######"], &legend, [40.0; 2]).unwrap();
        let map = world.add_map(map).unwrap();
        let shapes = [
            Shape::circle(8.0),
            Shape::rect([14.0, 14.0]),
            Shape::capsule([-4.0, 0.0], [4.0, 0.0], 5.0),
            Shape::polygon([[-7.0, 6.0], [0.0, -7.0], [7.0, 6.0]]),
        ];
        for index in 0..16 {
            let at = [50.0 + 19.0 * (index % 4) as f32, 30.0 - 17.0 * (index / 4) as f32];
            world.add(Body::dynamic(shapes[index % 7 % 4]).at(at).friction(0.1)).unwrap();
        }
        let body = world.add(Body::kinematic(Shape::rect([10.0, 20.0])).at([180.0, 65.0])).unwrap();
        let mut hero = Character::new(body, Vec2::NEG_Y).step_height(3.0);
        let sensor = Body::fixed(Shape::circle(12.0)).at([180.0, 70.0]).sensor(true);
        let [zone, removed] = [sensor, sensor].map(|sensor| world.add(sensor).unwrap());
        for _ in 0..24 {
            world.step(DT).unwrap();
            hero.move_and_slide(&mut world, [0.0, 100.0], DT).unwrap();
        }
        world.remove(removed).unwrap();
        Self { checksums: [world.checksum(), hero.checksum()], world, hero, map, zone, removed }
    }
}

fn opened() -> [Scene; 2] {
    [serde_json::from_slice(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
}

#[test]
fn version_1_has_something_in_every_list() {
    let file: Value = serde_json::from_slice(JSON).unwrap();
    assert!(file["world"]["version"] == 1 && file["hero"]["version"] == 1);
    for list in ["generations", "free", "bodies", "maps", "visits", "crossings", "loads"] {
        assert!(!file["world"]["with"][list].as_array().unwrap().is_empty(), "it has no {list}");
    }
}

#[test]
fn version_1_opens_whole() {
    for scene in opened() {
        assert_eq!([scene.world.checksum(), scene.hero.checksum()], scene.checksums);
        assert!(serde_json::to_vec(&scene).unwrap() == JSON);
        assert!(postcard::to_allocvec(&scene).unwrap() == POSTCARD);
        assert_eq!(scene.world.map(scene.map).unwrap().tile([1, 1]).unwrap(), Tile::slope(1.0, 0.0));
        assert!(scene.hero.is_on_floor() && !scene.world.contains(scene.removed));
        assert!(scene.world.bodies().any(|body| body.velocity().length() > 10.0));
    }
}

#[test]
fn version_1_remembers_who_is_in_which_sensor() {
    for Scene { mut world, hero, map, zone, removed, .. } in opened() {
        world.teleport(hero.body(), [300.0, 0.0]).unwrap();
        world.step(DT).unwrap();
        let exits = world.events().filter_map(|event| match event {
            Event::Left(exit) if exit.body.id == hero.body() => Some(exit.sensor.id),
            _ => None,
        });
        let exits: Vec<_> = exits.collect();
        assert!(exits.len() == 3 && [map, zone, removed].iter().all(|id| exits.contains(id)), "{exits:?}");
    }
}
