//! Worlds that nobody should make, and input that nobody should give.

use breakout_core::{
    Aabb, Body, BodyId, Character, Error, Event, Filter, Kind, Result, Rng, Shape, Vec2, World, geometry,
};
use proptest::prelude::*;

use crate::support::{DT, add_walls, any_point, any_shape, assert_state, one_of, run};

fn deepest_overlap(world: &World) -> f32 {
    let bodies: Vec<(Shape, Vec2)> = world.bodies().map(|body| (body.shape(), body.position())).collect();
    let pairs = bodies.iter().enumerate().flat_map(|(place, a)| bodies[..place].iter().map(move |b| (a, b)));
    pairs
        .filter_map(|(a, b)| geometry::overlap(&a.0, a.1, &b.0, b.1).unwrap())
        .map(|overlap| overlap.depth)
        .fold(0.0, f32::max)
}

#[test]
fn a_thousand_bodies_on_one_spot_part() {
    for shape in [Shape::circle(5.0), Shape::rect([10.0, 10.0])] {
        let mut world = World::new();
        (0..1000).for_each(|_| _ = world.add(Body::dynamic(shape).restitution(1.0)).unwrap());
        run(&mut world, 120);
        assert!(deepest_overlap(&world) < 1e-3);
        assert!(
            world.bodies().all(|body| body.velocity() == Vec2::ZERO && body.position().length() < 1000.0)
        );
    }
}

#[test]
fn a_throng_has_few_impacts_of_its_own_and_still_stops_a_bullet() {
    let (rng, mut world) = (&mut Rng::new(0), World::new());
    for _ in 0..300 {
        world
            .add(Body::dynamic(Shape::circle(5.0)).at(any_point(rng, 2.0)).velocity(rng.direction() * 200.0))
            .unwrap();
    }
    let bullet = world
        .add(Body::dynamic(Shape::circle(1.0)).at([-100.0, 0.0]).velocity([12_000.0, 0.0]).hits(1))
        .unwrap();
    let events = run(&mut world, 1);
    assert!(world.body(bullet).is_err() && events.len() < 5 * 300, "{} events", events.len());
}

#[test]
fn a_cage_too_small_for_its_bodies_still_holds_them() {
    let (rng, mut world) = (&mut Rng::new(0), World::new());
    add_walls(&mut world, 30.0);
    world.set_gravity([0.0, 1000.0]).unwrap();
    (0..200).for_each(|_| {
        _ = world
            .add(Body::dynamic(Shape::circle(5.0)).velocity(rng.direction() * 500.0).restitution(1.0))
            .unwrap()
    });
    run(&mut world, 10);
    assert!(world.bodies().skip(4).all(|body| body.position().abs().max_element() < 25.001));
}

#[test]
fn a_giant_carries_ten_thousand_specks() {
    for kind in [Kind::Fixed, Kind::Dynamic] {
        let mut world = World::new();
        world.add(Body::new(kind, Shape::rect([1e7, 1e7])).at([0.0, 5e6]).mass(1e12)).unwrap();
        let speck = |place: u32| {
            Body::dynamic(Shape::rect([1.0, 1.0])).at([3.0 * place as f32, -1.0 - (place % 7) as f32 * 0.1])
        };
        let specks: Vec<BodyId> =
            (0..10_000).map(|place| world.add(speck(place).velocity([0.0, 120.0])).unwrap()).collect();
        let stalls = run(&mut world, 2).iter().filter(|event| matches!(event, Event::Stalled(_))).count();
        assert_eq!(stalls, usize::from(kind == Kind::Dynamic));
        assert!(specks.iter().all(|&speck| (world.body(speck).unwrap().position().y + 0.5).abs() < 0.07));
    }
}

