//! Balls that roll, and belts.

use breakout_core::{Body, Character, Shape, Tile, TileMap, Vec2, World, angle};
use proptest::prelude::*;

use crate::support::stage::Stage;
use crate::support::{run, seeded};

#[test]
fn spin_shows_in_a_bounce() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::segment([-99.0, 20.0], [99.0, 20.0])).friction(1.0)).unwrap();
    let ball = Body::dynamic(Shape::circle(10.0)).rolls(0.4).spin(7.0).restitution(1.0);
    let ball = world.add(ball.velocity([0.0, 100.0])).unwrap();
    run(&mut world, 10);
    // It leaves rolling, with two sevenths of its rim's speed.
    let ball = world.body(ball).unwrap();
    assert!(
        ball.velocity().abs_diff_eq(Vec2::new(20.0, -100.0), 1e-3) && (ball.spin() - 2.0).abs() < 1e-4,
        "{ball:?}"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_ball_rolls_down_a_slope_as_its_inertia_allows(seed: u64, slope in 0.05..0.6f32, inertia in 0.3..1f32) {
        let (mut stage, down) = (Stage::new(seed), angle::direction(slope));
        stage.add(Body::fixed(stage.segment(down * -50.0, down * 900.0)).friction(1.0), [0.0, 0.0]);
        let ball = stage.add(Body::dynamic(stage.circle(10.0)).rolls(inertia), down.perp() * -10.0);
        stage.run(1.0);
        let expected = 1000.0 * down.y / (1.0 + inertia);
        prop_assert!(stage.velocity(ball).abs_diff_eq(down * expected, 0.01 * expected), "{} {expected}", stage.velocity(ball));
        prop_assert!((stage.world.body(ball)?.spin().abs() * 10.0 / expected - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_rolling_resistance_brings_a_ball_to_rest(seed: u64, slope in 0.0..0.08f32) {
        let (mut stage, down) = (Stage::new(seed), angle::direction(slope));
        stage.add(Body::fixed(stage.segment(down * -50.0, down * 9000.0)).friction(1.0), [0.0, 0.0]);
        let ball = stage.add(Body::dynamic(stage.circle(10.0)).rolls(0.4).rolling_resistance(0.1), down.perp() * -10.0);
        stage.steer(ball, down * 100.0);
        prop_assert!(!stage.settles_within(0.5) && stage.settles_within(8.0));
        prop_assert_eq!(stage.world.body(ball)?.spin(), 0.0);
    }

    #[test]
    fn a_ball_rolls_off_another(seed: u64) {
        let mut stage = Stage::new(seed);
        stage.add_bin(900.0);
        let ball = Body::dynamic(stage.circle(10.0)).friction(1.0);
        stage.add(ball.mass(1e3), [450.0, -10.0]);
        let upper = stage.add(ball.rolls(0.4), [451.0, -30.0]);
        stage.run(2.0);
        prop_assert!(stage.position(upper).x > 470.0 && (stage.position(upper).y + 10.0).abs() < 0.01);
    }

    #[test]
    fn a_belt_takes_along_crates_balls_and_characters(seed: u64, speed in -150.0..150f32, is_tiled: bool) {
        let mut stage = Stage::new(seed);
        let down = stage.point([0.0, 1.0]).y.signum();
        if is_tiled {
            let belt = [('>', Tile::full().surface_speed(speed * stage.unit).friction(1.0))];
            let map = TileMap::from_rows([">".repeat(60)], &belt, [20.0 * stage.unit; 2])?;
            stage.world.add_map(map.at(stage.point([-600.0, 0.0])).y_up(down < 0.0))?;
        } else {
            stage.add(Body::fixed(stage.rect([1200.0, 20.0])).surface_speed(speed * stage.unit * down).friction(1.0), [0.0, 10.0]);
        }
        let wooden_crate = stage.add(Body::dynamic(stage.rect([16.0, 16.0])), [-300.0, -8.0]);
        let ball = stage.add(Body::dynamic(stage.circle(8.0)).rolls(0.4).rolling_resistance(0.5), [0.0, -8.0]);
        let mut hero = Character::new(stage.add(Body::kinematic(stage.rect([16.0, 16.0])), [300.0, -8.0]), Vec2::NEG_Y * down);
        hero.snap_to_floor(&mut stage.world, stage.unit)?;
        for _ in 0..stage.steps(1.0) {
            stage.step();
            let fall = stage.point([0.0, 20.0]);
            hero.move_and_slide(&mut stage.world, fall, stage.dt)?;
        }
        for id in [wooden_crate, ball] {
            prop_assert!(stage.velocity(id).abs_diff_eq(Vec2::X * speed, 0.1), "{}", stage.velocity(id));
        }
        prop_assert!((stage.position(hero.body()).x - 300.0 - speed).abs() < 0.1);
    }
}
