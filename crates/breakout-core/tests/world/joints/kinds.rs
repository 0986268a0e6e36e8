//! Each kind of joint, against what paper and pencil give.

use core::f32::consts::{PI, TAU};

use breakout_core::{Body, BodyId, Joint, Shape, Vec2, World};

use crate::support::rigid::{GRAVITY, add_car, falling, floored, tumbler};
use crate::support::{assert_near, peak, run};

fn add_bob(world: &mut World, at: impl Into<Vec2>) -> BodyId {
    world.add(tumbler(Shape::circle(5.0)).at(at)).unwrap()
}

#[test]
fn a_rope_only_pulls_and_a_rod_pushes_too() {
    for (is_rod, end) in [(false, 50.0), (true, -50.0)] {
        let mut world = falling();
        let (bob, at) = (add_bob(&mut world, [0.0, -50.0]), [0.0, -50.0]);
        let joint = if is_rod {
            Joint::rod(None, bob, Vec2::ZERO, at)
        } else {
            Joint::rope(None, bob, Vec2::ZERO, at)
        };
        let joint = world.add_joint(joint).unwrap();
        run(&mut world, 40);
        assert_near(world.body(bob).unwrap().position().y, end, 0.01);
        assert_near(world.joint(joint).unwrap().force().y, -GRAVITY, 1.0);
    }
}

#[test]
fn a_pendulum_swings_as_high_after_ten_seconds() {
    let mut world = falling();
    let bob = add_bob(&mut world, [80.0, 60.0]);
    world.add_joint(Joint::hinge(None, bob, Vec2::ZERO)).unwrap();
    run(&mut world, 600);
    assert_near(peak(&mut world, 140, |world| -world.body(bob).unwrap().position().y), -60.0, 3.0);
}

#[test]
fn a_spring_keeps_its_frequency_at_any_mass_and_step() {
    for (mass, steps) in [(0.01, 30), (1.0, 60), (1e4, 240)] {
        let mut world = World::new();
        let bob = world.add(Body::dynamic(Shape::circle(1.0)).mass(mass).at([60.0, 0.0])).unwrap();
        let spring = Joint::spring(None, bob, Vec2::ZERO, [60.0, 0.0]).length(50.0).springiness(1.0, 0.0);
        world.add_joint(spring).unwrap();
        for end in [40.0, 60.0] {
            (0..steps / 2).for_each(|_| world.step(1.0 / steps as f32).unwrap());
            assert_near(world.body(bob).unwrap().position().x, end, 0.2);
        }
    }
}

#[test]
fn a_hinges_limits_count_whole_turns() {
    let mut world = World::new();
    let wheel = add_bob(&mut world, Vec2::ZERO);
    let hinge = Joint::hinge(None, wheel, Vec2::ZERO).limits(0.0, 2.5 * TAU).motor(10.0, 1e4);
    let hinge = world.add_joint(hinge).unwrap();
    run(&mut world, 60);
    assert_near(world.joint(hinge).unwrap().angle(), 10.0, 0.2);
    run(&mut world, 60);
    assert_near(world.joint(hinge).unwrap().angle(), 2.5 * TAU, 0.01);
}

#[test]
fn a_hinges_spring_draws_it_to_its_target() {
    let mut world = World::new();
    let door = add_bob(&mut world, [20.0, 0.0]);
    let hinge = Joint::hinge(None, door, Vec2::ZERO).springiness(2.0, 1.0).target(PI / 2.0);
    world.add_joint(hinge).unwrap();
    run(&mut world, 120);
    assert!(world.body(door).unwrap().position().abs_diff_eq(Vec2::Y * 20.0, 0.1));
}

#[test]
fn a_sliders_motor_lifts_only_what_it_has_the_force_for() {
    for (force, end) in [(1.1 * GRAVITY, -30.0), (0.9 * GRAVITY, 10.0)] {
        let mut world = falling();
        let lift = world.add(tumbler(Shape::circle(5.0)).velocity([70.0, 0.0]).spin(3.0)).unwrap();
        let slider =
            Joint::slider(None, lift, Vec2::ZERO, Vec2::NEG_Y).limits(-10.0, 30.0).motor(40.0, force);
        world.add_joint(slider).unwrap();
        run(&mut world, 120);
        assert!(world.body(lift).unwrap().position().abs_diff_eq(Vec2::Y * end, 0.02));
        assert_near(world.body(lift).unwrap().angle(), 0.0, 1e-3);
    }
}

#[test]
fn a_weld_bears_the_moment_of_a_beam() {
    let mut world = falling();
    let beam = world.add(tumbler(Shape::rect([100.0, 4.0])).mass(3.0).at([50.0, 0.0])).unwrap();
    let weld = world.add_joint(Joint::weld(None, beam, Vec2::ZERO)).unwrap();
    run(&mut world, 30);
    assert_near(world.body(beam).unwrap().position().y, 0.0, 0.01);
    assert_near(world.joint(weld).unwrap().torque(), -150.0 * GRAVITY, 150.0);
}

#[test]
fn a_car_goes_as_fast_as_its_wheels_roll() {
    let mut world = floored();
    let car = add_car(&mut world, Vec2::ZERO, 20.0);
    run(&mut world, 180);
    assert_near(world.body(car).unwrap().velocity().x, 240.0, 2.0);
}

#[test]
fn a_drag_pulls_with_no_more_than_its_force_and_does_not_overshoot() {
    let mut world = World::new();
    let bob = add_bob(&mut world, Vec2::ZERO);
    let drag = world.add_joint(Joint::drag(bob, Vec2::ZERO, 600.0)).unwrap();
    world.drag_to(drag, [60.0, 80.0]).unwrap();
    run(&mut world, 6);
    assert_near(world.body(bob).unwrap().velocity().length(), 60.0, 0.5);
    assert_near(peak(&mut world, 120, |world| world.body(bob).unwrap().position().length()), 100.0, 0.5);
}

#[test]
fn a_kinematic_body_tows_a_sensor_by_a_part() {
    let mut world = World::new();
    let tug = world.add(Body::kinematic(Shape::circle(3.0)).velocity([90.0, 0.0])).unwrap();
    let hook = world.add(Body::kinematic(Shape::circle(1.0))).unwrap();
    world.attach(hook, tug, [-10.0, 0.0], 0.0).unwrap();
    let load = world.add(Body::dynamic(Shape::circle(3.0)).sensor(true).at([-40.0, 0.0])).unwrap();
    world.add_joint(Joint::rod(hook, load, [-10.0, 0.0], [-40.0, 0.0])).unwrap();
    run(&mut world, 60);
    assert_near(world.body(load).unwrap().position().x, 50.0, 0.05);
}
