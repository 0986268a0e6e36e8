use std::collections::HashSet;

use breakout_core::game::{Bonus, Event, Input, LevelSet, Modern, Setup};

use crate::play::{Play, dodge, sample};
use crate::support::input;

/// A game that has just caught `symbol`, under a row of `bricks`.
fn caught_under(bricks: &[&str], symbol: char) -> Play {
    let bonus = format!("......{symbol}");
    let mut rows: Vec<_> = bricks.iter().map(|&row| (row, "")).collect();
    rows.extend([("", ""); 7]);
    rows.push(("......d", &bonus));
    let mut play = Play::new(&sample(&rows));
    let bonus = play.catch();
    assert!(symbol == '?' || Some(bonus) == Bonus::from_symbol(symbol));
    play
}

fn caught(symbol: char) -> Play {
    caught_under(&[], symbol)
}

/// A game where every brick of a big wall drops `symbol`.
fn shower(symbols: &str) -> Play {
    let bonuses: String = symbols.chars().cycle().take(14).collect();
    Play::new(&sample(&[("dddddddddddddd", &bonuses[..]); 10]))
}

fn speed(play: &Play) -> f32 {
    play.velocity().length().round()
}

#[test]
fn points_are_added_to_the_score() {
    for (symbol, points) in "012345".chars().zip([200, 500, 1_000, 2_000, 5_000, 10_000]) {
        assert_eq!(caught(symbol).score(), 100 + points);
    }
}

#[test]
fn a_missed_bonus_falls_out_and_gives_nothing() {
    let mut play = Play::new(&sample(&[("......d", "......5")]));
    play.until(|play| play.drops().count() == 1);
    let step_aside = |game: &Modern, input: &mut Input| {
        if game.drops().any(|(_, drop)| (410.0..465.0).contains(&drop.position().y)) {
            input.pointer = Some(0);
        }
    };
    play.until_by(step_aside, |play| play.drops().count() == 0);
    assert_eq!((play.score(), play.lives()), (100, 3));
}

#[test]
fn a_cell_drops_its_bonus_once_even_if_its_brick_grows_back() {
    let mut play = Play::new(&sample(&[("....EEEEEE", ""), ("....E!!!!E", ""), ("....EddddE", ".....0000")]));
    let (mut drops, mut has_grown_back) = (HashSet::new(), false);
    play.until(|play| {
        drops.extend(play.drops().map(|(_, drop)| drop.id()));
        let mut lowest_row = (5..9).filter_map(|column| play.brick_at(column, 17)).peekable();
        let is_gone = lowest_row.peek().is_none();
        has_grown_back |= lowest_row.any(|standing| standing.brick.symbol() != 'd');
        is_gone
    });
    assert_eq!((has_grown_back, drops.len()), (true, 4));
}

#[test]
fn extra_lives_stop_at_nine() {
    assert_eq!(caught('l').lives(), 4);
    let mut play = shower("l");
    (0..12).for_each(|_| _ = play.catch());
    assert_eq!(play.lives(), 9);
}

#[test]
fn the_paddle_grows_and_shrinks_between_its_limits() {
    for (symbol, once, limit) in [('+', 100.0, 160.0), ('-', 60.0, 40.0)] {
        assert_eq!(caught(symbol).paddle().bounds().size().x, once);
        let mut play = shower(&symbol.to_string());
        play.until(|play| play.paddle().bounds().size().x == limit);
        play.catch();
        assert_eq!(play.paddle().bounds().size().x, limit);
    }
}

#[test]
fn a_life_is_lost_only_with_the_last_ball() {
    let mut play = caught('b');
    assert_eq!((play.balls().count(), play.is_waiting()), (2, false));
    play.until_by(dodge, |play| play.balls().count() == 1);
    assert_eq!(play.lives(), 3);
    play.until_by(dodge, |play| play.events().contains(&Event::LifeLost));
    assert_eq!(play.lives(), 2);
}

#[test]
fn each_timed_bonus_lasts_its_time() {
    for (symbol, seconds) in [('>', 20), ('<', 20), ('s', 20), ('m', 5), ('w', 10), ('*', 10), ('p', 5)] {
        let mut play = caught(symbol);
        let [(bonus, left)] = play.bonuses().collect::<Vec<_>>()[..] else { panic!("{symbol}") };
        assert!(play.has(bonus) && (left - seconds as f32).abs() < 1e-3);
        assert_eq!(play.until(|play| play.bonuses().count() == 0), seconds * 60, "{symbol}");
        assert_eq!(play.lives(), 3);
    }
}

