//! Things that hang by ropes, for a swipe to cut.

use breakout_core::{Joint, Result, Shape, Vec2, World};

use crate::room::{FLOOR, Gesture, ROOM, WOOD, ball, block, paint, wall};

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    let ceiling = |x: f32| Vec2::new(x, ROOM.min.y);

    let at = Vec2::new(130.0, 230.0);
    let sweet = world.add(ball(20.0, 1.0, paint(0)).at(at))?;
    world.add_joint(Joint::rope(None, sweet, ceiling(30.0), at))?;
    world.add_joint(Joint::rope(None, sweet, ceiling(220.0), at))?;
    for x in [220.0, 320.0] {
        world.add(wall(Shape::rect([10.0, 70.0])).at([x, FLOOR - 35.0]))?;
    }

    let shelf = world.add(block([170.0, 12.0], WOOD).at([450.0, 300.0]))?;
    for x in [372.0, 528.0] {
        world.add_joint(Joint::rope(None, shelf, ceiling(x), [x, 294.0]))?;
    }
    for row in 0..3 {
        for place in 0..3 - row {
            let x = 418.0 + 32.0 * (place as f32 + 0.5 * row as f32);
            world.add(block([30.0, 30.0], paint(row + 1)).at([x, 279.0 - 30.0 * row as f32]))?;
        }
    }

    let (mut last, mut from) = (None, ceiling(680.0));
    for index in 0..6 {
        let at = from + Vec2::Y * 60.0;
        let bead = world.add(ball(10.0 + index as f32, 0.5, paint(index)).at(at))?;
        world.add_joint(Joint::rope(last, bead, from, at))?;
        (last, from) = (Some(bead), at);
    }
    let swipes =
        [([30.0, 170.0], [130.0, 110.0]), ([490.0, 150.0], [570.0, 190.0]), ([740.0, 190.0], [630.0, 205.0])];
    Ok(swipes.map(|(from, to)| Gesture::Swipe(from, to)).into())
}
