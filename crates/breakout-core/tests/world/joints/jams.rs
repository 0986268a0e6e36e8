//! Joints that cannot have their way, and joints too many to solve at once.

use breakout_core::{Body, BodyId, Event, Joint, Shape, Vec2, World};

use crate::support::rigid::{falling, tumbler};
use crate::support::{peak, run};

fn widest_gap(world: &World) -> f32 {
    world.joints().map(|joint| (joint.length() - joint.rest_length().unwrap_or(0.0)).abs()).fold(0.0, f32::max)
}

#[test]
fn a_mighty_motor_that_a_wall_blocks_throws_nothing() {
    for wall in 0..12u8 {
        let mut world = World::new();
        world.add(Body::fixed(Shape::rect([200.0, 20.0])).at([0.0, 20.0 + 4.0 * f32::from(wall)])).unwrap();
        let hammer = world.add(tumbler(Shape::rect([13.0, 5.0])).at([60.0, 0.0])).unwrap();
        world.add_joint(Joint::hinge(None, hammer, Vec2::ZERO).motor(9.0, 1e9)).unwrap();
        let fastest = peak(&mut world, 40, |world| world.body(hammer).unwrap().velocity().length());
        assert!(fastest < 1.2 * 9.0 * 60.0, "wall {wall}: {fastest}");
    }
}

#[test]
fn links_that_are_held_deep_in_each_other_neither_stall_nor_tear() {
    for turn in 0..16u8 {
        let mut world = falling();
        let trunk = world.add(tumbler(Shape::circle(9.0)).mass(100.0).spin(f32::from(turn))).unwrap();
        for side in [-1.0, 1.0] {
            let arm = tumbler(Shape::capsule([-11.0 * side, -2.0], [11.0 * side, 2.0], 4.0)).spin(30.0 * side);
            let arm = world.add(arm.at([11.0 * side, 2.0])).unwrap();
            world.add_joint(Joint::hinge(trunk, arm, Vec2::ZERO)).unwrap();
        }
        for _ in 0..30 {
            assert!(!run(&mut world, 1).iter().any(|event| matches!(event, Event::Stalled(_))), "turn {turn}");
            assert!(widest_gap(&world) < 0.5, "turn {turn}: {}", widest_gap(&world));
        }
    }
}

#[test]
fn a_wide_net_hangs_with_no_stretch() {
    const SIDE: usize = 32;
    let mut world = falling();
    let spot = |place: usize| Vec2::new((place % SIDE) as f32, (place / SIDE) as f32) * 30.0;
    let knots: Vec<BodyId> = (0..SIDE * SIDE).map(|place| world.add(Body::dynamic(Shape::circle(5.0)).at(spot(place))).unwrap()).collect();
    for (place, &knot) in knots.iter().enumerate() {
        let rod = |other: usize| Joint::rod(knots[other], knot, spot(other), spot(place));
        world.add_joint(if place < SIDE { Joint::hinge(None, knot, spot(place)) } else { rod(place - SIDE) }).unwrap();
        if place > SIDE && place % SIDE > 0 {
            world.add_joint(rod(place - 1)).unwrap();
        }
    }
    world.set_velocity(knots[SIDE * SIDE - 1], [100.0, 0.0]).unwrap();
    let widest = peak(&mut world, 6, widest_gap);
    assert!(widest < 1.0, "{widest}");
}
