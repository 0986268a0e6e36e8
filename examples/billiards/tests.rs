use breakout_core::Vec2;
use breakout_minifb::{App, Input, Key};

use crate::Billiards;

const DT: f32 = 1.0 / 60.0;

fn drawn_cue() -> Billiards {
    let mut game = Billiards::new().unwrap();
    (0..20).for_each(|_| game.tick(&Input::new().hold(Key::Space, true), DT).unwrap());
    game
}

#[test]
fn letting_go_shoots_unless_a_pause_came_between() {
    let mut games = [drawn_cue(), drawn_cue()];
    games[1].interrupt();
    games.iter_mut().for_each(|game| game.tick(&Input::new(), DT).unwrap());
    assert_eq!(games.map(|game| game.table.shots), [1, 0]);
}

#[test]
fn the_cue_points_at_a_mouse_that_moved_while_the_balls_rolled() {
    let (mut game, mouse) = (drawn_cue(), Vec2::new(100.0, 150.0));
    game.tick(&Input::new(), DT).unwrap();
    let moved = Input::new().point_at(mouse);
    game.tick(&moved, DT).unwrap();
    assert!(game.table.ready_cue_ball().is_none());
    let still = moved.at_rest();
    while game.table.ready_cue_ball().is_none() {
        game.tick(&still, DT).unwrap();
    }
    game.tick(&still, DT).unwrap();
    let toward = (mouse - game.table.ready_cue_ball().unwrap()).normalize();
    assert!(game.aim.distance(toward) < 1e-4, "{}", game.aim);

    let turning = still.clone().hold(Key::Right, true);
    [&turning, &turning, &still].into_iter().for_each(|input| game.tick(input, DT).unwrap());
    assert!(game.aim.distance(toward) > 0.04, "the mouse took the aim back from the keys");
}
