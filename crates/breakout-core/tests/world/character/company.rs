//! Characters among characters, in every order of their moves.

use breakout_core::{Body, BodyId, Kind, Rng, Shape, Vec2, geometry};
use proptest::prelude::*;

use super::view::{Build, Hero, Stage, grounded, stages};
use crate::support;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// It says which were crushed.
fn frame(
    stage: &mut Stage,
    heroes: &mut [Hero; 3],
    order: [usize; 3],
    speeds: [f32; 3],
) -> [Option<BodyId>; 3] {
    let mut crushers = [None; 3];
    stage.step();
    for index in order {
        crushers[index] = stage.walk(&mut heroes[index], speeds[index]).crushed_by.map(|by| by.id);
    }
    crushers
}

fn stack(stage: &mut Stage) -> [Hero; 3] {
    [0.0, -30.0, -60.0].map(|y| stage.standing([0.0, y]))
}

fn in_every_order(stages: impl Iterator<Item = Stage>) -> impl Iterator<Item = (Stage, [usize; 3])> {
    stages.flat_map(|stage| ORDERS.map(|order| (stage.clone(), order)))
}

#[test]
fn a_stack_rides_a_lift_whichever_way_it_goes() {
    for (mut stage, order) in in_every_order(stages()) {
        let lift = stage.platform([-50.0, 0.0], [50.0, 10.0]);
        let mut heroes = stack(&mut stage);
        for velocity in [[0.0, -100.0], [70.0, 0.0], [-300.0, 900.0], [50.0, -2000.0], [0.0, 0.0]] {
            stage.send(lift, velocity);
            for _ in 0..10 {
                assert_eq!(frame(&mut stage, &mut heroes, order, [0.0; 3]), [None; 3]);
                for (hero, level) in heroes.iter().zip([0.0, 2.0, 4.0]) {
                    stage.assert_feet(hero, (stage.at(lift) - Vec2::Y * (5.0 + level * hero.half)).into());
                    assert!(hero.mover.is_on_floor());
                }
            }
        }
    }
}

#[test]
fn a_stack_goes_with_its_walking_base_over_a_hill() {
    for (mut stage, order) in in_every_order(grounded()) {
        stage.polygon(&[[30.0, 0.0], [60.0, -20.0], [90.0, 0.0]]);
        let mut heroes = stack(&mut stage);
        for _ in 0..60 {
            assert_eq!(frame(&mut stage, &mut heroes, order, [120.0, 0.0, 0.0]), [None; 3]);
        }
        stage.assert_feet(&heroes[2], [120.0, -4.0 * heroes[0].half]);
    }
}

#[test]
fn a_rider_is_scraped_off_by_a_wall() {
    for mut stage in grounded() {
        let (mut carrier, mut rider) = (stage.standing([0.0, 0.0]), stage.standing([0.0, -30.0]));
        let height = 2.0 * carrier.half;
        stage.block([30.0, -100.0], [200.0, -height - 1.0]);
        for _ in 0..60 {
            assert_eq!(stage.run(&mut carrier, 90.0, 1)[0].crushed_by, None);
            assert_eq!(stage.walk(&mut rider, 0.0).crushed_by, None);
        }
        stage.assert_feet(&carrier, [90.0, 0.0]);
        assert!(stage.feet(&rider).x < 25.1 && stage.feet(&rider).y.abs() < 0.01);
    }
}

#[test]
fn a_wall_pushes_a_row_and_crushes_only_against_something_firm() {
    for speed in [30.0, 600.0] {
        for (mut stage, order) in in_every_order(grounded()) {
            let ram = stage.platform([-30.0, -40.0], [-10.0, -1.0]);
            stage.block([90.0, -40.0], [110.0, 0.0]);
            let mut heroes = [0.0, 12.0, 30.0].map(|x| stage.standing([x, 0.0]));
            stage.send(ram, [speed, 0.0]);
            for _ in 0..(4200.0 / speed) as u32 {
                assert_eq!(frame(&mut stage, &mut heroes, order, [0.0; 3]), [None; 3]);
            }
            assert_eq!(frame(&mut stage, &mut heroes, order, [0.0; 3]), [Some(ram), None, None]);
            heroes.iter().zip([65.0, 75.0, 85.0]).for_each(|(hero, x)| stage.assert_feet(hero, [x, 0.0]));
        }
    }
}

