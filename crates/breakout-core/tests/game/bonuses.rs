use std::collections::HashSet;

use breakout_core::game::{Bonus, Event, Input, LevelSet, Modern, Rules, Setup};

use crate::play::{Play, dodge, sample};
use crate::support::input;

/// Makes a test of each function for each revision of the rules.
macro_rules! under_both_rules {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn first_rules() {
                super::$test(super::Rules::First);
            }

            #[test]
            fn second_rules() {
                super::$test(super::Rules::Second);
            }
        }
    )*};
}

under_both_rules!(
    points_are_added_to_the_score,
    a_missed_bonus_falls_out_and_gives_nothing,
    a_cell_drops_its_bonus_once_even_if_its_brick_grows_back,
    extra_lives_stop_at_nine,
    the_paddle_grows_and_shrinks_between_its_limits,
    a_life_is_lost_only_with_the_last_ball,
    each_timed_bonus_lasts_its_time,
    fast_and_slow_set_the_speed_and_end_each_other,
    a_sticky_paddle_carries_the_ball_until_a_launch_or_its_end,
    the_energy_ball_passes_through_all_but_indestructible_bricks,
    the_floor_keeps_a_missed_ball_in_until_it_ends,
    the_explosive_ball_blows_up_what_it_hits,
    the_weapon_fires_on_demand_and_each_shot_is_one_hit,
    the_random_bonus_turns_into_each_of_the_others,
    a_lost_life_takes_the_bonuses_with_it
);

fn caught(rules: Rules, symbol: char) -> Play {
    Play::having_caught(rules, &[], symbol)
}

fn speed(play: &Play) -> f32 {
    play.velocity().length().round()
}

fn points_are_added_to_the_score(rules: Rules) {
    for (symbol, points) in "012345".chars().zip([200, 500, 1_000, 2_000, 5_000, 10_000]) {
        assert_eq!(caught(rules, symbol).score(), 100 + points);
    }
}

fn a_missed_bonus_falls_out_and_gives_nothing(rules: Rules) {
    let mut play = Play::under(rules, &sample(&[("......d", "......5")]));
    play.until(|play| play.drops().count() == 1);
    let step_aside = |game: &Modern, input: &mut Input| {
        if game.drops().any(|(_, drop)| (410.0..465.0).contains(&drop.position().y)) {
            input.pointer = Some(0);
        }
    };
    play.until_by(step_aside, |play| play.drops().count() == 0);
    assert_eq!((play.score(), play.lives()), (100, 3));
}

