use breakout_core::{Event, Vec2, angle};
use breakout_minifb::{App, Input, Key};

use crate::block::{Block, Figure, Material};
use crate::field::{Field, Piece};
use crate::game::{Outcome, Siege};
use crate::levels::{GROUND, LEVELS};
use crate::sling::{SLING, STIFFNESS};

const DT: f32 = 1.0 / 60.0;

fn poses(field: &Field) -> Vec<(Vec2, f32)> {
    field.world.bodies().map(|body| (body.position(), body.angle())).collect()
}

fn height_of_center_of_mass(field: &Field) -> f32 {
    let bodies = || field.pieces.iter().map(|piece| field.world.body(piece.id).unwrap());
    let moment: f32 = bodies().map(|body| body.mass() * (GROUND - body.center_of_mass().y)).sum();
    moment / bodies().map(|body| body.mass()).sum::<f32>()
}

#[test]
fn towers_stand_still_and_sleep_until_they_are_struck() {
    for level in &LEVELS {
        let mut field = Field::new(level).unwrap();
        let built = poses(&field);
        for tick in 0..600 {
            field.step(DT).unwrap();
            assert_eq!(field.world.events().next(), None, "{}", level.name);
            assert!(tick < 60 || field.is_at_rest(), "{}, {tick}", level.name);
        }
        for (built, now) in built.into_iter().zip(poses(&field)) {
            assert!(built.0.distance(now.0) < 0.1 && now.1.abs() < 0.002, "{}: {now:?}", level.name);
        }
    }
}

#[test]
fn struck_towers_fall_and_their_ruins_sleep_on_the_ground() {
    for level in &LEVELS {
        let mut collapses = 0;
        for aim in [-0.3, -0.35, -0.4, -0.45] {
            let (mut field, case) = (Field::new(level).unwrap(), format!("{} at {aim}", level.name));
            let height = height_of_center_of_mass(&field);
            field.shoot(SLING, angle::direction(aim) * 790.0).unwrap();
            while !field.is_at_rest() {
                field.step(DT).unwrap();
                assert!(field.world.events().all(|event| matches!(event, Event::Hit(_))), "{case}");
                assert!(field.world.steps() < 1200, "{case} is still awake");
            }
            collapses += u32::from(height_of_center_of_mass(&field) < 0.8 * height);
            (0..100).for_each(|_| drop(field.step(DT).unwrap()));
            let ruins = poses(&field);
            (0..100).for_each(|_| drop(field.step(DT).unwrap()));
            assert_eq!(poses(&field), ruins, "{case}");
            for body in field.pieces.iter().map(|piece| field.world.body(piece.id).unwrap()) {
                assert_eq!((body.velocity(), body.spin()), (Vec2::ZERO, 0.0), "{case}");
                assert!(body.bounds().max.y < GROUND + 0.5, "{case}");
            }
        }
        assert!(collapses >= 2, "{}: {collapses}", level.name);
    }
}

#[test]
fn ice_breaks_sooner_than_wood_and_wood_than_stone() {
    let breaks = |material: Material, speed: f32| {
        let mut field = Field::new(&LEVELS[0]).unwrap();
        let block = Block { material, figure: Figure::Slab(Vec2::new(12.0, 60.0)) };
        let id = field.world.add(block.body().at([300.0, GROUND - 30.0])).unwrap();
        field.pieces.push(Piece { id, block, damage: 0.0 });
        field.shoot(Vec2::new(278.0, GROUND - 30.0), Vec2::X * speed).unwrap();
        (0..3).for_each(|_| drop(field.step(DT).unwrap()));
        !field.world.contains(id) && !field.shards.is_empty()
    };
    let broken_at = |speed| [Material::Ice, Material::Wood, Material::Stone].map(|it| breaks(it, speed));
    assert_eq!(broken_at(150.0), [false, false, false]);
    assert_eq!(broken_at(400.0), [true, false, false]);
    assert_eq!(broken_at(650.0), [true, true, false]);
}

#[test]
fn a_drag_shoots_the_other_way_and_a_tap_does_not() {
    let mut siege = Siege::new(0).unwrap();
    let press = Input::new().point_at([500.0, 200.0]).press(Key::Click, true);
    for (end, shots) in [([502.0, 200.0], 0), ([460.0, 230.0], 1)] {
        siege.tick(&press, DT).unwrap();
        siege.tick(&Input::new().point_at(end), DT).unwrap();
        assert_eq!(siege.field.shots.len(), shots);
    }
    let velocity = siege.field.world.body(siege.field.shots[0]).unwrap().velocity();
    assert!(velocity.distance(Vec2::new(40.0, -30.0) * STIFFNESS) < 11.0, "{velocity}");
}

#[test]
fn a_level_is_lost_when_its_shots_are_spent_and_can_be_tried_again() {
    let mut siege = Siege::new(0).unwrap();
    (0..180).for_each(|_| siege.tick(&Input::new().hold(Key::Left, true), DT).unwrap());
    let shoot = Input::new().press(Key::Space, true);
    while siege.outcome().is_none() && siege.field.world.steps() < 2000 {
        siege.tick(&shoot, DT).unwrap();
    }
    assert_eq!((siege.outcome(), siege.shots_left), (Some(Outcome::Lost), 0));
    siege.tick(&shoot, DT).unwrap();
    assert_eq!((siege.outcome(), siege.level, siege.shots_left), (None, 0, LEVELS[0].shots));
}

#[test]
fn a_pause_in_a_drag_shoots_nothing() {
    let mut siege = Siege::new(0).unwrap();
    siege.tick(&Input::new().point_at([500.0, 200.0]).press(Key::Click, true), DT).unwrap();
    siege.tick(&Input::new().point_at([440.0, 230.0]).hold(Key::Click, true), DT).unwrap();
    siege.interrupt();
    siege.tick(&Input::new().point_at([440.0, 230.0]), DT).unwrap();
    assert_eq!(siege.shots, 0);
}
