use breakout_core::game::{Input, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{autoplay, busy_first_game, busy_second_game, input};

fn any_setup() -> impl Strategy<Value = Setup> {
    let modern = |(level, seed)| busy_first_game().level(level).seed(seed);
    prop_oneof![
        1 => Just(Setup::classic()),
        3 => (1..=2usize, any::<u64>()).prop_map(modern),
        3 => any::<u64>().prop_map(|seed| busy_second_game().seed(seed)),
    ]
}

/// Stretches of held keys, each begun with a rare press.
fn any_inputs() -> impl Strategy<Value = Vec<Input>> {
    let stretch = (any::<[bool; 3]>(), prop::option::of(-50..700i16), 0..40, 1..60usize);
    let stretch = stretch.prop_map(|([left, right, launch], pointer, press, ticks)| {
        let held = input(|it| (it.left, it.right, it.launch, it.pointer) = (left, right, launch, pointer));
        let mut inputs = vec![held; ticks];
        (inputs[0].restart, inputs[0].skip, inputs[0].pause) = (press == 0, press == 1, press == 2);
        inputs[ticks - 1].pause ^= press == 2;
        inputs
    });
    prop::collection::vec(stretch, 1..60).prop_map(|stretches| stretches.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_same_inputs_give_the_same_hash(setup in any_setup(), inputs in any_inputs()) {
        let hashes = || {
            let mut game = setup.start().unwrap();
            inputs.iter().map(|&input| { game.tick(input); game.checksum() }).collect::<Vec<_>>()
        };
        prop_assert!(hashes() == hashes());
    }

    #[test]
    fn a_restored_game_goes_on_bit_for_bit(
        setup in any_setup(),
        warm_up in 0..1500u32,
        before in any_inputs(),
        after in any_inputs(),
        mut other in any_setup().prop_map(|setup| setup.start().unwrap()),
    ) {
        let mut game = setup.start().unwrap();
        before.iter().for_each(|&input| game.tick(input));
        autoplay(&mut game, 0, warm_up);
        after.iter().for_each(|&input| other.tick(input));
        other.clone_from(&game);
        let mut copies = [
            other,
            serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap(),
        ];
        for &input in &after {
            game.tick(input);
            for copy in &mut copies {
                copy.tick(input);
                prop_assert_eq!(copy.checksum(), game.checksum());
            }
        }
    }
}
