//! Slopes, their joints and their ledges.

use breakout_core::{Rng, Vec2};

use super::view::{Build, GRAVITY, grounded, stages};

#[test]
fn it_walks_both_ways_over_ten_thousand_joints() {
    for (seed, stage) in (0..).zip(stages()) {
        let mut rng = Rng::new(seed);
        for course in 0..34 {
            let (mut stage, mut point) = (stage.clone(), Vec2::new(-1500.0, 0.0));
            stage.block([-1600.0, 0.0], [-1500.0, 20.0]);
            for _ in 0..100 {
                // With whole numbers, corners land exactly on each other.
                let run = rng.between(4.0, 50.0);
                let step = Vec2::new(run, run * rng.between(-1.0, 1.0));
                let next = point + if course % 2 == 0 { step.trunc() } else { step };
                let below = point.y.max(next.y) + 20.0;
                match course % 3 {
                    0 => stage.polygon(&[point.into(), next.into(), [next.x, below], [point.x, below]]),
                    1 => stage.add(stage.segment(point, next)),
                    _ => stage.add(stage.segment(point, next).one_way(stage.up())),
                };
                point = next;
            }
            stage.block(point.into(), (point + Vec2::new(100.0, 20.0)).into());
            let mut hero = stage.standing([-1520.0, 0.0]);
            let speed = [120f32, 180.0, 333.0, 900.0][course / 2 % 4];
            for speed in [speed, -speed] {
                for _ in 0..((point.x + 1540.0) * 60.0 / speed.abs()) as u32 {
                    let (before, moved) = (stage.feet(&hero), stage.run(&mut hero, speed, 1)[0]);
                    let is_on_time = (stage.feet(&hero).x - before.x - speed / 60.0).abs() < 0.01;
                    assert!(
                        is_on_time && moved.floor.is_some() && moved.wall.is_none(),
                        "course {course} at {speed} from {before}: {moved:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn it_stands_between_a_steep_slope_and_a_wall_and_jumps_out() {
    for mut stage in stages() {
        stage.add(stage.segment([0.0, 0.0], [-100.0, -173.0]));
        stage.block([0.0, -200.0], [20.0, 0.0]);
        let mut hero = stage.hero([-20.0, -70.0]);
        stage.run(&mut hero, 0.0, 90);
        let rest = stage.feet(&hero);
        for speed in [0.0, 100.0, -100.0] {
            assert!(stage.run(&mut hero, speed, 10).iter().all(|moved| moved.floor.is_some()));
            assert!(stage.slide(&mut hero, [speed, 0.0]).floor.is_some());
            stage.assert_feet(&hero, rest.into());
        }
        hero.velocity.y = -300.0;
        stage.run(&mut hero, 0.0, 15);
        assert!(stage.feet(&hero).y < rest.y - 40.0);
    }
}

#[test]
fn a_steep_slide_takes_the_time_that_it_should_at_any_frame_rate() {
    for rate in [30.0, 60.0, 240.0] {
        for (mut stage, push) in stages().zip([0.0, -100.0].into_iter().cycle()) {
            stage.add(stage.segment([0.0, 0.0], [300.0, 400.0]));
            let mut hero = stage.hero([30.0, 30.0]);
            let (mut fall, mut frames) = (0.0, 0.0);
            while stage.feet(&hero).y < 320.0 {
                stage.world.step(1.0 / rate).unwrap();
                let velocity =
                    stage.out([if frames > 0.2 * rate { push } else { 0.0 }, fall + GRAVITY / rate]);
                fall = hero.mover.move_and_slide(&mut stage.world, velocity, 1.0 / rate).unwrap().velocity.y
                    / stage.scale.y;
                frames += 1.0;
            }
            // It falls 290 with the acceleration g·sin², which takes one second.
            assert!((frames / rate - 1.0f32).abs() < 0.06, "{frames} frames at {rate}");
        }
    }
}

#[test]
fn a_jump_uphill_rises_as_high_above_the_slope_as_one_on_the_level() {
    for mut stage in grounded() {
        stage.polygon(&[[0.0, 0.0], [900.0, 0.0], [900.0, -900.0]]);
        let mut hero = stage.standing([-20.0, 0.0]);
        stage.run(&mut hero, 290.0, 20);
        hero.velocity.y = -300.0;
        assert_eq!(stage.run(&mut hero, 290.0, 50).iter().filter(|moved| moved.floor.is_none()).count(), 38);

        let x = stage.feet(&hero).x + 10.0;
        stage.block([x, -2000.0], [x + 10.0, 0.0]);
        stage.run(&mut hero, 290.0, 5);
        hero.velocity.y = -300.0;
        stage.run(&mut hero, 290.0, 1);
        assert!((hero.velocity.y + 285.0).abs() < 0.01, "a wall keeps it from climbing: {}", hero.velocity);
    }
}

#[test]
fn a_dash_off_a_ledge_is_pulled_down_by_no_more_than_its_snap() {
    for mut stage in stages() {
        stage.block([-200.0, 0.0], [0.0, 200.0]);
        for start in 0..15 {
            let mut stage = stage.clone();
            let (mut hero, [step, snap]) =
                (stage.standing([-start as f32 - 0.5, 0.0]), [3.0, 2.0].map(|it| stage.length(it)));
            hero.set(|hero| hero.step_height(step).snap(snap));
            for _ in 0..3 {
                stage.step();
                stage.slide(&mut hero, [900.0, 0.0]);
            }
            assert!(stage.feet(&hero).y < 2.01, "{}", stage.feet(&hero));
        }
    }
}

#[test]
fn its_step_height_counts_from_the_ramp_that_it_is_on() {
    for (rise, lip, speed) in [0.3, 1.0]
        .into_iter()
        .flat_map(|rise| [0.5, 2.9, 9.0].map(|lip| (rise, lip)))
        .flat_map(|(rise, lip)| [20.0, 110.0, 900.0].map(|speed| (rise, lip, speed)))
    {
        for mut stage in grounded() {
            stage.polygon(&[[0.0, 0.0], [50.0, 0.0], [50.0, -50.0 * rise]]);
            stage.polygon(&[
                [50.0, 0.0],
                [50.0, -50.0 * rise - lip],
                [450.0, -450.0 * rise - lip],
                [450.0, 0.0],
            ]);
            let (mut hero, most) = (stage.standing([20.0, -80.0]), stage.length(3.0));
            hero.set(|hero| hero.step_height(most));
            stage.run(&mut hero, speed, (3600.0 / speed) as usize);
            assert_eq!(
                stage.feet(&hero).x > 75.0,
                lip < 3.0,
                "a lip of {lip} in {rise} at {speed}: {}",
                stage.feet(&hero)
            );
        }
    }
}

#[test]
fn constant_speed_counts_along_the_slope() {
    for mut stage in stages() {
        stage.add(stage.segment([-400.0, 300.0], [400.0, -300.0]));
        let mut hero = stage.standing([0.0, -20.0]);
        hero.set(|hero| hero.constant_speed(true));
        for speed in [100.0, -250.0] {
            let start = stage.feet(&hero);
            stage.run(&mut hero, speed, 60);
            stage.assert_feet(&hero, (start + Vec2::new(0.8, -0.6) * speed).into());
            assert!((hero.velocity.x - speed).abs() < 0.01);
        }
    }
}

#[test]
fn a_slanted_ceiling_turns_a_jump_aside_unless_it_is_told_not_to() {
    for slides in [true, false] {
        for mut stage in grounded().filter(|stage| stage.build != Build::Circle) {
            stage.add(stage.segment([-100.0, 20.0], [100.0, -80.0]));
            let mut hero = stage.standing([10.0, 0.0]);
            hero.set(|hero| hero.slides_on_ceilings(slides));
            hero.velocity.y = -300.0;
            assert!(stage.run(&mut hero, 0.0, 10).iter().any(|moved| moved.ceiling.is_some()));
            assert_eq!(stage.feet(&hero).x > 10.01, slides);
        }
    }
}
