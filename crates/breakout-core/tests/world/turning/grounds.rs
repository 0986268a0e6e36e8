//! Chains, outlines and arcs.

use std::f32::consts::{PI, TAU};

use breakout_core::{Body, Character, Event, Filter, Ground, Rng, Shape, Tile, TileMap, Vec2, World, angle};
use proptest::prelude::*;

use crate::support::features::star;
use crate::support::stage::{Stage, hits};
use crate::support::{any_point, run, seeded};

fn sides(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..corners.len()).map(|side| [corners[side], corners[(side + 1) % corners.len()]])
}

#[test]
fn a_one_way_chain_is_solid_from_one_side() {
    let mut world = World::new();
    let chain = Ground::chain([[-50.0, 5.0], [0.0, -5.0], [50.0, 5.0]]).unwrap();
    world.add_ground(&chain, |body| body.one_way(Vec2::NEG_Y)).unwrap();
    let ball = world.add(Body::dynamic(Shape::circle(4.0)).at([1.0, 40.0]).velocity([0.0, -400.0])).unwrap();
    world.set_gravity([0.0, 1000.0]).unwrap();
    assert!(run(&mut world, 25).is_empty());
    assert!(matches!(run(&mut world, 20)[..], [Event::Hit(hit)] if hit.b.segment() == Some(1)));
    assert!(world.body(ball).unwrap().position().y < 0.0);
}

#[test]
fn a_segment_has_no_cell_and_a_tile_has_no_segment() {
    let mut world = World::new();
    world.add_map(TileMap::from_rows([".#"], &[('#', Tile::full())], [10.0, 10.0]).unwrap()).unwrap();
    world.add_ground(&Ground::chain([[20.0, 0.0], [30.0, 0.0], [40.0, 0.0]]).unwrap(), |body| body).unwrap();
    let under = |x: f32| world.cast_ray([x, -5.0], [0.0, 10.0], Filter::new()).unwrap().unwrap().body;
    assert_eq!((under(15.0).cell, under(15.0).segment()), (Some([1, 0]), None));
    assert_eq!((under(35.0).cell, under(35.0).segment()), (None, Some(1)));
    #[cfg(feature = "serde")]
    for party in [under(15.0), under(35.0)] {
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&party).unwrap()), Ok(party));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_snapshot_names_the_segment_of_a_ground_that_is_gone() {
    let mut world = World::new();
    let chain = Ground::chain([[-30.0, 5.0], [-10.0, 5.0], [10.0, 5.0]]).unwrap();
    let floor = world.add_ground(&chain, |body| body).unwrap();
    world.add(Body::dynamic(Shape::circle(5.0)).reports_touches(true)).unwrap();
    run(&mut world, 1);
    world.remove(floor).unwrap();
    let mut loaded: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    let events = run(&mut loaded, 1);
    assert!(matches!(events[..], [Event::Parted(it)] if it.other.segment() == Some(1)));
    assert_eq!(events, run(&mut world, 1));
}

