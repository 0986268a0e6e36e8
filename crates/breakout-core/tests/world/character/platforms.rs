//! Platforms that move, and those that are solid only from above.

use breakout_core::{Body, Event, Filter, Shape, Tile, TileMap, Vec2, World};

use super::view::{Build, DT, grounded, stages};

#[test]
fn a_hop_on_a_moving_platform_ends_where_it_began() {
    for inherits in [true, false] {
        for mut stage in stages() {
            let ferry = stage.platform([-3000.0, 0.0], [3000.0, 10.0]);
            let mut hero = stage.standing([0.0, 0.0]);
            hero.set(|hero| hero.inherits_velocity(inherits));
            stage.send(ferry, [100.0, 0.0]);
            let riding = stage.run(&mut hero, 0.0, 1)[0];
            assert!((riding.floor_velocity / stage.scale).abs_diff_eq(Vec2::X * 100.0, 0.01));
            assert_eq!(riding.carried_by.unwrap().id, ferry);
            hero.velocity.y = -300.0;
            for _ in 0..60 {
                let speed = hero.velocity.x;
                stage.run(&mut hero, speed, 1);
            }
            let slipped = stage.at(ferry).x - stage.feet(&hero).x;
            assert!(hero.velocity.length() < 0.01 && (slipped.abs() < 0.05) == inherits, "{slipped}");
        }
    }
}

#[test]
fn a_one_way_lift_keeps_its_rider_on_any_ride() {
    for (start, speed, frames) in [(500.0, 60.0, 1000), (3000.0, 777.7, 500), (9e4, 1.8e6, 6)] {
        for mut stage in stages() {
            let lift = stage.boxed(Body::kinematic, [-30.0, start], [30.0, start + 6.0]);
            let lift = stage.add(lift.one_way(stage.up()));
            let mut hero = stage.standing([0.0, start - 1.0]);
            stage.send(lift, [0.0, -speed]);
            assert!(stage.run(&mut hero, 0.0, frames).iter().all(|moved| moved.floor.is_some()));
        }
    }
}

#[test]
fn a_slow_pinch_launches_nothing() {
    for height in [0.2, 1.0, 3.0] {
        for mut stage in stages() {
            stage.block([-20.0, -500.0], [0.0, 500.0]);
            let ram = stage.platform([10.0, height], [50.0, 20.0]);
            let mut hero = stage.hero([5.0, 5.0]);
            stage.send(ram, [-60.0, 0.0]);
            for _ in 0..20 {
                stage.run(&mut hero, 0.0, 1);
                assert!(hero.velocity.y > -150.0, "{}", hero.velocity);
            }
        }
    }
}

#[test]
fn one_request_drops_through_a_platform_that_sinks_or_slopes() {
    for (sinking, fall, speed) in
        [(30.0, 0.0, 0.0), (400.0, 0.0, 0.0), (0.0, 16.0, 0.0), (0.0, 16.0, 200.0), (0.0, 8.0, -200.0)]
    {
        for mut stage in stages() {
            let plank = |index: i32| [index, index + 1].map(|index| Vec2::new(16.0, fall) * index as f32);
            let planks: Vec<_> =
                (-40..40).map(plank).map(|[from, to]| stage.segment(from, to).one_way(stage.up())).collect();
            let planks: Vec<_> = planks
                .into_iter()
                .map(|plank| stage.add(plank.kind(breakout_core::Kind::Kinematic)))
                .collect();
            let mut hero = stage.standing([3.0, -30.0]);
            planks.iter().for_each(|&plank| stage.send(plank, [0.0, sinking]));
            stage.run(&mut hero, 0.0, 3);
            hero.mover.drop_through();
            stage.run(&mut hero, 0.0, 1);
            assert!(
                stage
                    .run(&mut hero, speed, 70)
                    .iter()
                    .all(|moved| moved.floor.is_none() && moved.wall.is_none())
            );
        }
    }
}

