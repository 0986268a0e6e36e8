//! The events that a game asks for.

use std::collections::BTreeMap;

use breakout_core::{Body, BodyId, Event, Shape, Tile, TileMap, Vec2, World};
use proptest::prelude::*;

use crate::support::script::Script;
use crate::support::{run, seeded};

#[test]
fn a_hit_has_its_impulse_unless_it_is_muted() {
    for (mutes, impulses) in [(0, vec![240.0]), (1, vec![])] {
        let mut world = World::new();
        let ball = Body::dynamic(Shape::circle(5.0)).restitution(1.0);
        world.add(ball.mass(2.0).velocity([100.0, 0.0]).mutes(mutes)).unwrap();
        let struck = world.add(ball.mass(3.0).at([20.0, 0.0])).unwrap();
        let found = run(&mut world, 10)
            .into_iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(hit.impulse) } else { None });
        assert_eq!((found.collect(), world.body(struck).unwrap().velocity().x), (impulses, 80.0));
    }
}

#[test]
fn a_touch_lasts_through_sleep_and_ends_with_a_jump_or_a_removal() {
    let mut world = World::new();
    world.set_gravity([0.0, 1000.0]).unwrap();
    let floor = world.add(Body::fixed(Shape::rect([99.0, 10.0])).at([0.0, 20.0])).unwrap();
    let body = world.add(Body::dynamic(Shape::rect([10.0, 10.0])).reports_touches(true)).unwrap();
    assert!(
        matches!(run(&mut world, 60)[..], [Event::Hit(hit), Event::Touched(it)] if it.time == hit.time && it.other.id == floor)
    );
    world.set_velocity(body, [0.0, -100.0]).unwrap();
    assert!(matches!(run(&mut world, 60)[..], [Event::Parted(_), Event::Hit(_), Event::Touched(_)]));
    world.remove(floor).unwrap();
    assert!(matches!(run(&mut world, 9)[..], [Event::Parted(it)] if it.time == 0.0 && it.body.id == body));
}

#[test]
fn a_sensor_may_see_fixed_things_and_go_unseen() {
    for (sees_fixed, unseen, expected) in
        [(false, false, vec![3]), (true, false, vec![1, 2, 3]), (true, true, vec![1, 2])]
    {
        let mut world = World::new();
        let map = TileMap::from_rows(["#"], &[('#', Tile::full().user_data(1))], [10.0; 2]).unwrap();
        world.add_map(map.at([10.0, -5.0])).unwrap();
        world.add(Body::fixed(Shape::circle(5.0)).at([40.0, 0.0]).user_data(2)).unwrap();
        world.add(Body::fixed(Shape::circle(5.0)).at([60.0, 0.0]).user_data(3).sensor(true)).unwrap();
        let probe = Body::kinematic(Shape::circle(1.0)).sensor(true).velocity([6000.0, 0.0]);
        world.add(probe.sees_fixed(sees_fixed).unseen(unseen)).unwrap();
        let entered = run(&mut world, 1).into_iter().filter_map(|event| match event {
            Event::Entered(it) => Some(it.sensor.user_data + it.body.user_data),
            _ => None,
        });
        assert_eq!(entered.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_pool_is_entered_and_left_once_at_its_shores() {
    for speed in [100.0, 9000.0] {
        let mut world = World::new();
        let water = [('~', Tile::full().sensor(true).pooled(true))];
        world.add_map(TileMap::from_rows(["~~~~~", "~~~~~"], &water, [10.0; 2]).unwrap()).unwrap();
        world.add(Body::dynamic(Shape::circle(2.0)).at([-9.0, 10.0]).velocity([speed, 0.0])).unwrap();
        let events = run(&mut world, 60);
        let [Event::Entered(entry), Event::Left(exit)] = events[..] else { panic!("{events:?}") };
        assert!(
            entry.point.abs_diff_eq(Vec2::new(0.0, 10.0), 0.01)
                && exit.point.abs_diff_eq(Vec2::new(50.0, 10.0), 0.01)
        );
    }
}

#[test]
fn a_step_of_no_time_reports_only_what_was_waiting() {
    let mut world = World::new();
    let zone = world.add(Body::fixed(Shape::circle(9.0)).sensor(true)).unwrap();
    world.add(Body::dynamic(Shape::circle(1.0)).velocity([1.0, 0.0])).unwrap();
    run(&mut world, 1);
    world.remove(zone).unwrap();
    world.step(0.0).unwrap();
    assert!(matches!(world.events().collect::<Vec<_>>()[..], [Event::Left(_)]) && world.steps() == 1);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_beginning_gets_one_end(seed: u64) {
        let (mut script, mut open) = (Script::with_features(seed), BTreeMap::new());
        for tick in 0..=100 {
            if tick < 100 {
                script.tick();
            } else {
                let ids: Vec<BodyId> = script.world.bodies().map(|body| body.id()).collect();
                ids.into_iter().for_each(|id| _ = script.world.remove(id));
                run(&mut script.world, 1);
            }
            prop_assert!(script.world.events().map(|event| event.time()).is_sorted());
            for event in script.world.events() {
                let piece = |party: breakout_core::Party| party.cell.or(party.segment().map(|it| [it, 0]));
                // A pool is left by another cell than it was entered by.
                let (name, change) = match event {
                    Event::Touched(it) => ((0, it.body.id, it.other.id, piece(it.other)), 1),
                    Event::Parted(it) => ((0, it.body.id, it.other.id, piece(it.other)), -1),
                    Event::Entered(it) => ((1, it.body.id, it.sensor.id, None), 1),
                    Event::Left(it) => ((1, it.body.id, it.sensor.id, None), -1),
                    _ => continue,
                };
                let count: &mut i32 = open.entry(name).or_default();
                *count += change;
                prop_assert!(*count >= 0 && (name.0 == 1 || *count <= 1), "tick {tick}: {event:?}");
            }
        }
        open.retain(|_, count| *count != 0);
        prop_assert!(open.is_empty(), "{open:?}");
    }
}