#[test]
fn fast_and_slow_set_the_speed_and_end_each_other() {
    for (symbol, forced) in [('>', 620.0), ('<', 200.0)] {
        let mut play = caught(symbol);
        assert_eq!(speed(&play), forced);
        play.until(|play| play.bonuses().count() == 0);
        assert!((281.0..400.0).contains(&speed(&play)));
    }
    let mut play = shower("><");
    play.until(|play| play.has(Bonus::Slow));
    while play.catch() != Bonus::Fast {}
    assert!(play.has(Bonus::Fast) && !play.has(Bonus::Slow));
}

#[test]
fn a_sticky_paddle_carries_the_ball_until_a_launch_or_its_end() {
    let mut play = caught('s');
    play.until(|play| play.is_waiting());
    let grip = |play: &Play| (play.ball().position() - play.paddle().position()).round();
    let before = grip(&play);
    (0..40).for_each(|_| play.tick(input(|input| input.pointer = Some(200))));
    assert_eq!((grip(&play), play.paddle().position().x), (before, 200.0));

    let mut launched = play.clone();
    launched.launch();
    assert!(!launched.is_waiting() && launched.velocity().y < 0.0);
    play.until_by(|_, input| input.launch = false, |play| !play.is_waiting());
    assert!(!play.has(Bonus::Sticky));
}

#[test]
fn the_energy_ball_passes_through_all_but_indestructible_bricks() {
    let mut play =
        caught_under(&["EEEEEEEEEEEEEE", "cccccccccccccc", "@@@@@@@@@@@@@@", "##############"], 'm');
    play.until(|play| !play.broken().is_empty());
    let (heading, mut broken) = (play.velocity().normalize(), play.broken());
    play.until(|play| {
        broken += &play.broken();
        assert!(play.velocity().normalize().abs().abs_diff_eq(heading.abs(), 1e-3));
        play.velocity().y > 0.0
    });
    assert!(broken.contains('#') && broken.contains('@') && broken.contains('c'), "{broken}");
    assert_eq!(play.count("E"), 17);
    let points: u64 = broken.chars().map(|symbol| if symbol == 'c' { 300 } else { 1_000 }).sum();
    assert_eq!(play.score(), 100 + points);
}

#[test]
fn the_floor_keeps_a_missed_ball_in_until_it_ends() {
    let mut play = caught('w');
    let mut lowest = 0f32;
    let ticks = play.until_by(dodge, |play| {
        lowest = lowest.max(play.ball().position().y);
        play.floor().is_none()
    });
    assert!(ticks == 600 && play.lives() == 3 && (445.0..=451.0).contains(&lowest));
    play.until_by(dodge, |play| play.lives() == 2);
}

#[test]
fn the_explosive_ball_blows_up_what_it_hits() {
    let mut play = caught_under(&["cccccccccccccc"; 2], '*');
    play.until(|play| !play.broken().is_empty());
    assert_eq!(play.until(|play| matches!(play.events(), [Event::Exploded { .. }, ..])), 9);
    assert!(play.broken().starts_with("ccc"));
}

#[test]
fn the_weapon_fires_on_demand_and_each_shot_is_one_hit() {
    let mut play = caught_under(&["cccccccccccccc"], 'p');
    let hold_fire = |_: &Modern, input: &mut Input| input.launch = false;
    play.until_by(hold_fire, |play| play.velocity().y > 0.0 && play.ball().position().y < 260.0);
    assert_eq!(play.shots().count(), 0);
    let hits = |play: &Play| play.bricks().filter_map(|brick| brick.hits).sum::<u32>();
    let before = hits(&play);
    (0..10).for_each(|_| play.launch());
    assert_eq!(play.shots().count(), 2, "it must reload");
    play.until_by(hold_fire, |play| play.shots().count() == 0);
    assert!((2..=4).contains(&(before - hits(&play))), "a shot on a seam hits both bricks");

    play.until_by(hold_fire, |play| !play.has(Bonus::Weapon));
    play.launch();
    assert_eq!(play.shots().count(), 0);
}

#[test]
fn the_random_bonus_turns_into_each_of_the_others() {
    let levels = LevelSet::from_bytes(sample(&[("......d", "......?")]).as_bytes()).unwrap();
    let drawn: HashSet<_> =
        (0..150).map(|seed| Play::of(Setup::modern(levels.clone()), seed).catch()).collect();
    assert_eq!(drawn, "012345lb+-><smw*p".chars().filter_map(Bonus::from_symbol).collect());
}

#[test]
fn a_lost_life_takes_the_bonuses_with_it() {
    let mut play = shower("+<p");
    play.until(|play| play.has(Bonus::Slow) && play.paddle().bounds().size().x > 80.0);
    play.until_by(dodge, |play| play.events().contains(&Event::LifeLost));
    assert_eq!((play.bonuses().count(), play.drops().count(), play.paddle().bounds().size().x), (0, 0, 80.0));
}
