//! The fast paths against the general ones. Each test finds a change that must not matter, but that takes the
//! library off its fast path.

use breakout_core::{Body, BodyId, Character, Event, Kind, Rng, Shape, Tile, TileMap, Vec2, World};

use crate::support::{DT, add_walls, any_point, any_shape, one_of};

/// Rolling ground of blocks and slopes, with coins, and a few loose solids.
fn course(rng: &mut Rng) -> World {
    let coin = Tile::shaped(Shape::circle(4.0)).sensor(true);
    let tiles = [
        Tile::EMPTY,
        Tile::full(),
        Tile::slope(0.0, 1.0),
        Tile::slope(1.0, 0.0),
        Tile::slope(0.25, 0.25),
        coin,
    ];
    let cells: Vec<u8> = (0..40 * 6)
        .map(|cell| match (cell % 40, cell / 40) {
            (0 | 39, _) | (_, 5) => 1,
            (_, 4) => one_of(rng, &[0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5]),
            _ => 0,
        })
        .collect();
    let mut world = World::new();
    world.add_map(TileMap::from_cells(&cells, 40, &tiles, [16.0, 16.0]).unwrap()).unwrap();
    for _ in 0..4 {
        world.add(Body::fixed(any_shape(rng, 12.0)).at([rng.between(0.0, 640.0), 78.0])).unwrap();
    }
    world
}

/// To drop through where no floor is one-way does nothing, but never takes the fast path.
#[test]
fn a_move_on_the_fast_path_is_the_same_as_a_full_one() {
    let mut on_floor = 0;
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let mut world = course(rng);
        let shapes =
            [Shape::rect([12.0, 20.0]), Shape::circle(6.0), Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0)];
        let body = world
            .add(Body::kinematic(shapes[seed as usize % 3]).at([rng.between(40.0, 600.0), 30.0]))
            .unwrap();
        let hero = if seed % 10 == 9 { Character::top_down(body) } else { Character::new(body, [0.0, -1.0]) };
        let hero =
            hero.step_height(one_of(rng, &[0.0, 5.0])).snap(one_of(rng, &[None, Some(0.0), Some(4.0)]));
        let (mut quick, mut full, mut velocity) = ((world.clone(), hero.clone()), (world, hero), Vec2::ZERO);
        for tick in 0..400 {
            if tick % 25 == 0 {
                velocity = Vec2::new(
                    one_of(rng, &[0.0, -90.0, 90.0, 133.3, -250.0]),
                    one_of(rng, &[0.0, 0.0, 0.0, -200.0]),
                );
            }
            velocity.y += 1000.0 * DT;
            full.1.drop_through();
            let [one, other] = [&mut quick, &mut full].map(|(world, hero)| {
                world.step(DT).unwrap();
                (hero.move_and_slide(world, velocity, DT).unwrap(), world.checksum(), world.events().count())
            });
            // The text tells the two zeros apart.
            assert_eq!(format!("{one:?}"), format!("{other:?}"), "seed {seed}, tick {tick}");
            (velocity, on_floor) = (one.0.velocity, on_floor + u32::from(one.0.floor.is_some()));
        }
    }
    assert!(on_floor > 10_000);
}

/// Bodies of every shape that fly about in a box, among bricks and tiles. They are all on layer 1.
fn box_of_bodies(rng: &mut Rng, count: u32) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    add_walls(&mut world, 100.0);
    world.add_map(TileMap::from_rows(["#.#"], &[('#', Tile::full())], [16.0, 16.0]).unwrap()).unwrap();
    for _ in 0..12 {
        let brick = Body::fixed(any_shape(rng, 20.0)).at(any_point(rng, 90.0));
        world.add(brick.hits(one_of(rng, &[None, None, Some(3)]))).unwrap();
    }
    let body = |_| {
        let body =
            Body::dynamic(any_shape(rng, 12.0)).at(any_point(rng, 90.0)).velocity(any_point(rng, 500.0));
        world.add(body.restitution(one_of(rng, &[1.0, 1.0, 0.5])).friction(one_of(rng, &[0.0, 0.3]))).unwrap()
    };
    let ids = (0..count).map(body).collect();
    (world, ids)
}

/// Asserts that the bodies go the same way in both worlds, and returns how many hits they had.
fn assert_alike(worlds: &mut [World; 2], ids: &[BodyId], ticks: u32) -> usize {
    let mut hits = 0;
    for tick in 0..ticks {
        let [one, other] = worlds.each_mut().map(|world| {
            world.step(DT).unwrap();
            let state = |&id: &BodyId| world.body(id).map(|body| (body.position(), body.velocity())).unwrap();
            (ids.iter().map(state).collect::<Vec<_>>(), world.events().collect::<Vec<Event>>())
        });
        assert!(one == other, "tick {tick}");
        hits += one.1.len();
    }
    hits
}

#[test]
fn a_few_bodies_go_the_same_way_in_a_crowd() {
    let hits = (0..40).map(|seed| {
        let (alone, ids) = box_of_bodies(&mut Rng::new(seed), 6);
        let mut crowded = alone.clone();
        for place in 0..40 {
            let body = Body::dynamic(Shape::circle(4.0)).at([1000.0, 20.0 * place as f32]);
            crowded.add(body.velocity([100.0, 0.0])).unwrap();
        }
        assert_alike(&mut [alone, crowded], &ids, 200)
    });
    assert!(hits.sum::<usize>() > 2000);
}

