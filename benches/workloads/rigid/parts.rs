//! What a scene of tumbling bodies is made of.

use std::f32::consts::TAU;

use breakout_core::{Vec2, angle};

use crate::workloads::parts::Block;

/// Which scene it is. That decides its bound, and the peers' settings.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Drum,
    Collapse,
    Asteroids,
    Ragdolls,
    Wrecking,
}

#[derive(Clone)]
pub struct RigidScene {
    pub subject: Subject,
    /// The size of the room inside the walls. Its middle is the origin.
    pub room: Vec2,
    pub walls: Vec<Block>,
    /// How fast the walls turn about the origin, as one kinematic body. With 0 they are fixed.
    pub radians_per_second: f32,
    pub pieces: Vec<Piece>,
    pub hinges: Vec<Hinge>,
    pub gravity: Vec2,
    /// These two are the same for every piece and wall, so the rule that combines them does not matter.
    pub friction: f32,
    pub restitution: f32,
}

impl RigidScene {
    /// Where a hinge is on its parent and on its child, each in its own frame.
    pub fn anchors(&self, hinge: &Hinge) -> [Vec2; 2] {
        let on = |piece: usize| angle::rotate(hinge.at - self.pieces[piece].at, -self.pieces[piece].angle);
        [hinge.parent.map_or(hinge.at, on), on(hinge.child)]
    }
}

/// The start of a dynamic body. Its mass is spread evenly over its figure.
#[derive(Clone, Copy)]
pub struct Piece {
    pub figure: Figure,
    pub at: Vec2,
    pub angle: f32,
    pub velocity: Vec2,
    pub mass: f32,
}

impl Piece {
    pub fn new(figure: Figure, at: Vec2) -> Self {
        Self { figure, at, angle: 0.0, velocity: Vec2::ZERO, mass: 1.0 }
    }
}

/// A shape whose center of mass is its origin.
#[derive(Clone, Copy)]
pub enum Figure {
    Circle { radius: f32 },
    Box { size: Vec2 },
    Regular { sides: u8, radius: f32 },
    Capsule { end: Vec2, radius: f32 },
}

impl Figure {
    /// The corners of a regular polygon.
    pub fn corners(sides: u8, radius: f32) -> impl Iterator<Item = Vec2> {
        (0..sides).map(move |corner| angle::direction(TAU * f32::from(corner) / f32::from(sides)) * radius)
    }
}

/// Its two pieces start at one angle, and do not meet each other.
#[derive(Clone, Copy)]
pub struct Hinge {
    /// A piece's place in the scene, or `None` for the world.
    pub parent: Option<usize>,
    pub child: usize,
    /// Where it starts, in the world.
    pub at: Vec2,
    /// The least and the most that the child may turn from the parent.
    pub limits: Option<[f32; 2]>,
}
