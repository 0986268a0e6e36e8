//! A world and a character in each version, which every later release must open whole.

use breakout_core::{
    Body, BodyId, Character, Event, Ground, Joint, Shape, Tether, Tile, TileMap, Vec2, World,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::random::DT;
use crate::seen::seen;

/// As JSON and in postcard, from version 1 on.
const FILES: [[&[u8]; 2]; 3] = [
    [include_bytes!("stored/world-1.json"), include_bytes!("stored/world-1.postcard")],
    [include_bytes!("stored/world-2.json"), include_bytes!("stored/world-2.postcard")],
    [include_bytes!("stored/world-3.json"), include_bytes!("stored/world-3.postcard")],
];

/// What each version's world read as, in the release that wrote it.
const SEEN: [u64; 3] = [0x7f73_09ec_cbf3_40a3, 0x4fb5_e9eb_f3db_48b7, 0xf5ae_776d_3865_55e5];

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
            let body = Body::dynamic(shapes[index % 7 % 4]).at(at).friction(0.1);
            world.add(if index % 5 == 0 { body.max_push_speed(50.0) } else { body }).unwrap();
        }
        let body = world.add(Body::kinematic(Shape::rect([10.0, 20.0])).at([180.0, 65.0])).unwrap();
        let mut hero = Character::new(body, Vec2::NEG_Y).step_height(3.0);
        let sensor = Body::fixed(Shape::circle(12.0)).at([180.0, 70.0]).sensor(true);
        let [zone, removed] = [sensor, sensor].map(|sensor| world.add(sensor).unwrap());
        add_playground(&mut world);
        let chassis = add_car(&mut world);
        let mut tank = add_tank(&mut world);
        for _ in 0..24 {
            world.turn_to(tank.body(), 1.0).unwrap();
            world.step(DT).unwrap();
            tank.move_and_slide(&mut world, Vec2::ZERO, DT).unwrap();
            hero.move_and_slide(&mut world, [0.0, 100.0], DT).unwrap();
        }
        let raft = TileMap::from_rows(["#"], &legend, [40.0; 2]).unwrap().at([400.0, 0.0]).kinematic(true);
        let raft = world.add_map(raft).unwrap();
        world.set_velocity(raft, [10.0, 0.0]).unwrap();
        let diver = world.add(Body::kinematic(Shape::circle(5.0)).at([420.0, -10.0])).unwrap();
        Character::new(diver, Vec2::NEG_Y).strikes(1).move_and_slide(&mut world, [0.0, 600.0], DT).unwrap();
        world.remove(removed).unwrap();
        world.apply_force_at(chassis, [50.0, 0.0], [1800.0, -30.0]).unwrap();
        Self { checksums: [world.checksum(), hero.checksum()], world, hero, map, zone, removed }
    }
}

/// Far from the rest: a ball that rolls on a belt, a mill with a part, a swinging bob that is piercing a post, and a cell
/// of two tiles.
fn add_playground(world: &mut World) {
    let belt = Ground::chain([[900.0, 50.0], [1000.0, 50.0], [1100.0, 40.0]]).unwrap();
    world.add_ground(&belt, |belt| belt.surface_speed(20.0).friction(0.5)).unwrap();
    world.add(Body::dynamic(Shape::circle(5.0)).at([950.0, 45.0]).rolls(0.4).reports_touches(true)).unwrap();
    let mill = Body::kinematic(Shape::rect([40.0, 4.0])).at([1200.0, 0.0]).spin(1.0);
    let [mill, sail] = [mill, mill].map(|body| world.add(body).unwrap());
    world.attach(sail, mill, [20.0, 0.0], 1.0).unwrap();
    world.add(Body::fixed(Shape::circle(40.0)).at([1400.0, 20.0])).unwrap();
    let bob = world.add(Body::dynamic(Shape::circle(3.0)).at([1420.0, 0.0]).pierces(1)).unwrap();
    world.set_tether(bob, Tether::to_point([1400.0, 0.0], 20.0)).unwrap();
    let tiles = [Tile::slope(0.0, 1.0).flipped(), Tile::shaped(Shape::circle(12.0)).sensor(true)];
    world
        .add_map(TileMap::from_compounds(&[0u8], 1, &[tiles], [16.0; 2]).unwrap().at([1600.0, 0.0]))
        .unwrap();
}

/// A tank in a lane that is too narrow to turn in.
fn add_tank(world: &mut World) -> Character {
    for y in [-11.0, 11.0] {
        world.add(Body::fixed(Shape::rect([200.0, 10.0])).at([2400.0, y])).unwrap();
    }
    Character::top_down(world.add(Body::kinematic(Shape::rect([40.0, 10.0])).at([2400.0, 0.0])).unwrap())
}

