//! Searches of the grid, by area and along a path.

use glam::DVec2;

use super::Grid;
use super::node::{Beam, LANES, NONE, Node};
use super::shelf::Shelf;
use super::walk::Walk;
use crate::math::{Aabb, max_each, min_each, reach};

/// The most nodes whose lanes fit in one mask.
const BATCH: usize = u64::BITS as usize / LANES;

/// The nodes of a small search, with a bit for each lane that meets it.
///
/// Testing them all before visiting any leaves one branch for the processor to guess, and not one for each node.
struct Batch {
    nodes: [u32; BATCH],
    len: usize,
    lanes: u64,
}

impl Batch {
    /// Writes the node in any case and counts it only if it is needed, which takes no branch.
    #[inline(always)]
    fn add(&mut self, node: u32, is_needed: bool) {
        self.nodes[self.len % BATCH] = node;
        self.len += usize::from(is_needed);
    }
}

impl Grid {
    /// Visits each box that meets `area` once, in the groups that have a tag of `wanted`.
    #[inline(always)]
    pub fn near(&self, area: &Aabb, wanted: u64, mut visit: impl FnMut(u32)) {
        let mut batch = Batch { nodes: [0; BATCH], len: 0, lanes: 0 };
        for shelf in &self.shelves {
            if shelf.tags & wanted == 0 || !shelf.bounds.meets(area) {
                continue;
            }
            if !self.fill_batch(shelf, area, &mut batch) {
                self.search_wide(shelf, area, &mut visit);
                continue;
            }
            while batch.lanes != 0 {
                let bit = batch.lanes.trailing_zeros() as usize;
                batch.lanes &= batch.lanes - 1;
                visit(self.nodes[batch.nodes[bit / LANES % BATCH] as usize].slots[bit % LANES]);
            }
        }
    }

