use breakout_core::game::{Event, Input, LevelSet, Modern, Outcome, Rules, Setup};
use serde_json::json;

use crate::play::{Play, dodge, sample};
use crate::support::{busy_first_game, input, level_text};

fn built_in(seed: u64) -> Play {
    Play::of(Setup::modern(LevelSet::built_in()), seed)
}

/// A game whose ball has been put at `position`, through a snapshot.
fn with_ball(level: &str, position: [f64; 2], velocity: [f64; 2]) -> Play {
    let mut play = Play::new(level);
    play.launch();
    let mut stored = serde_json::to_value(&play.game).unwrap();
    let bodies = stored["with"]["modern"]["world"]["with"]["bodies"].as_array_mut().unwrap();
    let ball = bodies.iter_mut().find(|body| body["kind"] == "dynamic").unwrap();
    let exact = |pair: [f64; 2]| json!(pair.map(|number| number.to_bits() as i64));
    (ball["position"], ball["velocity"]) = (exact(position), exact(velocity));
    play.game = serde_json::from_value(stored).unwrap();
    play
}

fn hands_off(_: &Modern, input: &mut Input) {
    *input = Input::default();
}

#[test]
fn autoplay_wins_at_least_18_of_20_games() {
    let wins = (1..=20).filter(|&seed| {
        let mut game = Setup::modern(LevelSet::built_in()).seed(seed).start().unwrap();
        crate::support::autoplay(&mut game, seed, 100_000);
        game.outcome() == Outcome::Won
    });
    assert!(wins.count() >= 18);
}

#[test]
fn no_ball_enters_a_wall_or_a_brick_and_each_brick_breaks_once() {
    for seed in 0..10 {
        let mut play = Play::of(busy_first_game(), seed);
        for _ in 0..3_000 {
            let before: Vec<_> = play.bricks().map(|brick| brick.bounds).collect();
            play.auto(|_, _| {});
            let is_broken =
                |event: &Event, cell| matches!(*event, Event::BrickBroken { bounds, .. } if bounds == cell);
            for cell in before.into_iter().filter(|_| !play.events().contains(&Event::LevelStarted)) {
                let breaks = play.events().iter().filter(|event| is_broken(event, cell)).count();
                let stands = play.bricks().find(|brick| brick.bounds == cell);
                let has_regrown = stands.is_some_and(|standing| standing.brick.symbol().is_uppercase());
                assert!(
                    breaks == usize::from(stands.is_none())
                        || play.broken().contains('!') && (has_regrown || breaks == 2)
                );
            }
        }
    }
}

#[test]
fn the_paddle_follows_keys_and_pointer_and_stops_at_the_walls() {
    let mut play = built_in(1);
    play.tick(input(|input| (input.right, input.pointer) = (true, Some(0))));
    assert_eq!(play.paddle().position().x, 329.0);
    play.tick(input(|input| input.pointer = Some(310)));
    assert_eq!(play.paddle().position().x, 310.0);
    (0..40).for_each(|_| play.tick(input(|input| input.left = true)));
    assert_eq!(play.paddle().bounds().min.x, 40.0);
    (0..40).for_each(|_| play.tick(input(|input| input.pointer = Some(i16::MAX))));
    assert!(play.paddle().bounds().max.x == 600.0 && play.is_waiting());
}

#[test]
fn where_the_ball_lands_decides_where_it_goes() {
    for (offset, degrees) in [(-40.0, -60.0), (-20.0, -31.0), (0.0, 2.0), (10.0, 16.5), (43.0, 60.0)] {
        let mut play = with_ball(&sample(&[]), [320.0 + offset, 400.0], [0.0, 280.0]);
        play.until_by(hands_off, |play| play.world().events().len() > 0);
        let heading = play.velocity().x.atan2(-play.velocity().y).to_degrees();
        assert!((heading - degrees).abs() < 0.01, "{offset} gives {heading}");
    }
}

