//! What a game may ask of a character.

use breakout_core::{Body, Character, Event, Filter, Shape, Vec2, World};

use super::view::{Build, DT, grounded, stages};

#[test]
fn a_move_lists_all_that_it_ran_into_with_the_speeds() {
    for mut stage in stages() {
        let (floor, wall) = (stage.block([-50.0, 0.0], [50.0, 9.0]), stage.block([20.0, -50.0], [30.0, 0.0]));
        let mut hero = stage.hero([0.0, -5.0]);
        stage.slide(&mut hero, [1200.0, 600.0]);
        let met = hero
            .contacts
            .iter()
            .map(|hit| (hit.b.id, (hit.speed / stage.length(1.0)).round(), (hit.time / DT * 100.0).round()));
        assert_eq!(met.collect::<Vec<_>>(), [(floor, 600.0, 50.0), (wall, 1200.0, 75.0)]);
        stage.run(&mut hero, -60.0, 1);
        assert_eq!(hero.contacts, []);
    }
}

#[test]
fn its_head_breaks_a_brick_but_pressing_on_one_does_not() {
    for mut stage in grounded() {
        let brick = stage.add(stage.boxed(Body::fixed, [-8.0, -46.0], [8.0, -30.0]).layer(2).hits(2));
        let wall = stage.add(stage.boxed(Body::fixed, [6.0, -25.0], [20.0, 0.0]).layer(2).hits(2));
        let mut hero = stage.standing([0.0, 0.0]);
        hero.set(|hero| hero.strikes(2));
        let mut events = Vec::new();
        for frame in 0..120 {
            if frame == 0 || frame == 45 {
                hero.velocity.y = -300.0;
            }
            stage.run(&mut hero, if frame < 90 { 0.0 } else { 100.0 }, 1);
            events.extend(stage.world.events().map(|event| match event {
                Event::Hit(hit) => ("hit", hit.b.id, hit.a.id),
                Event::Broken(wreck) => ("broken", wreck.body.id, wreck.by.id),
                other => panic!("{other:?}"),
            }));
            stage.world = serde_json::from_str(&serde_json::to_string(&stage.world).unwrap()).unwrap();
        }
        let me = hero.mover.body();
        assert_eq!(
            events,
            [("hit", brick, me), ("hit", brick, me), ("broken", brick, me), ("hit", wall, me)]
        );
    }
}

#[test]
fn a_filter_lets_one_move_through_and_leaves_it_inside() {
    for mut stage in grounded() {
        let door = stage.block([10.0, -50.0], [40.0, 0.0]);
        let (mut hero, velocity) = (stage.standing([0.0, 0.0]), stage.out([1200.0, 10.0]));
        for x in [20.0, 40.0, 60.0] {
            hero.mover
                .move_and_slide_with(
                    &mut stage.world,
                    velocity,
                    DT,
                    Filter::new().skip(&[door]),
                    &mut Vec::new(),
                )
                .unwrap();
            stage.assert_feet(&hero, [x, 0.0]);
        }
        assert_eq!(stage.slide(&mut hero, [-1200.0, 10.0]).wall.unwrap().body.id, door);
    }
}

#[test]
fn only_the_chosen_layers_carry_and_push_it() {
    for mut stage in stages() {
        let belt = stage.add(stage.boxed(Body::kinematic, [-500.0, 0.0], [500.0, 9.0]).layer(2));
        let ghost = stage.add(stage.boxed(Body::kinematic, [-30.0, -90.0], [-10.0, -1.0]).layer(4));
        let mut hero = stage.standing([0.0, 0.0]);
        hero.set(|hero| hero.carried_by(1).pushed_by(3));
        stage.send(belt, [100.0, -20.0]);
        stage.send(ghost, [100.0, 0.0]);
        assert!(
            stage
                .run(&mut hero, 0.0, 60)
                .iter()
                .all(|moved| moved.floor.is_some() && moved.crushed_by.or(moved.carried_by).is_none())
        );
        stage.assert_feet(&hero, [0.0, -20.0]);
    }
}

