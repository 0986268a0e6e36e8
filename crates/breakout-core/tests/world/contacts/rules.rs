//! Rules that are data.

use breakout_core::{Body, BodyId, Combine, Event, Shape, Tile, TileMap, World};

use crate::support::stage::hits;
use crate::support::{DT, assert_state, run};

fn bullet() -> Body {
    Body::dynamic(Shape::circle(1.0)).velocity([6000.0, 0.0]).pierces(u32::MAX).hits(1)
}

#[test]
fn each_of_a_hundred_bullets_ignores_its_shooter_and_pushes_nothing() {
    let mut world = World::new();
    let place = |index: u8| [50.0 * f32::from(index), 0.0];
    let ships: Vec<BodyId> = (0..=100)
        .map(|index| world.add(Body::dynamic(Shape::circle(9.0)).at(place(index))).unwrap())
        .collect();
    for index in 0..100 {
        world
            .add(bullet().at(place(index)).ignores(ships[usize::from(index)]).user_data(index.into()))
            .unwrap();
    }
    let events = run(&mut world, 1);
    assert_eq!((hits(&events), world.len()), (100, 101));
    for (index, &ship) in (0u8..).zip(&ships).skip(1) {
        let is_struck = |event: &Event| matches!(event, Event::Hit(hit) if hit.seen_from(ship).is_some_and(|hit| hit.b.user_data + 1 == u64::from(index)));
        assert!(events.iter().any(is_struck));
        assert_state(&world, ship, place(index), [0.0, 0.0]);
    }
}

#[test]
fn a_bullet_hits_what_it_starts_inside_and_one_brick_at_a_seam() {
    for x in [0.0, 50.0] {
        let mut world = World::new();
        for y in [-5.0, 5.0] {
            world.add(Body::fixed(Shape::rect([20.0, 10.0])).at([50.0, y]).hits(1)).unwrap();
        }
        let shot = world.add(bullet().at([x, 0.0])).unwrap();
        assert_eq!((hits(&run(&mut world, 2)), world.len(), world.contains(shot)), (1, 1, false));
    }
}

#[test]
fn a_piercing_body_hits_each_thing_once_however_long_it_is_inside() {
    let mut world = World::new();
    let wall = world.add(Body::fixed(Shape::rect([60.0, 60.0])).at([40.0, 0.0]).hits(5)).unwrap();
    let arrow = world.add(bullet().velocity([90.0, 0.0]).hits(None)).unwrap();
    assert_eq!(hits(&run(&mut world, 60)), 1);
    world.set_velocity(arrow, [-90.0, 0.0]).unwrap();
    assert_eq!((hits(&run(&mut world, 60)), world.body(wall).unwrap().hits()), (1, Some(3)));
}

#[test]
fn only_some_layers_wear_out_a_hit_count() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::rect([2.0, 60.0])).at([10.0, 0.0])).unwrap();
    let enemy =
        world.add(Body::dynamic(Shape::circle(5.0)).velocity([60.0, 0.0]).hits(1).worn_by(2)).unwrap();
    assert!(hits(&run(&mut world, 30)) == 1 && world.contains(enemy));
    world.add(bullet().at([-50.0, 0.0]).layer(2)).unwrap();
    run(&mut world, 1);
    assert!(!world.contains(enemy));
}

#[test]
fn restitution_and_friction_combine_by_the_rule_of_either_side() {
    for (rule, value) in
        [(Combine::Max, 0.8), (Combine::Mean, 0.5), (Combine::Product, 0.16), (Combine::Min, 0.2)]
    {
        let mut world = World::new();
        let tile =
            Tile::full().restitution(0.2).friction(0.2).restitution_combine(rule).friction_combine(rule);
        let map = TileMap::from_rows(["###"], &[('#', tile)], [900.0; 2]).unwrap();
        world.add_map(map.at([-900.0, 5.0])).unwrap();
        let body = Body::dynamic(Shape::rect([10.0, 10.0])).restitution(0.8).friction(0.8);
        let ball = world.add(body.at([-500.0, -1.0]).velocity([0.0, 100.0])).unwrap();
        let sled = world.add(body.velocity([900.0, 0.0]).acceleration([0.0, 1000.0])).unwrap();
        run(&mut world, 60);
        let [ball, sled] = [ball, sled].map(|id| world.body(id).unwrap().velocity());
        assert!(
            (ball.y + 100.0 * value).abs() < 1e-3 && (sled.x - 900.0 + 1000.0 * value).abs() < 0.1,
            "{rule:?}: {ball} {sled}"
        );
    }
}

