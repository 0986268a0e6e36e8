//! Chooses cell sizes for the boxes that a grid holds, and files them anew.

use alloc::vec;
use alloc::vec::Vec;

use super::Grid;
use super::shelf::{FEW, Shelf, length};
use crate::math::{Aabb, Checksum, max};

/// Cells grow until those in use hold this many boxes each: a node then tests several for the price of one.
const BOXES_PER_CELL: f32 = 2.0;

/// A cell is at least this much longer than the middling box, so that boxes which swell a little stay put.
const HEADROOM: f32 = 1.5;

/// The range of cell sizes. The least keeps the farthest cell's number within [`Shelf::cell_of`]'s reach.
const CELL_SIZES: [f32; 2] = [1e-4, 1e12];

struct Entry {
    group: u32,
    slot: u32,
    tags: u64,
    bounds: Aabb,
}

impl Grid {
    /// Its cost is spread over the growth or crowding that calls for it. It never gives memory back, so that
    /// restoring an earlier state needs none.
    #[cold]
    pub(super) fn plan(&mut self) {
        let mut entries: Vec<Entry> =
            Vec::with_capacity(self.shelves.iter().map(|shelf| shelf.len as usize).sum());
        for node in &self.nodes {
            let Shelf { group, tags, .. } = self.shelves[node.shelf as usize];
            let entry = |lane: usize| Entry { group, slot: node.slots[lane], tags, bounds: node.get(lane) };
            entries.extend((0..node.len as usize).map(entry));
        }
        entries.sort_unstable_by_key(|entry| (entry.group, length(&entry.bounds).to_bits()));
        self.shelves.clear();
        self.nodes.clear();
        self.spare.clear();
        self.overflows = 0;
        for group in entries.chunk_by(|a, b| a.group == b.group) {
            self.plan_group(group);
        }
        let headroom = self.overflows as usize / 2 + self.nodes.len() / 16 + FEW;
        self.overflow_limit = self.overflows + headroom as u32;
        // A steady crowd must not allocate as it shifts about.
        self.nodes.reserve_exact(headroom + 1);
        self.spare.reserve_exact(self.overflow_limit as usize + 1);
    }

    /// Shelves boxes of one group, sorted by length. Each shelf takes at least half of those that are left.
    fn plan_group(&mut self, mut entries: &[Entry]) {
        let (group, mut shortest) = (entries[0].group, f32::NEG_INFINITY);
        while shortest < f32::INFINITY {
            let cell = if entries.len() > FEW { cell_size(entries) } else { f32::INFINITY };
            let (fitting, longer) = split(entries, cell);
            let shelf = self.add_shelf(group, shortest, cell, fitting.len());
            for entry in fitting {
                self.shelve(shelf, entry.slot, entry.bounds, entry.tags);
            }
            (entries, shortest) = (longer, cell);
        }
    }
}

fn split(entries: &[Entry], cell: f32) -> (&[Entry], &[Entry]) {
    entries.split_at(entries.partition_point(|entry| length(&entry.bounds) <= cell))
}

fn cell_size(entries: &[Entry]) -> f32 {
    let mut cell = max(HEADROOM * length(&entries[entries.len() / 2].bounds), CELL_SIZES[0]);
    loop {
        let crowding = boxes_per_cell(split(entries, cell).0, cell);
        if crowding >= BOXES_PER_CELL || cell > CELL_SIZES[1] {
            return cell;
        }
        cell *= if crowding < 1.02 { 1.6 } else { 1.2 };
    }
}

/// Counts the cells in use by hashing them onto bits. A few collide, which is close enough.
fn boxes_per_cell(entries: &[Entry], cell: f32) -> f32 {
    let shelf = Shelf::new(0, 0.0, cell, 0, 0);
    let mut seen: Vec<u64> = vec![0; entries.len().next_power_of_two()];
    let last_word = seen.len() - 1;
    for entry in entries {
        let [column, row] = shelf.cell_of(entry.bounds.min.as_dvec2());
        let hash = Checksum::new().u64(column as u64).u64(row as u64).finish();
        seen[(hash >> 6) as usize & last_word] |= 1 << (hash & 63);
    }
    entries.len() as f32 / seen.iter().map(|word| word.count_ones()).sum::<u32>() as f32
}
