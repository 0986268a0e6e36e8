//! The other joints: a crank that drives a piston by a rod, a trampoline on springs, and a welded beam that can be broken.

use breakout_core::{Joint, Result, Shape, Vec2, World};

use crate::room::{FLOOR, Gesture, ROOM, STEEL, WOOD, ball, block, paint, wall};

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    let (axle, head) = (Vec2::new(130.0, 450.0), Vec2::new(130.0, 310.0));
    let crank = world.add(ball(52.0, 6.0, paint(4)).at(axle))?;
    world.add_joint(Joint::hinge(None, crank, axle).motor(3.0, 2e6))?;
    let piston = world.add(block([110.0, 18.0], STEEL).at(head))?;
    world.add_joint(Joint::slider(None, piston, head, Vec2::Y))?;
    world.add_joint(Joint::rod(crank, piston, axle + Vec2::X * 40.0, head))?;
    let parcel = world.add(block([40.0, 40.0], paint(0)).at(head - Vec2::Y * 29.0))?;

    let bed = world.add(block([150.0, 14.0], paint(3)).at([390.0, 400.0]))?;
    for side in [-1.0, 1.0] {
        let post = Vec2::new(390.0 + 140.0 * side, 360.0);
        world.add(wall(Shape::rect([12.0, FLOOR - post.y])).at([post.x, (FLOOR + post.y) / 2.0]))?;
        world
            .add_joint(Joint::spring(None, bed, post, [390.0 + 75.0 * side, 400.0]).springiness(3.0, 0.1))?;
    }

    let mut last = None;
    for index in 0..4 {
        let root = Vec2::new(ROOM.max.x - 2.0 - 50.0 * index as f32, 280.0);
        let length = world.add(block([50.0, 16.0], WOOD).at(root - Vec2::X * 25.0))?;
        world.add_joint(Joint::weld(last, length, root).breaks_at_torque(1.5e6))?;
        last = Some(length);
    }
    let weight = world.add(block([44.0, 44.0], STEEL).mass(4.0).at([770.0, 250.0]))?;
    Ok(vec![Gesture::Carry(parcel, [390.0, 130.0]), Gesture::Carry(weight, [630.0, 100.0])])
}
