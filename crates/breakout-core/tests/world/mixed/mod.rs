//! Every feature at once, with random edits between steps, and what must hold of each step.

mod checks;
mod scene;

use proptest::prelude::*;

use crate::support::seeded;
use checks::Watch;
use scene::Scene;

fn play(seed: u64, steps: u32) {
    let mut scene = Scene::new(seed);
    let mut watch = Watch::new(&scene);
    for _ in 0..steps {
        scene.edit();
        watch.step(&mut scene);
    }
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
    [241, 518, 3_142, 6_383, 8_640, 9_707, 10_945, 15_145, 18_113, 27_720]
        .into_iter()
        .for_each(|seed| play(seed, 40));
}

#[test]
#[ignore = "takes an hour: see docs/step.md"]
fn a_hundred_thousand_mixed_worlds_are_sound() {
    (0..100_000).for_each(|seed| play(seed, 40));
}
