//! Tethers.

use breakout_core::{Body, Shape, Tether, Vec2, World};
use proptest::prelude::*;

use crate::support::stage::Stage;
use crate::support::{assert_state, run, seeded};

#[test]
fn a_rope_goes_taut_at_its_time_and_shares_the_momentum() {
    let mut world = World::new();
    let runner = world.add(Body::dynamic(Shape::circle(1.0)).at([10.0, 0.0]).velocity([80.0, 0.0])).unwrap();
    let load = world.add(Body::dynamic(Shape::circle(1.0)).mass(3.0)).unwrap();
    world.set_tether(runner, Tether::to_body(load, 50.0)).unwrap();
    assert!(run(&mut world, 60).is_empty());
    assert_state(&world, runner, [60.0, 0.0], [20.0, 0.0]);
    assert_state(&world, load, [10.0, 0.0], [20.0, 0.0]);
    world.remove(load).unwrap();
    assert_eq!(world.body(runner).unwrap().tether(), None);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_pendulum_keeps_its_length_and_its_height(seed: u64, length in 80.0..300f32) {
        let mut stage = Stage::new(seed);
        let bob = stage.add(Body::dynamic(stage.circle(5.0)), [length * 0.8, length * 0.6]);
        stage.world.set_tether(bob, Tether::to_point([0.0, 0.0], length * stage.unit))?;
        let mut highest = f32::MAX;
        for step in 0..stage.steps(10.0) {
            stage.step();
            prop_assert!(stage.position(bob).length() < length * 1.002);
            highest = if step > stage.steps(6.0) { highest.min(stage.position(bob).y) } else { highest };
        }
        prop_assert!((highest / length - 0.6).abs() < 0.04, "{}", highest / length);
    }

    #[test]
    fn a_winch_lifts_a_chain_of_bodies_but_not_through_a_ceiling(seed: u64) {
        let mut stage = Stage::new(seed);
        stage.add(Body::fixed(stage.segment([-99.0, 50.0], [99.0, 50.0])), [0.0, 0.0]);
        let [upper, lower] = [200.0, 240.0].map(|y| stage.add(Body::dynamic(stage.circle(5.0)), [0.0, y]));
        stage.world.set_tether(lower, Tether::to_body(upper, 40.0 * stage.unit))?;
        for step in 0..=stage.steps(2.0) {
            let length = (200.0 - 100.0 * step as f32 * stage.dt).max(0.0);
            stage.world.set_tether(upper, Tether::to_point([0.0, 0.0], length * stage.unit))?;
            stage.step();
            prop_assert!(stage.position(upper).y > 54.99 && stage.position(upper).y < length.max(55.0) + 1.0);
        }
        stage.run(1.0);
        prop_assert!(stage.position(lower).abs_diff_eq(Vec2::new(0.0, 95.0), 0.5), "{}", stage.position(lower));
    }
}
