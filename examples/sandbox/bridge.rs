//! A bridge of hinged planks, which carries crates and snaps under an anvil that is dropped on it.

use breakout_core::{Joint, Result, Shape, Vec2, World};

use crate::room::{FLOOR, Gesture, STEEL, WOOD, ball, bar, block, paint, solid, wall};

const PLANKS: usize = 16;
const ENDS: [Vec2; 2] = [Vec2::new(150.0, 300.0), Vec2::new(650.0, 300.0)];
const SAG: f32 = 40.0;
const STRENGTH: f32 = 400_000.0;

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    for x in [70.0, 730.0] {
        let top = ENDS[0].y - 5.0;
        world.add(wall(Shape::rect([144.0, FLOOR - top])).at([x, (FLOOR + top) / 2.0]))?;
    }
    let pin = |index: usize| {
        let share = index as f32 / PLANKS as f32;
        ENDS[0].lerp(ENDS[1], share) + Vec2::Y * 4.0 * SAG * share * (1.0 - share)
    };
    let mut last = None;
    for index in 0..PLANKS {
        let plank = world.add(bar(pin(index), pin(index + 1), 5.5, 0.5, WOOD))?;
        world.add_joint(Joint::hinge(last, plank, pin(index)).breaks_at(STRENGTH))?;
        last = Some(plank);
    }
    world.add_joint(Joint::hinge(last, None, ENDS[1]).breaks_at(STRENGTH))?;

    for (index, at) in
        [[330.0, 280.0], [372.0, 280.0], [350.0, 236.0], [480.0, 270.0]].into_iter().enumerate()
    {
        world.add(block([36.0, 36.0], paint(index)).at(at))?;
    }
    let boulder = world.add(ball(24.0, 5.0, paint(4)).at([70.0, 271.0]))?;
    let anvil = Shape::polygon([[-34.0, 22.0], [-22.0, -22.0], [22.0, -22.0], [34.0, 22.0]]);
    let anvil = world.add(solid(anvil, 40.0, STEEL).at([730.0, 273.0]))?;
    Ok(vec![Gesture::Carry(boulder, [230.0, 200.0]), Gesture::Carry(anvil, [440.0, 90.0])])
}
