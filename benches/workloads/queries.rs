//! Seeded questions: casts and areas among the storm's bricks, and pairs of shapes.

use breakout_core::{Rng, Vec2};

use super::floor::Floor;
use super::parts::Block;
use super::scene::{BRICK, STORM_SIDE, storm_bricks};

/// Too many for a branch predictor to learn.
const COUNT: usize = 10_000;

/// The radius of a moving circle, and half the side of a moving box.
pub const RADIUS: f32 = 4.0;

/// A straight move.
#[derive(Clone, Copy)]
pub struct Cast {
    pub from: Vec2,
    pub by: Vec2,
}

/// A move that starts clear of a box. About half of them hit it.
#[derive(Clone, Copy)]
pub struct Pair {
    pub cast: Cast,
    pub target: Block,
}

pub fn casts() -> Vec<Cast> {
    let mut floor = Floor::with_blocks(Vec2::splat(STORM_SIDE), &storm_bricks());
    let balls = (0..COUNT).map(|_| floor.ball(2.0 * RADIUS, 200.0));
    balls.map(|ball| Cast { from: ball.at, by: ball.velocity }).collect()
}

pub fn areas() -> Vec<Block> {
    let mut rng = Rng::new(3);
    (0..COUNT).map(|_| Block { center: anywhere(&mut rng, STORM_SIDE), size: Vec2::splat(64.0) }).collect()
}

pub fn pairs() -> Vec<Pair> {
    let mut rng = Rng::new(4);
    let pair = |_| {
        let target = Block { center: anywhere(&mut rng, 512.0), size: BRICK };
        let from = target.center + rng.direction() * rng.between(25.0, 50.0);
        let to = target.center + rng.direction() * rng.between(0.0, 52.0);
        Pair { cast: Cast { from, by: to - from }, target }
    };
    (0..COUNT).map(pair).collect()
}

fn anywhere(rng: &mut Rng, side: f32) -> Vec2 {
    Vec2::new(rng.between(0.0, side), rng.between(0.0, side))
}
