//! A tile map, and the characters that run and jump on it.

use breakout_core::{Rng, Vec2};

use super::DT;

pub const COLUMNS: usize = 256;
pub const ROWS: usize = 64;
pub const CELL: f32 = 16.0;
pub const SIZE: Vec2 = Vec2::new(10.0, 14.0);
pub const UP: Vec2 = Vec2::NEG_Y;
pub const MAX_SLOPE: f32 = std::f32::consts::FRAC_PI_4;
/// How far a character is pulled down to stay on its floor.
pub const SNAP: f32 = 4.0;

/// A closed map of hilly ground under floating platforms.
#[derive(Clone)]
pub struct Course {
    /// Row by row, whether each cell is solid.
    pub solid: Vec<bool>,
    pub walkers: Vec<Walker>,
}

impl Course {
    pub fn new() -> Self {
        let mut rng = Rng::new(5);
        let mut below = |bound: usize| rng.below(bound as u32) as usize;
        let mut solid = vec![false; COLUMNS * ROWS];
        let mut ground = ROWS - 4;
        for column in 0..COLUMNS {
            if column % 4 == 0 {
                ground = (ground + below(3) - 1).clamp(ROWS - 8, ROWS - 1);
            }
            let is_edge = column == 0 || column == COLUMNS - 1;
            (0..ROWS).for_each(|row| solid[row * COLUMNS + column] = is_edge || row == 0 || row >= ground);
        }
        for _ in 0..300 {
            let start = (4 + 3 * below(17)) * COLUMNS + below(COLUMNS - 12);
            solid[start..start + 3 + below(9)].fill(true);
        }
        let mut walkers = Vec::new();
        while walkers.len() < 1_000 {
            let cell = below(COLUMNS * (ROWS - 1));
            if !solid[cell] && solid[cell + COLUMNS] {
                let start = (Vec2::new((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) + 0.5) * CELL;
                let velocity = Vec2::new([-120.0, 120.0][below(2)], 0.0);
                walkers.push(Walker { start, velocity, jumps_every: 40 + below(80) as u32, grounded: 0 });
            }
        }
        Self { solid, walkers }
    }
}

/// The will of one character, the same in every engine: it runs, turns at walls, and jumps now and then.
#[derive(Clone, Copy)]
pub struct Walker {
    pub start: Vec2,
    /// What it asks of its next move.
    pub velocity: Vec2,
    jumps_every: u32,
    grounded: u32,
}

impl Walker {
    const GRAVITY: f32 = 1000.0;
    const JUMP: f32 = 330.0;

    /// Chooses the next velocity from what the last move touched.
    pub fn react(&mut self, floor: bool, wall: bool, ceiling: bool) {
        if wall {
            self.velocity.x = -self.velocity.x;
        }
        if if self.velocity.y > 0.0 { floor } else { ceiling } {
            self.velocity.y = 0.0;
        }
        self.velocity.y += Self::GRAVITY * DT;
        self.grounded += u32::from(floor);
        if self.grounded == self.jumps_every {
            (self.grounded, self.velocity.y) = (0, -Self::JUMP);
        }
    }
}
