//! The eleven bonuses that drop only under the second rules.

use breakout_core::game::{Bonus, Event, Input, Modern, Rules};

use crate::play::{Play, sample};
use crate::support::input;

const WALL: [&str; 6] = ["cccccccccccccc"; 6];

fn caught_under(bricks: &[&str], symbol: char) -> Play {
    Play::having_caught(Rules::Second, bricks, symbol)
}

fn shower(symbols: &str) -> Play {
    Play::shower(Rules::Second, symbols)
}

fn hits_left(play: &Play) -> u32 {
    play.bricks().filter_map(|brick| brick.hits).sum()
}

/// How many bricks a ball hit in the last tick.
fn bricks_hit(play: &Play) -> u32 {
    let is_on_the_wall = |hit: &breakout_core::Hit| hit.b.user_data >= 14 * 2;
    let events = play.world().events();
    events.filter(|event| matches!(event, breakout_core::Event::Hit(hit) if is_on_the_wall(hit))).count()
        as u32
}

#[test]
fn each_lasts_its_time() {
    for (symbol, seconds) in [('g', 20), ('}', 20), ('{', 20), ('f', 1), ('d', 20), ('c', 20), ('W', 10)] {
        let mut play = caught_under(&[], symbol);
        assert!(play.has(Bonus::from_symbol(symbol).unwrap()));
        assert_eq!(play.until(|play| play.bonuses().count() == 0), seconds * 60, "{symbol}");
    }
    assert_eq!(caught_under(&[], '~').ticks_left(Bonus::Ghost), 20 * 60);
}

#[test]
fn none_drops_under_the_first_rules() {
    let mut play = Play::shower(Rules::First, "gfjdc~!&W}{");
    play.until(|play| {
        assert_eq!(play.drops().count(), 0);
        play.bricks_left() < 100
    });
}

#[test]
fn a_gold_shower_makes_plain_bricks_drop_points() {
    let mut play = caught_under(&["dddddddddddddd"; 5], 'g');
    play.until(|play| !play.broken().is_empty());
    let drops: Vec<_> = play.drops().map(|(bonus, _)| bonus).collect();
    assert_eq!(drops, vec![Bonus::Points(1_000); play.broken().len()]);

    play.until(|play| !play.has(Bonus::GoldShower) && play.drops().count() == 0);
    play.until(|play| !play.broken().is_empty());
    assert_eq!(play.drops().count(), 0);
}

#[test]
fn a_joker_takes_the_falling_bonuses_twice_over_and_removes_the_penalties() {
    let falling = |play: &Play, bonus| play.drops().filter(|drop| drop.0 == bonus).count() as u32;
    let mut play = shower("jw-5");
    let kinds = [Bonus::Floor, Bonus::Shorter, Bonus::Points(10_000)];
    let before = play.catch_when(Bonus::Joker, |play| kinds.iter().all(|&bonus| falling(play, bonus) > 0));
    assert_eq!(play.drops().count(), 0);
    assert_eq!(play.paddle().bounds().size(), before.paddle().bounds().size());
    assert_eq!(play.score() - before.score(), u64::from(20_000 * falling(&before, Bonus::Points(10_000))));
    let left = before.ticks_left(Bonus::Floor).saturating_sub(1);
    assert_eq!(play.ticks_left(Bonus::Floor), left + 1_200 * falling(&before, Bonus::Floor));
}

#[test]
fn more_time_adds_seven_seconds_to_all_that_is_in_force() {
    let mut play = shower("&wd");
    let before = play.catch_when(Bonus::MoreTime, |play| play.bonuses().count() == 2);
    for bonus in [Bonus::Floor, Bonus::Darkness] {
        assert_eq!(play.ticks_left(bonus), before.ticks_left(bonus) - 1 + 7 * 60);
    }
    assert_eq!(play.bonuses().count(), 2);
}

#[test]
fn a_reset_ends_all_that_is_in_force() {
    let mut play = shower("!wd");
    play.catch_when(Bonus::Reset, |play| play.bonuses().count() == 2);
    assert!(play.bonuses().count() == 0 && play.floor().is_none());
}

