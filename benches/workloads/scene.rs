//! Walled fields of moving bodies.

use breakout_core::{Rng, Vec2, angle};

use super::floor::Floor;
use super::parts::{Bar, Block, Matter, Mover, Orbiter, Outline, walls_around};

pub const STORM_SIDE: f32 = 4096.0;
pub const BRICK: Vec2 = Vec2::new(24.0, 12.0);

#[derive(Clone)]
pub struct Scene {
    /// The far corner of the field, which starts at the origin.
    pub field: Vec2,
    pub walls: Vec<Block>,
    pub bricks: Vec<Block>,
    pub bars: Vec<Bar>,
    pub movers: Vec<Mover>,
    pub matter: Matter,
    pub gravity: Vec2,
    pub orbiter: Option<Orbiter>,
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

    /// The small storm, with hexagons and capsules for balls.
    pub fn polygon_storm() -> Self {
        let mut scene = Self::storm(1_000);
        for (mover, outline) in
            scene.movers.iter_mut().zip([Outline::Hexagon, Outline::Capsule].iter().cycle())
        {
            mover.outline = *outline;
        }
        scene
    }

    /// Bars that sweep over a quarter of the field, every other one backward.
    pub fn blades() -> Self {
        let blocks = lattice([10, 10], Vec2::splat(100.0), Vec2::splat(200.0), Vec2::new(120.0, 6.0));
        let scene =
            Self::walled(Vec2::splat(2000.0), blocks, Matter::LoneBalls).with_balls(1_000, 8.0, 200.0);
        let bar = |(&block, &radians_per_second): (&Block, &f32)| Bar { block, radians_per_second };
        let bars = scene.bricks.iter().zip([20.0, -20.0].iter().cycle()).map(bar).collect();
        Self { bars, bricks: Vec::new(), ..scene }
    }

    /// Each box lands on two of the row below, so that all of them make one pile.
    pub fn pile() -> Self {
        Self::bin(Matter::Crates, [40, 25], Vec2::new(13.0, 18.0), Outline::Square, |_| 10.0)
    }

    pub fn heap() -> Self {
        Self::bin(Matter::Heap, [25, 40], Vec2::new(15.5, 15.0), Outline::Circle, |rng| {
            rng.between(8.0, 14.0)
        })
    }

    pub fn stirred_heap() -> Self {
        let heap = Self::heap();
        let center = Vec2::new(heap.field.x / 2.0, heap.field.y - 140.0);
        Self { orbiter: Some(Orbiter { radius: 30.0, center, orbit: 90.0, radians_per_second: 2.0 }), ..heap }
    }

    /// Chasers on a sunflower's spiral, around a player who runs in a circle at 90 a second.
    pub fn horde(count: u32) -> Self {
        let spot =
            |index: u32| angle::direction(index as f32 * 2.399_963) * (11.0 * (index as f32 + 8.0).sqrt());
        let center = Vec2::splat(spot(count).length() + 400.0);
        let player = Orbiter { radius: 12.0, center, orbit: 150.0, radians_per_second: 0.6 };
        let chaser = |index: u32| Mover {
            at: player.at(0) + spot(index),
            velocity: Vec2::ZERO,
            size: 16.0,
            outline: Outline::Circle,
        };
        let field = Self::walled(center * 2.0, Vec::new(), Matter::Horde);
        Self { movers: (0..count).map(chaser).collect(), orbiter: Some(player), ..field }
    }

    /// Staggered rows above the floor of a bin.
    fn bin(matter: Matter, grid: [u32; 2], pitch: Vec2, outline: Outline, size: fn(&mut Rng) -> f32) -> Self {
        let (mut rng, field) = (Rng::new(2), pitch * Vec2::new(grid[0] as f32 + 0.5, grid[1] as f32 + 2.0));
        let spots = lattice(grid, pitch / 2.0, pitch, Vec2::ZERO);
        let movers = (0..).zip(spots).map(|(index, spot): (u32, Block)| Mover {
            at: spot.center
                + Vec2::X * (pitch.x / 2.0 * (index / grid[0] % 2) as f32 + rng.between(-0.5, 0.5)),
            velocity: Vec2::ZERO,
            size: size(&mut rng),
            outline,
        });
        let bin = Self::walled(field, Vec::new(), matter);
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
        for block in self
            .walls
            .iter_mut()
            .chain(&mut self.bricks)
            .chain(self.bars.iter_mut().map(|bar| &mut bar.block))
        {
            *block = Block { center: block.center * scale, size: block.size * scale };
        }
        for mover in &mut self.movers {
            *mover = Mover {
                at: mover.at * scale,
                velocity: mover.velocity * scale,
                size: mover.size * scale,
                ..*mover
            };
        }
        let orbiter = self.orbiter.map(|it| Orbiter {
            radius: it.radius * scale,
            center: it.center * scale,
            orbit: it.orbit * scale,
            ..it
        });
        Self { field: self.field * scale, gravity: self.gravity * scale, orbiter, ..self }
    }

    fn walled(field: Vec2, bricks: Vec<Block>, matter: Matter) -> Self {
        Self {
            field,
            walls: walls_around(field / 2.0, field),
            bricks,
            bars: Vec::new(),
            movers: Vec::new(),
            matter,
            gravity: Vec2::ZERO,
            orbiter: None,
        }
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