#[test]
fn one_way_planks_and_stairs_are_a_floor_or_nothing() {
    for (rise, jump) in [(0.0, 250.0), (0.0, 263.0), (0.0, 285.0), (16.0, 305.0), (8.0, 305.0)] {
        for mut stage in grounded() {
            let top = |x: f32| if rise == 0.0 { -38.0 } else { -x * rise / 16.0 };
            for x in (0..20).map(|index| 16.0 * index as f32) {
                stage.add(stage.segment([x, top(x)], [x + 16.0, top(x + 16.0)]).one_way(stage.up()));
            }
            for (start, speed) in
                (0..16).flat_map(|start| [-60.0, 0.0, 60.0].map(|speed| (60.3 + start as f32, speed)))
            {
                let mut stage = stage.clone();
                let mut hero = stage.standing([start, 0.0]);
                hero.velocity.y = -jump;
                for _ in 0..45 {
                    let (moved, feet) = (stage.run(&mut hero, speed, 1)[0], stage.feet(&hero));
                    let is_on_top = feet.y > -0.1 || feet.y < top(feet.x) + 0.1;
                    assert!(
                        moved.wall.is_none() && (moved.floor.is_none() || is_on_top),
                        "at {feet}: {moved:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_end_of_a_one_way_platform_does_not_cut_a_jump_short() {
    for mut stage in grounded() {
        stage.add(stage.segment([0.0, -32.0], [100.0, -32.0]).one_way(stage.up()));
        for start in 0..40 {
            let mut stage = stage.clone();
            let mut hero = stage.standing([-start as f32, 0.0]);
            hero.velocity.y = -300.0;
            assert!(stage.run(&mut hero, 110.0, 18).iter().all(|moved| moved.wall.or(moved.floor).is_none()));
        }
    }
}

#[test]
fn the_floor_is_what_is_under_its_middle_and_that_carries_it() {
    for (x, is_on_ferry) in [(-3.0, false), (3.0, true)] {
        for mut stage in stages().filter(|stage| stage.build == Build::Box) {
            let [left, right] = [stage.block([-50.0, 0.0], [0.0, 9.0]), stage.block([0.0, 0.0], [50.0, 9.0])];
            let mut hero = stage.standing([x, 0.0]);
            assert_eq!(
                stage.run(&mut hero, 0.0, 2)[1].floor.unwrap().body.id,
                if is_on_ferry { right } else { left }
            );
            stage.world.edit(right, |body| body.kind(breakout_core::Kind::Kinematic)).unwrap();
            stage.send(right, [60.0, 0.0]);
            stage.run(&mut hero, 0.0, 5);
            stage.assert_feet(&hero, [if is_on_ferry { x + 5.0 } else { x }, 0.0]);
        }
    }
}

fn raft() -> TileMap {
    let coin = Tile::shaped(Shape::circle(4.0)).sensor(true);
    TileMap::from_rows(["o.....#", "#######"], &[('#', Tile::full()), ('o', coin)], [16.0, 16.0]).unwrap()
}

#[test]
fn a_kinematic_map_carries_characters_and_crates_and_is_stored() {
    let mut stage = stages().next().unwrap();
    let map = stage.world.add_map(raft().kinematic(true)).unwrap();
    let load = stage.add(stage.boxed(Body::dynamic, [80.0, 0.0], [96.0, 16.0]));
    let bird = stage.add(Body::kinematic(Shape::circle(2.0)).at([-52.0, -22.0]));
    let mut hero = stage.standing([48.0, 0.0]);
    stage.run(&mut hero, 0.0, 5);
    assert!(stage.world.body(load).unwrap().is_resting());
    stage.send(map, [-120.0, -60.0]);
    let mut coins = 0;
    for _ in 0..60 {
        let restored: World = postcard::from_bytes(&postcard::to_allocvec(&stage.world).unwrap()).unwrap();
        assert_eq!(restored.checksum(), stage.world.checksum());
        stage.world = restored;
        assert_eq!(stage.run(&mut hero, 0.0, 1)[0].carried_by.unwrap().id, map);
        coins += stage
            .world
            .events()
            .filter(|event| matches!(event, Event::Entered(it) if it.body.id == bird))
            .count();
    }
    stage.assert_feet(&hero, [-72.0, -44.0]);
    assert!(coins == 1 && stage.at(load).abs_diff_eq(Vec2::new(-32.0, -52.0), 0.01), "{}", stage.at(load));
    assert_eq!(stage.world.map(map).unwrap().cell_at([-72.0, -40.0]), Some([3, 1]));
}

#[test]
fn a_kinematic_map_strikes_a_resting_ball_at_any_speed() {
    let mut world = World::new();
    let map = world.add_map(raft().kinematic(true)).unwrap();
    let ball = world.add(Body::dynamic(Shape::circle(2.0)).at([-500.0, 8.0]).restitution(1.0)).unwrap();
    (0..3).for_each(|_| world.step(DT).unwrap());
    world.move_to(map, [-1000.0, 16.0]).unwrap();
    world.step(DT).unwrap();
    assert!(world.events().any(|event| matches!(event, Event::Hit(hit) if hit.b.cell == Some([6, 0]))));
    assert!(world.body(ball).unwrap().velocity().x < -1e5);
}

#[test]
fn a_teleported_map_takes_its_tiles_along_and_drops_what_lay_on_it() {
    let mut stage = stages().next().unwrap();
    let map = stage.world.add_map(raft()).unwrap();
    let load = stage.add(stage.boxed(Body::dynamic, [40.0, 0.0], [56.0, 16.0]));
    (0..5).for_each(|_| stage.step());
    assert!(
        stage.world.teleport(map, [1e7, 0.0]).is_err() && stage.world.set_velocity(map, [1.0, 0.0]).is_err()
    );
    stage.world.teleport(map, stage.at(map) + Vec2::Y * 100.0).unwrap();
    assert_eq!(
        stage.world.cast_ray([24.0, 0.0], [0.0, 200.0], Filter::new()).unwrap().unwrap().point.y,
        116.0
    );
    (0..60).for_each(|_| stage.step());
    assert_eq!(
        (stage.at(load).y, stage.world.map(map).unwrap().cell_at([24.0, 120.0])),
        (108.0, Some([1, 1]))
    );
}
