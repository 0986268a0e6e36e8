//! Queries and sensors, against brute force over every body and tile.

use std::collections::BTreeSet;

use breakout_core::{Aabb, Body, BodyId, Event, Filter, Kind, Rng, Shape, Vec2, World, geometry};
use proptest::prelude::*;

use crate::support::script::Script;
use crate::support::{any_point, any_shape};

type Name = (BodyId, Option<[u32; 2]>);

/// A world of many sizes of body, some stepped and some just edited.
fn scattered(rng: &mut Rng) -> World {
    let (mut world, range) = (World::new(), rng.between(50.0, 2000.0));
    let mut ids = Vec::new();
    for _ in 0..rng.below(300) {
        let size = crate::support::one_of(rng, &[2.0, 20.0, 20.0, 20.0, 300.0]);
        let kind = crate::support::one_of(rng, &[Kind::Fixed, Kind::Kinematic]);
        let body =
            Body::new(kind, any_shape(rng, size)).at(any_point(rng, range)).velocity(any_point(rng, 900.0));
        ids.push(world.add(body.layer(1 + rng.below(7)).sensor(rng.below(5) == 0)).unwrap());
    }
    world.step(crate::support::DT).unwrap();
    for id in ids {
        match rng.below(12) {
            0 => world.remove(id).unwrap(),
            1 => world.teleport(id, any_point(rng, range)).unwrap(),
            2 => world.edit(id, |body| body.shape(any_shape(rng, 90.0)).layer(4)).unwrap(),
            _ => {}
        }
    }
    // The world keeps more digits than it shows, and brute force sees only those shown.
    for (id, at) in world.bodies().map(|body| (body.id(), body.position())).collect::<Vec<_>>() {
        world.edit(id, |body| body.at(at)).unwrap();
    }
    world
}

#[test]
fn a_ray_grazes_a_face_but_hits_a_seam() {
    let mut world = World::new();
    let mut add = |at: [f32; 2]| world.add(Body::fixed(Shape::rect([16.0, 16.0])).at(at)).unwrap();
    let [left, ..] = [[-8.0, 108.0], [8.0, 108.0], [-8.0, 28.0], [8.0, 68.0]].map(&mut add);
    let hit = world.cast_ray([0.0, 0.0], [0.0, 200.0], Filter::new()).unwrap().unwrap();
    assert_eq!((hit.body.id, hit.fraction, hit.normal), (left, 0.5, Vec2::NEG_Y));
}

#[test]
fn a_box_on_a_seam_feels_only_the_floor() {
    let mut world = World::new();
    let [_, under] =
        [8.0, -8.0].map(|x| world.add(Body::fixed(Shape::rect([16.0, 16.0])).at([x, 8.0])).unwrap());
    let shape = Shape::rect([8.0, 8.0]);
    let hit = world.cast_shape(&shape, [-4.0, -4.0], [1.0, 9.0], Filter::new()).unwrap().unwrap();
    assert_eq!((hit.body.id, hit.normal), (under, Vec2::NEG_Y));
    let (body, mut touches) = (world.add(Body::dynamic(shape).at([-4.0, -4.0])).unwrap(), Vec::new());
    world.touching(body, Filter::new(), &mut touches).unwrap();
    assert_eq!(touches.iter().map(|touch| touch.body.id).collect::<Vec<_>>(), [under]);
}

#[test]
fn a_cast_hits_a_one_way_solid_only_on_its_solid_side() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::rect([16.0, 4.0])).one_way([0.0, -1.0])).unwrap();
    let hits = [-10.0, 0.0, 10.0]
        .map(|y| world.cast_ray([0.0, y], [0.0, -2.0 * y], Filter::new()).unwrap().is_some());
    assert_eq!(hits, [true, false, false]);
}