#[test]
fn a_putt_stops_at_its_stop_speed_but_a_ball_on_a_slope_starts() {
    let mut world = World::new();
    let ball = Body::dynamic(Shape::circle(2.0)).drag(1.0).stop_speed(5.0);
    let putt = world.add(ball.at([0.0, -99.0]).velocity([100.0, 0.0])).unwrap();
    world.add(Body::fixed(Shape::segment([-10.0, 1.02], [900.0, 92.02]))).unwrap();
    let downhill = world.add(ball.acceleration([0.0, 200.0])).unwrap();
    run(&mut world, 170);
    assert!(!world.body(putt).unwrap().is_resting());
    run(&mut world, 20);
    assert!(world.body(putt).unwrap().is_resting() && world.body(downhill).unwrap().position().x > 30.0);
}

#[test]
fn setting_an_acceleration_is_the_same_as_editing_it() {
    let mut world = World::new();
    let ball = world.add(Body::dynamic(Shape::circle(2.0))).unwrap();
    run(&mut world, 9);
    let mut edited = world.clone();
    world.set_acceleration(ball, [60.0, 0.0]).unwrap();
    edited.edit(ball, |body| body.acceleration([60.0, 0.0])).unwrap();
    for world in [&mut world, &mut edited] {
        run(world, 2);
        assert_state(world, ball, [3.0 * DT, 0.0], [2.0, 0.0]);
    }
}

#[test]
fn ignoring_holds_along_a_chain_round_a_circle_and_within_a_family() {
    let mut world = World::new();
    let [ship, missile, shard, gun] =
        [0.0, 1.0, 2.0, 3.0].map(|x| world.add(Body::dynamic(Shape::circle(5.0)).at([x, 0.0])).unwrap());
    let stranger = world.add(Body::fixed(Shape::circle(5.0)).at([99.0, 0.0])).unwrap();
    world.attach(gun, ship, [3.0, 0.0], 0.0).unwrap();
    for (body, other) in [(missile, ship), (shard, missile), (gun, stranger), (ship, shard)] {
        world.edit(body, |body| body.ignores(other)).unwrap();
    }
    for is_circle in [true, false] {
        world.edit(ship, |ship| ship.ignores(is_circle.then_some(shard))).unwrap();
        world.step(DT).unwrap();
        assert_eq!(
            [ship, missile, shard, gun].map(|id| world.body(id).unwrap().position().x),
            [0.0, 1.0, 2.0, 3.0]
        );
    }
}

#[test]
fn each_rule_reads_back() {
    let mut world = World::new();
    let plain = world.add(bullet()).unwrap();
    let ruled = bullet().ignores(plain).pierces(2).worn_by(4).mutes(8).stop_speed(3.0).reports_touches(true);
    let ruled = world.add(ruled.restitution_combine(Combine::Min).friction_combine(Combine::Mean)).unwrap();
    let eye = world.add(Body::kinematic(Shape::circle(1.0)).sensor(true).sees_fixed(true)).unwrap();
    let hidden = world.add(Body::fixed(Shape::circle(1.0)).unseen(true)).unwrap();

    let body = world.body(ruled).unwrap();
    assert_eq!((body.ignores(), body.pierces(), body.worn_by(), body.mutes()), (Some(plain), 2, 4, 8));
    assert_eq!(
        (body.restitution_combine(), body.friction_combine(), body.stop_speed()),
        (Combine::Min, Combine::Mean, 3.0)
    );
    let switches =
        |id| world.body(id).map(|it| [it.reports_touches(), it.sees_fixed(), it.is_unseen()]).unwrap();
    assert_eq!(
        [ruled, eye, hidden].map(switches),
        [[true, false, false], [false, true, false], [false, false, true]]
    );
}
