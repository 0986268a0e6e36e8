//! Characters play levels with random input.

use std::path::PathBuf;

use breakout_core::{Body, Character, Rng, Shape};
use breakout_maps::ErrorKind;

use super::*;

const DT: f32 = 1.0 / 60.0;

/// It returns for how many frames the hero stood.
fn play(mut world: World, level: &Level, is_capsule: bool, frames: u32, name: &str) -> u32 {
    let (cell, rng, mut found) = (level.cell_size.y, &mut Rng::new(frames.into()), Vec::new());
    let shape = |shrunk: f32| match is_capsule {
        true => Shape::capsule([0.0, -0.14 * cell], [0.0, 0.14 * cell], (0.3 - shrunk) * cell),
        false => Shape::rect((Vec2::new(0.6, 0.88) - 2.0 * shrunk) * cell),
    };
    let body = world.add(Body::kinematic(shape(0.0))).unwrap();
    let (mut hero, skip) = (Character::new(body, Vec2::NEG_Y).step_height(0.2 * cell), [body]);
    let mut is_clear = |world: &World, at: Vec2, shrunk: f32| {
        world.overlap_shape(&shape(shrunk), at, Filter::new().skip(&skip), &mut found).unwrap();
        found.is_empty()
    };
    let (mut velocity, mut run, mut still, mut stood) = (Vec2::ZERO, 0.0, 0, 0);
    for frame in 0..frames {
        let mut from = world.body(body).unwrap().position();
        if frame % 500 == 0 || !level.bounds.contains(from) {
            let bounds = level.areas[rng.below(level.areas.len() as u32) as usize].bounds;
            let spots = std::iter::repeat_with(|| {
                bounds.min + bounds.size() * Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0))
            });
            (from, velocity, still) =
                (spots.take(100_000).find(|&at| is_clear(&world, at, -0.05)).unwrap(), Vec2::ZERO, 0);
            world.teleport(body, from).unwrap();
        }
        if rng.below(20) == 0 {
            run = [-20.0, -6.0, 0.0, 6.0, 20.0][rng.below(5) as usize] * cell;
        }
        let jumps = hero.is_on_floor() && rng.below(25) == 0;
        velocity = Vec2::new(
            run,
            if jumps { -18.0 * cell } else { (velocity.y + 47.0 * cell * DT).min(25.0 * cell) },
        );
        let asked = velocity;
        world.step(DT).unwrap();
        velocity = hero.move_and_slide(&mut world, velocity, DT).unwrap().velocity;
        let to = world.body(body).unwrap().position();
        assert!(is_clear(&world, to, 0.002), "{name}, frame {frame}: inside a solid at {to}");

        // It is stuck if it hangs in the air, or stays where it has room to go.
        still = if to == from && !hero.is_on_floor() { still + 1 } else { 0 };
        let mut has_room =
            |way: Vec2| (1..=8).all(|part| is_clear(&world, from + way * (0.02 * cell * part as f32), 0.0));
        let is_held = to == from && run != 0.0 && has_room(Vec2::X * asked.x.signum());
        assert!(still < 10 && !is_held, "{name}, frame {frame}: stuck at {to}, asked {asked}");
        stood += u32::from(hero.is_on_floor());
    }
    stood
}

#[test]
fn a_box_and_a_capsule_play_a_level_of_flipped_concave_and_overhanging_tiles() {
    let rng = &mut Rng::new(3);
    let cells: Vec<u32> = (0..40 * 30)
        .map(|_| if rng.below(4) == 0 { rng.below(8) << 29 | (1 + rng.below(5)) } else { 0 })
        .collect();
    let text = map(&format!("{TILES}<layer>{}</layer>", tiled::packed(&cells, "")))
        .replace(r#"width="3" height="2""#, r#"width="40" height="30""#);
    let (world, level) = loaded(&Loader::new(), &[("a.tmx", &text)]);
    for is_capsule in [false, true] {
        assert!(play(world.clone(), &level, is_capsule, 20_000, "ours") > 2_000);
    }
}

fn levels_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_level = |path: &Path| path.extension().is_some_and(|it| it == "tmx" || it == "ldtk");
    paths
        .flat_map(|path| {
            if path.is_dir() { levels_in(&path) } else { Vec::from_iter(is_level(&path).then_some(path)) }
        })
        .collect()
}

#[test]
#[ignore = "needs a folder of levels, named by MAPS"]
fn a_box_and_a_capsule_play_every_real_level() {
    let mut played = 0;
    for path in levels_in(Path::new(&std::env::var_os("MAPS").expect("MAPS names a folder"))) {
        let (mut world, name) = (World::new(), path.display().to_string());
        match breakout_maps::load(&mut world, &path) {
            Ok(level) if !level.bodies.is_empty() => {
                let stood =
                    [false, true].map(|is_capsule| play(world.clone(), &level, is_capsule, 100_000, &name));
                println!("{name}: they stood for {stood:?} frames");
                played += 1;
            }
            Ok(_) => println!("{name}: nothing is solid"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}"),
        }
    }
    assert!(played > 0);
}
