use breakout_core::game::{Bonus, Classic, Game, Modern, Setup, Snapshot};
use serde_json::{Value, json};

use crate::play::Play;
use crate::support::{busy_first_game, busy_second_game};

/// A game with a floor, shots and drops in it.
pub fn busy_game() -> Game {
    busy(busy_first_game())
}

fn busy(setup: Setup) -> Game {
    let is_busy =
        |play: &Play| play.has(Bonus::Floor) && play.shots().count() > 0 && play.drops().count() > 0;
    let played = |seed| {
        let mut play = Play::of(setup.clone(), seed);
        let found = (0..2_000).any(|_| {
            play.auto(|_, _| {});
            is_busy(&play) && !play.is_waiting()
        });
        found.then_some(play.game)
    };
    (0..100).find_map(played).unwrap()
}

fn refusal(game: &Game, edit: impl FnOnce(&mut Value)) -> String {
    let mut stored = serde_json::to_value(game).unwrap();
    edit(&mut stored);
    serde_json::from_value::<Game>(stored).map(drop).unwrap_err().to_string()
}

#[test]
fn every_tick_of_a_busy_game_can_be_stored() {
    [busy_first_game(), busy_second_game()].into_iter().for_each(store_every_tick);
}

fn store_every_tick(setup: Setup) {
    let mut play = Play::of(setup, 4);
    for _ in 0..4_000 {
        let snapshot: Snapshot = postcard::from_bytes(&postcard::to_allocvec(&play.game).unwrap()).unwrap();
        let mut restored = play.clone();
        restored.game = Game::from_snapshot(&snapshot).unwrap();
        [&mut play, &mut restored].into_iter().for_each(|play| play.auto(|_, _| {}));
        assert_eq!((restored.checksum(), restored.events()), (play.checksum(), play.events()));
    }
}

#[test]
fn each_game_is_stored_as_itself_and_not_as_the_other() {
    let Game::Modern(modern) = busy_game() else { unreachable!() };
    let stored = serde_json::to_string(&modern).unwrap();
    assert_eq!(serde_json::from_str::<Modern>(&stored).unwrap().checksum(), modern.checksum());
    assert!(serde_json::from_str::<Classic>(&stored).unwrap_err().to_string().contains("the other game"));
}

#[test]
fn a_newer_snapshot_is_refused_by_its_version_whatever_follows() {
    let message = "the game snapshot has version 3, which this release cannot read";
    assert_eq!(refusal(&busy_game(), |stored| *stored = json!({ "version": 3, "with": [] })), message);
    let snapshot: Snapshot = postcard::from_bytes(&[3, 0xff]).unwrap();
    assert_eq!(Game::from_snapshot(&snapshot).unwrap_err().to_string(), message);
}

#[test]
fn a_snapshot_that_is_cut_short_is_refused() {
    for game in [Setup::classic().start().unwrap(), busy_game(), busy(busy_second_game())] {
        let bytes = postcard::to_allocvec(&game).unwrap();
        assert!((0..bytes.len()).all(|length| postcard::from_bytes::<Game>(&bytes[..length]).is_err()));
    }
}

#[test]
fn a_snapshot_with_a_changed_byte_is_refused_or_plays_on() {
    [busy_game(), busy(busy_second_game())].iter().for_each(change_each_byte);
}

fn change_each_byte(game: &Game) {
    let bytes = postcard::to_allocvec(game).unwrap();
    let mut refused = 0;
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        match postcard::from_bytes::<Game>(&changed) {
            Ok(mut game) => crate::support::autoplay(&mut game, 0, 30),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > bytes.len() / 2);
}

#[test]
fn an_impossible_classic_game_is_refused() {
    for (field, value, cause) in [
        ("paddle_x", json!(310), "the paddle"),
        ("paddle_x", json!(5), "the paddle"),
        ("ball", json!([1e9, 0]), "outside the field"),
        ("velocity", json!([5, 0]), "velocity"),
    ] {
        let message =
            refusal(&Setup::classic().start().unwrap(), |stored| stored["with"]["classic"][field] = value);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_impossible_modern_game_is_refused() {
    let game = busy_game();
    let stranger = json!({ "slot": 0, "generation": 77 });
    for (path, value, cause) in [
        ("/levels", json!("Level:"), "levels are damaged: line 2"),
        ("/state/level", json!(2), "its level does not exist"),
        ("/state/lives", json!(0), "lives"),
        ("/state/speed", json!(u32::MAX), "speed"),
        ("/state/paddle_width", json!(0), "width"),
        ("/state/intermission", json!(61), "a wait"),
        ("/state/timers/0", json!(1_201), "too long left"),
        ("/state/floor", Value::Null, "the floor"),
        ("/state/floor", stranger.clone(), "not what its part needs"),
        ("/state/paddle", stranger.clone(), "not what its part needs"),
        ("/state/balls/15", json!({ "id": stranger, "grip": null, "idle": 0 }), "the balls and their bodies"),
        ("/state/balls/15", json!({ "id": stranger, "grip": 2, "idle": 0 }), "grip"),
        ("/state/cells/0/0/fuse", json!(10), "fuse"),
        ("/state/cells/0/0/brick", json!([stranger, "d"]), "the bricks and their bodies"),
        ("/state/cells/2/13/brick/1", json!("d"), "not what its part needs"),
        ("/world/version", json!(4), "world is damaged"),
        ("/world/with/gravity", json!([0, 1]), "gravity"),
        ("/world/with/bodies/0/mask", json!(0), "walls"),
        ("/world/with/bodies/4/one_way", Value::Null, "not what its part needs"),
    ] {
        let message = refusal(&game, |stored| *stored["with"]["modern"].pointer_mut(path).unwrap() = value);
        assert!(message.contains(cause), "{path}: {message}");
    }
}

#[test]
fn rolling_back_allocates_nothing() {
    for setup in crate::replays::setups() {
        let mut game = setup.start().unwrap();
        let mut saved = game.clone();
        // The first round lets both copies grow as large as this game gets.
        let mut round = || {
            game.clone_from(&setup.start().unwrap());
            let copy =
                |to: &mut Game, from: &Game| allocation_counter::measure(|| to.clone_from(from)).count_total;
            let allocations = (0..100).map(|seed| {
                let saving = copy(&mut saved, &game);
                crate::support::autoplay(&mut game, seed, 40);
                let restoring = copy(&mut game, &saved);
                crate::support::autoplay(&mut game, seed, 30);
                saving + restoring
            });
            allocations.sum::<u64>()
        };
        round();
        assert_eq!(round(), 0);
    }
}
