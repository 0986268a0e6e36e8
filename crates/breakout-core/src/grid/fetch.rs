//! Has the processor start to load parts of a grid that will be needed soon.

use super::Grid;
use super::node::{LANES, Node};
use crate::math::Aabb;
use crate::storage::prefetch;

impl Grid {
    /// The first of the two loads that an update of a slot needs. The slot need not be in this grid.
    #[inline(always)]
    pub fn fetch_place(&self, slot: u32) {
        self.places.get(slot as usize).inspect(|place| prefetch(*place));
    }

    /// The second of them.
    #[inline(always)]
    pub fn fetch_node(&self, slot: u32) {
        let place = self.places.get(slot as usize);
        place.and_then(|&place| self.nodes.get(place as usize / LANES)).inspect(|node| fetch(node));
    }

    /// What a search of a small area needs.
    #[inline(always)]
    pub fn fetch_cells(&self, area: &Aabb, wanted: u64) {
        for shelf in self.shelves.iter().filter(|shelf| shelf.tags & wanted != 0 && shelf.buckets > 1) {
            let ([column, row], _) = shelf.cells_around(area);
            for cell in 0..9 {
                fetch(&self.nodes[shelf.bucket_at([column + cell % 3, row + cell / 3]) as usize]);
            }
        }
    }
}

/// A node lies across two cache lines.
#[inline(always)]
fn fetch(node: &Node) {
    prefetch(&node.min_x);
    prefetch(&node.next);
}
