//! What Box2D's adapters share.

use boxdd::{Body, Foundation, Polygon, SurfaceMaterial, shapes};
use breakout_core::Vec2;

use crate::workloads::parts::Block;
use crate::workloads::run::State;

pub fn foundation() -> &'static Foundation {
    Foundation::initialize_default().unwrap()
}

pub fn polygon(block: &Block) -> boxdd::Result<Polygon> {
    let place = boxdd::Transform::from_pos_angle(block.center.to_array(), 0.0)?;
    shapes::offset_box_polygon(block.size.x / 2.0, block.size.y / 2.0, place)
}

pub fn surface(restitution: f32, friction: f32) -> boxdd::Result<SurfaceMaterial> {
    SurfaceMaterial::default().with_friction(friction)?.with_restitution(restitution)
}

/// A body's state, in a scene that has `unit` lengths to the metre.
pub fn state(body: &Body<'_>, unit: f32) -> boxdd::Result<State> {
    let (at, velocity) = (body.position()?, body.linear_velocity()?);
    Ok(State { at: Vec2::new(at.x, at.y) * unit, velocity: Vec2::new(velocity.x, velocity.y) * unit })
}