#[test]
fn a_ball_knocks_it_back_by_their_masses() {
    for (layers, knockback) in [(0, 0.0), (1, 300.0)] {
        for mut stage in grounded() {
            let mut hero = stage.standing([0.0, 0.0]);
            hero.set(|hero| hero.knocked_back_by(layers));
            stage.walk(&mut hero, 0.0);
            let ball = Body::dynamic(Shape::circle(stage.length(2.0)))
                .gravity_scale(0.0)
                .restitution(1.0)
                .mass(1.0 / 3.0);
            stage.add(ball.at(stage.out([-10.0, -5.0])).velocity(stage.out([600.0, 0.0])));
            let moved = stage.run(&mut hero, 0.0, 2);
            assert!(
                (moved[0].knockback / stage.scale).abs_diff_eq(Vec2::X * knockback, 0.1)
                    && moved[1].knockback == Vec2::ZERO
            );
            stage.assert_feet(&hero, [knockback * DT, 0.0]);
        }
    }
}

#[test]
fn top_down_it_rides_the_raft_that_it_is_over() {
    for (layers, x) in [(0, 0.0), (2, 100.0)] {
        let mut world = World::new();
        let raft = world
            .add(Body::kinematic(Shape::rect([40.0, 40.0])).sensor(true).layer(2).velocity([100.0, 0.0]))
            .unwrap();
        let mut hero =
            Character::top_down(world.add(Body::kinematic(Shape::circle(5.0))).unwrap()).carried_by(layers);
        for _ in 0..60 {
            world.step(DT).unwrap();
            let moved = hero.move_and_slide(&mut world, [0.0, 10.0], DT).unwrap();
            assert_eq!(moved.carried_by.map(|it| it.id), (layers > 0).then_some(raft));
            assert!(
                moved.velocity.abs_diff_eq(Vec2::Y * 10.0, 1e-4) && (moved.floor_velocity.x - x).abs() < 0.01
            );
        }
        assert!(world.body(hero.body()).unwrap().position().abs_diff_eq(Vec2::new(x, 10.0), 0.01));
    }
}

#[test]
fn corner_correction_takes_it_past_what_it_only_clips() {
    for (clip, is_corrected) in [(2.9, true), (3.1, false)] {
        for mut stage in grounded() {
            let (mut hero, most) = (stage.standing([0.0, 0.0]), stage.length(3.0));
            hero.set(|hero| hero.corner_correction(most));
            let (mut jump, mut dash, mut crush) =
                ((stage.clone(), hero.clone()), (stage.clone(), hero.clone()), (stage, hero));

            // The shaft is just as wide as it is.
            let (stage, hero) = &mut jump;
            stage.block([5.0 - clip, -100.0], [50.0, -25.0]);
            stage.block([-50.0, -100.0], [-5.0 - clip, -25.0]);
            let moved = stage.slide(hero, [0.0, -3000.0]);
            assert_eq!(moved.ceiling.or(moved.wall).is_none(), is_corrected);
            assert_eq!(stage.feet(hero).abs_diff_eq(Vec2::new(-clip, -50.0), 0.01), is_corrected);

            let (stage, hero) = &mut dash;
            stage.block([20.0, -50.0 - clip], [90.0, 0.0]);
            stage.slide(hero, [0.0, -3000.0]);
            stage.slide(hero, [3000.0, 0.0]);
            assert_eq!(stage.feet(hero).abs_diff_eq(Vec2::new(50.0, -50.0 - clip), 0.01), is_corrected);

            let (stage, hero) = &mut crush;
            let press = stage.platform([5.0 - clip, -100.0], [50.0, -25.0]);
            stage.send(press, [0.0, 100.0]);
            // A round one is squeezed out in any case.
            let is_safe = stage.run(hero, 0.0, 14).iter().all(|moved| moved.crushed_by.is_none());
            assert_eq!(is_safe, is_corrected || matches!(stage.build, Build::Circle | Build::Capsule));
        }
    }
}

