//! `World::step_with`.

use breakout_core::{Body, BodyId, Event, Kind, Response, Rng, Shape, Vec2, World, geometry};
use proptest::prelude::*;

use crate::support::features::any_response;
use crate::support::script::{Hook, Script};
use crate::support::{DT, add_walls, any_point, any_shape, assert_state, one_of, seeded};

#[test]
fn a_thousand_bumper_kicks_in_a_tight_table_each_happen_at_their_contact() {
    const KICK: f32 = 3000.0;
    let mut world = World::new();
    add_walls(&mut world, 40.0);
    for at in [[-20.0, -17.0], [19.0, -20.0], [-18.0, 20.0], [20.0, 18.0]] {
        world.add(Body::fixed(Shape::circle(10.0)).at(at).user_data(1)).unwrap();
    }
    let ball = Body::dynamic(Shape::circle(4.0)).velocity([900.0, 500.0]).restitution(0.9);
    let (ball, mut kicks) = (world.add(ball).unwrap(), 0);
    let mut last_kick: Option<(Vec2, Vec2)> = None;
    while kicks < 1000 {
        let answer = |contact: &breakout_core::Contact| {
            let center = contact.point + contact.normal * 4.0;
            // Whatever it meets next, it has come straight from the kick.
            if let Some((from, normal)) = last_kick.take() {
                assert!(
                    contact.velocities[0] == normal * KICK && (center - from).perp_dot(normal).abs() < 1e-3
                );
            }
            if contact.b.user_data == 0 {
                return Response::BOUNCE;
            }
            (kicks, last_kick) = (kicks + 1, Some((center, contact.normal)));
            Response::BOUNCE.velocity(ball, contact.normal * KICK)
        };
        world.step_with(DT, answer).unwrap();
        assert!(world.steps() < 5000);
    }
}

#[test]
fn a_piercing_ball_breaks_its_bricks_in_order_and_bounces_off_the_wall_behind() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::segment([1004.0, -9.0], [1004.0, 9.0]))).unwrap();
    for place in (1..=40).rev() {
        let brick = Body::fixed(Shape::rect([20.0, 10.0])).hits(1).user_data(place);
        world.add(brick.at([20.0 * place as f32, 0.0])).unwrap();
    }
    let ball = world.add(Body::dynamic(Shape::circle(4.0)).velocity([1e5, 0.0]).restitution(1.0)).unwrap();
    world
        .step_with(0.015, |contact| if contact.b.user_data > 0 { Response::PIERCE } else { Response::BOUNCE })
        .unwrap();
    let broken = world
        .events()
        .filter_map(|event| if let Event::Broken(it) = event { Some(it.body.user_data) } else { None });
    assert!(broken.eq(1..=40));
    assert_state(&world, ball, [500.0, 0.0], [-1e5, 0.0]);
}

#[test]
fn each_answer_does_what_it_says() {
    for (response, position, velocity, hits) in [
        (Response::BOUNCE, [0.0, 20.0], [-20.0, 20.0], 1),
        (Response::BOUNCE.restitution(0.5).friction(0.5), [5.0, 12.5], [-10.0, 5.0], 1),
        (Response::STOP, [10.0, 10.0], [0.0, 0.0], 1),
        (Response::PIERCE, [20.0, 20.0], [20.0, 20.0], 1),
        (Response::PASS, [20.0, 20.0], [20.0, 20.0], 0),
    ] {
        let (mut world, mut asked) = (World::new(), 0);
        world.add(Body::fixed(Shape::rect([2.0, 900.0])).at([12.0, 0.0])).unwrap();
        let ball =
            world.add(Body::dynamic(Shape::circle(1.0)).velocity([20.0, 20.0]).restitution(1.0)).unwrap();
        let mut reported = 0;
        for _ in 0..25 {
            world.step_with(0.04, |_| (response, asked += 1).0).unwrap();
            reported += world.events().count();
        }
        assert_state(&world, ball, position, velocity);
        assert_eq!((asked, reported), (1, hits), "{response:?}");
    }
}

#[test]
fn a_body_at_rest_is_asked_about_once_and_may_be_let_through() {
    for (response, stays) in [(Response::BOUNCE, true), (Response::PASS, false)] {
        let (mut world, mut asked) = (World::new(), 0);
        world.set_gravity([0.0, 1000.0]).unwrap();
        world.add(Body::fixed(Shape::rect([99.0, 10.0])).at([0.0, 10.0])).unwrap();
        let wooden_crate = world.add(Body::dynamic(Shape::rect([10.0, 10.0]))).unwrap();
        (0..60).for_each(|_| world.step_with(DT, |_| (response, asked += 1).0).unwrap());
        assert_eq!((asked, world.body(wooden_crate).unwrap().position().y == 0.0), (1, stays));
    }
}