/// A copy with ghosts, which every search comes upon but no body meets.
fn with_ghosts(world: &World, count: u32) -> World {
    let mut haunted = world.clone();
    for _ in 0..count {
        haunted.add(Body::fixed(Shape::rect([300.0, 300.0])).mask(0)).unwrap();
    }
    haunted
}

#[test]
fn bodies_go_the_same_way_where_too_much_is_near_to_list() {
    let hits = (0..12).map(|seed| {
        let (clear, ids) = box_of_bodies(&mut Rng::new(seed), [4, 50][seed as usize % 2]);
        let haunted = with_ghosts(&clear, 40);
        assert_alike(&mut [clear, haunted], &ids, 100)
    });
    assert!(hits.sum::<usize>() > 2000);
}

/// The solver lists a body's neighbors in one go unless the search overflows, as the ghosts make it do.
#[test]
fn heaps_and_hordes_go_the_same_way_where_too_much_is_near_to_list() {
    let hits = (0..12).map(|seed| {
        let (rng, mut clear) = (&mut Rng::new(seed), World::new());
        add_walls(&mut clear, 60.0);
        let body = |place: u32| {
            let shape =
                if seed % 3 == 0 { any_shape(rng, 6.0) } else { Shape::circle(rng.between(3.0, 5.5)) };
            let at = Vec2::new((place % 9) as f32, (place / 9) as f32) * 12.0 - 48.0;
            let pull = if seed % 2 == 0 { Vec2::new(100.0, 1000.0) } else { -at * 10.0 };
            clear
                .add(Body::dynamic(shape).at(at).acceleration(pull).friction(one_of(rng, &[0.0, 0.3])))
                .unwrap()
        };
        let ids: Vec<BodyId> = (0..81).map(body).collect();
        let haunted = with_ghosts(&clear, 80);
        assert_alike(&mut [clear, haunted], &ids, 150)
    });
    assert!(hits.sum::<usize>() > 500);
}

/// An acceleration too small to change a velocity keeps a body off the fast path. The two ways round differently,
/// so each step starts from the same state.
#[test]
fn a_lone_bounce_is_the_same_as_a_full_one() {
    let mut hits = 0;
    for seed in 0..30 {
        let (mut lone, ids) = box_of_bodies(&mut Rng::new(seed), 8);
        for tick in 0..150 {
            let mut full = lone.clone();
            full.set_gravity([1e-30, 0.0]).unwrap();
            let [one, other] = [&mut lone, &mut full].map(|world| {
                world.step(DT).unwrap();
                let pair = |event| {
                    if let Event::Hit(hit) = event {
                        Some([hit.a.id.min(hit.b.id), hit.a.id.max(hit.b.id)])
                    } else {
                        None
                    }
                };
                world.events().filter_map(pair).collect::<Vec<_>>()
            });
            assert_eq!(one, other, "seed {seed}, tick {tick}");
            for body in ids.iter().map(|&id| full.body(id).unwrap()) {
                crate::support::assert_state(
                    &lone,
                    body.id(),
                    body.position().into(),
                    body.velocity().into(),
                );
            }
            hits += one.len();
        }
    }
    assert!(hits > 2000);
}

/// Each of its impacts comes at the same instant as one of its copy's.
#[test]
fn a_copy_far_away_changes_nothing() {
    for seed in 0..20 {
        let (mut alone, ids) = box_of_bodies(&mut Rng::new(seed), 8);
        let mut doubled = alone.clone();
        for body in alone.bodies().filter(|body| alone.map(body.id()).is_err()) {
            doubled.add(body.to_body().at(body.position() + 512.0)).unwrap();
        }
        for tick in 0..200 {
            let [one, other] = [&mut alone, &mut doubled].map(|world| {
                world.step(DT).unwrap();
                ids.iter().map(|&id| world.body(id).unwrap().to_body()).collect::<Vec<_>>()
            });
            assert!(one == other, "seed {seed}, tick {tick}");
        }
    }
}

/// A great crowd is visited in order of position, unless most of the world's bodies rest.
#[test]
fn a_great_crowd_goes_the_same_way_in_either_order() {
    let (rng, mut by_place) = (&mut Rng::new(0), World::new());
    let spot = |place: u32| Vec2::new((place % 150) as f32, (place / 150) as f32) * 14.0;
    let body = |place: u32| {
        let body =
            if place.is_multiple_of(500) { Body::kinematic } else { Body::dynamic }(Shape::circle(4.0));
        let speed = if place.is_multiple_of(101) { 3000.0 } else { 200.0 };
        by_place
            .add(body.at(spot(place * 7919 % 21_000)).velocity(rng.direction() * speed).restitution(1.0))
            .unwrap()
    };
    let ids: Vec<BodyId> = (0..21_000).map(body).collect();
    let mut by_slot = by_place.clone();
    (0..22_000)
        .for_each(|place| _ = by_slot.add(Body::dynamic(Shape::circle(4.0)).at(spot(place) + 1e4)).unwrap());
    let mut worlds = [by_place, by_slot];
    assert!(assert_alike(&mut worlds, &ids, 3) > 5000);
    // As many dynamic bodies as before, but not the same ones.
    for world in &mut worlds {
        world.edit(ids[1], |body| body.kind(Kind::Kinematic)).unwrap();
        world.edit(ids[500], |body| body.kind(Kind::Dynamic).velocity([1800.0, 0.0])).unwrap();
    }
    assert!(assert_alike(&mut worlds, &ids, 3) > 5000);
}
