//! Bodies that stack, wedge, pile up and ride. y points down, and the floor is at 0.

use breakout_core::{Body, BodyId, Event, Filter, Rng, Shape, Vec2, World, geometry};

use crate::support::{any_shape, assert_state, run};

fn floored(friction: f32) -> (World, BodyId) {
    let mut world = World::new();
    world.set_gravity([0.0, 1000.0]).unwrap();
    let floor =
        world.add(Body::fixed(Shape::rect([4000.0, 20.0])).at([0.0, 10.0]).friction(friction)).unwrap();
    (world, floor)
}

fn cube(x: f32, level: usize) -> Body {
    Body::dynamic(Shape::rect([10.0, 10.0])).at([x, -5.0 - 10.0 * level as f32])
}

#[test]
fn a_tall_stack_of_any_masses_is_still_from_the_first_step_and_silent() {
    let (mut world, _) = floored(0.0);
    let stack: Vec<_> = (0..200)
        .rev()
        .map(|level| (level, world.add(cube(0.0, level).mass([1.0, 1000.0][level % 2])).unwrap()))
        .collect();
    for _ in 0..5 {
        assert_eq!(run(&mut world, 1), []);
        for &(level, id) in &stack {
            let body = world.body(id).unwrap();
            assert_eq!((body.position().y, body.velocity()), (-5.0 - 10.0 * level as f32, Vec2::ZERO));
        }
    }
    assert!(world.bodies().all(|body| body.is_resting()));
}

#[test]
fn a_resting_stack_falls_as_one_when_its_floor_goes() {
    let (mut world, floor) = floored(0.0);
    let stack: Vec<_> = (0..10).map(|level| world.add(cube(0.0, level)).unwrap()).collect();
    run(&mut world, 10);
    world.remove(floor).unwrap();
    world.step(0.1).unwrap();
    assert_state(&world, stack[9], [0.0, -85.0], [0.0, 100.0]);
}

#[test]
fn what_rests_on_a_body_falls_when_that_is_knocked_away_or_breaks() {
    for hits in [None, Some(1)] {
        let (mut world, _) = floored(0.0);
        world.add(cube(0.0, 0).hits(hits)).unwrap();
        let top = [1, 2].map(|level| world.add(cube(0.0, level)).unwrap())[1];
        run(&mut world, 10);
        world
            .add(
                Body::dynamic(Shape::circle(2.0))
                    .at([-20.0, -4.0])
                    .velocity([3000.0, 0.0])
                    .gravity_scale(0.0)
                    .hits(1),
            )
            .unwrap();
        run(&mut world, 60);
        assert_state(&world, top, [0.0, -15.0], [0.0, 0.0]);
    }
}

#[test]
fn a_landing_is_one_hit_and_resting_is_none() {
    let (mut world, floor) = floored(0.0);
    let body = world.add(cube(0.0, 3).velocity([50.0, 0.0])).unwrap();
    assert!(matches!(run(&mut world, 120)[..], [Event::Hit(_)]));
    let mut touches = Vec::new();
    world.touching(body, Filter::new(), &mut touches).unwrap();
    assert_eq!(
        touches.iter().map(|touch| (touch.body.id, touch.normal)).collect::<Vec<_>>(),
        [(floor, Vec2::NEG_Y)]
    );
}

#[test]
fn a_long_row_shares_a_blow_and_a_ram_pushes_it_whole() {
    let (mut world, _) = floored(0.0);
    let row: Vec<_> = (0..99).map(|place| world.add(cube(10.0 * place as f32, 0)).unwrap()).collect();
    run(&mut world, 5);
    world.add(cube(-15.0, 0).velocity([1000.0, 0.0])).unwrap();
    run(&mut world, 2);
    let momentum: f32 = world.bodies().map(|body| body.velocity().x).sum();
    assert!((momentum - 1000.0).abs() < 0.1, "{momentum}");

    world.add(Body::kinematic(Shape::rect([10.0, 8.0])).at([-40.0, -5.0]).velocity([600.0, 0.0])).unwrap();
    assert!(!run(&mut world, 60).iter().any(|event| matches!(event, Event::Crushed(_) | Event::Stalled(_))));
    assert_state(&world, row[98], [1560.0, -5.0], [600.0, 0.0]);
}

#[test]
fn a_platform_carries_a_tall_stack_by_friction() {
    let (mut world, _) = floored(0.0);
    let platform = world.add(Body::kinematic(Shape::rect([100.0, 10.0])).at([0.0, -5.0])).unwrap();
    let stack: Vec<_> = (1..20).map(|level| world.add(cube(0.0, level).friction(1.0)).unwrap()).collect();
    run(&mut world, 10);
    world.set_velocity(platform, [12.0, -30.0]).unwrap();
    run(&mut world, 60);
    assert_state(&world, stack[18], [12.0, -225.0], [12.0, -30.0]);
}

#[test]
fn a_ball_parts_two_smooth_balls_but_stays_on_two_rough_ones() {
    for (friction, height) in [(0.0, -5.0), (0.6, -13.66)] {
        let (mut world, _) = floored(friction);
        let ball = |at: [f32; 2]| Body::dynamic(Shape::circle(5.0)).at(at).friction(friction);
        [-5.0, 5.0].into_iter().for_each(|x| _ = world.add(ball([x, -5.0])).unwrap());
        run(&mut world, 10);
        let top = world.add(ball([0.0, -13.661])).unwrap();
        run(&mut world, 120);
        // Its two impacts come one after the other, so on smooth ground it is left with a slight drift.
        let (at, velocity) = (world.body(top).unwrap().position(), world.body(top).unwrap().velocity());
        assert!(
            (at.y - height).abs() < 0.07
                && at.x.abs() < 1.0
                && velocity.length() <= 0.5 * f32::from(friction == 0.0),
            "{at} {velocity}"
        );
    }
}

#[test]
fn piles_of_every_shape_come_to_a_full_stop() {
    for seed in [0, 1, 2, 5, 6, 7, 9] {
        let (rng, friction) = (&mut Rng::new(seed), [0.3, 0.0][seed as usize / 6]);
        let (mut world, _) = floored(friction);
        [-76.0, 76.0]
            .into_iter()
            .for_each(|x| _ = world.add(Body::fixed(Shape::rect([20.0, 2000.0])).at([x, 0.0])).unwrap());
        for place in 0..150 {
            let shape = [Shape::circle(5.0), Shape::rect([9.0, 9.0]), any_shape(rng, 5.5)][seed as usize % 3];
            let at = [
                12.0 * (place % 10) as f32 - 54.0 + rng.between(-1.0, 1.0),
                -10.0 - 13.0 * (place / 10) as f32,
            ];
            world.add(Body::dynamic(shape).at(at).friction(friction).restitution(0.2)).unwrap();
        }
        let stalls = run(&mut world, 900).iter().filter(|event| matches!(event, Event::Stalled(_))).count();
        let awake = world.bodies().filter(|body| !body.is_resting()).count();
        let gaps = world.bodies().flat_map(|a| {
            world.bodies().filter(move |b| b.id() > a.id().max(BodyId::from_bits(2))).map(move |b| (a, b))
        });
        let gaps = gaps.map(|(a, b)| {
            geometry::distance(&a.shape(), a.position(), &b.shape(), b.position()).unwrap().distance
        });
        let deepest = -gaps.fold(0.0, f32::min);
        assert!(
            stalls == 0 && awake == 0 && deepest < [0.11, 1e-4, 0.11][seed as usize % 3],
            "seed {seed}: {stalls} stalls, {awake} awake, {deepest} deep"
        );
    }
}
