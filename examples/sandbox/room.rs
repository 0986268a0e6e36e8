//! The closed room that each scene is built in, in pixels and seconds, with y down. A body's user data is its color.

use breakout_core::{Aabb, Body, BodyId, Result, Shape, Vec2, World};

pub const ROOM: Aabb = Aabb { min: Vec2::new(0.0, 48.0), max: Vec2::new(800.0, 530.0) };
pub const FLOOR: f32 = ROOM.max.y;
pub const GRAVITY: f32 = 800.0;

pub const WALL: u64 = 0x3a_45_6e;
pub const WOOD: u64 = 0xd9_9a_4e;
pub const STEEL: u64 = 0x9a_a5_c0;
pub const PAINTS: [u64; 6] = [0xef_47_5d, 0xf7_8c_3a, 0xfb_d1_4b, 0x4c_cf_72, 0x3f_8c_f4, 0xa8_6c_f0];

/// Something to try in a scene, which autoplay does.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// Carries a body to a point, and lets go.
    Carry(BodyId, [f32; 2]),
    Swipe([f32; 2], [f32; 2]),
}

pub fn empty_room() -> Result<World> {
    let mut world = World::new();
    world.set_gravity([0.0, GRAVITY])?;
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let size = ROOM.size() + 100.0 * side.perp().abs();
        world.add(wall(Shape::rect(size)).at(ROOM.center() + side * ROOM.size()))?;
    }
    Ok(world)
}

pub fn wall(shape: Shape) -> Body {
    Body::fixed(shape).friction(0.6).user_data(WALL)
}

pub fn solid(shape: Shape, mass: f32, color: u64) -> Body {
    Body::dynamic(shape).tumbles(true).mass(mass).friction(0.5).user_data(color)
}

pub fn block(size: [f32; 2], color: u64) -> Body {
    solid(Shape::rect(size), size[0] * size[1] / 1000.0, color)
}

pub fn ball(radius: f32, mass: f32, color: u64) -> Body {
    solid(Shape::circle(radius), mass, color).rolling_resistance(0.03)
}

/// A capsule between two points of the world.
pub fn bar(from: Vec2, to: Vec2, radius: f32, mass: f32, color: u64) -> Body {
    let middle = from.midpoint(to);
    solid(Shape::capsule(from - middle, to - middle, radius), mass, color).at(middle)
}

pub fn paint(index: usize) -> u64 {
    PAINTS[index % PAINTS.len()]
}
