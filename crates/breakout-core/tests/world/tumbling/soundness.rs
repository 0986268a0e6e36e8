//! Nothing jumps or escapes, and a turn is swept like any other motion.

use breakout_core::{Body, BodyId, Event, Ground, Kind, Shape, Vec2, World, angle};

use crate::support::rigid::{falling, floored, tumbler};
use crate::support::{DT, assert_near, peak, run};

/// The farthest that any dynamic body goes in one of these steps.
fn longest_move(world: &mut World, ticks: u32) -> f32 {
    let places = |world: &World| -> Vec<Vec2> {
        world.bodies().filter(|body| body.kind() == Kind::Dynamic).map(|body| body.position()).collect()
    };
    let mut last = places(world);
    peak(world, ticks, |world| {
        let before = core::mem::replace(&mut last, places(world));
        before.iter().zip(&last).map(|(from, to)| from.distance(*to)).fold(0.0, f32::max)
    })
}

#[test]
fn a_slow_press_at_any_slant_throws_no_crate() {
    for slant in [0.002, 0.02, 0.2] {
        let mut world = floored();
        for index in 0..4u8 {
            world.add(Body::dynamic(Shape::rect([20.0; 2])).at([20.0 * f32::from(index), -10.0])).unwrap();
        }
        let press = Body::kinematic(Shape::rect([30.0, 10.0])).angle(-slant).at([0.0, -30.0]);
        world.add(press.velocity([0.0, 8.0])).unwrap();
        assert!(longest_move(&mut world, 90) < 20.0, "at a slant of {slant}");
    }
}

#[test]
fn a_box_that_is_shaken_and_spun_keeps_its_crowd() {
    let mut world = World::new();
    let corners = [[-60.0, -60.0], [60.0, -60.0], [60.0, 60.0], [-60.0, 60.0], [-60.0, -60.0]];
    let cage = world.add_ground(&Ground::chain(corners).unwrap(), |it| it.kind(Kind::Kinematic)).unwrap();
    let add = |index: u8| {
        let body = tumbler(if index.is_multiple_of(2) { Shape::circle(7.0) } else { Shape::rect([12.0; 2]) });
        let at = [index % 5, index / 5].map(|place| 18.0 * f32::from(place) - 36.0);
        world.add(body.tumbles(!index.is_multiple_of(3)).at(at)).unwrap()
    };
    let ids: Vec<BodyId> = (0..25).map(add).collect();
    for tick in 0..150 {
        world.set_velocity(cage, angle::direction((tick / 5) as f32 * 2.5) * 1500.0).unwrap();
        world.set_spin(cage, if tick < 75 { 0.0 } else { 12.0 }).unwrap();
        world.step(DT).unwrap();
        let cage = world.body(cage).unwrap();
        for &id in &ids {
            let place = angle::rotate(world.body(id).unwrap().position() - cage.position(), -cage.angle());
            assert!(place.abs().max_element() < 60.0, "tick {tick}: {place}");
        }
    }
}

#[test]
fn a_body_that_grows_in_a_heap_eases_it_aside() {
    let mut world = floored();
    let add = |index: u8| {
        let at = [16.0 * f32::from(index % 6), -8.0 - 16.0 * f32::from(index / 6)];
        world.add(Body::dynamic(Shape::circle(8.0)).at(at)).unwrap()
    };
    let ids: Vec<BodyId> = (0..30).map(add).collect();
    world.edit(ids[14], |body| body.shape(Shape::circle(28.0))).unwrap();
    assert!(longest_move(&mut world, 30) < 16.0);
}

