use breakout_core::{Event, Filter, Vec2, angle};
use breakout_minifb::App;

use crate::autoplay;
use crate::table::*;

const DT: f32 = 1.0 / 60.0;

/// The ball's place along a flipper, and across it.
fn on_flipper(table: &Table, side: usize) -> Vec2 {
    let at = table.world.body(table.ball).unwrap().position();
    angle::rotate(at - PIVOTS[side], -table.world.body(table.flippers[side]).unwrap().angle())
}

#[test]
fn in_a_million_ticks_the_ball_passes_through_no_flipper_and_no_wall() {
    let mut table = Table::new().unwrap();
    for round in 0..50 {
        let start = table.clone();
        for tick in 0..20_000 {
            let (from, drains) = (table.world.body(table.ball).unwrap().position(), table.drains);
            let before = [0, 1].map(|side| on_flipper(&table, side));
            table.step(autoplay::controls(&table).unwrap(), DT).unwrap();
            let (world, to) = (&table.world, table.world.body(table.ball).unwrap().position());
            let is_trouble =
                |event: &Event| matches!(event, Event::Crushed(_) | Event::Stalled(_) | Event::Wedged(_));
            assert_eq!(world.events().find(is_trouble), None, "{round}, {tick}");
            if table.drains > drains {
                continue;
            }
            let walls = Filter::new().mask(WALLS);
            assert!(
                world.cast_ray(from, to - from, walls).unwrap().is_none(),
                "{round}, {tick}: {from} to {to}"
            );
            assert!(world.nearest(to, BALL_RADIUS - 0.01, walls).unwrap().is_none(), "{round}, {tick}: {to}");
            for (side, before) in before.into_iter().enumerate() {
                let after = on_flipper(&table, side);
                let gap = after.distance(Vec2::X * after.x.clamp(0.0, FLIPPER_LENGTH))
                    - FLIPPER_RADIUS
                    - BALL_RADIUS;
                let is_beside = |at: Vec2| (0.0..FLIPPER_LENGTH).contains(&at.x);
                let has_crossed = is_beside(before) && is_beside(after) && before.y * after.y < 0.0;
                assert!(gap > -0.01 && !has_crossed, "{round}, {tick}: {before} to {after}");
            }
        }
        let (shots, kicks) = (table.shots - start.shots, table.kicks - start.kicks);
        assert!(shots > 20 && kicks > 20, "{round}: {shots} shots and {kicks} kicks");
    }
    assert!(table.drains > 100, "{}", table.drains);
}

#[test]
fn neighbouring_spots_on_a_flipper_give_neighbouring_shots() {
    let shot = |along: f32| {
        let mut table = Table::new().unwrap();
        let turn = table.world.body(table.flippers[0]).unwrap().angle();
        let at = PIVOTS[0] + angle::rotate([along, -(FLIPPER_RADIUS + BALL_RADIUS)], turn);
        table.world.teleport(table.ball, at).unwrap();
        (0..5).for_each(|_| {
            table.step(Controls { flippers: [true, false], ..Controls::default() }, DT).unwrap()
        });
        table.world.body(table.ball).unwrap().velocity()
    };
    let change = |[from, to]: [f32; 2]| shot(from).distance(shot(to)) / shot(from).length();
    for spot in 0..180 {
        let mut span = [spot, spot + 1].map(|spot| 15.0 + 0.25 * spot as f32);
        assert!(shot(span[0]).y < -200.0 && change(span) < 0.15, "{span:?}");
        // Where the tip catches the ball a second time the shots change steeply, but they must not leap
        // by more than a last graze does, which the flipper may stop just short of.
        for _ in 0..8 {
            let middle = 0.5 * (span[0] + span[1]);
            let halves = [[span[0], middle], [middle, span[1]]];
            span = halves[usize::from(change(halves[1]) > change(halves[0]))];
        }
        assert!(change(span) < 0.04, "{span:?}: {}", change(span));
    }
    assert!(shot(60.0).length() > 2.0 * shot(15.0).length());
}

#[test]
fn the_ball_whirls_the_spinner_about_its_hinge() {
    for side in [-1.0, 1.0] {
        let mut table = Table::new().unwrap();
        let start = SPINNER + Vec2::new(-30.0, 24.0 * side);
        table.world.edit(table.ball, |ball| ball.at(start).velocity([600.0, 0.0])).unwrap();
        (0..4).for_each(|_| table.step(Controls::default(), DT).unwrap());
        let spinner = table.world.body(table.spinner).unwrap();
        assert!(table.spins > 0 && -side * spinner.spin() > 10.0, "{}", spinner.spin());
        assert!(spinner.position().distance(SPINNER) < 0.1, "{}", spinner.position());
    }
}

/// A table whose plunger has been held for some ticks.
fn drawn(ticks: u32) -> Table {
    let mut table = Table::new().unwrap();
    (0..30).for_each(|_| table.step(Controls::default(), DT).unwrap());
    (0..ticks).for_each(|_| table.step(Controls { pulls_plunger: true, ..Controls::default() }, DT).unwrap());
    table
}

#[test]
fn a_pause_lets_the_plunger_back_with_no_shot() {
    let mut table = drawn(60);
    table.interrupt();
    for _ in 0..90 {
        table.step(Controls::default(), DT).unwrap();
        assert!(table.world.body(table.ball).unwrap().position().y > 600.0);
    }
    assert_eq!(table.pull(), Ok(0.0));
}

#[test]
fn a_full_plunge_and_most_strong_ones_strike_a_bumper_before_the_ball_comes_down() {
    let strikes = |ticks: u32| {
        let mut table = drawn(ticks);
        for _ in 0..600 {
            table.step(Controls::default(), DT).unwrap();
            let at = table.world.body(table.ball).unwrap().position();
            if at.x < 430.0 && at.y > SPINNER.y {
                break;
            }
        }
        table.kicks > 0
    };
    assert!(strikes(60));
    assert!((20..40).filter(|&ticks| strikes(ticks)).count() > 12);
}