#[test]
fn two_clusters_far_apart_behave_alike_and_take_no_more_memory() {
    let build = |apart: f32| {
        let mut world = World::new();
        for x in [0.0, apart].into_iter().flat_map(|x| (0..500).map(move |place| x - 16.0 * place as f32)) {
            world.add(Body::fixed(Shape::rect([2.0, 8.0])).at([x, 0.0])).unwrap();
            world
                .add(
                    Body::dynamic(Shape::circle(1.0))
                        .at([x - 8.0, 0.0])
                        .velocity([720.0, 0.0])
                        .restitution(1.0),
                )
                .unwrap();
        }
        assert_eq!(run(&mut world, 1).len(), 1000);
        assert_state(&world, world.bodies().last().unwrap().id(), [apart - 7992.0, 0.0], [-720.0, 0.0]);
        world
    };
    let [near, far] = [8000.0, 1e7].map(|apart| allocation_counter::measure(|| drop(build(apart))).bytes_max);
    assert!(far < near * 5 / 4, "{near} {far}");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    const NAN: [f32; 2] = [f32::NAN, 0.0];
    fn ball() -> Body {
        Body::dynamic(Shape::circle(1.0))
    }
    type Call = fn(&mut World, [BodyId; 3]) -> Result<()>;
    let calls: [(Call, &str); 29] = [
        (|world, _| world.add(ball().at([0.0, 2e7])).map(drop), "position is 20000000.0"),
        (|world, _| world.add(ball().velocity([2e9, 0.0])).map(drop), "velocity is 2000000000.0"),
        (|world, _| world.add(ball().acceleration(NAN)).map(drop), "acceleration must be finite, but is NaN"),
        (
            |world, _| world.add(ball().gravity_scale(f32::INFINITY)).map(drop),
            "gravity_scale must be finite, but is inf",
        ),
        (|world, _| world.add(ball().drag(-1.0)).map(drop), "drag is -1.0"),
        (|world, _| world.add(ball().max_speed(-2.0)).map(drop), "max_speed is -2.0"),
        (|world, _| world.add(ball().max_push_speed(-2.0)).map(drop), "max_push_speed is -2.0"),
        (|world, _| world.add(ball().max_push_speed(f32::NAN)).map(drop), "max_push_speed must be finite"),
        (|world, _| world.add(ball().mass(0.0)).map(drop), "mass is 0.0"),
        (|world, _| world.add(ball().restitution(1.5)).map(drop), "restitution is 1.5"),
        (|world, _| world.add(ball().friction(-0.5)).map(drop), "friction is -0.5"),
        (|world, _| world.add(ball().one_way([0.0, 0.0])).map(drop), "one_way must be a direction"),
        (|world, _| world.add(ball().hits(0)).map(drop), "hits is 0"),
        (
            |world, [ball, ..]| world.edit(ball, |body| body.at([9.0, 9.0]).shape(Shape::rect([-4.0, 1.0]))),
            "size (width) is -4.0",
        ),
        (|world, [ball, ..]| world.teleport(ball, NAN), "position must be finite"),
        (|world, [ball, ..]| world.set_velocity(ball, NAN), "velocity must be finite"),
        (|world, [ball, ..]| world.apply_impulse(ball, [1e30, 0.0]), "after an impulse is 1e30"),
        (
            |world, [ball, ..]| world.move_to(ball, [1.0, 0.0]),
            "needs a kinematic body, but body 0 is dynamic",
        ),
        (|world, [_, wall, _]| world.set_velocity(wall, [1.0, 0.0]), "body 1 is fixed"),
        (|world, [.., stale]| world.remove(stale), "stale"),
        (|world, [.., stale]| world.body(stale).map(drop), "stale"),
        (|world, _| world.teleport(BodyId::from_bits(99), [0.0, 0.0]), "body 99 (generation 0) is stale"),
        (|world, _| world.step(-1.0), "dt is -1.0"),
        (|world, _| world.step(f32::NAN), "dt must be finite"),
        (|world, _| world.set_gravity(NAN), "gravity must be finite"),
        (
            |world, _| world.cast_ray([0.0, 0.0], NAN, Filter::new()).map(drop),
            "the move of a cast must be finite",
        ),
        (|world, _| world.nearest([0.0, 0.0], -1.0, Filter::new()).map(drop), "max_distance is -1.0"),
        (
            |world, _| world.overlap_aabb(Aabb::new([5.0, 0.0], [1.0, 1.0]), Filter::new(), &mut Vec::new()),
            "greatest x of an area is 1.0",
        ),
        (|world, _| world.debug_lines(Aabb::new(NAN, NAN), drop), "must be finite"),
    ];
    let mut world = World::new();
    let ids = [ball().velocity([5.0, 0.0]), ball().kind(Kind::Fixed).at([9.0, 0.0]), ball()]
        .map(|body| world.add(body).unwrap());
    world.remove(ids[2]).unwrap();
    let heir = world.add(ball().at([0.0, 50.0])).unwrap();
    world.step(DT).unwrap();
    let before = world.checksum();
    for (call, cause) in calls {
        let error: Error = call(&mut world, ids).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(world.checksum(), before, "{cause}");
    }
    assert!(world.contains(heir));
}

fn extreme_body(rng: &mut Rng) -> Body {
    let size = one_of(rng, &[0.0, 1e-30, 1e-5, 1.0, 1e3, 1e7]);
    Body::new(
        one_of(rng, &[Kind::Fixed, Kind::Kinematic, Kind::Dynamic, Kind::Dynamic]),
        any_shape(rng, size),
    )
    .at(any_point(rng, 1.0) * one_of(rng, &[0.0, 1e-30, 1.0, 1e3, 1e7]))
    .velocity(rng.direction() * one_of(rng, &[0.0, 1e-40, 1.0, 1e5, 1e9]))
    .acceleration(rng.direction() * one_of(rng, &[0.0, 0.0, 1e-30, 1e3, 1e12]))
    .mass(one_of(rng, &[1e-9, 1.0, 1e12]))
    .restitution(one_of(rng, &[0.0, 0.5, 1.0]))
    .friction(one_of(rng, &[0.0, 1.0, 1e6]))
    .sensor(rng.below(8) == 0)
}

proptest! {
    #![proptest_config(crate::support::seeded(150))]

    #[test]
    fn numbers_at_the_limits_leave_a_world_within_them(seed: u64) {
        let (rng, mut world) = (&mut Rng::new(seed), World::new());
        // A polygon of no size is refused.
        (0..14).for_each(|_| _ = world.add(extreme_body(rng)));
        let hero = world.add(Body::kinematic(Shape::circle(one_of(rng, &[0.0, 1.0, 1e6]))))?;
        let mut hero = Character::new(hero, rng.direction()).step_height(one_of(rng, &[0.0, 1.0, 1e7]));
        for _ in 0..8 {
            let dt = one_of(rng, &[0.0, 1e-40, 1e-9, DT, 60.0]);
            world.step(dt)?;
            let events = format!("{:?}", world.events());
 prop_assert!(!events.contains("NaN"), "{events}");
            let moved = hero.move_and_slide(&mut world, rng.direction() * one_of(rng, &[0.0, 1e-30, 1.0, 1e9]), dt)?;
            prop_assert!(!format!("{moved:?}").contains("NaN"), "{moved:?}");
            for body in world.bodies() {
                World::new().add(body.to_body())?;
                let hit = world.cast_shape(&body.shape(), body.position(), body.velocity(), Filter::new())?;
                prop_assert!(!format!("{hit:?}").contains("NaN"), "{hit:?}");
            }
            #[cfg(feature = "serde")]
            prop_assert_eq!(World::from_snapshot(&world.snapshot())?.checksum(), world.checksum());
        }
    }
}
