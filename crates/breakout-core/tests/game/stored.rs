//! Files of version 1, which every release must go on playing bit for bit.

use breakout_core::game::{Game, Setup};

use crate::replays::{play, record, setups};
use crate::snapshots::busy_game;
use crate::support::autoplay;

/// Each file, with the checksum of the game that it ends as.
const CHECKSUMS: &str = include_str!("stored/checksums.txt");

fn path(name: &str) -> String {
    format!("{}/tests/game/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Plays a replay to its end, or a snapshot for ten more seconds.
fn line_for(name: &str) -> String {
    let bytes = std::fs::read(path(name)).unwrap();
    let play_on = |mut game: Game| {
        for tick in 0..600 {
            game.tick(crate::support::input(|it| {
                (it.launch, it.pointer) = (tick % 9 == 0, Some(tick * 7 % 640))
            }));
        }
        game
    };
    let game = match name.rsplit('.').next() {
        Some("replay") => play(&bytes).unwrap(),
        Some("json") => play_on(serde_json::from_slice(&bytes).unwrap()),
        _ => play_on(postcard::from_bytes(&bytes).unwrap()),
    };
    format!("{name} {:016x}", game.checksum())
}

#[test]
fn stored_files_play_as_they_did() {
    assert_eq!(CHECKSUMS.lines().count(), 6);
    for line in CHECKSUMS.lines() {
        assert_eq!(line_for(line.split(' ').next().unwrap()), line);
    }
}

/// It writes only when asked twice, so that a run of all ignored tests cannot bless a change.
#[test]
#[ignore = "with WRITE_STORED_FILES set, replaces the files: only for a version that was never released"]
fn write_the_stored_files() {
    let mut classic = Setup::classic().start().unwrap();
    autoplay(&mut classic, 1, 400);
    let mut lines = String::new();
    for ((name, game), setup) in [("classic", classic), ("modern", busy_game())].into_iter().zip(setups()) {
        for (extension, bytes) in [
            ("replay", record(setup, 3_000).to_bytes()),
            ("json", serde_json::to_vec(&game).unwrap()),
            ("postcard", postcard::to_allocvec(&game).unwrap()),
        ] {
            let name = format!("{name}-1.{extension}");
            write_or_compare(&name, &bytes);
            lines += &(line_for(&name) + "\n");
        }
    }
    write_or_compare("checksums.txt", lines.as_bytes());
}

fn write_or_compare(name: &str, bytes: &[u8]) {
    if std::env::var_os("WRITE_STORED_FILES").is_some() {
        std::fs::write(path(name), bytes).unwrap();
    }
    assert!(std::fs::read(path(name)).unwrap() == bytes, "{name} is not what this release writes");
}
