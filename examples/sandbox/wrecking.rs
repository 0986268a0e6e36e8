//! A wrecking ball, on a chain whose links each weigh a five-hundredth of it.

use breakout_core::{Joint, Result, Shape, Vec2, World};

use crate::room::{FLOOR, Gesture, STEEL, ball, bar, block, paint, wall};

const HOOK: Vec2 = Vec2::new(380.0, 80.0);
const LINKS: usize = 18;
const LINK: Vec2 = Vec2::new(0.0, 18.0);
const RADIUS: f32 = 34.0;

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    world.add(wall(Shape::rect([60.0, 26.0])).at(HOOK - Vec2::Y * 19.0))?;
    let pin = |index: usize| HOOK + LINK * index as f32;
    let mut last = None;
    for index in 0..LINKS {
        let link = world.add(bar(pin(index), pin(index + 1), 3.5, 0.1, STEEL))?;
        world.add_joint(Joint::hinge(last, link, pin(index)))?;
        last = Some(link);
    }
    let weight = world.add(ball(RADIUS, 50.0, 0x5b_64_80).at(pin(LINKS) + Vec2::Y * RADIUS))?;
    world.add_joint(Joint::hinge(last, weight, pin(LINKS)))?;

    for row in 0..12 {
        let widths: &[f32] = if row % 2 == 0 { &[44.0, 44.0, 44.0] } else { &[22.0, 44.0, 44.0, 22.0] };
        let mut left = 480.0;
        for &width in widths {
            let at = [left + width / 2.0, FLOOR - 24.0 * (row as f32 + 0.5)];
            world.add(block([width, 24.0], paint(row / 2)).at(at))?;
            left += width;
        }
    }
    Ok(vec![Gesture::Carry(weight, [50.0, 200.0]), Gesture::Carry(weight, [60.0, 230.0])])
}
