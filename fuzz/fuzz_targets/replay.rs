//! Reads a replay as it is, and again with a true seal, and plays its first ticks.
#![no_main]

use breakout_core::Checksum;
use breakout_core::game::{Autoplay, Playback, Recorder, Setup};
use breakout_fuzz::{assert_can_be_stored, seed, setups};

const TICKS: usize = 300;

/// A replay without its seal.
fn recording(setup: Setup) -> Vec<u8> {
    let (mut recorder, mut player) = (Recorder::new(setup).unwrap(), Autoplay::new(0));
    (0..TICKS).for_each(|_| recorder.tick(player.input(recorder.game())).unwrap());
    recorder.to_bytes().split_last_chunk::<8>().unwrap().0.to_vec()
}

libfuzzer_sys::fuzz_target!(init: seed("replay", setups().map(recording)), |bytes: &[u8]| {
    let sealed = [bytes, &Checksum::new().bytes(bytes).finish().to_le_bytes()].concat();
    for mut playback in [bytes, &sealed].map(Playback::from_bytes).into_iter().flatten() {
        // A changed game departs from its checksums, and is played on regardless.
        (0..TICKS).for_each(|_| drop(playback.tick()));
        assert_can_be_stored(playback.game());
    }
});
