//! Editing, breaking, cutting and removing joints.

use breakout_core::{Body, BodyId, Event, Joint, Shape, Tether, Vec2, World};

use crate::support::rigid::{GRAVITY, falling, tumbler};
use crate::support::{assert_near, assert_refused, run};

fn pair(world: &mut World) -> [BodyId; 2] {
    [0.0, 6.0].map(|x| world.add(tumbler(Shape::circle(5.0)).at([x, 0.0])).unwrap())
}

#[test]
fn a_change_wakes_its_bodies() {
    let mut world = falling();
    let bob = world.add(tumbler(Shape::circle(5.0)).at([0.0, 50.0])).unwrap();
    let rope = world.add_joint(Joint::rope(None, bob, Vec2::ZERO, [0.0, 50.0])).unwrap();
    run(&mut world, 90);
    assert!(world.body(bob).unwrap().is_resting());
    world.edit_joint(rope, |rope| rope.length(70.0)).unwrap();
    run(&mut world, 90);
    assert_near(world.joint(rope).unwrap().length(), 70.0, 0.01);
    world.remove_joint(rope).unwrap();
    run(&mut world, 30);
    assert!(world.body(bob).unwrap().position().y > 150.0);
}

#[test]
fn reeling_a_rope_in_keeps_its_angular_momentum() {
    let mut world = World::new();
    let bob = world.add(Body::dynamic(Shape::circle(2.0)).at([100.0, 0.0]).velocity([0.0, 100.0])).unwrap();
    let rope = world.add_joint(Joint::rope(None, bob, Vec2::ZERO, [100.0, 0.0])).unwrap();
    for length in (50..100u8).rev() {
        world.edit_joint(rope, |rope| rope.length(length.into())).unwrap();
        run(&mut world, 1);
    }
    run(&mut world, 2);
    assert_near(world.body(bob).unwrap().velocity().length(), 200.0, 5.0);
}

#[test]
fn a_joint_snaps_once_past_its_strength_and_not_before() {
    for (strength, snaps) in [(1.01, 0), (0.99, 1)] {
        for is_torque in [false, true] {
            let mut world = falling();
            let beam = world.add(tumbler(Shape::rect([20.0, 2.0])).at([10.0, 0.0])).unwrap();
            let (weld, force) = (Joint::weld(None, beam, Vec2::ZERO), strength * GRAVITY);
            let weld = if is_torque { weld.breaks_at_torque(10.0 * force) } else { weld.breaks_at(force) };
            let weld = world.add_joint(weld).unwrap();
            let is_its = |event: &&Event| matches!(event, Event::Snapped(snap) if snap.joint == weld);
            assert_eq!(run(&mut world, 30).iter().filter(is_its).count(), snaps);
            assert_eq!(world.contains_joint(weld), snaps == 0);
        }
    }
}

#[test]
fn hinged_bodies_meet_only_if_the_game_asks() {
    for collides in [false, true] {
        let mut world = World::new();
        let [a, b] = pair(&mut world);
        let hinge = world.add_joint(Joint::hinge(a, b, [3.0, 30.0])).unwrap();
        world.edit_joint(hinge, |hinge| if collides { hinge.collides(true) } else { hinge }).unwrap();
        run(&mut world, 30);
        let apart = world.body(a).unwrap().position().distance(world.body(b).unwrap().position());
        assert_near(apart, if collides { 10.0 } else { 6.0 }, 0.2);
    }
}

#[test]
fn a_segment_finds_the_ropes_that_it_crosses_and_a_tether_is_one() {
    let (mut world, mut hits) = (World::new(), Vec::new());
    let [a, b] = pair(&mut world);
    world.set_tether(a, Tether::to_point([0.0, -50.0], 50.0)).unwrap();
    let rope = world.add_joint(Joint::rope(None, b, [6.0, -50.0], [6.0, 0.0])).unwrap();
    world.cast_ropes([10.0, -20.0], [-20.0, 0.0], &mut hits).unwrap();
    assert_eq!((hits.len(), hits[0].joint, hits[0].point), (2, rope, Vec2::new(6.0, -20.0)));
    world.remove_joint(hits[1].joint).unwrap();
    assert!(world.body(a).unwrap().tether().is_none());
}

#[test]
fn bad_joints_are_named_and_change_nothing() {
    let world = &mut World::new();
    let [a, b] = pair(world);
    let hinge = Joint::hinge(a, b, Vec2::ZERO);
    for (words, joint) in [
        ("itself", Joint::hinge(a, a, Vec2::ZERO)),
        ("anchor", Joint::hinge(a, b, Vec2::NAN)),
        ("axis", Joint::slider(a, b, Vec2::ZERO, Vec2::ZERO)),
        ("limit", hinge.limits(1.0, -1.0)),
        ("frequency", hinge.springiness(-1.0, 0.0)),
    ] {
        assert_refused(world, words, |world| world.add_joint(joint));
    }
    let id = world.add_joint(hinge).unwrap();
    assert_refused(world, "motor", |world| world.edit_joint(id, |hinge| hinge.motor(f32::NAN, 1.0)));
    world.remove(b).unwrap();
    assert_refused(world, "stale", |world| world.remove_joint(id));
    assert_refused(world, "stale", |world| world.add_joint(hinge));
}
