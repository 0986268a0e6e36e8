//! Files that the releases `4ba8613` and `ae09958` wrote. Every later release must open them whole, so they are never written again.

use std::collections::HashSet;
use std::mem::discriminant;

use breakout_core::game::{Bonus, Brick, BrickKind, Event, Game, Playback};
use breakout_core::{Aabb, Character, Kind, World};

use crate::random::DT;
use crate::seen::seen;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("stored/", $name)))),*] };
}

type Files = &'static [(&'static str, &'static [u8])];

const FIRST_REPLAYS: Files = files![
    "release-1/classic-1.replay",
    "release-1/classic-2.replay",
    "release-1/modern-1.replay",
    "release-1/modern-2.replay",
    "release-1/modern-3.replay",
    "release-1/modern-4.replay",
    "release-1/built-in.replay"
];
const SECOND_REPLAYS: Files = files![
    "release-2/classic.replay",
    "release-2/first.replay",
    "release-2/second-1.replay",
    "release-2/second-2.replay",
    "release-2/second-3.replay",
    "release-2/built-in.replay"
];
const GAMES: Files = files!["release-1/modern-1.game", "release-2/second-1.game"];
const BINS: Files =
    files!["release-1/moving-pile.world", "release-1/resting-pile.world", "release-1/level.world"];
const MIXED_WORLDS: Files = files![
    "release-2/mixed-1.world",
    "release-2/mixed-2.world",
    "release-2/mixed-3.world",
    "release-2/mixed-4.world",
    "release-2/mixed-5.world",
    "release-2/mixed-6.world"
];

/// The second release wrote these, and then refused to open them.
const SPOILT_WORLDS: Files = files![
    "release-2/asleep-while-moving.world",
    "release-2/asleep-while-spinning.world",
    "release-2/visited-by-the-broken.world"
];

/// Asserts that a file ends as it did in its release.
#[track_caller]
fn assert_recorded(path: &str, checksum: u64) {
    let (recorded, name) = match path.split_once('/').unwrap() {
        ("release-1", name) => (include_str!("stored/release-1/checksums.txt"), name),
        (_, name) => (include_str!("stored/release-2/checksums.txt"), name),
    };
    let line = format!("{name} {checksum:016x}");
    assert!(recorded.lines().any(|recorded| recorded == line), "{path}: {line}");
}

/// Opens a world, and asserts that it reads as it did when it was stored.
#[track_caller]
fn open(path: &str, bytes: &[u8]) -> (World, Option<Character>) {
    let (world, hero): (World, Option<Character>) = postcard::from_bytes(bytes).unwrap();
    assert_recorded(path, seen(&world) ^ hero.as_ref().map_or(0, Character::checksum));
    (world, hero)
}

#[test]
fn the_first_replays_play_to_the_same_end_through_every_brick_and_bonus() {
    let (mut bricks, mut bonuses) = (HashSet::new(), HashSet::new());
    for (name, bytes) in FIRST_REPLAYS {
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
fn saved_games_open_whole() {
    for (name, bytes) in GAMES {
        assert_recorded(name, postcard::from_bytes::<Game>(bytes).unwrap().checksum());
    }
}

#[test]
fn the_first_worlds_open_whole_and_come_to_rest_in_their_bin() {
    for (name, bytes) in BINS {
        let (mut world, mut hero) = open(name, bytes);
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

#[test]
fn the_second_replays_play_to_the_same_end() {
    for (name, bytes) in SECOND_REPLAYS {
        let mut playback = Playback::from_bytes(bytes).unwrap();
        while !playback.is_finished() {
            playback.tick().unwrap_or_else(|error| panic!("{name}: {error}"));
        }
        assert_recorded(name, playback.game().checksum());
    }
}

#[test]
fn worlds_with_every_feature_open_whole_and_can_be_stored_again() {
    for (name, bytes) in MIXED_WORLDS.iter().chain(SPOILT_WORLDS) {
        let (mut world, _) = open(name, bytes);
        for _ in 0..10 {
            let copy =
                World::from_snapshot(&world.snapshot()).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(copy.checksum(), world.checksum(), "{name}");
            world.step(DT).unwrap();
        }
    }
}
