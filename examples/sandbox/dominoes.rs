//! Dominoes on a shelf, which knock a ball down a bend and into a row of ever larger ones.

use breakout_core::{Ground, Result, Shape, Vec2, World};

use crate::room::{FLOOR, Gesture, STEEL, WALL, ball, block, paint, wall};

const SHELF: f32 = 230.0;

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    world.add(wall(Shape::rect([640.0, 12.0])).at([320.0, SHELF + 6.0]))?;
    let mut first = None;
    for index in 0..16 {
        let at = [70.0 + 35.0 * index as f32, SHELF - 30.0];
        first.get_or_insert(world.add(block([9.0, 60.0], paint(index)).at(at))?);
    }
    world.add(ball(16.0, 1.0, STEEL).at([638.0, SHELF - 16.0]))?;
    let bend = Ground::arc(200.0, 0.0, std::f32::consts::FRAC_PI_2)?;
    world.add_ground(&bend, |bend| bend.at([600.0, FLOOR - 200.0]).user_data(WALL))?;

    let (mut x, mut height) = (560.0, 44.0);
    for index in 0..9 {
        world.add(block([0.14 * height, height], paint(index)).at(Vec2::new(x, FLOOR - height / 2.0)))?;
        (x, height) = (x - 0.6 * height, 1.17 * height);
    }
    Ok(first.map(|first| Gesture::Carry(first, [105.0, SHELF - 36.0])).into_iter().collect())
}
