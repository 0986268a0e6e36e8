//! What a world allocates, counted by the allocator.

use allocation_counter::measure;
use breakout_core::{Aabb, Body, BodyId, Filter, Rng, Shape, Tile, TileMap, World, angle};
use support::features::any_response;
use support::rigid::{collapse, workshop};
use support::script::Script;
use support::{DT, add_walls, any_point, any_shape};

mod support;

/// 10,000 bricks on a lattice of 40, and 10,000 balls in seeded places that ignore each other.
fn storm() -> World {
    let (rng, mut world) = (&mut Rng::new(0), World::new());
    add_walls(&mut world, 2048.0);
    let place = |index: u32| [40.0 * (index % 100) as f32 - 1980.0, 40.0 * (index / 100) as f32 - 1980.0];
    for index in 0..10_000 {
        world.add(Body::fixed(Shape::rect([24.0, 12.0])).at(place(index))).unwrap();
    }
    let (ball, mut bricks) = (Shape::circle(4.0), Vec::new());
    while world.len() < 20_004 {
        let at = any_point(rng, 2040.0);
        world.overlap_shape(&ball, at, Filter::new().mask(1), &mut bricks).unwrap();
        if bricks.is_empty() {
            world
                .add(
                    Body::dynamic(ball)
                        .at(at)
                        .velocity(rng.direction() * 600.0)
                        .restitution(1.0)
                        .layer(2)
                        .mask(1),
                )
                .unwrap();
        }
    }
    world
}

#[test]
fn a_storm_takes_at_most_256_bytes_a_body_and_its_steps_take_nothing() {
    let mut world = World::new();
    let built = measure(|| {
        world = storm();
        (0..60).for_each(|_| world.step(DT).unwrap());
    });
    println!("{} bytes a body", built.bytes_current / world.len() as i64);
    assert!(built.bytes_current <= 256 * world.len() as i64);
    let mut hits = 0;
    let stepping =
        measure(|| (0..120).for_each(|_| hits += world.step(DT).map(|()| world.events().count()).unwrap()));
    assert!(stepping.count_total == 0 && hits > 100_000, "{stepping:?}");
}

#[test]
fn a_busy_world_steps_queries_and_restores_without_allocating() {
    let (rng, mut world) = (&mut Rng::new(1), World::new());
    add_walls(&mut world, 200.0);
    world.add_map(TileMap::from_rows(["#.#"], &[('#', Tile::full())], [16.0, 16.0]).unwrap()).unwrap();
    let mut body = |place: u32| {
        let body = Body::dynamic(any_shape(rng, 10.0)).at(any_point(rng, 180.0));
        match place % 4 {
            0 => Body::fixed(Shape::circle(20.0)).at(any_point(rng, 180.0)).sensor(true),
            1 => body.acceleration([0.0, 500.0]),
            _ => body.velocity(rng.direction() * 300.0).restitution(1.0),
        }
    };
    let ids: Vec<BodyId> = (0..200).map(|place| world.add(body(place)).unwrap()).collect();
    let (mut hits, mut found, mut touches) =
        (Vec::with_capacity(200), Vec::with_capacity(200), Vec::with_capacity(200));
    let (saved, all) = (world.clone(), Filter::new().sensors(true));
    (0..30).for_each(|_| world.step(DT).unwrap());
    let start = world.clone();
    let mut play = |world: &mut World| {
        world.clone_from(&start);
        for _ in 0..60 {
            world.step(DT).unwrap();
            world.cast_ray_all([-190.0, -190.0], [380.0, 380.0], all, &mut hits).unwrap();
            world.overlap_aabb(Aabb::new([-90.0, -90.0], [90.0, 90.0]), all, &mut found).unwrap();
            world.touching(ids[1], all, &mut touches).unwrap();
            assert!(
                world.nearest([0.0, 0.0], 999.0, all).unwrap().is_some()
                    && !hits.is_empty()
                    && !found.is_empty()
            );
        }
    };
    play(&mut world);
    assert_eq!(measure(|| play(&mut world)).count_total, 0);
    assert_eq!(measure(|| world.clone_from(&saved)).count_total, 0);
    assert_eq!(world.checksum(), saved.checksum());
}

#[test]
fn a_horde_and_a_stirred_heap_allocate_nothing_once_they_have_formed() {
    for gravity in [0.0, 1000.0] {
        let mut world = World::new();
        world.set_gravity([0.0, gravity]).unwrap();
        add_walls(&mut world, 200.0);
        let player = world.add(Body::kinematic(Shape::circle(15.0)).at([0.0, 130.0])).unwrap();
        let spot = |place: u32| {
            [15.0 * (place % 25) as f32 - 180.0 + (place % 2) as f32, 15.0 * (place / 25) as f32 - 190.0]
        };
        let ball = |place: u32| Body::dynamic(Shape::circle(5.0 + (place % 3) as f32)).at(spot(place));
        let ids: Vec<BodyId> = (0..500).map(|place| world.add(ball(place).friction(0.2)).unwrap()).collect();
        let mut step = || {
            world.set_velocity(player, angle::direction(world.steps() as f32 / 30.0 - 1.0) * 60.0).unwrap();
            let lure = world.body(player).unwrap().position();
            for &id in ids.iter().filter(|_| gravity == 0.0) {
                world
                    .set_velocity(id, (lure - world.body(id).unwrap().position()).normalize() * 60.0)
                    .unwrap();
            }
            world.step(DT).unwrap();
        };
        (0..300).for_each(|_| step());
        assert_eq!(measure(|| (0..300).for_each(|_| step())).count_total, 0, "gravity {gravity}");
    }
}

#[test]
fn a_map_of_a_million_tiles_takes_two_bytes_a_cell_and_is_not_copied_to_save() {
    let (cells, mut world) = (vec![1u8; 1_000_000], World::new());
    let map = || TileMap::from_cells(&cells, 1000, &[Tile::EMPTY, Tile::full()], [16.0, 16.0]).unwrap();
    assert!(measure(|| _ = world.add_map(map()).unwrap()).bytes_max < 2_100_000);
    assert!(measure(|| drop(world.clone())).bytes_max < 10_000);
}

#[test]
fn turning_parts_grounds_ropes_and_hooks_allocate_nothing_in_a_steady_step() {
    for seed in 0..8 {
        let start = Script::with_features(seed).world;
        let mut world = start.clone();
        let play = |world: &mut World| {
            world.clone_from(&start);
            let mut rng = Rng::new(seed);
            (0..60).for_each(|_| world.step_with(DT, |contact| any_response(&mut rng, contact)).unwrap());
        };
        play(&mut world);
        assert_eq!(measure(|| play(&mut world)).count_total, 0, "seed {seed}");
    }
}

#[test]
fn a_collapse_and_joints_at_work_allocate_nothing_in_a_steady_step() {
    for start in [collapse(), workshop()] {
        let mut world = start.clone();
        let mut steps_that_allocate = || {
            world.clone_from(&start);
            (0..120).filter(|_| measure(|| world.step(DT).unwrap()).count_total > 0).count()
        };
        steps_that_allocate();
        // The broad phase chooses its cells anew as the pyramid scatters.
        assert!(steps_that_allocate() <= usize::from(start.joints().count() == 0));
    }
}
