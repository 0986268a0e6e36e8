//! Chooses cell sizes for the boxes that a grid holds, and inserts them anew.

use alloc::vec;
use alloc::vec::Vec;

use super::grid::Grid;
use super::level::{Layout, Level, cell_of, length};
use super::node::NOWHERE;
use crate::math::tuning::{
    BOXES_PER_CELL, CELL_HEADROOM, CELL_SIZES, FEW_BOXES, FREE_OVERFLOWS, MOST_BOXES_PER_CELL,
};
use crate::math::{Aabb, Checksum, max};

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
            Vec::with_capacity(self.levels.iter().map(|level| level.len as usize).sum());
        for node in &self.nodes {
            let Level { group, tags, .. } = self.levels[node.level as usize];
            let entry = |lane: usize| Entry { group, slot: node.slots[lane], tags, bounds: node.get(lane) };
            entries.extend((0..node.len as usize).map(entry));
        }
        entries.sort_unstable_by_key(|entry| (entry.group, length(&entry.bounds).to_bits()));
        self.levels.clear();
        self.nodes.clear();
        self.spare.clear();
        self.overflows = 0;
        for group in entries.chunk_by(|a, b| a.group == b.group) {
            self.plan_group(group);
        }
        let headroom = self.overflows as usize / 2 + self.nodes.len() / 32 + FREE_OVERFLOWS;
        self.overflow_limit = self.overflows + headroom as u32;
        // A steady crowd must not allocate as it shifts about.
        self.nodes.reserve_exact(headroom + 1);
        self.spare.reserve_exact(self.overflow_limit as usize + 1);
    }

    /// Inserts boxes of one group, sorted by length. Each level takes at least half of those that are left.
    fn plan_group(&mut self, mut entries: &[Entry]) {
        let (group, mut shortest) = (entries[0].group, f32::NEG_INFINITY);
        while shortest < f32::INFINITY {
            let layout = if entries.len() > FEW_BOXES { layout_for(entries) } else { Layout::ONE_BUCKET };
            let (fitting, longer) = split(entries, layout.cell);
            let level = self.add_level(group, shortest, layout, fitting.len());
            for entry in fitting {
                self.put_in_level(level, entry.slot, entry.bounds, entry.tags);
            }
            (entries, shortest) = (longer, layout.cell);
        }
    }
}

fn split(entries: &[Entry], cell: f32) -> (&[Entry], &[Entry]) {
    entries.split_at(entries.partition_point(|entry| length(&entry.bounds) <= cell))
}

/// Boxes that fill a rectangle get a bucket for each cell of it, with cells a little larger if need be. Others share
/// buckets as they happen to fall.
fn layout_for(entries: &[Entry]) -> Layout {
    let cell = cell_size(entries);
    let fitting = split(entries, cell).0;
    let scattered = Layout::new(cell, fitting.len());
    let bounds = fitting.iter().fold(NOWHERE, |bounds, entry| bounds.union(entry.bounds));
    let span = |cell: f32| {
        let [low, high] =
            [bounds.min, bounds.max].map(|corner| cell_of(corner.as_dvec2(), 1.0 / f64::from(cell)));
        [(high[0] - low[0] + 1) | 1, high[1] - low[1] + 1]
    };
    let sizes = core::iter::successors(Some(cell), |cell| Some(cell * 1.01)).take(40);
    let mut tiled = sizes.map(|cell| (cell, span(cell)));
    match tiled.find(|(_, [columns, rows])| columns.saturating_mul(*rows) <= i64::from(scattered.buckets)) {
        Some((cell, [columns, _])) if boxes_per_cell(fitting, cell) <= MOST_BOXES_PER_CELL => {
            Layout { cell, ..scattered }.with_stride(columns as u32)
        }
        _ => scattered,
    }
}

fn cell_size(entries: &[Entry]) -> f32 {
    let mut cell = max(CELL_HEADROOM * length(&entries[entries.len() / 2].bounds), CELL_SIZES[0]);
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
    let mut seen: Vec<u64> = vec![0; entries.len().next_power_of_two()];
    let (last_word, per_cell) = (seen.len() - 1, 1.0 / f64::from(cell));
    for entry in entries {
        let [column, row] = cell_of(entry.bounds.min.as_dvec2(), per_cell);
        let hash = Checksum::new().u64(column as u64).u64(row as u64).finish();
        seen[(hash >> 6) as usize & last_word] |= 1 << (hash & 63);
    }
    entries.len() as f32 / seen.iter().map(|word| word.count_ones()).sum::<u32>() as f32
}