fn a_cell_drops_its_bonus_once_even_if_its_brick_grows_back(rules: Rules) {
    let mut play =
        Play::under(rules, &sample(&[("....EEEEEE", ""), ("....E!!!!E", ""), ("....EddddE", ".....0000")]));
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

fn extra_lives_stop_at_nine(rules: Rules) {
    assert_eq!(caught(rules, 'l').lives(), 4);
    let mut play = Play::shower(rules, "l");
    (0..12).for_each(|_| _ = play.catch());
    assert_eq!(play.lives(), 9);
}

fn the_paddle_grows_and_shrinks_between_its_limits(rules: Rules) {
    for (symbol, once, limit) in [('+', 100.0, 160.0), ('-', 60.0, 40.0)] {
        assert_eq!(caught(rules, symbol).paddle().bounds().size().x, once);
        let mut play = Play::shower(rules, &symbol.to_string());
        play.until(|play| play.paddle().bounds().size().x == limit);
        play.catch();
        assert_eq!(play.paddle().bounds().size().x, limit);
    }
}

fn a_life_is_lost_only_with_the_last_ball(rules: Rules) {
    let mut play = caught(rules, 'b');
    assert_eq!((play.balls().count(), play.is_waiting()), (2, false));
    play.until_by(dodge, |play| play.balls().count() == 1);
    assert_eq!(play.lives(), 3);
    play.until_by(dodge, |play| play.events().contains(&Event::LifeLost));
    assert_eq!(play.lives(), 2);
}

fn each_timed_bonus_lasts_its_time(rules: Rules) {
    for (symbol, seconds) in [('>', 20), ('<', 20), ('s', 20), ('m', 5), ('w', 10), ('*', 10), ('p', 5)] {
        let mut play = caught(rules, symbol);
        let [(bonus, left)] = play.bonuses().collect::<Vec<_>>()[..] else { panic!("{symbol}") };
        assert!(play.has(bonus) && (left - seconds as f32).abs() < 1e-3);
        assert_eq!(play.until(|play| play.bonuses().count() == 0), seconds * 60, "{symbol}");
        assert_eq!(play.lives(), 3);
    }
}

fn fast_and_slow_set_the_speed_and_end_each_other(rules: Rules) {
    for (symbol, forced) in [('>', 620.0), ('<', 200.0)] {
        let mut play = caught(rules, symbol);
        assert_eq!(speed(&play), forced);
        play.until(|play| play.bonuses().count() == 0);
        assert!((281.0..400.0).contains(&speed(&play)));
    }
    let mut play = Play::shower(rules, "><");
    play.until(|play| play.has(Bonus::Slow));
    while play.catch() != Bonus::Fast {}
    assert!(play.has(Bonus::Fast) && !play.has(Bonus::Slow));
}

fn a_sticky_paddle_carries_the_ball_until_a_launch_or_its_end(rules: Rules) {
    let mut play = caught(rules, 's');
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

fn the_energy_ball_passes_through_all_but_indestructible_bricks(rules: Rules) {
    let mut play = Play::having_caught(
        rules,
        &["EEEEEEEEEEEEEE", "cccccccccccccc", "@@@@@@@@@@@@@@", "##############"],
        'm',
    );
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

fn the_floor_keeps_a_missed_ball_in_until_it_ends(rules: Rules) {
    let mut play = caught(rules, 'w');
    let mut lowest = 0f32;
    let ticks = play.until_by(dodge, |play| {
        lowest = lowest.max(play.ball().position().y);
        play.floor().is_none()
    });
    assert!(ticks == 600 && play.lives() == 3 && (445.0..=451.0).contains(&lowest));
    play.until_by(dodge, |play| play.lives() == 2);
}

fn the_explosive_ball_blows_up_what_it_hits(rules: Rules) {
    let mut play = Play::having_caught(rules, &["cccccccccccccc"; 2], '*');
    play.until(|play| !play.broken().is_empty());
    assert_eq!(play.until(|play| matches!(play.events(), [Event::Exploded { .. }, ..])), 9);
    assert!(play.broken().starts_with("ccc"));
}

fn the_weapon_fires_on_demand_and_each_shot_is_one_hit(rules: Rules) {
    let mut play = Play::having_caught(rules, &["cccccccccccccc"], 'p');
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

fn the_random_bonus_turns_into_each_of_the_others(rules: Rules) {
    let levels = LevelSet::from_bytes(sample(&[("......d", "......?")]).as_bytes()).unwrap();
    let drawn: HashSet<_> =
        (0..250).map(|seed| Play::of(Setup::modern(levels.clone()).rules(rules), seed).catch()).collect();
    let later = if rules == Rules::First { "" } else { "gj&!}{fdc~W" };
    assert_eq!(
        drawn,
        "012345lb+-><smw*p".chars().chain(later.chars()).filter_map(Bonus::from_symbol).collect()
    );
}

fn a_lost_life_takes_the_bonuses_with_it(rules: Rules) {
    let mut play = Play::shower(rules, "+<p");
    play.until(|play| play.has(Bonus::Slow) && play.paddle().bounds().size().x > 80.0);
    play.until_by(dodge, |play| play.events().contains(&Event::LifeLost));
    assert_eq!((play.bonuses().count(), play.drops().count(), play.paddle().bounds().size().x), (0, 0, 80.0));
}
