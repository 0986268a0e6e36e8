//! A kinematic drum with paddles, which tumbles a load of all shapes.

use std::f32::consts::TAU;

use breakout_core::{Body, Ground, Kind, Result, Shape, Vec2, World, angle};

use crate::room::{Gesture, ROOM, STEEL, paint, solid};

pub const RADIUS: f32 = 215.0;

pub fn build(world: &mut World) -> Result<Vec<Gesture>> {
    let ring = Ground::arc(RADIUS, 0.0, TAU)?;
    let turning =
        |ring: Body| ring.kind(Kind::Kinematic).at(ROOM.center()).spin(0.7).friction(0.6).user_data(STEEL);
    let drum = world.add_ground(&ring, turning)?;
    for index in 0..4 {
        let turn = TAU * index as f32 / 4.0;
        let paddle = world.add(Body::kinematic(Shape::rect([50.0, 12.0])).user_data(STEEL))?;
        world.attach(paddle, drum, angle::direction(turn) * (RADIUS - 25.0), turn)?;
    }
    let shapes = [
        Shape::rect([22.0, 22.0]),
        Shape::circle(12.0),
        Shape::polygon([[-14.0, 10.0], [0.0, -14.0], [14.0, 10.0]]),
        Shape::capsule([-8.0, 0.0], [8.0, 0.0], 7.0),
        Shape::polygon((0..5).map(|corner| angle::direction(TAU * corner as f32 / 5.0) * 14.0)),
    ];
    let mut last = drum;
    for index in 0..64 {
        let at = ROOM.center() + (Vec2::new((index % 8) as f32, (index / 8) as f32) - 3.5) * 33.0;
        last = world.add(solid(shapes[index % shapes.len()], 0.5, paint(index)).at(at))?;
    }
    Ok(vec![Gesture::Carry(last, [400.0, 150.0])])
}
