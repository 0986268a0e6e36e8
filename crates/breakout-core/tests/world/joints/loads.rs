//! Joints under loads, blows and demands that cannot be met.

use breakout_core::{Body, Joint, JointKind, Rng, Shape, Tether, Vec2, World};

use crate::support::rigid::{add_chain, add_ragdoll, falling, floored, tumbler};
use crate::support::{DT, assert_near, peak, run};

fn widest_gap(world: &World) -> f32 {
    world.joints().filter(|it| it.kind() == JointKind::Hinge).map(|it| it.length()).fold(0.0, f32::max)
}

fn top_speed(world: &World) -> f32 {
    world.bodies().map(|body| body.velocity().length()).fold(0.0, f32::max)
}

fn swinging_chain(link: f32, weight: f32) -> World {
    let (mut world, mut masses) = (falling(), [link; 12]);
    masses[11] = weight;
    let links = add_chain(&mut world, Vec2::ZERO, &masses, |hinge| hinge);
    world.add_joint(Joint::hinge(None, links[0], Vec2::ZERO)).unwrap();
    world
}

#[test]
fn a_chain_holds_any_weight() {
    for weight in [1.0, 100.0, 10_000.0] {
        let gap = peak(&mut swinging_chain(1.0, weight), 240, widest_gap);
        assert!(gap < 0.1, "a weight of {weight} opens a gap of {gap}");
    }
}

#[test]
fn scaling_every_mass_alike_changes_no_motion() {
    let places = |scale: f32| {
        let mut world = swinging_chain(scale, 50.0 * scale);
        world.add(Body::fixed(Shape::rect([900.0, 20.0])).at([0.0, 230.0])).unwrap();
        world.add(tumbler(Shape::rect([30.0; 2])).mass(5.0 * scale).at([120.0, 205.0])).unwrap();
        run(&mut world, 90);
        world.bodies().map(|body| body.position()).collect::<Vec<_>>()
    };
    for scale in [1.0 / 1024.0, 4096.0] {
        assert!(places(1.0).iter().zip(places(scale)).all(|(one, other)| one.abs_diff_eq(other, 0.01)));
    }
}

#[test]
fn a_light_bridge_bears_a_load_of_a_thousand_planks() {
    for shape in [Shape::circle(20.0), Shape::rect([40.0; 2])] {
        let mut world = falling();
        let planks = add_chain(&mut world, Vec2::ZERO, &[0.2; 14], |hinge| hinge);
        world.add_joint(Joint::hinge(None, planks[0], Vec2::ZERO)).unwrap();
        let far_end = Joint::hinge(None, planks[13], Vec2::ZERO).local_anchors([322.0, 0.0], [12.0, 0.0]);
        world.add_joint(far_end).unwrap();
        run(&mut world, 60);
        let load = world.add(tumbler(shape).mass(200.0).at([130.0, -150.0])).unwrap();
        assert!(peak(&mut world, 180, widest_gap) < 0.2);
        assert!(world.body(load).unwrap().position().y < 40.0);
    }
}

#[test]
fn a_ragdoll_that_is_dragged_into_the_floor_or_thrown_at_it_stays_whole() {
    for seed in 0..20 {
        let (rng, mut world) = (&mut Rng::new(seed), floored());
        let throw = Vec2::new(rng.between(-900.0, 900.0), 1200.0) * (seed / 10) as f32;
        let part = add_ragdoll(&mut world, Vec2::Y * -80.0, 4.0, throw)[seed as usize % 10];
        let (mut pointer, goal) =
            (world.body(part).unwrap().position(), Vec2::new(rng.between(-400.0, 400.0), 90.0));
        let drag = world.add_joint(Joint::drag(part, pointer, if seed < 10 { 2e5 } else { 1.0 })).unwrap();
        for _ in 0..90 {
            pointer = pointer.move_towards(goal, 10.0);
            world.drag_to(drag, pointer).unwrap();
            world.step(DT).unwrap();
            assert!(widest_gap(&world) < 1.0 && top_speed(&world) < 6000.0, "seed {seed}");
        }
    }
}

#[test]
fn a_drag_lifts_a_weight_aside_that_hangs_still_on_a_chain() {
    let mut world = swinging_chain(0.1, 50.0);
    world.set_gravity([1000.0, 0.0]).unwrap();
    run(&mut world, 25);
    let (weight, at) = world.bodies().map(|body| (body.id(), body.position())).last().unwrap();
    let drag = world.add_joint(Joint::drag(weight, at, 8e5)).unwrap();
    world.drag_to(drag, [150.0, 150.0]).unwrap();
    run(&mut world, 90);
    assert!(world.body(weight).unwrap().position().distance(Vec2::splat(150.0)) < 2.0);
}

#[test]
fn a_crane_neither_pulls_its_load_through_a_ceiling_nor_throws_it() {
    let mut world = falling();
    world.add(Body::fixed(Shape::rect([400.0, 2.0])).at([0.0, -40.0])).unwrap();
    let crane =
        world.add(Body::kinematic(Shape::circle(2.0)).at([10.0, -90.0]).velocity([0.0, -200.0])).unwrap();
    let load = world.add(tumbler(Shape::rect([20.0; 2]))).unwrap();
    world.set_tether(load, Tether::to_body(crane, 95.0)).unwrap();
    assert!(peak(&mut world, 120, top_speed) < 600.0);
    assert!(world.body(load).unwrap().position().y > -30.1);
}

#[test]
fn two_rods_that_cannot_both_hold_leave_their_body_calm_between_them() {
    let mut world = falling();
    let bob = world.add(tumbler(Shape::circle(5.0))).unwrap();
    for x in [-50.0, 50.0] {
        world.add_joint(Joint::rod(None, bob, [x, 0.0], Vec2::ZERO).length(20.0)).unwrap();
    }
    assert!(peak(&mut world, 240, top_speed) < 500.0);
    assert!(world.body(bob).unwrap().position().length() < 35.0);
}

#[test]
fn an_elastic_cradle_passes_its_swing_to_the_last_ball() {
    let mut world = falling();
    let mut hang = |x: f32, at: [f32; 2]| {
        let ball = world.add(Body::dynamic(Shape::circle(8.0)).restitution(1.0).at(at)).unwrap();
        world.set_tether(ball, Tether::to_point([x, 0.0], 130.0)).unwrap();
        ball
    };
    hang(0.0, [-50.0, 120.0]);
    let last = [16.0, 32.0, 48.0].map(|x| hang(x, [x, 130.0]))[2];
    run(&mut world, 280);
    assert_near(peak(&mut world, 140, |world| world.body(last).unwrap().position().x - 48.0), 50.0, 6.0);
}

#[test]
fn a_box_that_a_short_rope_holds_to_the_floor_stands_still() {
    let mut world = floored();
    let load = world.add(Body::dynamic(Shape::rect([16.0; 2])).at([-25.0, -8.0])).unwrap();
    world.set_tether(load, Tether::to_point([0.0, 120.0], 70.0)).unwrap();
    run(&mut world, 240);
    assert!(peak(&mut world, 10, |world| world.body(load).unwrap().position().x.abs()) < 0.5);
}
