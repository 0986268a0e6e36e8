use breakout_core::game::{Classic, Input, Outcome, Setup};
use serde_json::json;

use crate::support::{autoplay, input};

/// A game in flight, with the latch armed.
fn flying(paddle_x: f32, ball: [f32; 2], velocity: [f32; 2]) -> Classic {
    let state = json!({
        "paddle_x": paddle_x, "ball": ball, "velocity": velocity,
        "waiting": false, "latch": true, "standing": vec![true; 20], "paused": false,
    });
    serde_json::from_value(json!({ "version": 1, "with": { "classic": state } })).unwrap()
}

fn velocity_after_a_tick(game: &mut Classic) -> [f32; 2] {
    game.tick(Input::default());
    game.velocity().to_array()
}

#[test]
fn the_paddle_moves_on_every_tick_and_stops_at_the_walls() {
    let mut game = Classic::new();
    for tick in 1..=40u8 {
        game.tick(input(|input| input.left = true));
        assert_eq!(game.paddle().min.x, (150.0 - 10.0 * f32::from(tick)).max(0.0));
        assert_eq!(game.ball().min.to_array(), [game.paddle().min.x + 40.0, 360.0]);
    }
    (0..40).for_each(|_| game.tick(input(|input| input.pointer = Some(i16::MAX))));
    assert_eq!(game.paddle().max.x, 400.0);
    game.tick(input(|input| (input.left, input.right) = (true, true)));
    assert_eq!(game.paddle().max.x, 390.0, "right comes first, and is blocked");
}

#[test]
fn the_ends_of_a_brick_bounce_by_the_direction_of_the_ball() {
    // The brick spans x 125 to 175 and y 180 to 200. Each ball rises into it.
    for (x, dx, expected) in [
        (105.0, 5.0, [-5.0, -5.0]),
        (115.0, -5.0, [-5.0, 5.0]),
        (175.0, -5.0, [5.0, -5.0]),
        (165.0, 5.0, [5.0, 5.0]),
    ] {
        let mut game = flying(150.0, [x, 200.0], [dx, -5.0]);
        assert_eq!(velocity_after_a_tick(&mut game), expected, "from {x}");
        assert_eq!((game.bricks().nth(17), game.score()), (Some(None), 100));
    }
}

#[test]
fn a_ball_that_a_paddle_end_turns_into_a_wall_comes_out() {
    for (paddle_x, x, outward) in [(10.0, 0.0, -5.0), (290.0, 380.0, 5.0)] {
        let mut game = flying(paddle_x, [x, 360.0], [outward, 5.0]);
        assert_eq!(velocity_after_a_tick(&mut game), [outward, -5.0], "the wall, and then the paddle's end");
        for _ in 0..10 {
            assert_eq!(velocity_after_a_tick(&mut game), [-outward, -5.0]);
        }
    }
}

#[test]
fn the_paddle_does_not_knock_a_rising_ball_down() {
    assert_eq!(velocity_after_a_tick(&mut flying(150.0, [190.0, 375.0], [5.0, -5.0])), [5.0, -5.0]);
}

#[test]
fn a_ball_below_the_strip_is_lost_and_waits_with_its_velocity() {
    let mut game = flying(150.0, [130.0, 380.0], [5.0, 5.0]);
    (0..6).for_each(|_| assert_eq!(velocity_after_a_tick(&mut game), [5.0, 5.0]));
    assert!(game.is_waiting());
    assert_eq!(game.ball().min.to_array(), [190.0, 360.0]);
}

#[test]
fn a_ball_deep_in_the_strip_bounces_once() {
    let mut game = flying(150.0, [170.0, 375.0], [5.0, 5.0]);
    (0..8).for_each(|_| assert_eq!(velocity_after_a_tick(&mut game), [5.0, -5.0]));
}

#[test]
fn pause_freezes_the_game_and_restart_begins_it_again() {
    let mut game = flying(150.0, [190.0, 300.0], [5.0, -5.0]);
    game.tick(input(|input| input.pause = true));
    game.tick(input(|input| input.left = true));
    assert_eq!((game.paddle().min.x, game.ball().min.y), (150.0, 300.0));
    game.tick(input(|input| input.pause = true));
    assert_eq!(game.ball().min.y, 295.0);
    game.tick(input(|input| input.restart = true));
    assert_eq!(game, Classic::new());
}

#[test]
fn autoplay_wins() {
    for seed in 0..200 {
        let mut game = Setup::classic().start().unwrap();
        autoplay(&mut game, seed, 30_000);
        assert_eq!((game.outcome(), game.score()), (Outcome::Won, 2_000), "seed {seed}");
    }
}