#[test]
fn a_wall_pushes_a_long_row_of_characters_and_crates() {
    for mut stage in grounded() {
        let ram = stage.platform([-25.0, -40.0], [-5.0, -1.0]);
        let mut heroes: Vec<_> = (0..30).map(|index| stage.standing([20.0 * index as f32, 0.0])).collect();
        for x in (0..30).map(|index| 20.0 * index as f32) {
            stage.add(stage.boxed(Body::dynamic, [x + 5.0, -16.0], [x + 15.0, 0.0]).friction(0.5));
        }
        stage.send(ram, [60.0, 0.0]);
        for _ in 0..20 {
            stage.step();
            assert!(heroes.iter_mut().rev().all(|hero| stage.walk(hero, 0.0).crushed_by.is_none()));
        }
        assert!((stage.feet(&heroes[29]).x - 600.0).abs() < 0.1, "{}", stage.feet(&heroes[29]));
    }
}

#[test]
fn those_who_meet_on_a_moving_platform_block_each_other_without_shoving() {
    for (mut stage, order) in in_every_order(stages()) {
        let ferry = stage.platform([-100.0, 0.0], [100.0, 10.0]);
        let mut heroes = [-30.0, 0.0, 30.0].map(|x| stage.standing([x, 0.0]));
        stage.send(ferry, [300.0, -40.0]);
        for _ in 0..30 {
            assert_eq!(frame(&mut stage, &mut heroes, order, [70.0, 0.0, -70.0]), [None; 3]);
        }
        heroes.iter().zip([140.0, 150.0, 160.0]).for_each(|(hero, x)| stage.assert_feet(hero, [x, -20.0]));
    }
}

#[test]
fn a_heavy_character_pushes_a_row_of_crates_and_a_light_one_cannot() {
    for (mass, pushed) in [(1e6, 50.0..60.0), (0.1, -0.01..0.01)] {
        for mut stage in grounded() {
            let crates = (0..12).map(|index| 5.0 + 16.0 * index as f32);
            let crates: Vec<_> = crates
                .map(|x| stage.add(stage.boxed(Body::dynamic, [x, -16.0], [x + 16.0, 0.0]).friction(0.5)))
                .collect();
            let mut hero = stage.standing([0.0, 0.0]);
            stage.world.edit(hero.mover.body(), |body| body.mass(mass)).unwrap();
            stage.run(&mut hero, 60.0, 60);
            assert!(pushed.contains(&(stage.at(crates[11]).x - 189.0)), "{}", stage.at(crates[11]));
        }
    }
}

/// A closed room with slopes, ledges, lifts that turn back, and crates.
fn playground(stage: &mut Stage, rng: &mut Rng) -> Vec<(BodyId, Vec2)> {
    for (min, max) in [([-200.0, 0.0], [200.0, 50.0]), ([-200.0, -250.0], [200.0, -200.0])] {
        stage.block(min, max);
    }
    for x in [-200.0, 150.0] {
        stage.block([x, -200.0], [x + 50.0, 0.0]);
    }
    for _ in 0..3 {
        let [x, left, right, height] = [(-120.0, 120.0), (5.0, 50.0), (5.0, 50.0), (5.0, 40.0)]
            .map(|(low, high)| rng.between(low, high));
        stage.polygon(&[[x - left, 0.0], [x, -height], [x + right, 0.0]]);
        let (x, y) = (rng.between(-150.0, 100.0), rng.between(-90.0, -45.0));
        stage.add(stage.segment([x, y], [x + 50.0, y + rng.between(-20.0, 20.0)]).one_way(stage.up()));
    }
    for index in 0..rng.below(4) {
        let x = 70.0 * index as f32 - 100.0;
        stage.add(stage.boxed(Body::dynamic, [x, -198.0], [x + 14.0, -184.0]).friction(0.5));
    }
    let lift = |_| {
        let (x, y) = (rng.between(-150.0, 100.0), rng.between(-80.0, -10.0));
        (
            stage.platform([x, y], [x + rng.between(10.0, 60.0), y + 10.0]),
            rng.direction() * rng.between(20.0, 100.0),
        )
    };
    (0..3).map(lift).collect()
}

/// The solids that a body is more than `depth` pixels inside of. With a negative depth, those that it is that near.
fn sunk_in(stage: &Stage, id: BodyId, depth: f32) -> Vec<BodyId> {
    let body = stage.world.body(id).unwrap();
    let others =
        stage.world.bodies().filter(|other| other.id() != id && (other.one_way().is_none() || depth < 0.0));
    let gap = |other: &breakout_core::BodyRef<'_>| {
        geometry::distance(&body.shape(), body.position(), &other.shape(), other.position()).unwrap().distance
    };
    others.filter(|other| gap(other) < -stage.length(depth)).map(|other| other.id()).collect()
}

