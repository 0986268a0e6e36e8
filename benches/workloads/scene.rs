//! Walled fields of moving bodies.

use std::collections::HashMap;

use breakout_core::{Aabb, Rng, Vec2};

pub const STORM_SIDE: f32 = 4096.0;
pub const BRICK: Vec2 = Vec2::new(24.0, 12.0);
const WALL: f32 = 40.0;

/// An axis-aligned box.
#[derive(Clone, Copy)]
pub struct Block {
    pub center: Vec2,
    pub size: Vec2,
}

/// The start of a moving body.
#[derive(Clone, Copy)]
pub struct Mover {
    pub at: Vec2,
    pub velocity: Vec2,
    /// The diameter of a ball, or the side of a crate.
    pub size: f32,
}

/// What the movers of a scene are. None has friction, and none rotates.
#[derive(Clone, Copy, PartialEq)]
pub enum Matter {
    /// Balls of restitution 1 that ignore each other.
    LoneBalls,
    /// Balls of restitution 1 that hit each other.
    Gas,
    /// Squares of restitution 0 that hit each other.
    Crates,
}

impl Matter {
    pub fn restitution(self) -> f32 {
        if self == Self::Crates { 0.0 } else { 1.0 }
    }
}

#[derive(Clone)]
pub struct Scene {
    /// The far corner of the field, which starts at the origin.
    pub field: Vec2,
    pub walls: Vec<Block>,
    pub bricks: Vec<Block>,
    pub movers: Vec<Mover>,
    pub matter: Matter,
    pub gravity: Vec2,
}

impl Scene {
    pub fn classic() -> Self {
        let bricks = lattice([10, 6], Vec2::new(68.0, 60.0), Vec2::new(56.0, 24.0), Vec2::new(48.0, 16.0));
        Self::walled(Vec2::new(640.0, 480.0), bricks, Matter::LoneBalls).with_balls(1, 10.0, 300.0)
    }

    pub fn storm(balls: usize) -> Self {
        Self::walled(Vec2::splat(STORM_SIDE), storm_bricks(), Matter::LoneBalls).with_balls(balls, 8.0, 600.0)
    }

    pub fn gas(balls: usize) -> Self {
        let side = 2048.0 * (balls as f32 / 10_000.0).sqrt();
        Self::walled(Vec2::splat(side), Vec::new(), Matter::Gas).with_balls(balls, 8.0, 200.0)
    }

    pub fn pile() -> Self {
        let mut rng = Rng::new(2);
        let spots = lattice([25, 40], Vec2::new(14.0, 185.0), Vec2::splat(15.5), Vec2::splat(10.0));
        let movers = spots.iter().map(|spot| Mover {
            at: spot.center + Vec2::new(rng.between(-2.0, 2.0), rng.between(-2.0, 2.0)),
            velocity: Vec2::ZERO,
            size: spot.size.x,
        });
        let bin = Self::walled(Vec2::new(400.0, 800.0), Vec::new(), Matter::Crates);
        Self { movers: movers.collect(), gravity: Vec2::new(0.0, 1000.0), ..bin }
    }

    /// The field and counts of `storm-1k`, with bricks and balls from 1 to 1,000 across. Only a few are
    /// over 32, so that all fit, and the largest are placed first.
    pub fn mixed_storm() -> Self {
        let mut scene = Self::walled(Vec2::splat(STORM_SIDE), Vec::new(), Matter::LoneBalls);
        let mut floor = Floor::new(scene.field);
        for (largest, smallest, balls, bricks) in [(1000.0, 32.0, 5, 25), (32.0, 1.0, 995, 9_975)] {
            for size in ladder(largest, smallest, balls) {
                let ball = floor.ball(size, 600.0);
                // Its room is kept free, so that a large ball can move among the bricks.
                floor.take(Block { center: ball.at, size: Vec2::splat(size * 1.1) });
                scene.movers.push(ball);
            }
            for width in ladder(largest, smallest, bricks) {
                let size = Vec2::new(width, (width / 2.0).clamp(1.0, width));
                let brick = Block { center: floor.clear_spot(size), size };
                floor.take(brick);
                scene.bricks.push(brick);
            }
        }
        scene
    }

