//! Loads a game with postcard, and plays on.
#![no_main]

use breakout_core::game::{Game, Input};
use breakout_fuzz::{assert_can_be_stored, play, seed, setups};

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    setups().into_iter().flat_map(|setup| {
        let mut game = setup.start().unwrap();
        [0, 40, 40, 40, 80, 160].map(|ticks| {
            play(&mut game, ticks);
            postcard::to_allocvec(&game).unwrap()
        })
    })
}

libfuzzer_sys::fuzz_target!(init: seed("game_snapshot", seeds()), |bytes: &[u8]| {
    let Ok(mut game) = postcard::from_bytes::<Game>(bytes) else { return };
    assert_can_be_stored(&game);
    for command in [[true, false], [false, true]] {
        play(&mut game, 20);
        let mut input = Input::default();
        [input.skip, input.restart] = command;
        game.tick(input);
    }
});
