//! Where the second rules differ from the first, but for their bonuses.

use breakout_core::game::{Bonus, Input, LevelSet, Outcome, Rules, Setup};

use crate::play::{Play, dodge, sample};
use crate::support::input;

fn three_levels(rules: Rules) -> Play {
    Play::under(rules, &sample(&[("......d", "")]).repeat(3))
}

fn skip(play: &mut Play) {
    play.tick(input(|it| it.skip = true));
}

#[test]
fn a_setup_has_the_newest_rules_unless_it_is_asked() {
    let setup = Setup::modern(LevelSet::built_in());
    assert_eq!(Play::of(setup.clone(), 0).rules(), Rules::NEWEST);
    assert_eq!(Play::of(setup.rules(Rules::First), 0).rules(), Rules::First);
}

#[test]
fn the_times_of_a_bonus_that_is_caught_twice_add_up() {
    for (rules, keeps) in [(Rules::First, 0), (Rules::Second, 1)] {
        let mut play = Play::shower(rules, "w..");
        let before = play.catch_when(Bonus::Floor, |play| play.ticks_left(Bonus::Floor) > 60);
        assert_eq!(play.ticks_left(Bonus::Floor), 600 + keeps * (before.ticks_left(Bonus::Floor) - 1));
    }
}

#[test]
fn energy_and_explosive_balls_end_each_other() {
    for rules in [Rules::First, Rules::Second] {
        for (first, second) in [(Bonus::Energy, Bonus::Explosive), (Bonus::Explosive, Bonus::Energy)] {
            let mut play = Play::shower(rules, "m*...");
            play.catch_when(second, |play| play.ticks_left(first) > 1);
            assert_eq!((play.has(first), play.has(second)), (rules == Rules::First, true));
        }
    }
}

#[test]
fn healing_bricks_heal_from_the_start() {
    for (rules, expected) in
        [(Rules::First, [[1, 2, 3]; 3]), (Rules::Second, [[2, 3, 3], [3, 3, 3], [3, 3, 3]])]
    {
        let mut play = Play::under(rules, &sample(&[("xyz", "")]));
        for hits in expected {
            (0..240).for_each(|_| play.tick(Input::default()));
            assert_eq!([0, 1, 2].map(|column| play.brick_at(column, 17).unwrap().hits.unwrap()), hits);
        }
    }
}

#[test]
fn a_game_with_a_skipped_level_is_finished_and_not_won() {
    for (rules, outcome) in [(Rules::First, Outcome::Won), (Rules::Second, Outcome::Finished)] {
        let mut play = three_levels(rules);
        (0..3).for_each(|_| skip(&mut play));
        assert_eq!(play.outcome(), outcome);
    }
    let fuse = crate::support::level_text("", "", &["**************"], &[]);
    let mut play = Play::under(Rules::Second, &fuse.repeat(2));
    skip(&mut play);
    play.until(|play| play.outcome() != Outcome::Playing);
    assert_eq!(play.outcome(), Outcome::Finished);
    play.tick(input(|it| it.restart = true));
    play.until(|play| play.outcome() != Outcome::Playing);
    assert_eq!(play.outcome(), Outcome::Won);
}

#[test]
fn a_lost_game_goes_on_from_its_level_after_a_second() {
    for rules in [Rules::First, Rules::Second] {
        let mut play = three_levels(rules);
        skip(&mut play);
        play.until_by(dodge, |play| play.outcome() == Outcome::Lost);
        (0..59).for_each(|_| play.launch());
        assert_eq!(play.outcome(), Outcome::Lost);
        play.launch();
        let expected = if rules == Rules::First { (Outcome::Lost, 0) } else { (Outcome::Playing, 3) };
        assert_eq!(((play.outcome(), play.lives()), play.level_number()), (expected, 2));
        assert!(rules == Rules::First || play.score() == 0);
    }
}
