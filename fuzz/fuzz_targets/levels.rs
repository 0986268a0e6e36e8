//! Reads a level set, and plays its first level.
#![no_main]

use breakout_core::game::{LevelSet, Setup};
use breakout_fuzz::{assert_can_be_stored, level_text, play, seed};

fn seeds() -> [Vec<u8>; 3] {
    let text = format!("\u{feff}Version: 1.00\n{}", level_text());
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 =
        level_text().replace('\n', "\r\n").repeat(2).chars().map(|character| character as u8).collect();
    [text.into(), utf16, latin1]
}

libfuzzer_sys::fuzz_target!(init: seed("levels", seeds()), |bytes: &[u8]| {
    match LevelSet::from_bytes(bytes) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok(set) => {
            let names = set.levels().iter().flat_map(|level| [level.title(), level.author()]);
            assert!(!names.collect::<String>().contains(char::is_control));
            let mut game = Setup::modern(set).start().unwrap();
            play(&mut game, 100);
            assert_can_be_stored(&game);
        }
    }
});
