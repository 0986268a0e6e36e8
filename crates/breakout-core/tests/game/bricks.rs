use breakout_core::game::{Event, Input, Outcome};
use breakout_core::{Event as WorldEvent, Vec2};

use crate::play::{Play, sample};
use crate::support::level_text;

fn row_of(symbol: char) -> Play {
    Play::new(&sample(&[(&symbol.to_string().repeat(14), "")]))
}

#[test]
fn a_brick_breaks_at_its_last_hit_and_scores_once() {
    let plain = "defghijkFGHIJKa".chars().map(|symbol| (symbol, 1, 100));
    for (symbol, hits, score) in plain.chain([('b', 2, 200), ('c', 3, 300), ('v', 4, 400), ('x', 1, 200)]) {
        let mut play = Play::new(&sample(&[(&format!("......{symbol}"), "")]));
        for left in (1..=hits).rev() {
            assert_eq!((play.brick_at(6, 17).unwrap().hits, play.score()), (Some(left), 0), "{symbol}");
            play.until(|play| play.brick_at(6, 17).is_none_or(|brick| brick.hits != Some(left)));
        }
        assert_eq!((play.broken(), play.score(), play.bricks_left()), (symbol.into(), score, 1));
    }
}

#[test]
fn a_healing_brick_regains_a_hit_every_four_seconds_up_to_three() {
    for (symbol, after_the_hit) in [('y', 1), ('z', 2)] {
        let mut play = row_of(symbol);
        let hits = |play: &Play| {
            (0..14).map(|column| play.brick_at(column, 17).unwrap().hits.unwrap()).collect::<Vec<_>>()
        };
        let whole = hits(&play);
        play.until(|play| hits(play) != whole);
        let column = hits(&play).iter().position(|&hits| hits == after_the_hit).unwrap();
        for tick in 1..=800 {
            play.auto(|game, input| {
                crate::play::dodge(game, input);
                input.launch = false;
            });
            assert_eq!(hits(&play)[column], (after_the_hit + tick / 240).min(3), "{symbol} at {tick}");
        }
        assert!(hits(&play).iter().filter(|&&hits| hits == whole[0]).count() >= 12, "only a hit starts it");
    }
}

#[test]
fn an_explosion_takes_its_neighbors_after_150_ms_and_chains() {
    let rows = [("...c*c", ""), ("..c#v*z@d", ""), ("EEEEEE*EEEEEEE", "")];
    let mut play = Play::new(&sample(&rows));
    play.until(|play| play.broken() == "*");
    for (expected, score) in [("*z", 1_000), ("*cv", 1_900), ("c", 2_200)] {
        assert_eq!(play.until(|play| matches!(play.events(), [Event::Exploded { .. }, ..])), 9);
        let mut broken: Vec<char> = play.broken().chars().collect();
        broken.sort_unstable();
        assert_eq!((String::from_iter(broken), play.score()), (expected.into(), score));
    }
    assert_eq!([play.count("E"), play.count("#@"), play.count("c"), play.count("d")], [16, 2, 1, 2]);
}

#[test]
fn a_growing_brick_fills_the_empty_cells_around_it_that_hold_no_ball() {
    let mut play = Play::new(&sample(&[(".....E", ""), ("......!", ""), ("", "")]));
    play.until(|play| play.broken() == "!");
    let ball = play.ball().position();
    let mut spared = 0;
    for (column, row) in [(6, 15), (7, 15), (5, 16), (7, 16), (5, 17), (6, 17), (7, 17)] {
        let bounds = crate::play::cell(column, row).grown(0.5);
        let holds_the_ball = ball.distance(ball.clamp(bounds.min, bounds.max)) < 6.0;
        assert_eq!(play.brick_at(column, row).map(|grown| grown.hits), (!holds_the_ball).then_some(Some(1)));
        spared += usize::from(holds_the_ball);
    }
    assert!(spared > 0 && play.brick_at(6, 16).is_none());
    assert_eq!((play.count("FGHIJK"), play.bricks_left(), play.score()), (7 - spared, 8 - spared, 200));
}

/// The direction of the ball before and after each bounce off the underside of the row.
fn bounces_off(symbol: char) -> Vec<(Vec2, Vec2)> {
    let mut play = row_of(symbol);
    let mut bounces = Vec::new();
    for _ in 0..1_500 {
        let before = play.velocity().normalize_or_zero();
        play.auto(|_, _| {});
        if let [WorldEvent::Hit(hit)] = play.world().events().collect::<Vec<_>>()[..]
            && hit.normal == Vec2::Y
        {
            bounces.push((before, play.velocity().normalize()));
        }
    }
    assert!(bounces.len() > 20 && play.count(&symbol.to_string()) >= 14 && play.score() == 0);
    bounces
}

#[test]
fn an_ordinary_ball_bounces_off_indestructible_and_armored_bricks() {
    for (before, after) in [bounces_off('E'), bounces_off('#')].concat() {
        assert!(after.abs_diff_eq(Vec2::new(before.x, -before.y), 1e-4));
    }
}

#[test]
fn a_chaotic_brick_reflects_at_a_random_angle() {
    let bounces = bounces_off('@');
    assert!(bounces.iter().all(|(_, after)| after.y > 0.0));
    let turned_back = bounces.iter().filter(|(before, after)| before.x * after.x < 0.0).count();
    assert!((bounces.len() / 4..bounces.len() * 3 / 4).contains(&turned_back));
}

#[test]
fn a_level_is_cleared_when_only_unbreakable_bricks_remain() {
    let mut play = Play::new(&(level_text("", "", &["E#@"], &[]) + &level_text("", "", &["E#@...d"], &[])));
    (0..61).for_each(|_| play.tick(Input::default()));
    assert_eq!((play.level_number(), play.events()), (2, &[Event::LevelStarted][..]));
    play.until(|play| play.outcome() == Outcome::Won);
    assert_eq!((play.count("E#@"), play.score()), (3, 100));
}
