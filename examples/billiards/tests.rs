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