    /// Adds bricks that nothing can reach.
    pub fn with_far_blocks(mut self, count: u32) -> Self {
        self.bricks.extend(lattice([400, count / 400], Vec2::splat(5_000.0), Vec2::splat(40.0), BRICK));
        self
    }

    /// The same scene in another unit of length.
    pub fn scaled(mut self, scale: f32) -> Self {
        for block in self.walls.iter_mut().chain(&mut self.bricks) {
            *block = Block { center: block.center * scale, size: block.size * scale };
        }
        for mover in &mut self.movers {
            *mover =
                Mover { at: mover.at * scale, velocity: mover.velocity * scale, size: mover.size * scale };
        }
        Self { field: self.field * scale, gravity: self.gravity * scale, ..self }
    }

    fn walled(field: Vec2, bricks: Vec<Block>, matter: Matter) -> Self {
        let wall = |side: Vec2| Block {
            center: (field + side * (field + WALL)) / 2.0,
            size: side.abs() * WALL + side.perp().abs() * (field + 2.0 * WALL),
        };
        let walls = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(wall).to_vec();
        Self { field, walls, bricks, movers: Vec::new(), matter, gravity: Vec2::ZERO }
    }

    fn with_balls(mut self, count: usize, size: f32, speed: f32) -> Self {
        let mut floor = Floor::with_blocks(self.field, &self.bricks);
        for _ in 0..count {
            let ball = floor.ball(size, speed);
            if self.matter == Matter::Gas {
                floor.take(Block { center: ball.at, size: Vec2::splat(size) });
            }
            self.movers.push(ball);
        }
        self
    }
}

pub fn storm_bricks() -> Vec<Block> {
    lattice([100, 100], Vec2::splat(68.0), Vec2::splat(40.0), BRICK)
}

fn lattice([columns, rows]: [u32; 2], first: Vec2, pitch: Vec2, size: Vec2) -> Vec<Block> {
    let center = |index: u32| first + pitch * Vec2::new((index % columns) as f32, (index / columns) as f32);
    (0..columns * rows).map(|index| Block { center: center(index), size }).collect()
}

/// Sizes that fall by equal factors.
fn ladder(largest: f32, smallest: f32, count: u32) -> impl Iterator<Item = f32> {
    let factor = move |rung: u32| (smallest / largest).powf(rung as f32 / (count - 1) as f32);
    (0..count).map(move |rung| (largest * factor(rung)).clamp(smallest, largest))
}

/// Finds seeded places in a field that are clear of all that has been put there.
pub struct Floor {
    field: Vec2,
    rng: Rng,
    taken: HashMap<[i32; 2], Vec<Aabb>>,
}

impl Floor {
    const CELL: f32 = 32.0;
    const CLEARANCE: f32 = 1.0;

    fn new(field: Vec2) -> Self {
        Self { field, rng: Rng::new(1), taken: HashMap::new() }
    }

    pub fn with_blocks(field: Vec2, blocks: &[Block]) -> Self {
        let mut floor = Self::new(field);
        blocks.iter().for_each(|&block| floor.take(block));
        floor
    }

    /// A ball in a clear place, heading anywhere.
    pub fn ball(&mut self, size: f32, speed: f32) -> Mover {
        Mover { at: self.clear_spot(Vec2::splat(size)), velocity: self.rng.direction() * speed, size }
    }

    fn take(&mut self, block: Block) {
        let area = Aabb::from_center(block.center, block.size);
        Self::cells(area).for_each(|cell| self.taken.entry(cell).or_default().push(area));
    }

    fn clear_spot(&mut self, size: Vec2) -> Vec2 {
        let low = size / 2.0 + Self::CLEARANCE;
        let high = self.field - low;
        loop {
            let spot = Vec2::new(self.rng.between(low.x, high.x), self.rng.between(low.y, high.y));
            let area = Aabb::from_center(spot, size).grown(Self::CLEARANCE);
            let mut near = Self::cells(area).filter_map(|cell| self.taken.get(&cell)).flatten();
            if !near.any(|other| other.overlaps(area)) {
                return spot;
            }
        }
    }

    fn cells(area: Aabb) -> impl Iterator<Item = [i32; 2]> {
        let [low, high] =
            [area.min, area.max].map(|corner| (corner / Self::CELL).to_array().map(|x| x as i32));
        (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |column| [column, row]))
    }
}
