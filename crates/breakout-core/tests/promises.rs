//! What holds in every world: nothing gets out of a cage, and momentum and energy are kept.

use breakout_core::{Body, BodyId, Event, Filter, Ground, Kind, Rng, Shape, Vec2, World, angle, geometry};
use proptest::prelude::*;
use support::{DT, add_walls, any_point, any_shape, one_of, ring, run};

mod support;

/// Adds a body somewhere clear within `range` of `center`, if it finds such a place.
fn add_clear(
    world: &mut World,
    rng: &mut Rng,
    center: Vec2,
    range: f32,
    shape: Shape,
    body: Body,
) -> Option<BodyId> {
    let (at, mut found) = (center + any_point(rng, range), Vec::new());
    world.overlap_shape(&shape, at, Filter::new(), &mut found).unwrap();
    found.is_empty().then(|| world.add(body.shape(shape).at(at)).unwrap())
}

/// A shape with little or no thickness, whose middle may be off its position.
fn any_needle(rng: &mut Rng, scale: f32) -> Shape {
    let (start, end) = (rng.direction() * 8.0 * scale, rng.direction() * 6.0 * scale);
    match rng.below(6) {
        0 => Shape::segment(start, -start),
        1 => Shape::capsule(start, end, 0.02 * scale),
        2 => Shape::rect([12.0 * scale, 0.0]),
        3 => Shape::circle(0.0).shifted(start),
        _ => Shape::segment(start, end),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cage {
    Plain,
    Turning,
    /// The dynamic bodies are needles, and most of them spin.
    Needles,
    /// The dynamic bodies tumble. The same in a kinematic cage that is shaken and spun, with nothing else in it.
    Tumbling,
    Moving,
}

/// Makes the cage one chain, spins its kinematic bodies and some of the others, and gives some a second part.
fn add_turning(world: &mut World, rng: &mut Rng, corners: &[Vec2], scale: f32, cage: Cage) {
    let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
    let (walls, others) = ids.split_at(corners.len());
    if rng.below(2) == 0 {
        walls.iter().for_each(|&wall| world.remove(wall).unwrap());
        let chain = Ground::chain(corners.iter().chain(&corners[..1]).copied()).unwrap();
        world.add_ground(&chain, |body| body).unwrap();
    }
    for &id in others {
        let (body, spin) =
            (world.body(id).unwrap(), rng.between(-1.0, 1.0) * one_of(rng, &[2.0, 20.0, 180.0]));
        let (at, kind) = (body.position(), body.kind());
        if kind == Kind::Dynamic && cage == Cage::Tumbling {
            world.edit(id, |body| body.tumbles(true)).unwrap();
        }
        let mut spins = || rng.below(4) == 0 || (cage == Cage::Needles && rng.below(4) != 0);
        if kind == Kind::Kinematic || (kind == Kind::Dynamic && spins()) {
            world.set_spin(id, spin).unwrap();
        } else {
            let shape = any_shape(rng, 12.0 * scale);
            if let Some(part) = add_clear(world, rng, at, 20.0 * scale, shape, Body::new(kind, shape)) {
                world.attach(part, id, world.body(part).unwrap().position() - at, 0.0).unwrap();
            }
        }
    }
}

/// Plays a chain that is shaken and spun around bodies, most of which tumble. It returns the number of body-steps.
fn play_moving_cage(seed: u64, top_speed: f32, ticks: u32) -> u64 {
    let (rng, mut world) = (&mut Rng::new(seed), World::new());
    let corners = ring(rng, [300.0; 2]);
    let chain = Ground::chain(corners.iter().chain(&corners[..1]).copied()).unwrap();
    let cage = world.add_ground(&chain, |body| body.kind(Kind::Kinematic)).unwrap();
    world.set_gravity([0.0, one_of(rng, &[0.0, 1e3])]).unwrap();
    for _ in 0..3 + rng.below(10) {
        let shape = any_shape(rng, 12.0);
        let body = Body::dynamic(shape).tumbles(rng.below(4) > 0).mass(one_of(rng, &[1.0, 1.0, 30.0, 1e4]));
        let body = body.restitution(one_of(rng, &[0.0, 0.5, 1.0])).friction(one_of(rng, &[0.0, 0.5]));
        let body = body.velocity(rng.direction() * top_speed.powf(rng.between(0.2, 1.0)));
        add_clear(&mut world, rng, Vec2::ZERO, 40.0, shape, body);
    }
    for tick in 0..ticks {
        if tick % 20 == 0 {
            world.set_velocity(cage, rng.direction() * one_of(rng, &[0.0, 300.0, 3000.0])).unwrap();
            world.set_spin(cage, one_of(rng, &[0.0, 1.0, -10.0])).unwrap();
        }
        world.step(DT).unwrap();
        let cage = world.body(cage).unwrap();
        for body in world.bodies().filter(|body| body.kind() == Kind::Dynamic) {
            // The middle of a turned triangle's bounds may lie on its side, which is allowed to dip.
            let middle = if body.tumbles() { body.center_of_mass() } else { body.bounds().center() };
            let middle = angle::rotate(middle - cage.position(), -cage.angle());
            assert!(is_inside(&corners, middle, 0.02), "seed {seed}, tick {tick}: {body:?}");
        }
    }
    (world.len() as u64 - 1) * u64::from(ticks)
}

fn is_inside(corners: &[Vec2], point: Vec2, slack: f32) -> bool {
    let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.all(|(&start, &end)| (end - start).normalize().perp_dot(point - start) > -slack)
}

/// Plays a random cage of segments, with bodies at up to `top_speed`. It returns the number of body-steps.
fn play_cage(seed: u64, top_speed: f32, ticks: u32, cage: Cage) -> u64 {
    if cage == Cage::Moving {
        return play_moving_cage(seed, top_speed, ticks);
    }
    let (rng, mut world) = (&mut Rng::new(seed), World::new());
    let scale = one_of(rng, &[1.0, 1.0, 1.0 / 64.0, 64.0]);
    let center = any_point(rng, 1.0) * one_of(rng, &[0.0, 1e3, 3e4]) * scale;
    let corners: Vec<Vec2> = ring(rng, [300.0 * scale; 2]).iter().map(|corner| *corner + center).collect();
    for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        world.add(Body::fixed(Shape::segment(Vec2::ZERO, end - start)).at(start)).unwrap();
    }
    world.set_gravity(rng.direction() * one_of(rng, &[0.0, 0.0, 1e3, 3e4]) * scale).unwrap();
    let mut captives = Vec::new();
    for place in 0..3 + rng.below(10) {
        let kind = if place > 1 { Kind::Dynamic } else { one_of(rng, &[Kind::Fixed, Kind::Kinematic]) };
        let speed = if kind == Kind::Dynamic {
            top_speed.powf(rng.between(0.2, 1.0))
        } else {
            rng.between(0.0, 500.0) * scale
        };
        let shape = any_shape(rng, if place > 1 { 12.0 } else { 50.0 } * scale);
        let shape = if place > 1 && cage == Cage::Needles { any_needle(rng, scale) } else { shape };
        let body = Body::new(kind, shape)
            .velocity(rng.direction() * speed)
            .mass(one_of(rng, &[1.0, 1.0, 30.0, 1e4]));
        let body = body.restitution(one_of(rng, &[0.0, 0.5, 1.0])).friction(one_of(rng, &[0.0, 0.0, 0.5]));
        captives.extend(
            add_clear(&mut world, rng, center, 40.0 * scale, shape, body).filter(|_| kind == Kind::Dynamic),
        );
    }
    if cage != Cage::Plain {
        add_turning(&mut world, rng, &corners, scale, cage);
        captives = world.bodies().filter(|body| body.kind() == Kind::Dynamic).map(|body| body.id()).collect();
    }
    let slack = 4e-6 * (center.abs().max_element() + 600.0 * scale) + 2e-4;
    for tick in 0..ticks {
        world.step(DT).unwrap();
        assert!(world.events().map(|event| event.time()).is_sorted(), "seed {seed}, tick {tick}");
        for body in captives.iter().map(|&id| world.body(id).unwrap()) {
            let is_inside = is_inside(&corners, body.bounds().center(), slack);
            assert!(is_inside && body.velocity().is_finite(), "seed {seed}, tick {tick}: {body:?}");
            // A body that turns may dip into a wall, and a chain has no one shape.
            let is_upright = body.spin() == 0.0 && !world.body(body.root()).unwrap().tumbles();
            let walls = world.bodies().filter(|wall| is_upright && world.ground(wall.id()).is_err());
            for wall in
                walls.filter(|wall| wall.kind() == Kind::Fixed && wall.bounds().overlaps(body.bounds()))
            {
                let gap = geometry::distance(&body.shape(), body.position(), &wall.shape(), wall.position())
                    .unwrap()
                    .distance;
                assert!(gap > -slack, "seed {seed}, tick {tick}: {gap} from {wall:?}: {body:?}");
            }
        }
    }
    captives.len() as u64 * u64::from(ticks)
}

#[test]
#[ignore = "takes minutes: see docs/step.md"]
fn a_hundred_million_body_steps_in_cages_let_nothing_out() {
    let (mut body_steps, mut cages) = (0, 0);
    while body_steps < 100_000_000 {
        body_steps += play_cage(
            cages,
            [1e3, 1e4, 1e3, 1e5, 1e3, 1e4, 1e6, 1e9][cages as usize % 8],
            200,
            [Cage::Turning, Cage::Plain, Cage::Needles, Cage::Tumbling, Cage::Moving][cages as usize % 5],
        );
        cages += 1;
    }
    println!("{body_steps} body-steps in {cages} cages");
}

#[test]
fn a_needle_does_not_thread_the_rounding_between_two_segments() {
    for (seed, top_speed) in [(324, 1e3), (2191, 1e9), (2335, 1e9)] {
        play_cage(seed, top_speed, 200, Cage::Plain);
    }
}

#[test]
fn a_spinning_needle_stays_on_its_side_of_a_segment_and_of_a_joint() {
    // The first three are turned into a joint, and the others are pressed on a wall.
    for (seed, top_speed) in [(273, 1e4), (360, 1e3), (2007, 1e9), (1155, 1e5), (1884, 1e3), (15438, 1e6)] {
        play_cage(seed, top_speed, 200, Cage::Turning);
    }
    // Its way out grazes one wall, and leads through the next.
    play_cage(22629, 1e4, 200, Cage::Needles);
}

fn crowd(rng: &mut Rng, world: &mut World, speed: f32, restitutions: &[f32], frictions: &[f32]) {
    for _ in 0..25 {
        let shape = any_shape(rng, 15.0);
        let body =
            Body::dynamic(shape).velocity(rng.direction() * speed).mass(one_of(rng, &[1.0, 2.0, 50.0]));
        let body = body.restitution(one_of(rng, restitutions)).friction(one_of(rng, frictions));
        add_clear(world, rng, Vec2::ZERO, 45.0, shape, body);
    }
}

fn energy(world: &World) -> f64 {
    world.bodies().map(|body| f64::from(body.mass()) * body.velocity().as_dvec2().length_squared()).sum()
}

proptest! {
    #![proptest_config(support::seeded(80))]

    #[test]
    fn nothing_leaves_a_cage_or_ends_inside_a_fixed_body(seed: u64, top_speed in prop::sample::select(vec![1e3, 1e4, 1e6, 1e9])) {
        play_cage(seed, top_speed, 40, Cage::Plain);
        play_cage(seed, top_speed, 40, Cage::Turning);
        play_cage(seed, top_speed, 40, Cage::Needles);
        play_cage(seed, top_speed, 40, Cage::Tumbling);
        play_cage(seed, top_speed, 40, Cage::Moving);
    }

    #[test]
    fn an_elastic_ball_keeps_its_speed_and_each_brick_breaks_once(seed: u64, power in 2.0..6f32) {
        let (rng, mut world, speed) = (&mut Rng::new(seed), World::new(), 10f32.powf(power));
        add_walls(&mut world, 200.0);
        let ball = world.add(Body::dynamic(Shape::circle(5.0)).at([0.0, 150.0]).velocity(rng.direction() * speed).restitution(1.0))?;
        let brick = |place: u32| Body::fixed(Shape::rect([40.0, 20.0])).at([40.0 * (place % 10) as f32 - 180.0, -20.0 * (place / 10) as f32]);
        let bricks: Vec<BodyId> = (0..60).map(|place| world.add(brick(place).hits(1 + place % 3)).unwrap()).collect();
        let events = run(&mut world, 60);
        prop_assert!((world.body(ball)?.velocity().length() / speed - 1.0).abs() < 1e-6);
        prop_assert!(world.body(ball)?.position().abs().max_element() < 195.001);
        for (place, id) in bricks.into_iter().enumerate() {
            let hits = events.iter().filter(|event| matches!(event, Event::Hit(hit) if hit.b.id == id)).count();
            let breaks = events.iter().filter(|event| matches!(event, Event::Broken(broken) if broken.body.id == id)).count();
            let left = world.body(id).map_or(0, |brick| brick.hits().unwrap() as usize);
            prop_assert_eq!((hits + left, breaks), (1 + place % 3, usize::from(left == 0)));
        }
    }

    #[test]
    fn dynamic_bodies_keep_their_momentum(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        crowd(rng, &mut world, 100.0, &[0.0, 0.0, 0.5, 1.0][..2 + seed as usize % 3], &[0.0, 0.5]);
        for (id, at) in world.bodies().map(|body| (body.id(), body.position())).collect::<Vec<_>>() {
            world.set_velocity(id, rng.direction() * 50.0 - at * 4.0)?;
        }
        let momentum = |world: &World| world.bodies().map(|body| body.velocity() * body.mass()).sum::<Vec2>();
        let before = momentum(&world);
        prop_assert!(run(&mut world, 60).iter().all(|event| matches!(event, Event::Hit(_))));
        prop_assert!(momentum(&world).abs_diff_eq(before, 0.1), "{before} {}", momentum(&world));
    }

    #[test]
    fn energy_is_never_gained_and_elastic_bodies_lose_none(seed: u64, is_elastic: bool) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        add_walls(&mut world, 55.0);
        crowd(rng, &mut world, 400.0, if is_elastic { &[1.0] } else { &[0.0, 0.0, 0.0, 0.6] }, if is_elastic { &[0.0] } else { &[0.0, 0.0, 0.4] });
        // Impacts are exact. What stays together is solved, to within a small part of what it has already lost.
        let (start, error) = (energy(&world), if is_elastic { 1e-6 } else { 1e-2 });
        for _ in 0..60 {
            let before = energy(&world);
            world.step(DT)?;
            prop_assert!(energy(&world) <= before * (1.0 + error) && energy(&world) <= start * (1.0 + 1e-6));
            prop_assert!(!is_elastic || energy(&world) >= before * (1.0 - 1e-6));
        }
    }
}
