use breakout_core::Checksum;
use breakout_core::game::{Autoplay, Game, Playback, Recorder, ReplayError, Setup};

use crate::support::{busy_first_game, busy_second_game, input};

pub fn setups() -> [Setup; 3] {
    [Setup::classic(), busy_first_game().seed(u64::MAX), busy_second_game()]
}

/// A game with every kind of input in it.
pub fn record(setup: Setup, ticks: u32) -> Recorder {
    let mut recorder = Recorder::new(setup).unwrap();
    let mut player = Autoplay::new(3);
    for tick in 0..ticks {
        let mut input = player.input(recorder.game());
        (input.restart, input.pause, input.skip) = (tick == 5, tick == 20 || tick == 30, tick == 40);
        (input.left, input.right) = (input.left || tick == 7, input.right || tick == 8);
        input.pointer = if tick == 10 { Some(-300) } else { input.pointer };
        recorder.tick(input).unwrap();
    }
    recorder
}

pub fn play(bytes: &[u8]) -> Result<Game, ReplayError> {
    let mut playback = Playback::from_bytes(bytes)?;
    while !playback.is_finished() {
        playback.tick()?;
    }
    Ok(playback.game().clone())
}

/// Edits a replay, and mends the checksum at its end.
fn resealed(bytes: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 8].to_vec();
    edit(&mut bytes);
    bytes.extend(Checksum::new().bytes(&bytes).finish().to_le_bytes());
    bytes
}

#[test]
fn a_replay_of_any_length_plays_the_recorded_game() {
    for setup in setups() {
        for ticks in [0, 1, 59, 60, 61, 3_000] {
            let recorder = record(setup.clone(), ticks);
            assert_eq!(play(&recorder.to_bytes()).unwrap().checksum(), recorder.game().checksum());
        }
    }
}

#[test]
fn a_replay_that_is_cut_short_or_changed_is_refused() {
    for setup in setups() {
        let bytes = record(setup, 300).to_bytes();
        assert!(Playback::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
        for index in 0..bytes.len() {
            assert!(Playback::from_bytes(&bytes[..index]).is_err(), "cut at {index}");
            for bit in 0..8 {
                let mut changed = bytes.clone();
                changed[index] ^= 1 << bit;
                assert!(Playback::from_bytes(&changed).is_err(), "bit {bit} of byte {index}");
            }
        }
    }
}

#[test]
fn a_departure_names_its_tick() {
    let bytes = record(Setup::classic(), 150).to_bytes();
    for (from_the_end, tick) in [(16, 60), (12, 120), (8, 150)] {
        let wrong = resealed(&bytes, |bytes| *bytes.iter_mut().nth_back(from_the_end - 1).unwrap() ^= 1);
        assert_eq!(
            play(&wrong).unwrap_err().to_string(),
            format!("playback departs from the recorded game at tick {tick}")
        );
    }
}

#[test]
fn a_sealed_replay_is_still_checked() {
    // The magic word, then the version, rules, game, level, seed and ticks, and the first input and its ticks.
    let bytes = record(Setup::classic(), 100).to_bytes();
    for (index, replacement, message) in [
        (0, &[0][..], "not a Breakout replay"),
        (8, &[3], "has version 3"),
        (9, &[3], "rules"),
        (10, &[7], "unknown game"),
        (11, &[0], "there is no level 0"),
        (12, &[0xff; 11], "too large"),
        (13, &[0xff, 0xff, 0xff, 0xff, 0x7f], "at most 10,000,000 ticks"),
        (14, &[0x80], "unknown input"),
        (15, &[0], "do not add up"),
        (15, &[101], "do not add up"),
        (bytes.len() - 9, &[], "ends too soon"),
        (bytes.len() - 9, &[0, 0], "past its end"),
    ] {
        let wrong = resealed(&bytes, |bytes| drop(bytes.splice(index..=index, replacement.iter().copied())));
        let error = play(&wrong).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_full_recorder_refuses_a_tick_and_keeps_its_replay() {
    let mut recorder = Recorder::new(Setup::classic()).unwrap();
    recorder.tick(input(|input| input.pause = true)).unwrap();
    (1..Recorder::MAX_TICKS).for_each(|_| recorder.tick(Default::default()).unwrap());
    assert_eq!(recorder.tick(Default::default()), Err(ReplayError::TooLong));
    assert!(Playback::from_bytes(&recorder.to_bytes()).is_ok());
}

#[test]
fn every_game_is_written_in_the_newest_version() {
    for setup in setups() {
        let recorder = record(setup, 10);
        assert!(recorder.to_bytes().starts_with(b"BREAKOUT\x02"));
        assert_eq!(serde_json::to_value(recorder.game()).unwrap()["version"], 2);
    }
}
