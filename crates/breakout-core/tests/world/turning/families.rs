//! Bodies that are attached to others.

use std::f32::consts::FRAC_PI_2;

use breakout_core::{Body, BodyId, Character, Event, Filter, Kind, Rng, Shape, Vec2, World};
use proptest::prelude::*;

use crate::support::{DT, add_walls, any_shape, assert_state, one_of, run, seeded};

fn attach(world: &mut World, child: Body, parent: BodyId, offset: impl Into<Vec2>) -> BodyId {
    let child = world.add(child).unwrap();
    world.attach(child, parent, offset, 0.0).unwrap();
    child
}

#[test]
fn a_hitbox_follows_every_leg_of_its_parents_path() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::segment([105.0, -900.0], [105.0, 900.0])).layer(2)).unwrap();
    let ball = world
        .add(Body::dynamic(Shape::circle(5.0)).velocity([200.0, 200.0]).restitution(1.0).mask(2))
        .unwrap();
    let aura = attach(&mut world, Body::dynamic(Shape::circle(20.0)).sensor(true), ball, [0.0, 0.0]);
    // One is near the bounce, and one on the straight line from the start to the end.
    let [near, _] = [[90.0, 100.0], [0.0, 100.0]]
        .map(|at| world.add(Body::kinematic(Shape::circle(1.0)).at(at)).unwrap());
    world.step(1.0).unwrap();
    let entries = world.events().filter_map(|event| {
        if let Event::Entered(it) = event { Some([it.sensor.id, it.body.id]) } else { None }
    });
    assert!(entries.eq([[aura, near]]));
    assert_state(&world, aura, [0.0, 200.0], [-200.0, 200.0]);
}

#[test]
fn a_child_turns_with_its_parent_and_goes_with_a_characters_move() {
    let mut world = World::new();
    let body = world.add(Body::kinematic(Shape::circle(5.0))).unwrap();
    let arm = attach(&mut world, Body::kinematic(Shape::circle(2.0)), body, [10.0, 0.0]);
    let hand = attach(&mut world, Body::kinematic(Shape::circle(2.0)).sensor(true), arm, [10.0, 0.0]);
    world.set_angle(arm, FRAC_PI_2).unwrap();
    Character::new(body, Vec2::NEG_Y).move_and_slide(&mut world, [60.0, 0.0], 0.5).unwrap();
    assert_state(&world, hand, [40.0, 10.0], [0.0, 0.0]);
    world.turn_to(body, FRAC_PI_2).unwrap();
    run(&mut world, 1);
    assert_state(&world, hand, [20.0, 10.0], [0.0, 0.0]);
}

#[test]
fn a_child_breaks_alone_and_a_parent_takes_its_children_with_it() {
    for kind in [Kind::Fixed, Kind::Kinematic, Kind::Dynamic] {
        let mut world = World::new();
        let ship = world.add(Body::new(kind, Shape::circle(10.0)).mass(1e6).hits(1)).unwrap();
        let shield =
            attach(&mut world, Body::fixed(Shape::rect([4.0, 20.0])).hits(1).user_data(7), ship, [20.0, 0.0]);
        let tail = attach(&mut world, Body::fixed(Shape::circle(4.0)), ship, [-20.0, 0.0]);
        let shot = Body::dynamic(Shape::circle(1.0)).at([50.0, 0.0]).velocity([-6000.0, 0.0]).hits(1);
        world.add(shot).unwrap();
        assert!(matches!(run(&mut world, 1)[0], Event::Hit(hit) if hit.a.user_data + hit.b.user_data == 7));
        assert_eq!([ship, shield, tail].map(|id| world.contains(id)), [true, false, true]);
        world.add(shot).unwrap();
        run(&mut world, 1);
        assert!(world.is_empty(), "{kind:?}");
    }
}

#[test]
fn a_detached_body_flies_off_with_the_velocity_that_it_had() {
    let mut world = World::new();
    let wheel = world.add(Body::kinematic(Shape::circle(5.0)).spin(2.0).velocity([1.0, 0.0])).unwrap();
    let stone = attach(&mut world, Body::kinematic(Shape::circle(1.0)), wheel, [10.0, 0.0]);
    world.detach(stone).unwrap();
    world.remove(wheel).unwrap();
    world.step(1.0).unwrap();
    assert_state(&world, stone, [11.0, 20.0], [1.0, 20.0]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_compound_plays_like_the_one_shape_that_its_parts_tile(seed: u64) {
        let [whole, parts] = [1, 3].map(|count: u8| {
            let (rng, mut world) = (&mut Rng::new(seed), World::new());
            add_walls(&mut world, 80.0);
            world.set_gravity([0.0, one_of(rng, &[0.0, 1000.0])]).unwrap();
            let kind = one_of(rng, &[Kind::Fixed, Kind::Kinematic, Kind::Dynamic, Kind::Dynamic]);
            let slab = Body::new(kind, Shape::rect([60.0 / f32::from(count), 20.0])).restitution(0.6).friction(0.2);
            let angle = one_of(rng, &[0.0, 0.4]);
            let root = world.add(slab.angle(angle).mass(3.0).velocity(rng.direction() * 60.0)).unwrap();
            for x in [-20.0, 20.0].into_iter().filter(|_| count > 1) {
                attach(&mut world, slab, root, [x, 0.0]);
            }
            let from = rng.direction() * 60.0;
            let other = Body::dynamic(any_shape(rng, 10.0)).at(from).velocity(from * -5.0 + rng.direction() * 90.0);
            let other = world.add(other).unwrap();
            // Each bounce magnifies the rounding, so it stops after three steps that have one.
            let mut bounces = 0;
            (0..40).any(|_| { bounces += usize::from(!run(&mut world, 1).is_empty()); bounces == 3 });
            [root, other].map(|id| world.body(id).unwrap()).map(|body| [body.position(), body.velocity() * DT])
        });
        let is_alike = whole.as_flattened().iter().zip(parts.as_flattened()).all(|(one, other)| one.abs_diff_eq(*other, 0.02));
        prop_assert!(is_alike, "{whole:?} {parts:?}");
    }
}

#[test]
fn a_part_tells_its_root_and_its_angle_on_its_parent_and_is_skipped_with_it() {
    let mut world = World::new();
    let [hull, turret, sight] =
        [(); 3].map(|()| world.add(Body::kinematic(Shape::circle(2.0)).angle(1.0)).unwrap());
    world.attach(turret, hull, [0.0, 0.0], 0.5).unwrap();
    world.attach(sight, turret, [0.0, 0.0], 0.25).unwrap();
    let read = [hull, turret, sight]
        .map(|id| world.body(id).unwrap())
        .map(|it| (it.root(), it.local_angle(), it.angle()));
    assert_eq!(read, [(hull, 1.0, 1.0), (hull, 0.5, 1.5), (hull, 0.25, 1.75)]);

    let seen = |skip: &[BodyId]| {
        let mut found = Vec::new();
        world.overlap_point([0.0, 0.0], Filter::new().skip(skip), &mut found).unwrap();
        found.iter().map(|party| party.id).collect::<Vec<_>>()
    };
    assert_eq!([seen(&[hull]), seen(&[turret]), seen(&[sight])], [vec![], vec![hull], vec![hull, turret]]);
}