#[test]
fn the_side_of_the_paddle_neither_rescues_nor_crushes_a_ball() {
    let mut play = with_ball(&sample(&[]), [47.0, 439.0], [0.0, 10.0]);
    play.until_by(|_, input| input.pointer = Some(0), |play| play.lives() == 2 || play.velocity().y < 0.0);
    assert_eq!(play.lives(), 2);
}

#[test]
fn the_speed_rises_to_its_limit_and_falls_back_with_a_life() {
    let mut play = Play::new(&sample(&[("EEEEEEEEEEEEEE", "")]));
    play.launch();
    let mut last = 280.0;
    for _ in 0..4_000 {
        let speed = play.velocity().length().round();
        assert!(speed == last || speed == last + 3.0, "{last} to {speed}");
        last = speed;
        play.auto(|_, _| {});
    }
    assert_eq!(last, 520.0);
    play.until_by(dodge, |play| play.lives() == 2);
    play.launch();
    assert_eq!(play.velocity().length().round(), 280.0);
}

#[test]
fn a_ball_that_flies_sideways_comes_down() {
    let mut play = with_ball(&sample(&[]), [320.0, 200.0], [280.0, 0.0]);
    assert!(play.until_by(hands_off, |play| play.ball().position().y > 420.0) < 300);
}

#[test]
fn a_ball_that_loops_between_indestructible_bricks_is_nudged_out() {
    let mut play = with_ball(&sample(&[("......E", "")]), [300.0, 200.0], [0.0, 280.0]);
    let ticks = play.until_by(hands_off, |play| play.ball().position().y > 420.0);
    assert!((300..1_200).contains(&ticks), "{ticks}");
}

#[test]
fn a_ball_that_is_shut_in_returns_to_the_paddle() {
    let mut play = with_ball(&sample(&[("EEEEEEEEEEEEEE", "")]), [300.0, 200.0], [0.0, 280.0]);
    assert_eq!((play.until_by(hands_off, |play| play.is_waiting()), play.lives()), (1_800, 3));
}

#[test]
fn a_game_of_the_first_rules_is_lost_with_the_third_life_and_then_answers_only_to_restart() {
    let mut play = Play::of(Setup::modern(LevelSet::built_in()).level(2).rules(Rules::First), 1);
    play.tick(input(|input| input.skip = true));
    for lives in [2, 1, 0] {
        play.until_by(dodge, |play| play.events().contains(&Event::LifeLost));
        assert_eq!((play.lives(), play.outcome() == Outcome::Lost), (lives, lives == 0));
    }
    let over = play.checksum();
    play.tick(input(|it| (it.left, it.launch, it.skip, it.pause) = (true, true, true, true)));
    assert_eq!(play.checksum(), over);
    play.tick(input(|input| input.restart = true));
    assert_eq!(
        (play.outcome(), play.level_number(), play.lives(), play.score()),
        (Outcome::Playing, 2, 3, 0)
    );
    assert_eq!(play.bricks_left(), play.level().bricks_to_break());
}

#[test]
fn a_pause_changes_nothing_that_comes_after_it() {
    let mut play = built_in(1);
    play.until(|play| play.drops().count() > 0);
    let mut unbroken = play.clone();
    play.tick(input(|input| input.pause = true));
    (0..100).for_each(|_| play.tick(input(|it| (it.left, it.launch, it.skip) = (true, true, true))));
    assert!(play.is_paused());
    play.tick(input(|input| input.pause = true));
    unbroken.tick(Input::default());
    assert_eq!(play.checksum(), unbroken.checksum());
}

#[test]
fn skipping_goes_through_the_levels_and_then_wins() {
    let mut play = Play::new(&(level_text("", "One", &["d"], &[]) + &level_text("", "Two", &["ab"], &[])));
    play.tick(input(|input| input.skip = true));
    assert_eq!(
        (play.level().title(), play.bricks_left(), play.score(), play.is_waiting()),
        ("Two", 2, 0, true)
    );
    play.tick(input(|input| input.skip = true));
    assert_eq!(play.outcome(), Outcome::Won);
}

#[test]
fn the_seed_decides_the_serve() {
    let serve = |seed| built_in(seed).ball().position();
    assert!(serve(1) == serve(1) && serve(1) != serve(2));
}