#[test]
fn a_bad_answer_is_an_error_that_leaves_the_world_as_if_it_had_not_been_given() {
    let mut start = World::new();
    add_walls(&mut start, 10.0);
    let wall = start.bodies().next().unwrap().id();
    let ball = start.add(Body::dynamic(Shape::circle(1.0)).velocity([99.0, 7.0]).restitution(1.0)).unwrap();
    let mut plain = start.clone();
    plain.step(1.0).unwrap();
    for (response, cause) in [
        (Response::BOUNCE.velocity(ball, [f32::NAN, 0.0]), "velocity must be finite"),
        (Response::PASS.restitution(2.0), "restitution is 2.0"),
        (Response::BOUNCE.friction(f32::NAN), "friction must be finite"),
        (Response::BOUNCE.velocity(wall, [1.0, 0.0]), "a dynamic body of that contact"),
    ] {
        let mut world = start.clone();
        let error = world.step_with(1.0, |_| response).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(world.checksum(), plain.checksum());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_hook_that_answers_as_usual_gives_the_bits_of_no_hook(seed: u64) {
        let [mut plain, mut hooked] = [Script::any(seed), Script::any(seed)];
        (plain.hook, hooked.hook) = (Hook::None, Hook::AsUsual);
        for tick in 0..80 {
            prop_assert_eq!(plain.tick(), hooked.tick(), "tick {}", tick);
        }
    }

    #[test]
    fn with_random_answers_no_body_enters_a_solid_that_was_not_waived(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        world.set_gravity([0.0, one_of(rng, &[0.0, 1000.0])])?;
        let corners = [[-60.0, -60.0], [60.0, -60.0], [60.0, 60.0], [-60.0, 60.0], [-60.0, -60.0]];
        let walls: Vec<BodyId> = corners.windows(2).map(|ends| world.add(Body::fixed(Shape::segment(ends[0], ends[1]))).unwrap()).collect();
        for place in 0..16 {
            let kind = if place % 5 == 0 { Kind::Fixed } else { Kind::Dynamic };
            let at = [place % 4, place / 4].map(|index| 28.0 * index as f32 - 42.0);
            let body = Body::new(kind, any_shape(rng, 12.0)).at(at).restitution(one_of(rng, &[0.0, 1.0]));
            world.add(body.velocity(any_point(rng, 1.0) * one_of(rng, &[0.0, 300.0, 1e5])))?;
        }
        for _ in 0..60 {
            let mut times = Vec::new();
            world.step_with(DT, |contact| {
                times.push(contact.time);
                let response = any_response(rng, contact);
                let waives_a_wall = walls.contains(&contact.b.id) && [Response::PASS, Response::PIERCE].contains(&response);
                if waives_a_wall { Response::BOUNCE.velocity(contact.a.id, contact.normal * -1e4) } else { response }
            })?;
            prop_assert!(times.is_sorted());
            for (body, &wall) in world.bodies().skip(4).flat_map(|body| walls.iter().map(move |wall| (body, wall))) {
                let gap = geometry::distance(&body.shape(), body.position(), &world.body(wall)?.shape(), Vec2::ZERO)?.distance;
                prop_assert!(gap > -1e-3 && body.bounds().center().abs().max_element() < 60.001, "{body:?}");
            }
        }
    }

    #[test]
    fn the_hook_is_asked_about_each_hit_of_a_gas_and_nothing_else(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        add_walls(&mut world, 60.0);
        for place in 0..16 {
            let at = [place % 4, place / 4].map(|index| 28.0 * index as f32 - 42.0);
            world.add(Body::dynamic(any_shape(rng, 12.0)).at(at).restitution(1.0).velocity(any_point(rng, 900.0)))?;
        }
        for _ in 0..30 {
            let mut asked = Vec::new();
            world.step_with(DT, |it| (Response::BOUNCE, asked.push((it.time, it.a.id.min(it.b.id), it.a.id.max(it.b.id)))).0)?;
            let hits = world.events().filter_map(|event| if let Event::Hit(it) = event { Some((it.time, it.a.id.min(it.b.id), it.a.id.max(it.b.id))) } else { None });
            prop_assert_eq!(hits.collect::<Vec<_>>(), asked);
        }
    }
}