    /// Says whether the search was small enough.
    #[inline(always)]
    fn fill_batch(&self, shelf: &Shelf, area: &Aabb, batch: &mut Batch) -> bool {
        let mut tested = 1;
        if shelf.buckets == 1 {
            let node = &self.nodes[shelf.first_bucket as usize];
            (batch.nodes[0], batch.len, batch.lanes) = (shelf.first_bucket, 1, u64::from(node.meeting(area)));
            batch.add(node.next, node.next != NONE);
        } else {
            let low = shelf.cell_of(area.min.as_dvec2() - shelf.safe_reach());
            let high = shelf.cell_of(area.max.as_dvec2());
            let (more_columns, more_rows) = (high[0] - low[0], high[1] - low[1]);
            if (more_columns > 2) | (more_rows > 2) {
                return false;
            }
            // Four nodes are always tested. Those not needed repeat one that is, and are masked.
            let (is_wide, is_tall) = (more_columns > 0, more_rows > 0);
            (batch.len, batch.lanes, tested) = (4, 0, 4);
            for (index, is_needed) in [true, is_wide, is_tall, is_wide & is_tall].into_iter().enumerate() {
                let bucket = shelf.bucket_at([
                    low[0] + i64::from(is_wide & (index % 2 == 1)),
                    low[1] + i64::from(is_tall & (index > 1)),
                ]);
                let node = &self.nodes[bucket as usize];
                batch.nodes[index] = bucket;
                batch.lanes |= u64::from(node.meeting(area) * u32::from(is_needed)) << (index * LANES);
                batch.add(node.next, is_needed & (node.next != NONE));
            }
            if (more_columns | more_rows) > 1 {
                for (column, row) in [(2, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
                    batch.add(
                        shelf.bucket_at([low[0] + column, low[1] + row]),
                        (column <= more_columns) & (row <= more_rows),
                    );
                }
            }
        }
        while tested < batch.len {
            if batch.len >= BATCH {
                return false;
            }
            let node = &self.nodes[batch.nodes[tested] as usize];
            batch.lanes |= u64::from(node.meeting(area)) << (tested * LANES);
            batch.add(node.next, node.next != NONE);
            tested += 1;
        }
        true
    }

    #[inline(never)]
    fn search_wide(&self, shelf: &Shelf, area: &Aabb, visit: &mut dyn FnMut(u32)) {
        let low = shelf.cell_of(max_each(area.min, shelf.bounds.min).as_dvec2() - shelf.safe_reach());
        let high = shelf.cell_of(min_each(area.max, shelf.bounds.max).as_dvec2());
        let (columns, rows) = (high[0] - low[0] + 1, high[1] - low[1] + 1);
        let (stride, buckets) = (i64::from(shelf.stride), i64::from(shelf.buckets));
        if columns.saturating_mul(rows) >= buckets {
            return (0..buckets).for_each(|column| {
                self.search_bucket(
                    shelf,
                    [column, 0],
                    |node| node.meeting(area),
                    |node, lane| visit(node.slots[lane]),
                )
            });
        }
        // Cells share buckets, so a search that may come to a bucket twice checks each box's own cell.
        let may_wrap = columns > stride || rows * stride > buckets;
        for cell in (low[1]..=high[1]).flat_map(|row| (low[0]..=high[0]).map(move |column| [column, row])) {
            self.search_bucket(
                shelf,
                cell,
                |node| node.meeting(area),
                |node, lane| {
                    if !may_wrap || shelf.cell_of(node.get(lane).min.as_dvec2()) == cell {
                        visit(node.slots[lane]);
                    }
                },
            );
        }
    }

    /// Visits each box that `from` meets along `path`. It may visit one twice, or one that it only passes closely.
    ///
    /// `visit` is given the share of the path that still matters, which starts as `limit`, and may lower it.
    #[inline(always)]
    pub fn along(
        &self,
        from: &Aabb,
        path: DVec2,
        wanted: u64,
        limit: &mut f64,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        for shelf in self.shelves.iter().filter(|shelf| shelf.tags & wanted != 0 && shelf.len > 0) {
            // The boxes are tested in `f32`, whose rounding grows with the path.
            let beam = Beam::new(from.grown(reach(path) as f32 * 4.0 * f32::EPSILON), path.as_vec2());
            let mut walk = shelf.walk(&beam.from, path);
            while let Some(strip) = walk.next_strip(*limit) {
                for cell in strip {
                    let share = *limit as f32;
                    self.search_bucket(
                        shelf,
                        cell,
                        |node| node.crossed(&beam, share),
                        |node, lane| *limit = visit(node.slots[lane], *limit),
                    );
                }
            }
        }
    }

    /// Visits all its slots, those near each other mostly one after another.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().flat_map(|node| &node.slots[..node.len as usize]).copied()
    }

    #[inline(always)]
    fn search_bucket(
        &self,
        shelf: &Shelf,
        cell: [i64; 2],
        test: impl Fn(&Node) -> u32,
        mut visit: impl FnMut(&Node, usize),
    ) {
        let mut index = shelf.bucket_at(cell);
        while index != NONE {
            let node = &self.nodes[index as usize];
            let mut lanes = test(node);
            while lanes != 0 {
                visit(node, lanes.trailing_zeros() as usize % LANES);
                lanes &= lanes - 1;
            }
            index = node.next;
        }
    }
}

impl Shelf {
    /// The cells to search along a path, or each bucket once if that is quicker.
    #[inline(always)]
    fn walk(&self, from: &Aabb, path: DVec2) -> Walk {
        if self.buckets > 1 {
            let low = (from.min.as_dvec2() - self.safe_reach()) * self.per_cell;
            let high = from.max.as_dvec2() * self.per_cell;
            let (first, last) =
                (self.cell_of(self.bounds.min.as_dvec2()), self.cell_of(self.bounds.max.as_dvec2()));
            let walk = Walk::new(low, high, path * self.per_cell, first, last);
            if walk.cells() < 16.0 * f64::from(self.buckets) {
                return walk;
            }
        }
        Walk::row(self.buckets)
    }
}
