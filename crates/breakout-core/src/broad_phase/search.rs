//! Searches of the grid, by area and along a path.

use alloc::vec::Vec;

use glam::DVec2;

use super::grid::Grid;
use super::level::Level;
use super::node::{Beam, LANES, NONE, Node, Window};
use super::walk::Walk;
use crate::math::{Aabb, max_each, max_norm, min_each};
use crate::memory::grow_gently;

impl Grid {
    /// Visits each box that meets `area` once, in the groups that have a tag of `wanted`.
    /// A [shortlist](Self::shortlist) is quicker, where it will do.
    pub fn near(&self, area: &Aabb, wanted: u64, visit: &mut dyn FnMut(u32)) {
        for level in self.levels.iter().filter(|level| level.tags & wanted != 0 && level.bounds.meets(area)) {
            self.search_wide(level, area, visit);
        }
    }

    fn search_wide(&self, level: &Level, area: &Aabb, visit: &mut dyn FnMut(u32)) {
        let low = level.cell_of(max_each(area.min, level.bounds.min).as_dvec2() - level.safe_reach());
        let high = level.cell_of(min_each(area.max, level.bounds.max).as_dvec2());
        let window = Window::new(area);
        let (columns, rows) = (high[0] - low[0] + 1, high[1] - low[1] + 1);
        let (stride, buckets) = (i64::from(level.stride), i64::from(level.buckets));
        if columns.saturating_mul(rows) >= buckets {
            return (0..buckets).for_each(|column| {
                self.search_bucket(
                    level,
                    [column, 0],
                    |node| node.meeting(&window),
                    |node, lane| visit(node.slots[lane]),
                )
            });
        }
        // Cells share buckets, so a search that may come to a bucket twice checks each box's own cell.
        let may_wrap = columns > stride || rows * stride > buckets;
        for cell in (low[1]..=high[1]).flat_map(|row| (low[0]..=high[0]).map(move |column| [column, row])) {
            self.search_bucket(
                level,
                cell,
                |node| node.meeting(&window),
                |node, lane| {
                    if !may_wrap || level.cell_of(node.get(lane).min.as_dvec2()) == cell {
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
        for level in self.levels.iter().filter(|level| level.tags & wanted != 0 && level.len > 0) {
            // The boxes are tested in `f32`, whose rounding grows with the path.
            let beam = Beam::new(from.grown(max_norm(path) as f32 * 4.0 * f32::EPSILON), path.as_vec2());
            let mut walk = level.walk(&beam.from, path);
            while let Some(strip) = walk.next_strip(*limit) {
                for cell in strip {
                    let share = *limit as f32;
                    self.search_bucket(
                        level,
                        cell,
                        |node| node.crossed(&beam, share),
                        |node, lane| *limit = visit(node.slots[lane], *limit),
                    );
                }
            }
        }
    }

    /// Fills a list with all its slots, those near each other mostly one after another.
    #[inline(never)]
    pub fn list_by_place(&self, slots: &mut Vec<u32>) {
        slots.clear();
        grow_gently(slots, self.levels.iter().map(|level| level.len as usize).sum::<usize>() + LANES);
        for node in &self.nodes {
            // Copying all the lanes and dropping the empty ones takes no branch.
            let len = slots.len() + node.len as usize;
            slots.extend_from_slice(&node.slots);
            slots.truncate(len);
        }
    }

    #[inline(always)]
    fn search_bucket(
        &self,
        level: &Level,
        cell: [i64; 2],
        test: impl Fn(&Node) -> u32,
        mut visit: impl FnMut(&Node, usize),
    ) {
        let mut index = level.bucket_at(cell);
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

impl Level {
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
