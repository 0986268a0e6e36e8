//! Seeded places in a field that are clear of all that has been put there.

use std::collections::HashMap;

use breakout_core::{Aabb, Rng, Vec2};

use super::parts::{Block, Mover, Outline};

pub struct Floor {
    field: Vec2,
    rng: Rng,
    taken: HashMap<[i32; 2], Vec<Aabb>>,
}

impl Floor {
    const CELL: f32 = 32.0;
    const CLEARANCE: f32 = 1.0;

    pub fn new(field: Vec2) -> Self {
        Self { field, rng: Rng::new(1), taken: HashMap::new() }
    }

    pub fn with_blocks(field: Vec2, blocks: &[Block]) -> Self {
        let mut floor = Self::new(field);
        blocks.iter().for_each(|&block| floor.take(block));
        floor
    }

    /// A ball in a clear place, heading anywhere.
    pub fn ball(&mut self, size: f32, speed: f32) -> Mover {
        Mover {
            at: self.clear_spot(Vec2::splat(size)),
            velocity: self.rng.direction() * speed,
            size,
            outline: Outline::Circle,
        }
    }

    pub fn take(&mut self, block: Block) {
        let area = Aabb::from_center(block.center, block.size);
        Self::cells(area).for_each(|cell| self.taken.entry(cell).or_default().push(area));
    }

    pub fn clear_spot(&mut self, size: Vec2) -> Vec2 {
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