#[test]
fn a_hit_on_a_chain_of_a_hundred_thousand_segments_names_its_segment() {
    let mut world = World::new();
    let chain = Ground::chain((0..=100_000).map(|point| [10.0 * point as f32, (point % 2) as f32])).unwrap();
    world.add_ground(&chain, |body| body).unwrap();
    let ball =
        Body::dynamic(Shape::circle(1.0)).at([777_775.0, -20.0]).velocity([0.0, 2000.0]).restitution(1.0);
    world.add(ball).unwrap();
    assert!(matches!(run(&mut world, 1)[..], [Event::Hit(hit)] if hit.b.segment() == Some(77_777)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_outline_is_solid_inside_and_a_ray_names_the_side_that_it_hits(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        let mut corners = star(rng, 100.0);
        // As an editor leaves them: either winding, a corner twice, and one in the middle of a side.
        if seed % 2 == 0 { corners.reverse(); }
        corners.insert(2, corners[1].midpoint(corners[2]));
        corners.insert(1, corners[0]);
        world.add_ground(&Ground::outline(corners.clone())?, |body| body)?;
        let mut found = Vec::new();
        for _ in 0..30 {
            let (from, by) = (any_point(rng, 110.0), rng.direction() * 400.0);
            let crossings: Vec<(f32, u32)> = sides(&corners).zip(0..).filter_map(|([start, end], side)| {
                let [fraction, share] = [end - start, by].map(|along| (start - from).perp_dot(along) / by.perp_dot(end - start));
                (fraction > 0.0 && (0.0..1.0).contains(&share)).then_some((fraction, side))
            }).collect();
            world.overlap_point(from, Filter::new(), &mut found)?;
            prop_assert_eq!(found.len(), crossings.len() % 2);
            if found.is_empty() {
                let expected = crossings.into_iter().min_by(|one, other| one.0.total_cmp(&other.0));
                let hit = world.cast_ray(from, by, Filter::new())?;
                prop_assert_eq!(hit.and_then(|hit| hit.body.segment()), expected.map(|it| it.1));
                prop_assert!(hit.zip(expected).is_none_or(|(hit, it)| (hit.fraction - it.0).abs() < 1e-4));
            }
        }
    }

    #[test]
    fn no_shape_and_no_character_feels_a_seam(seed: u64, is_outline: bool) {
        let mut stage = Stage::new(seed);
        let top = (0..=60).map(|point| [7.0 * point as f32, 0.0]);
        let below = (0..=60).rev().map(|point| [7.0 * point as f32, 10.0 + 9.0 * (point % 2) as f32]);
        let points: Vec<Vec2> = top.chain(below).map(|point| stage.point(point)).collect();
        stage.world.add_ground(&if is_outline { Ground::outline(points) } else { Ground::chain(points) }?, |body| body)?;
        let shape = stage.solid(seed >> 8, 8.0);
        let slider = stage.add(Body::dynamic(shape), [60.0, -10.0]);
        let mut hero = Character::new(stage.add(Body::kinematic(shape), [20.0, -10.0]), stage.point([0.0, -1.0]));
        hero.snap_to_floor(&mut stage.world, 9.0 * stage.unit)?;
        stage.run(0.5);
        stage.steer(slider, [300.0, 0.0]);
        for _ in 0..stage.steps(1.0) {
            prop_assert_eq!(hits(&stage.step()), 0);
            let velocity = stage.point([300.0, 20.0]);
            let moved = hero.move_and_slide(&mut stage.world, velocity, stage.dt)?;
            prop_assert!(moved.floor.is_some() && moved.wall.is_none());
        }
        prop_assert!(stage.velocity(slider).abs_diff_eq(Vec2::new(300.0, 0.0), 0.01), "{}", stage.velocity(slider));
        prop_assert!((stage.position(hero.body()).x - 320.0).abs() < 0.01);
    }

    #[test]
    fn a_ball_keeps_its_speed_round_a_ring(seed: u64, speed in 50.0..5000f32) {
        let mut stage = Stage::weightless(seed);
        stage.world.add_ground(&Ground::arc(100.0 * stage.unit, 0.3, TAU)?, |body| body)?;
        let ball = stage.add(Body::dynamic(stage.circle(8.0)), [91.9, 0.0]);
        stage.steer(ball, [0.0, speed]);
        prop_assert!(hits(&stage.run(2.0)) <= 1);
        prop_assert!((stage.velocity(ball).length() / speed - 1.0).abs() < 0.01, "{}", stage.velocity(ball));
        prop_assert!((stage.position(ball).length() - 92.0).abs() < 0.05);
    }

    #[test]
    fn a_ball_bounces_off_an_arc_as_off_a_circle(heading in -PI..PI, is_inside: bool) {
        let (mut world, way) = (World::new(), angle::direction(heading));
        world.add_ground(&Ground::arc(100.0, heading - 0.5, 1.3)?, |body| body)?;
        let (from, velocity) = if is_inside { (Vec2::ZERO, way * 120.0) } else { (way * 200.0, way * -120.0) };
        let ball = world.add(Body::dynamic(Shape::circle(5.0)).at(from).velocity(velocity).restitution(1.0))?;
        prop_assert_eq!(hits(&run(&mut world, 60)), 1);
        prop_assert!(world.body(ball)?.velocity().abs_diff_eq(-velocity, 0.01));
    }
}

#[test]
fn only_an_arc_has_measures_and_they_are_those_that_it_was_given() {
    let arc = Ground::arc(7.0, 0.3, -2.0).unwrap();
    assert_eq!(arc.arc_measures(), Some([7.0, 0.3, -2.0]));
    for same_points in [Ground::chain(arc.points().to_vec()), Ground::outline(arc.points().to_vec())] {
        assert_eq!(same_points.unwrap().arc_measures(), None);
    }
}
