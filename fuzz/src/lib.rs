//! What the fuzz targets share.

pub mod maps;

use std::fs;
use std::path::Path;

use breakout_core::game::{Autoplay, Game, LevelSet, Rules, Setup};

/// Puts well-formed files in a target's corpus, so that fuzzing starts deep inside its reader.
pub fn seed(target: &str, files: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (number, bytes) in files.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), bytes).unwrap();
    }
}

/// A small level with every kind of brick and bonus, low enough to be reached in a few ticks.
pub fn level_text() -> String {
    let gap = "\n".repeat(16);
    format!(
        "Level:\nZoé\nSeed\nBricks:\n{gap}Ezy@cv#!*b!x*c\nd*ad*x**F*da*d\nBonus:\n{gap}j?-><l5gwpbsm*\n&!}}{{fdc~W+bpsm\n"
    )
}

/// The classic game, and the modern one under both its rules.
pub fn setups() -> [Setup; 3] {
    let modern = Setup::modern(LevelSet::from_bytes(level_text().repeat(2).as_bytes()).unwrap());
    [Setup::classic(), modern.clone(), modern.rules(Rules::First)]
}

/// Lets autoplay go on for some ticks.
pub fn play(game: &mut Game, ticks: u32) {
    let mut player = Autoplay::new(0);
    (0..ticks).for_each(|_| game.tick(player.input(game)));
}

/// Checks that a game comes back from its snapshot as it is.
pub fn assert_can_be_stored(game: &Game) {
    let snapshot = postcard::from_bytes(&postcard::to_allocvec(game).unwrap()).unwrap();
    assert_eq!(Game::from_snapshot(&snapshot).unwrap().checksum(), game.checksum());
}