/// Whether a chain of loose bodies leads from one to a firm body other than `crusher`.
fn is_backed(stage: &Stage, id: BodyId, crusher: BodyId, is_loose: impl Fn(BodyId) -> bool) -> bool {
    let (mut chain, mut next) = (vec![id], 0);
    while let Some(&link) = chain.get(next) {
        // What backed it may have moved on since, by a frame's travel.
        for other in sunk_in(stage, link, -8.0) {
            if other != crusher && !is_loose(other) {
                return true;
            }
            if is_loose(other) && !chain.contains(&other) {
                chain.push(other);
            }
        }
        next += 1;
    }
    false
}

proptest! {
    #![proptest_config(support::seeded(90))]

    #[test]
    fn a_crowd_never_overlaps_and_is_never_launched_or_left_in_the_air(seed: u64, view in 0..9usize, count in 2..=12usize) {
        let (mut rng, mut stage) = (Rng::new(seed), stages().nth(view).unwrap());
        let lifts = playground(&mut stage, &mut rng);
        let mut heroes: Vec<_> = (0..count).map(|index| {
            stage.build = [Build::Box, Build::Circle, Build::Capsule, Build::Octagon][rng.below(4) as usize];
            let mut hero = stage.hero([22.0 * index as f32 - 130.0, -140.0]);
            let step_height = stage.length(3.0) * rng.below(2) as f32;
            hero.set(|hero| hero.step_height(step_height));
            (hero, 0.0, 0)
        }).collect();
        let ids: Vec<_> = heroes.iter().map(|it| it.0.mover.body()).collect();
        for tick in 0..400 {
            for &(lift, velocity) in &lifts {
                stage.send(lift, (velocity * if tick / 50 % 2 == 0 { 1.0 } else { -1.0 }).into());
            }
            let before: Vec<_> = ids.iter().map(|&id| stage.at(id)).collect();
            stage.step();
            let (mut order, mut crushed): (Vec<_>, _) = ((0..count).collect(), Vec::new());
            (1..count).for_each(|index| order.swap(index, rng.below(index as u32 + 1) as usize));
            for index in order {
                let (hero, speed, _) = &mut heroes[index];
                if rng.below(25) == 0 {
                    *speed = [0.0, 110.0, -110.0][rng.below(3) as usize];
                }
                if hero.mover.is_on_floor() && rng.below(30) == 0 {
                    hero.velocity.y = -300.0;
                }
                if let Some(by) = stage.walk(hero, *speed).crushed_by {
                    let is_loose = |id| ids.contains(&id) || stage.world.body(id).unwrap().kind() == Kind::Dynamic;
                    prop_assert!(!ids.contains(&by.id), "a character crushes at tick {tick}");
                    prop_assert!(is_backed(&stage, ids[index], by.id, is_loose), "{index} is crushed with nothing behind it at tick {tick}");
                    crushed.push(index);
                }
            }
            for (index, (hero, _, hovering)) in heroes.iter_mut().enumerate() {
                let is_crushed = crushed.contains(&index);
                let mut inside = sunk_in(&stage, ids[index], 0.02);
                inside.retain(|&id| !is_crushed || ids.contains(&id) || stage.world.body(id).unwrap().kind() == Kind::Fixed);
                let (at, moved) = (stage.at(ids[index]), stage.at(ids[index]).distance(before[index]));
                prop_assert!(inside.is_empty(), "{index} at {at} is in {inside:?} at tick {tick}");
                prop_assert!(hero.velocity.y > -650.0 && moved < 30.0, "{index} at {at} is launched at tick {tick}: {} by {moved}", hero.velocity);
                *hovering = if moved < 1e-3 && !hero.mover.is_on_floor() && !is_crushed { *hovering + 1 } else { 0 };
                prop_assert!(*hovering < 4, "{index} at {at} rests in the air at tick {tick}");
            }
        }
    }
}

#[test]
fn a_body_that_the_game_takes_over_is_no_character() {
    for mut stage in grounded() {
        let hero = stage.standing([0.0, 0.0]);
        stage.block([20.0, -40.0], [40.0, 0.0]);
        stage.add(Body::dynamic(Shape::rect(stage.out([10.0, 10.0]).abs())).at(stage.out([15.0, -5.0])));
        stage.send(hero.mover.body(), [600.0, 0.0]);
        stage.step();
        assert!(stage.world.events().any(|event| matches!(event, breakout_core::Event::Crushed(_))));
    }
}
