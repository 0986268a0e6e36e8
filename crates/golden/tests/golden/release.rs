//! Files that release `4ba8613` wrote. Every later release must open them whole, so they are never written again.

use std::collections::HashSet;
use std::mem::discriminant;

use breakout_core::game::{Bonus, Brick, BrickKind, Event, Game, Playback};
use breakout_core::{Aabb, Character, Kind, World};

use crate::random::DT;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("stored/release-1/", $name)))),*] };
}

const REPLAYS: &[(&str, &[u8])] = files![
    "classic-1.replay",
    "classic-2.replay",
    "modern-1.replay",
    "modern-2.replay",
    "modern-3.replay",
    "modern-4.replay",
    "built-in.replay"
];
const GAMES: &[(&str, &[u8])] = files!["modern-1.game"];
const WORLDS: &[(&str, &[u8])] = files!["moving-pile.world", "resting-pile.world", "level.world"];

/// Asserts that a file ends as it did in the release.
#[track_caller]
fn assert_recorded(name: &str, checksum: u64) {
    let line = format!("{name} {checksum:016x}");
    assert!(
        include_str!("stored/release-1/checksums.txt").lines().any(|recorded| recorded == line),
        "{line}"
    );
}

#[test]
fn its_replays_play_to_the_same_end_through_every_brick_and_bonus() {
    let (mut bricks, mut bonuses) = (HashSet::new(), HashSet::new());
    for (name, bytes) in REPLAYS {
        let mut playback = Playback::from_bytes(bytes).unwrap();
        while !playback.is_finished() {
            playback.tick().unwrap_or_else(|error| panic!("{name}: {error}"));
            let Game::Modern(game) = playback.game() else { continue };
            for event in game.events() {
                match event {
                    Event::BrickBroken { brick, .. } => _ = bricks.insert(brick.kind()),
                    Event::BonusCaught { bonus, .. } => _ = bonuses.insert(discriminant(bonus)),
                    _ => {}
                }
            }
        }
        assert_recorded(name, playback.game().checksum());
    }
    let breakable = ('!'..='~').filter_map(Brick::from_symbol).map(Brick::kind);
    assert_eq!(bricks, breakable.filter(|&kind| kind != BrickKind::Indestructible).collect());
    // A random bonus is reported as the one that it draws.
    let caught = "0lb+-><smw*p".chars().filter_map(Bonus::from_symbol);
    assert_eq!(bonuses, caught.map(|bonus| discriminant(&bonus)).collect());
}

#[test]
fn its_saved_game_opens_whole() {
    for (name, bytes) in GAMES {
        assert_recorded(name, postcard::from_bytes::<Game>(bytes).unwrap().checksum());
    }
}

#[test]
fn its_worlds_open_whole_and_come_to_rest_in_their_bin() {
    for (name, bytes) in WORLDS {
        let (mut world, mut hero): (World, Option<Character>) = postcard::from_bytes(bytes).unwrap();
        assert_recorded(name, world.checksum() ^ hero.as_ref().map_or(0, Character::checksum));
        let dynamic = |world: &World| world.bodies().filter(|body| body.kind() == Kind::Dynamic).count();
        let count = dynamic(&world);
        for _ in 0..900 {
            world.step(DT).unwrap();
            if let Some(hero) = &mut hero {
                assert!(hero.move_and_slide(&mut world, [0.0, 100.0], DT).unwrap().floor.is_some());
            }
        }
        assert_eq!(dynamic(&world), count, "{name}");
        for body in world.bodies().filter(|body| body.kind() == Kind::Dynamic) {
            assert!(Aabb::new([0.0, 0.0], [100.0, 200.0]).contains(body.position()), "{name}: {body:?}");
            assert!(body.is_resting() || body.velocity().y == 0.0, "{name}: {body:?}");
        }
    }
}
