//! Ragdolls on a staircase: hinges with limits, and a little friction from their motors.

use breakout_core::{BodyId, Joint, Result, Shape, Vec2, World};

use crate::room::{FLOOR, Gesture, ball, bar, paint, wall};

const SKIN: u64 = 0xf2_c6_a0;
const TROUSERS: u64 = 0x6d_7f_c4;
const JOINT_FRICTION: f32 = 600.0;

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    for step in 1..=7 {
        let size = Vec2::new(52.0, 34.0 * (8 - step) as f32);
        world.add(wall(Shape::rect(size)).at([52.0 * step as f32 - 26.0, FLOOR - size.y / 2.0]))?;
    }
    for at in [[520.0, 290.0], [620.0, 350.0], [700.0, 270.0]] {
        world.add(wall(Shape::circle(14.0)).at(at))?;
    }
    let places = [[110.0, 190.0], [250.0, 230.0], [528.0, 150.0], [690.0, 150.0]];
    let heads = places.into_iter().enumerate().map(|(index, at)| add_ragdoll(world, at.into(), paint(index)));
    let heads = heads.collect::<Result<Vec<_>>>()?;
    Ok(vec![Gesture::Carry(heads[2], [90.0, 110.0]), Gesture::Carry(heads[1], [620.0, 120.0])])
}

/// It faces the viewer, with its hips at `at`. Gives its head.
fn add_ragdoll(world: &mut World, at: Vec2, shirt: u64) -> Result<BodyId> {
    let point = |x: f32, y: f32| at + Vec2::new(x, y);
    let belly = world.add(bar(point(0.0, -16.0), point(0.0, -4.0), 10.0, 2.0, shirt))?;
    let mut add_part = |parent: BodyId, body, pivot: Vec2, [least, most]: [f32; 2]| {
        let part = world.add(body)?;
        world.add_joint(Joint::hinge(parent, part, pivot).limits(least, most).motor(0.0, JOINT_FRICTION))?;
        Ok(part)
    };
    let chest = bar(point(0.0, -38.0), point(0.0, -27.0), 11.0, 2.0, shirt);
    let chest = add_part(belly, chest, point(0.0, -21.0), [-0.5, 0.5])?;
    for side in [-1.0, 1.0] {
        let mirrored = |[least, most]: [f32; 2]| if side > 0.0 { [least, most] } else { [-most, -least] };
        let arm = [point(13.0 * side, -41.0), point(36.0 * side, -37.0), point(59.0 * side, -33.0)];
        let upper = add_part(chest, bar(arm[0], arm[1], 4.5, 0.5, shirt), arm[0], mirrored([-1.3, 1.3]))?;
        add_part(upper, bar(arm[1], arm[2], 4.0, 0.4, SKIN), arm[1], mirrored([-2.2, 0.2]))?;
        let leg = [point(6.5 * side, 4.0), point(10.0 * side, 33.0), point(12.0 * side, 62.0)];
        let thigh = add_part(belly, bar(leg[0], leg[1], 6.0, 1.0, TROUSERS), leg[0], mirrored([-1.4, 0.4]))?;
        add_part(thigh, bar(leg[1], leg[2], 5.0, 0.7, TROUSERS), leg[1], mirrored([-0.1, 2.0]))?;
    }
    add_part(chest, ball(11.0, 0.8, SKIN).at(point(0.0, -60.0)), point(0.0, -49.0), [-0.6, 0.6])
}