proptest! {
    #![proptest_config(crate::support::seeded(60))]

    #[test]
    fn every_query_agrees_with_brute_force(seed: u64) {
        let rng = &mut Rng::new(seed);
        let world = scattered(rng);
        let (mut hits, mut found) = (Vec::new(), Vec::new());
        for round in 0..40 {
            let (mask, sensors) = (rng.below(8), rng.below(2) == 0);
            let skip: Vec<BodyId> = world.bodies().map(|body| body.id()).step_by(9).collect();
            let filter = Filter::new().mask(mask).sensors(sensors).skip(&skip);
            let seen = || world.bodies().filter(|body| body.layer() & mask != 0 && (sensors || !body.is_sensor()) && !skip.contains(&body.id()));
            let shape = if round % 3 == 0 { Shape::circle(0.0) } else { any_shape(rng, 40.0) };
            let (from, by) = (any_point(rng, 400.0), rng.direction() * 10f32.powf(rng.between(0.0, 5.0)));

            let mut expected: Vec<_> = seen()
                .filter_map(|body| geometry::sweep(&shape, from, by, &body.shape(), body.position()).unwrap().map(|hit| (hit.fraction, body.id(), hit.normal)))
                .collect();
            expected.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
            world.cast_shape_all(&shape, from, by, filter, &mut hits)?;
            prop_assert_eq!(hits.iter().map(|hit| (hit.fraction, hit.body.id, hit.normal)).collect::<Vec<_>>(), expected);
            let first = world.cast_shape(&shape, from, by, filter)?;
            prop_assert_eq!(first.map(|hit| hit.fraction), hits.first().map(|hit| hit.fraction));
            prop_assert!(first.is_none_or(|first| hits.contains(&first)));

            let those = |test: &dyn Fn(&Shape, Vec2) -> bool| seen().filter(|body| test(&body.shape(), body.position())).map(|body| body.id()).collect::<Vec<_>>();
            let ids = |found: &[breakout_core::Party]| found.iter().map(|party| party.id).collect::<Vec<_>>();
            world.overlap_shape(&shape, from, filter, &mut found)?;
            prop_assert_eq!(ids(&found), those(&|other, at| geometry::overlap(&shape, from, other, at).unwrap().is_some()));
            world.overlap_point(from, filter, &mut found)?;
            prop_assert_eq!(ids(&found), those(&|other, at| other.contains(at, from).unwrap()));
            let area = Aabb::from_center(from, by.abs());
            world.overlap_aabb(area, filter, &mut found)?;
            prop_assert_eq!(ids(&found), those(&|other, at| geometry::overlap(&Shape::rect(area.size()), area.center(), other, at).unwrap().is_some()));

            let distances = seen().map(|body| geometry::distance(&Shape::circle(0.0), from, &body.shape(), body.position()).unwrap().distance);
            let nearest = distances.filter(|&distance| distance <= by.length()).min_by(f32::total_cmp);
            prop_assert_eq!(world.nearest(from, by.length(), filter)?.map(|nearest| nearest.distance), nearest);
        }
    }

    #[test]
    fn sensor_entries_and_exits_pair_up_and_match_what_overlaps(seed: u64) {
        let mut script = Script::new(seed);
        let (mut inside, mut found) = (BTreeSet::<(BodyId, Name)>::new(), Vec::new());
        let mut note = |world: &World| {
            for event in world.events() {
                match event {
                    Event::Entered(entry) => assert!(inside.insert((entry.body.id, (entry.sensor.id, entry.sensor.cell)))),
                    Event::Left(exit) => assert!(inside.remove(&(exit.body.id, (exit.sensor.id, exit.sensor.cell)))),
                    _ => {}
                }
            }
            inside.clone()
        };
        for _ in 0..60 {
            script.tick();
            note(&script.world);
            script.world.step(crate::support::DT)?;
            let (world, inside) = (&script.world, note(&script.world));
            for (body, sensor) in world.bodies().flat_map(|body| world.bodies().map(move |sensor| (body, sensor))) {
                let meet = body.layer() & sensor.mask() != 0 && sensor.layer() & body.mask() != 0 && body.id() != sensor.id();
                let gap = geometry::distance(&body.shape(), body.position(), &sensor.shape(), sensor.position())?.distance;
                let should_be = meet && sensor.is_sensor() && body.kind() != Kind::Fixed && gap < 0.0;
                prop_assert!(gap.abs() < 1e-2 || inside.contains(&(body.id(), (sensor.id(), None))) == should_be, "{body:?} {sensor:?}");
            }
            world.touching(script.hero.body(), Filter::new().sensors(true), &mut found)?;
            let on_tiles = inside.iter().filter(|(body, (_, cell))| *body == script.hero.body() && cell.is_some());
            prop_assert!(on_tiles.into_iter().all(|(_, name)| found.iter().any(|touch| (touch.body.id, touch.body.cell) == *name)));
        }
        script.world.bodies().map(|body| body.id()).collect::<Vec<_>>().into_iter().try_for_each(|id| script.world.remove(id))?;
        script.world.step(crate::support::DT)?;
        prop_assert!(note(&script.world).is_empty());
    }
}

#[test]
fn a_cast_at_a_seam_finds_the_face_that_is_exposed() {
    let legend = [('#', breakout_core::Tile::full()), ('/', breakout_core::Tile::slope(0.0, 1.0))];
    let mut world = World::new();
    let map = breakout_core::TileMap::from_rows([".../", "../#", "####"], &legend, [16.0, 16.0]).unwrap();
    world.add_map(map).unwrap();
    let mut hits = Vec::new();
    for (seam, normal) in
        [([16.0, 32.0], Vec2::NEG_Y), ([48.0, 16.0], Vec2::splat(-1.0).normalize()), ([64.0, 32.0], Vec2::X)]
    {
        for aside in [-1.5, -0.5, -0.25, 0.0, 0.25, 0.5, 1.5] {
            let (back, seam) = ((normal + normal.perp() * aside) * 8.0, Vec2::from(seam));
            let hit = world.cast_ray(seam + back, back * -2.0, Filter::new()).unwrap().unwrap();
            assert!(
                hit.normal.abs_diff_eq(normal, 1e-5) && (hit.fraction - 0.5).abs() < 1e-5,
                "{seam} {aside}: {hit:?}"
            );
            world.cast_ray_all(seam + back, back * -2.0, Filter::new(), &mut hits).unwrap();
            assert!(hits[0].normal.abs_diff_eq(normal, 1e-5), "{seam} {aside}: {hits:?}");
        }
    }
}
