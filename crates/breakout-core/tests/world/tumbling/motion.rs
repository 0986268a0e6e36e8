//! Impacts, stacks, slides and sleep.

use breakout_core::{Body, BodyRef, Event, Ground, Kind, Rng, Shape, Tile, TileMap, Vec2, World};
use proptest::prelude::*;

use crate::support::rigid::{GRAVITY, add_pyramid, collapse, falling, floored, tumbler, workshop};
use crate::support::{DT, any_shape, assert_near, peak, run, seeded};

/// Momentum along both axes, angular momentum about the origin, and energy.
fn totals(world: &World) -> [f32; 4] {
    let of = |body: BodyRef<'_>| {
        let (momentum, twist) = (body.velocity() * body.mass(), body.spin() * body.inertia().unwrap());
        let energy = 0.5 * (momentum.dot(body.velocity()) + twist * body.spin());
        [momentum.x, momentum.y, twist + body.center_of_mass().perp_dot(momentum), energy]
    };
    world.bodies().map(of).fold([0.0; 4], |sum, it| [0, 1, 2, 3].map(|place| sum[place] + it[place]))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_elastic_impact_keeps_momentum_and_energy(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        for side in [-1.0, 1.0] {
            let body = tumbler(any_shape(rng, 15.0)).friction(0.0).restitution(1.0).mass(rng.between(1.0, 9.0));
            let body = body.at([side * 50.0, rng.between(-3.0, 3.0)]).velocity([side * -400.0, 0.0]);
            world.add(body.spin(rng.between(-8.0, 8.0))).unwrap();
        }
        let before = totals(&world);
        run(&mut world, 20);
        for (place, scale) in [4e3, 4e3, 1e5, before[3]].into_iter().enumerate() {
            assert_near(totals(&world)[place], before[place], 1e-3 * scale);
        }
    }
}

#[test]
fn a_ball_that_strikes_the_end_of_a_plank_does_so_at_its_exact_time() {
    let mut world = World::new();
    let plank = world.add(tumbler(Shape::rect([2.0, 60.0])).inertia(400.0).friction(0.0)).unwrap();
    let ball = Body::dynamic(Shape::circle(1.0)).at([-52.0, 20.0]).velocity([6000.0, 0.0]).restitution(1.0);
    let ball = world.add(ball).unwrap();
    let Event::Hit(hit) = run(&mut world, 1)[0] else { panic!("no hit") };
    assert_near(hit.time, 0.5 * DT, 1e-6);
    // The plank is as heavy as a half there, so the impulse is 4,000.
    assert_near(world.body(ball).unwrap().velocity().x, 2000.0, 0.1);
    assert_near(world.body(plank).unwrap().spin(), -200.0, 0.01);
}

#[test]
fn a_pyramid_stands_still_and_sleeps() {
    let mut world = floored();
    let top = *add_pyramid(&mut world, 12).last().unwrap();
    let start = world.body(top).unwrap().position();
    assert!(peak(&mut world, 180, |world| world.body(top).unwrap().position().distance(start)) < 0.5);
    assert!(world.bodies().all(|body| body.kind() == Kind::Fixed || body.is_resting()));
}

#[test]
fn a_box_topples_from_a_ledge_only_if_its_middle_is_over_the_edge() {
    for (x, falls) in [(-1.0, false), (1.0, true)] {
        let mut world = falling();
        world.add(Body::fixed(Shape::rect([100.0, 20.0])).at([-50.0, 10.0])).unwrap();
        let id = world.add(tumbler(Shape::rect([30.0, 10.0])).at([x, -5.0])).unwrap();
        run(&mut world, 120);
        assert_eq!(world.body(id).unwrap().position().y > 0.0, falls);
    }
}

#[test]
fn a_box_slides_over_tiles_and_chains_as_far_as_friction_lets_it_and_as_one_touch() {
    for is_tiled in [true, false] {
        let mut world = falling();
        if is_tiled {
            let map = TileMap::from_cells(&[0u8; 40], 40, &[Tile::full()], [10.0; 2]).unwrap();
            world.add_map(map).unwrap();
        } else {
            let chain = Ground::chain((0..40).map(|index| [10.0 * index as f32, 0.0])).unwrap();
            world.add_ground(&chain, |body| body).unwrap();
        }
        let body = tumbler(Shape::rect([24.0, 8.0])).friction(0.2).reports_touches(true);
        let id = world.add(body.at([20.0, -4.0]).velocity([300.0, 0.0])).unwrap();
        let mut partings = 0;
        let tilt = peak(&mut world, 120, |world| {
            partings += world.events().filter(|event| matches!(event, Event::Parted(_))).count();
            world.body(id).unwrap().angle().abs()
        });
        assert!(tilt < 0.01 && partings == 0, "a tilt of {tilt} and {partings} partings");
        assert_near(world.body(id).unwrap().position().x - 20.0, 300.0 * 300.0 / (0.4 * GRAVITY), 4.0);
    }
}

#[test]
fn a_triangle_in_a_turning_ring_never_stalls() {
    let mut world = falling();
    let ring = Ground::arc(215.0, 0.0, core::f32::consts::TAU).unwrap();
    world.add_ground(&ring, |ring| ring.kind(Kind::Kinematic).spin(0.7)).unwrap();
    let triangle = Shape::polygon([[-14.0, 10.0], [0.0, -14.0], [14.0, 10.0]]);
    world.add(tumbler(triangle).at([-50.0, 170.0])).unwrap();
    assert!(!run(&mut world, 2400).iter().any(|event| matches!(event, Event::Stalled(_))));
}

#[test]
fn a_struck_pyramid_falls_and_comes_to_rest_above_the_floor() {
    let mut world = collapse();
    run(&mut world, 600);
    let boxes = || world.bodies().filter(|body| body.mass() == 1.0 && body.tumbles());
    assert!(boxes().all(|body| body.position().y < -7.5 && body.is_resting()));
    assert!(boxes().all(|body| body.position().y > -120.0));
}

#[test]
fn a_rollback_from_the_middle_of_a_collapse_or_of_work_gives_the_same_bits() {
    for mut world in [collapse(), workshop()] {
        run(&mut world, 25);
        let saved = world.clone();
        let (events, sum) = (run(&mut world, 60), world.checksum());
        world.clone_from(&saved);
        assert_eq!((run(&mut world, 60), world.checksum()), (events.clone(), sum));
        #[cfg(feature = "serde")]
        {
            world = World::from_snapshot(&saved.snapshot()).unwrap();
            assert_eq!((run(&mut world, 60), world.checksum()), (events, sum));
        }
    }
}

#[test]
fn a_belt_carries_a_box_that_tumbles_and_a_one_way_ledge_catches_it() {
    let mut world = falling();
    let ledge = Body::fixed(Shape::rect([900.0, 4.0])).one_way(Vec2::NEG_Y).surface_speed(50.0);
    world.add(ledge).unwrap();
    let id =
        world.add(tumbler(Shape::rect([16.0; 2])).at([0.0, 30.0]).velocity([0.0, -400.0]).spin(4.0)).unwrap();
    run(&mut world, 150);
    assert_near(world.body(id).unwrap().position().y, -10.0, 0.1);
    assert_near(world.body(id).unwrap().velocity().x.abs(), 50.0, 0.5);
}