/// Farther still: a car with a trailer, which has lost one joint. It returns the chassis.
fn add_car(world: &mut World) -> BodyId {
    world.add(Body::fixed(Shape::rect([400.0, 20.0])).at([1900.0, 10.0]).friction(1.0)).unwrap();
    let mut add = |shape: Shape, at: [f32; 2]| {
        world.add(Body::dynamic(shape).at(at).tumbles(true).angular_drag(0.1)).unwrap()
    };
    let [chassis, trailer] = [1800.0, 1740.0].map(|x| add(Shape::rect([40.0, 8.0]), [x, -16.0]));
    let wheels = [1785.0, 1815.0].map(|x| (add(Shape::circle(6.0), [x, -6.0]), x));
    world.edit(trailer, |body| body.inertia(200.0).center_of_mass(Vec2::X)).unwrap();
    let lost = world.add_joint(Joint::weld(chassis, trailer, [1770.0, -16.0])).unwrap();
    for (wheel, x) in wheels {
        world
            .add_joint(Joint::wheel(chassis, wheel, [x, -6.0], Vec2::Y).limits(-3.0, 3.0).motor(9.0, 1e4))
            .unwrap();
    }
    world.add_joint(Joint::rod(chassis, trailer, [1780.0, -16.0], [1760.0, -16.0]).breaks_at(1e6)).unwrap();
    world.remove_joint(lost).unwrap();
    chassis
}

fn opened() -> impl Iterator<Item = Scene> {
    FILES.into_iter().flat_map(|[json, postcard]| {
        [serde_json::from_slice(json).unwrap(), postcard::from_bytes(postcard).unwrap()]
    })
}

#[test]
fn each_version_has_something_in_every_list() {
    for (version, [json, _]) in (1..).zip(FILES) {
        let file: Value = serde_json::from_slice(json).unwrap();
        assert_eq!(file["world"]["version"], version);
        for (name, field) in file["world"]["with"].as_object().unwrap() {
            assert!(field.as_array().is_none_or(|list| !list.is_empty()), "version {version} has no {name}");
        }
    }
}

#[test]
fn each_version_opens_whole() {
    for (scene, expected) in opened().zip(SEEN.into_iter().flat_map(|seen| [seen; 2])) {
        assert_eq!([seen(&scene.world), scene.hero.checksum()], [expected, scene.checksums[1]]);
        assert_eq!(scene.world.map(scene.map).unwrap().tile([1, 1]).unwrap(), Tile::slope(1.0, 0.0));
        assert!(scene.hero.is_on_floor() && !scene.world.contains(scene.removed));
        assert!(scene.world.bodies().any(|body| body.velocity().length() > 10.0));
    }
}

#[test]
fn the_newest_version_is_written_as_it_was_read() {
    let [json, postcard] = FILES[FILES.len() - 1];
    assert!(serde_json::to_vec(&postcard::from_bytes::<Scene>(postcard).unwrap()).unwrap() == json);
    assert!(postcard::to_allocvec(&serde_json::from_slice::<Scene>(json).unwrap()).unwrap() == postcard);
}

#[test]
fn version_1_loses_nothing_in_its_migration() {
    let old: Value = serde_json::from_slice(FILES[0][0]).unwrap();
    let scene: Scene = serde_json::from_slice(FILES[0][0]).unwrap();
    let new: Value = serde_json::from_slice(&serde_json::to_vec(&scene).unwrap()).unwrap();
    for (name, field) in old["world"]["with"].as_object().unwrap() {
        let kept = &new["world"]["with"][name.replace("loads", "contacts")];
        match name.as_str() {
            "loads" => assert_eq!(kept.as_array().unwrap().len(), field.as_array().unwrap().len()),
            "visits" => {
                let columns = old["world"]["with"]["maps"][0]["columns"].as_u64().unwrap();
                let renamed = field.as_array().unwrap().iter().map(|visit| {
                    let cell = visit["cell"][0].as_u64().zip(visit["cell"][1].as_u64());
                    let piece = cell.map(|(column, row)| 64 * (row * columns + column));
                    serde_json::json!({ "body": visit["body"], "sensor": visit["sensor"], "piece": piece })
                });
                assert_eq!(*kept, renamed.collect::<Value>());
            }
            _ => assert_eq!(kept, field, "{name}"),
        }
    }
}

#[test]
fn a_rope_of_version_2_opens_as_a_joint_that_holds() {
    let Scene { mut world, .. } = postcard::from_bytes(FILES[1][1]).unwrap();
    let bob = world.joints().next().unwrap().bodies()[1].unwrap();
    assert_eq!(world.body(bob).unwrap().tether(), Some(Tether::to_point([1400.0, 0.0], 20.0)));
    for _ in 0..60 {
        world.step(DT).unwrap();
        assert!(world.body(bob).unwrap().position().distance(Vec2::new(1400.0, 0.0)) < 20.05);
    }
}

#[test]
fn each_version_with_a_ground_names_its_segment_as_no_cell() {
    // Version 1 has no grounds.
    for Scene { mut world, .. } in opened().skip(2) {
        let ground = world.bodies().map(|body| body.id()).find(|&id| world.ground(id).is_ok()).unwrap();
        world.remove(ground).unwrap();
        world.step(DT).unwrap();
        let left = world.events().find_map(|event| match event {
            Event::Parted(it) if it.other.id == ground => Some((it.other.cell, it.other.segment())),
            _ => None,
        });
        assert_eq!(left, Some((None, Some(0))));
    }
}

#[test]
fn each_version_remembers_who_is_in_which_sensor() {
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
