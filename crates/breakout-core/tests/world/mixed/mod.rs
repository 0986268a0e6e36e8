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

#[test]
#[ignore = "takes an hour: see docs/step.md"]
fn a_hundred_thousand_mixed_worlds_are_sound() {
    (0..100_000).for_each(|seed| play(seed, 40));
}