#[test]
fn a_part_that_the_game_swings_strikes_a_ball_and_its_sensor_reports_one() {
    for (is_sensor, spin) in [(false, 6.0), (false, 170.0), (true, 6.0), (true, 170.0)] {
        let mut world = World::new();
        let hero = world.add(Body::dynamic(Shape::circle(5.0)).mass(1e4).spin(spin)).unwrap();
        let blade = world.add(Body::dynamic(Shape::rect([40.0, 1.0])).sensor(is_sensor)).unwrap();
        world.attach(blade, hero, [28.0, 0.0], 0.0).unwrap();
        let ball = world.add(Body::dynamic(Shape::circle(2.0)).at([0.0, 35.0])).unwrap();
        let events = run(&mut world, (2.5 / spin / DT).ceil() as u32);
        let count = |is_it: fn(&Event) -> bool| events.iter().filter(|event| is_it(event)).count();
        if is_sensor {
            let crossings =
                [count(|it| matches!(it, Event::Entered(_))), count(|it| matches!(it, Event::Left(_)))];
            assert_eq!(crossings, [1, 1]);
        } else {
            assert!(count(|it| matches!(it, Event::Hit(_))) > 0);
            assert!(world.body(ball).unwrap().velocity().x < -25.0 * spin);
        }
    }
}

#[test]
fn a_turn_stops_where_it_has_no_room() {
    let mut world = World::new();
    for y in [-20.0, 20.0] {
        world.add(Body::fixed(Shape::rect([400.0, 10.0])).at([0.0, y])).unwrap();
    }
    let car = world.add(Body::dynamic(Shape::rect([60.0, 20.0])).spin(2.0)).unwrap();
    assert!(longest_move(&mut world, 60) < 3.0);
    // There, 60 sin + 20 cos is the lane's 30.
    assert_near(world.body(car).unwrap().angle(), 0.172, 0.02);
}

#[test]
fn spin_hides_no_hit() {
    for start in 0..40u8 {
        let mut world = World::new();
        world
            .add(Body::dynamic(Shape::rect([40.0, 26.0])).mass(50.0).angle(f32::from(start)).spin(3.0))
            .unwrap();
        world
            .add(Body::dynamic(Shape::circle(2.0)).at([-70.0 - f32::from(start), 0.0]).velocity([300.0, 0.0]))
            .unwrap();
        assert!(run(&mut world, 30).iter().any(|event| matches!(event, Event::Hit(_))), "from {start}");
    }
}

#[test]
fn a_heavy_ball_does_not_drive_a_beam_into_its_post() {
    let mut world = floored();
    let block = |size: [f32; 2]| tumbler(Shape::rect(size)).mass(size[0] * size[1] / 1000.0);
    let ids = [block([12.0, 70.0]).at([37.0, -35.0]), block([90.0, 12.0]).at([0.0, -76.0])];
    let ids = ids.map(|body| world.add(body).unwrap());
    let ball = tumbler(Shape::circle(12.0)).mass(4.0).restitution(0.2);
    world.add(ball.at([1.0, -99.0]).velocity([532.0, 167.0])).unwrap();
    let depth = peak(&mut world, 30, |world| {
        let [(a, at), (b, other)] =
            ids.map(|id| world.body(id).map(|it| (it.shape().turned(it.angle()), it.position())).unwrap());
        -breakout_core::geometry::distance(&a, at, &b, other).unwrap().distance
    });
    assert!(depth < 4.0, "{depth}");
}

#[test]
fn a_shaker_crushes_none_of_its_balls() {
    for stroke in [125.0, 175.0] {
        let mut world = falling();
        let corners = [[-90.0, -90.0], [90.0, -90.0], [90.0, 90.0], [-90.0, 90.0], [-90.0, -90.0]];
        let shaker =
            world.add_ground(&Ground::chain(corners).unwrap(), |it| it.kind(Kind::Kinematic)).unwrap();
        for index in 0..36u8 {
            let at = [index % 6, index / 6].map(|place| 14.0 * f32::from(place) - 35.0);
            world.add(Body::dynamic(Shape::circle(6.0)).at(at)).unwrap();
        }
        for tick in 0..150u8 {
            world.move_to(shaker, Vec2::X * stroke * angle::direction(0.5 * f32::from(tick)).y).unwrap();
            assert!(
                !run(&mut world, 1).iter().any(|event| matches!(event, Event::Crushed(_))),
                "tick {tick}"
            );
        }
    }
}
