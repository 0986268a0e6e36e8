//! Every feature at once, with random edits between steps, and what must hold of each step.

mod characters;
mod checks;
mod scene;

use breakout_core::Rng;
use proptest::prelude::*;

use crate::support::{one_of, seeded};
use checks::Watch;
use scene::{Scene, Sort};

fn play(seed: u64, steps: u32) {
    let mut scene = Scene::new(seed);
    let mut watch = Watch::new(&scene);
    for _ in 0..steps {
        scene.edit();
        watch.step(&mut scene);
    }
    watch.finish(scene);
}

fn play_with_characters(seed: u64) {
    let mut rng = Rng::new(seed);
    let mut scenes = core::iter::repeat_with(|| Scene::new(rng.next_u64()));
    let mut scene = scenes.find(|scene| scene.sort == Sort::Passive).unwrap();
    scene.seed = seed;
    let fall = one_of(&mut rng, &[0, 30, 30]);
    let mut watch = Watch::after_falling(&mut scene, fall, |scene| characters::add_characters(scene, rng));
    (0..60).for_each(|_| watch.step(&mut scene));
    watch.finish(scene);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_step_of_a_mixed_world_is_sound(seed: u64) {
        play(seed, 40);
    }
}

/// Impossible joints, jammed motors and spinning cages, which few worlds have.
#[test]
fn the_hardest_mixed_worlds_are_sound() {
    [
        241, 518, 3_142, 3_156, 6_383, 7_024, 7_359, 8_640, 9_707, 10_945, 12_451, 15_145, 15_661, 18_113,
        27_720, 32_013, 32_226, 35_123, 36_922, 37_868, 38_101, 43_437, 47_638, 49_489, 51_859, 60_771,
        68_338, 90_996, 97_650,
    ]
    .into_iter()
    .for_each(|seed| play(seed, 40));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn characters_are_sound_among_tumbling_and_jointed_bodies(seed: u64) {
        play_with_characters(seed);
    }
}

#[test]
fn characters_neither_pump_a_ball_in_a_gap_nor_drop_from_a_spinning_floor() {
    [544, 1107, 1379, 2318, 2337].into_iter().for_each(play_with_characters);
}

#[test]
#[ignore = "takes half an hour with `--release`"]
fn a_hundred_thousand_mixed_worlds_are_sound() {
    (0..100_000).for_each(|seed| play(seed, 40));
}
