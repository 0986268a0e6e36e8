use breakout_core::{BodyRef, JointKind};
use breakout_minifb::{App, Input, Key};

use crate::autoplay::SCENE_TICKS;
use crate::drum;
use crate::room::{FLOOR, ROOM};
use crate::sandbox::{SCENES, Sandbox, tab};

const DT: f32 = 1.0 / 60.0;

fn open(name: &str) -> Sandbox {
    Sandbox::new(SCENES.iter().position(|scene| scene.name == name).unwrap()).unwrap()
}

/// Lets autoplay make the scene's gestures, and calls `check` after each tick.
fn played(name: &str, check: impl Fn(&Sandbox)) -> Sandbox {
    let mut sandbox = open(name);
    for _ in 0..SCENE_TICKS {
        let input = sandbox.autoplay();
        sandbox.tick(&input, DT).unwrap();
        check(&sandbox);
    }
    assert_eq!(sandbox.escaped(), 0);
    sandbox
}

fn loose(sandbox: &Sandbox) -> impl Iterator<Item = BodyRef<'_>> {
    sandbox.world.bodies().filter(|body| body.tumbles() && body.joints().next().is_none())
}

fn assert_hinges_hold(sandbox: &Sandbox) {
    for hinge in sandbox.world.joints().filter(|joint| joint.kind() == JointKind::Hinge) {
        assert!(hinge.length() < 0.5, "{} in step {}", hinge.length(), sandbox.world.steps());
    }
}

#[test]
fn ragdolls_fall_in_one_piece_and_sleep() {
    let mut sandbox = open("Ragdolls");
    while !sandbox.world.bodies().all(|body| body.is_resting()) {
        sandbox.tick(&Input::new(), DT).unwrap();
        assert_hinges_hold(&sandbox);
        assert!(sandbox.world.steps() < 1800);
    }
    for joint in sandbox.world.joints() {
        let [least, most] = joint.limits();
        assert!((least - 0.02..most + 0.02).contains(&joint.angle()), "{joint:?}");
    }
}

#[test]
fn the_bridge_holds_until_the_anvil_is_dropped() {
    let sandbox = played("Bridge", |sandbox| assert!(sandbox.tally.snaps == 0 || sandbox.tally.grabs == 2));
    assert!(sandbox.tally.snaps > 0);
}

#[test]
fn the_wrecking_ball_fells_the_wall_and_its_chain_holds() {
    let high_bricks =
        |sandbox: &Sandbox| loose(sandbox).filter(|brick| brick.position().y < FLOOR - 200.0).count();
    assert!(high_bricks(&open("Wrecking")) > 10);
    assert!(high_bricks(&played("Wrecking", assert_hinges_hold)) < 4);
}

#[test]
fn each_swipe_cuts_the_one_rope_that_it_crosses() {
    let (before, after) = (open("Ropes"), played("Ropes", |_| {}));
    assert_eq!(before.world.joints().count() - after.world.joints().count(), before.gestures.len());
    assert!(loose(&after).all(|block| block.position().y > FLOOR - 100.0));
}

#[test]
fn the_first_domino_topples_the_last() {
    let sandbox = played("Dominoes", |_| {});
    let standing =
        loose(&sandbox).filter(|body| body.angle().abs() < 0.3 && body.rolling_resistance() == 0.0);
    assert_eq!(standing.count(), 0);
}

#[test]
fn the_drum_keeps_its_load() {
    played("Drum", |sandbox| {
        assert!(loose(sandbox).all(|it| it.position().distance(ROOM.center()) < drum::RADIUS))
    });
}

#[test]
fn the_crank_turns_and_the_beam_snaps_when_the_weight_is_dropped() {
    let sandbox = played("Machines", |sandbox| assert!(sandbox.tally.snaps == 0 || sandbox.tally.grabs == 2));
    let crank = sandbox.world.joints().find(|joint| joint.kind() == JointKind::Hinge).unwrap();
    let turn = crank.motor().0 * SCENE_TICKS as f32 * DT;
    assert!(sandbox.tally.snaps > 0 && (crank.angle() - turn).abs() < 0.1, "{}", crank.angle());
}

#[test]
fn tabs_and_keys_pick_a_scene() {
    let mut sandbox = Sandbox::new(0).unwrap();
    let click = Input::new().point_at(tab(3).center()).press(Key::Click, true);
    let inputs = [Input::new().press(Key::Left, true), Input::new().press(Key::Right, true), click];
    let scenes = inputs.map(|input| sandbox.tick(&input, DT).map(|()| sandbox.scene).unwrap());
    assert_eq!(scenes, [SCENES.len() - 1, 0, 3]);
}
