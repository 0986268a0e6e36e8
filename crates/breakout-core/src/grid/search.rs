//! Searches of the grid, by area and along a path.

use glam::DVec2;

use super::Grid;
use super::node::{Beam, LANES, NONE, Node};
use super::shelf::Shelf;
use super::walk::Walk;
use crate::math::{Aabb, max_each, min_each, reach};

impl Grid {
    /// Visits each box that meets `area`, in the groups that have a tag of `wanted`.
    #[inline(always)]
    pub fn near(&self, area: &Aabb, wanted: u64, mut visit: impl FnMut(u32)) {
        for shelf in &self.shelves {
            if shelf.tags & wanted != 0 && shelf.bounds.meets(area) {
                self.search_area(shelf, area, &mut visit);
            }
        }
    }

    /// Visits each box that `from` meets along `path`, and maybe some that it passes closely.
    ///
    /// `visit` is given the share of the path that still matters, which starts as `limit`, and may lower it.
    pub fn along(
        &self,
        from: &Aabb,
        path: DVec2,
        wanted: u64,
        limit: &mut f64,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        // The boxes are tested in `f32`, whose rounding grows with the path.
        let from = from.grown(reach(path) as f32 * 4.0 * f32::EPSILON);
        let beam = Beam::new(from, path.as_vec2());
        for shelf in self.shelves.iter().filter(|shelf| shelf.tags & wanted != 0 && shelf.len > 0) {
            self.search_path(shelf, &beam, path, limit, &mut visit);
        }
    }

    #[inline(always)]
    fn search_area(&self, shelf: &Shelf, area: &Aabb, visit: &mut impl FnMut(u32)) {
        let (mut first, mut last, mut may_wrap) = ([0, 0], [i64::from(shelf.buckets) - 1, 0], false);
        if shelf.buckets > 1 {
            let low = shelf.cell_of(max_each(area.min, shelf.bounds.min).as_dvec2() - shelf.safe_reach());
            let high = shelf.cell_of(min_each(area.max, shelf.bounds.max).as_dvec2());
            let (columns, rows) = (high[0] - low[0] + 1, high[1] - low[1] + 1);
            let (stride, buckets) = (i64::from(shelf.stride), i64::from(shelf.buckets));
            if columns <= stride && rows * stride <= buckets {
                (first, last) = (low, high);
            } else if columns.saturating_mul(rows) < buckets {
                (first, last, may_wrap) = (low, high, true);
            }
        }
        for row in first[1]..last[1] + 1 {
            for column in first[0]..last[0] + 1 {
                let only_cell = may_wrap.then_some([column, row]);
                self.search_bucket(shelf, [column, row], only_cell, |node| node.meeting(area), &mut *visit);
            }
        }
    }

    #[inline]
    fn search_path(
        &self,
        shelf: &Shelf,
        beam: &Beam,
        path: DVec2,
        limit: &mut f64,
        visit: &mut impl FnMut(u32, f64) -> f64,
    ) {
        let mut search = |cell: [i64; 2], only_cell: Option<[i64; 2]>, limit: &mut f64| {
            let share = *limit as f32;
            self.search_bucket(
                shelf,
                cell,
                only_cell,
                |node| node.crossed(beam, share),
                |slot| *limit = visit(slot, *limit),
            );
        };
        let buckets = i64::from(shelf.buckets);
        if buckets > 1 {
            let low = (beam.from.min.as_dvec2() - shelf.safe_reach()) * shelf.per_cell;
            let high = beam.from.max.as_dvec2() * shelf.per_cell;
            let [first, last] =
                [shelf.bounds.min, shelf.bounds.max].map(|corner| shelf.cell_of(corner.as_dvec2()));
            let mut walk = Walk::new(low, high, path * shelf.per_cell, first, last);
            // A path through a sparse shelf may cross more cells than there are buckets.
            if walk.cells() < 16.0 * buckets as f64 {
                while let Some(strip) = walk.next_strip(*limit) {
                    strip.for_each(|cell| search(cell, Some(cell), limit));
                }
                return;
            }
        }
        (0..buckets).for_each(|column| search([column, 0], None, limit));
    }

    /// Cells share buckets, so a search that may come to a bucket twice names the cell that it is after.
    #[inline(always)]
    fn search_bucket(
        &self,
        shelf: &Shelf,
        cell: [i64; 2],
        only_cell: Option<[i64; 2]>,
        test: impl Fn(&Node) -> u32,
        mut visit: impl FnMut(u32),
    ) {
        let mut index = shelf.bucket_at(cell);
        while index != NONE {
            let node = &self.nodes[index as usize];
            let mut lanes = test(node);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                if only_cell.is_none_or(|cell| shelf.cell_of(node.get(lane).min.as_dvec2()) == cell) {
                    visit(node.slots[lane]);
                }
            }
            index = node.next;
        }
    }
}
