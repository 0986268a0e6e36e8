//! Has the processor start to load parts of a grid that will be needed soon.

use super::grid::Grid;
use super::node::{LANES, Node};
use crate::math::Aabb;
use crate::math::tuning::PREFETCH_DISTANCE;
use crate::memory::prefetch;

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

    /// The row after a slot's own, which it may move to.
    #[inline(always)]
    pub fn fetch_next_row(&self, slot: u32) {
        let ahead =
            self.places[slot as usize] as usize / LANES + self.widest_stride as usize + PREFETCH_DISTANCE / 2;
        self.nodes.get(ahead).inspect(|node| fetch(node));
    }

    /// What a search of a small area needs.
    #[inline(always)]
    pub fn fetch_cells(&self, area: &Aabb, wanted: u64) {
        for level in self.levels.iter().filter(|level| level.tags & wanted != 0 && level.buckets > 1) {
            let ([column, row], high) = level.cells_around(area);
            // A third column or row is asked for only if it is needed. Otherwise the second is asked for again.
            let (columns, rows) =
                ([0, 1, 1 + i64::from(high[0] - column > 1)], [0, 1, 1 + i64::from(high[1] - row > 1)]);
            for cell in 0..9 {
                fetch(
                    &self.nodes[level.bucket_at([column + columns[cell % 3], row + rows[cell / 3]]) as usize],
                );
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
