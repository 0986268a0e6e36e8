//! What scenes are made of.

use std::f32::consts::FRAC_PI_3;

use breakout_core::{Vec2, angle};

/// The length of a step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// The thickness of a wall.
pub const WALL: f32 = 40.0;

/// 60 a second, after a player of radius 12.
const CHASE_RADII_PER_SECOND: f32 = 5.0;

/// An axis-aligned box.
#[derive(Clone, Copy)]
pub struct Block {
    pub center: Vec2,
    pub size: Vec2,
}

/// Four walls that close in a room of that size.
pub fn walls_around(middle: Vec2, room: Vec2) -> Vec<Block> {
    let wall = |side: Vec2| Block {
        center: middle + side * (room + WALL) / 2.0,
        size: side.abs() * WALL + side.perp().abs() * (room + 2.0 * WALL),
    };
    [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(wall).to_vec()
}

/// A kinematic box that spins about its center. It starts level.
#[derive(Clone, Copy)]
pub struct Bar {
    pub block: Block,
    pub radians_per_second: f32,
}

/// The start of a moving body.
#[derive(Clone, Copy)]
pub struct Mover {
    pub at: Vec2,
    pub velocity: Vec2,
    /// Its greatest width.
    pub size: f32,
    pub outline: Outline,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    Circle,
    Square,
    Hexagon,
    /// It is half as thick as it is long.
    Capsule,
}

impl Mover {
    pub fn hexagon(&self) -> [Vec2; 6] {
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|corner| angle::direction(corner * FRAC_PI_3) * (self.size / 2.0))
    }

    /// One end of its segment, which is centered, and its radius.
    pub fn capsule(&self) -> (Vec2, f32) {
        (Vec2::new(0.8, 0.6) * (self.size / 4.0), self.size / 4.0)
    }
}

/// What the movers of a scene are. None rotates.
#[derive(Clone, Copy, PartialEq)]
pub enum Matter {
    /// Bodies of restitution 1 that ignore each other.
    LoneBalls,
    /// Balls of restitution 1 that hit each other.
    Gas,
    /// Squares that do not bounce.
    Crates,
    /// Balls with friction that do not bounce.
    Heap,
    /// Balls that do not bounce, and are sent toward the scene's orbiter before every step.
    Horde,
}

impl Matter {
    pub fn restitution(self) -> f32 {
        f32::from(matches!(self, Self::LoneBalls | Self::Gas))
    }

    pub fn friction(self) -> f32 {
        if self == Self::Heap { 0.3 } else { 0.0 }
    }
}

/// A kinematic circle that goes round: the player of a horde, or the stirrer of a heap.
#[derive(Clone, Copy)]
pub struct Orbiter {
    pub radius: f32,
    pub center: Vec2,
    pub orbit: f32,
    pub radians_per_second: f32,
}

impl Orbiter {
    pub fn at(&self, step: u32) -> Vec2 {
        self.center + angle::direction(step as f32 * DT * self.radians_per_second) * self.orbit
    }

    /// The velocity that takes it from `at` to where it should be after that step.
    pub fn velocity(&self, at: Vec2, step: u32) -> Vec2 {
        (self.at(step + 1) - at) / DT
    }

    /// The velocity of a chaser that is at `from`, before that step.
    pub fn chase(&self, step: u32) -> impl Fn(Vec2) -> Vec2 + use<> {
        let (target, speed) = (self.at(step), self.radius * CHASE_RADII_PER_SECOND);
        move |from| (target - from).normalize_or_zero() * speed
    }
}