#[test]
fn it_fits_under_a_one_way_platform_and_on_a_rising_lift_but_not_under_a_roof() {
    for mut stage in stages() {
        let lift = stage.platform([-90.0, 0.0], [90.0, 9.0]);
        stage.block([20.0, -40.0], [60.0, -25.0]);
        stage.add(stage.boxed(Body::fixed, [-20.0, -40.0], [20.0, -25.0]).one_way(stage.up()));
        let (mut hero, tall) = (stage.standing([0.0, 0.0]), Shape::rect(stage.out([10.0, 30.0]).abs()));
        stage.send(lift, [0.0, -60.0]);
        stage.step();
        let fits = |stage: &super::view::Stage, mover: &Character, at: [f32; 2]| {
            mover.fits(&stage.world, &tall, stage.out(at)).unwrap()
        };
        assert!(fits(&stage, &hero.mover, [0.0, -15.0]) && !fits(&stage, &hero.mover, [30.0, -15.0]));
        stage.walk(&mut hero, 0.0);
        assert!(fits(&stage, &hero.mover, [0.0, -16.0]) && !fits(&stage, &hero.mover, [0.0, -15.0]));
    }
}

#[test]
fn it_snaps_only_to_a_floor_within_reach_and_turns_upside_down() {
    for mut stage in grounded() {
        let roof = stage.block([-50.0, -110.0], [50.0, -100.0]);
        let (mut hero, [near, far]) = (stage.hero([0.0, -30.0]), [29.0, 100.0].map(|it| stage.length(it)));
        assert_eq!(hero.mover.snap_to_floor(&mut stage.world, near).unwrap(), None);
        stage.assert_feet(&hero, [0.0, -30.0]);
        let down = -stage.up();
        hero.set(|hero| hero.up(down));
        assert_eq!(hero.mover.snap_to_floor(&mut stage.world, far).unwrap().unwrap().body.id, roof);
        stage.assert_feet(&hero, [0.0, 2.0 * hero.half - 100.0]);
        assert!(hero.mover.is_on_floor());
        hero.set(Character::without_up);
        assert!(hero.mover.up_direction().is_none() && stage.slide(&mut hero, [0.0, -60.0]).wall.is_some());
    }
}

#[test]
fn every_setting_is_stored_and_hashed_and_a_bad_one_is_refused() {
    let mut world = World::new();
    let plain = Character::new(world.add(Body::kinematic(Shape::circle(5.0))).unwrap(), Vec2::Y);
    let changes: [fn(Character) -> Character; 9] = [
        |it| it,
        |it| it.corner_correction(3.0),
        |it| it.constant_speed(true),
        |it| it.slides_on_ceilings(false),
        |it| it.inherits_velocity(false),
        |it| it.carried_by(2),
        |it| it.pushed_by(2),
        |it| it.knocked_back_by(2),
        |it| it.strikes(2),
    ];
    let mut sums = std::collections::BTreeSet::new();
    for change in changes {
        let (mut hero, mut world) = (change(plain.clone()), world.clone());
        hero.move_and_slide(&mut world, [1.0, 2.0], DT).unwrap();
        let bytes = postcard::to_allocvec(&(&world, &hero)).unwrap();
        let (stored_world, stored): (World, Character) = postcard::from_bytes(&bytes).unwrap();
        assert!(stored == hero && stored_world.checksum() == world.checksum());
        assert!(sums.insert(hero.checksum()) && sums.insert(world.checksum()));
    }
    let mut hero = plain.clone();
    let error = hero.edit(|it| it.step_height(2.0).corner_correction(-1.0)).unwrap_err();
    assert!(error.to_string().contains("corner_correction is -1.0") && hero == plain);
    assert!(
        hero.snap_to_floor(&mut world, f32::NAN).is_err()
            && hero.fits(&world, &Shape::circle(-1.0), Vec2::ZERO).is_err()
    );
    let text = serde_json::to_string(&plain.corner_correction(-1.0)).unwrap();
    assert!(serde_json::from_str::<Character>(&text).unwrap_err().to_string().contains("corner_correction"));
}
