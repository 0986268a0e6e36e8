//! Files of each version, which every release must go on playing bit for bit.

use breakout_core::game::Game;

use crate::replays::play;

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
    assert_eq!(CHECKSUMS.lines().count(), 9);
    for line in CHECKSUMS.lines() {
        assert_eq!(line_for(line.split(' ').next().unwrap()), line);
    }
}