#[test]
fn each_magnet_draws_its_own_kind_toward_the_paddle_and_ends_the_other() {
    for (symbols, magnet, drawn) in
        [("}0d", Bonus::BonusMagnet, Bonus::Points(200)), ("{0d", Bonus::PenaltyMagnet, Bonus::Darkness)]
    {
        let mut play = shower(symbols);
        play.catch_when(magnet, |play| {
            let is_far = |bonus| {
                let mut drops = play.drops().filter(|drop| drop.0 == bonus).map(|drop| drop.1.position());
                drops.any(|drop| (drop.x - play.paddle().position().x).abs() > 50.0 && drop.y < 420.0)
            };
            is_far(Bonus::Points(200)) && is_far(Bonus::Darkness)
        });
        play.tick(Input::default());
        let mut moving = 0;
        for (bonus, drop) in play.drops() {
            let toward = drop.velocity().x * (play.paddle().position().x - drop.position().x);
            assert!(toward >= 0.0 && (bonus.is_penalty() == drawn.is_penalty() || drop.velocity().x == 0.0));
            moving += u32::from(bonus == drawn && toward > 0.0);
        }
        assert!(moving > 0, "{magnet:?}");
    }
    let mut play = shower("}{");
    play.catch_when(Bonus::PenaltyMagnet, |play| play.has(Bonus::BonusMagnet));
    assert!(play.has(Bonus::PenaltyMagnet) && !play.has(Bonus::BonusMagnet));
}

#[test]
fn a_frozen_paddle_stays_put_for_a_second() {
    let mut play = caught_under(&[], 'f');
    let x = play.paddle().position().x;
    let to_the_left = |_: &Modern, input: &mut Input| input.pointer = Some(0);
    assert_eq!(play.until_by(to_the_left, |play| play.paddle().position().x != x), 60);
}

#[test]
fn chaos_makes_every_brick_reflect_at_random() {
    let odd_bounces = |symbol| {
        let (mut play, mut odd) = (caught_under(&["EEEEEEEEEEEEEE"], symbol), 0);
        for _ in 0..1_100 {
            let before = play.velocity().normalize().abs();
            play.auto(|_, _| {});
            odd += u32::from(
                bricks_hit(&play) > 0 && !play.velocity().normalize().abs().abs_diff_eq(before, 1e-3),
            );
        }
        odd
    };
    assert!(odd_bounces('c') >= 3 && odd_bounces('d') == 0);
}

#[test]
fn a_ghost_paddle_is_there_only_while_it_moves() {
    let mut play = caught_under(&[], '~');
    // Wait under the ball's path, where a plain paddle would return it.
    let is_coming = |play: &Play| play.velocity().y > 0.0 && play.ball().position().y > 300.0;
    play.until(|play| !is_coming(play));
    play.until(is_coming);
    let mut moving = play.clone();
    let mut ticks = 0;
    while moving.velocity().y > 0.0 {
        ticks += 1;
        moving.tick(input(|it| it.pointer = Some(moving.ball().position().x as i16 + ticks % 2 * 4)));
        assert!(!moving.has_paddle_vanished() && moving.lives() == 3);
    }
    let landing = moving.ball().position().x as i16;
    play.until_by(|_, input| input.pointer = Some(landing), |play| play.has_paddle_vanished());
    assert!(play.ball().position().y < 430.0 && play.velocity().y > 0.0);
    (0..60).for_each(|_| play.tick(Input::default()));
    assert_eq!(play.lives(), 2);
}

#[test]
fn a_weak_ball_does_no_harm_with_two_hits_in_five() {
    let (mut hits, mut harm) = (0, 0);
    for seed in 0..40 {
        let mut rows = WALL.map(|row| (row, "")).to_vec();
        rows.push(("dddddddddddddd", "WWWWWWWWWWWWWW"));
        let levels = breakout_core::game::LevelSet::from_bytes(sample(&rows).as_bytes()).unwrap();
        let mut play = Play::of(breakout_core::game::Setup::modern(levels).rules(Rules::Second), seed);
        for _ in 0..1_500 {
            let (before, was_weak) = (hits_left(&play), play.ticks_left(Bonus::Weak) > 1);
            play.auto(crate::play::chase);
            if was_weak && !play.events().contains(&Event::LevelStarted) {
                (hits, harm) = (hits + bricks_hit(&play), harm + before - hits_left(&play));
            }
        }
    }
    assert!(hits > 500 && (0.54..0.66).contains(&(harm as f32 / hits as f32)), "{harm} of {hits}");
}
