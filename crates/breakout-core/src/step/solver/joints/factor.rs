//! Solves all the rows of a mechanism at once, by a sparse LDLᵀ factorization in blocks.
//!
//! With the leaves first, a tree of joints gains no new entries, so a chain costs in proportion to its links.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DMat3, DVec3};

use super::rows::{Mover, Rows};
use crate::math::tuning::MOST_COUPLED_JOINTS;
use crate::memory::push_gently;
use crate::step::solver::graph::FIRM;

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
struct Line {
    /// Its entries of L, by rising column.
    entries: Range<usize>,
    /// The first later line that has an entry in its column: its parent in the elimination tree.
    parent: u32,
    /// Whether it would have had too many entries, and so is solved by itself after the others.
    is_alone: bool,
    /// Whether it has nothing to solve, so that neither it nor its column counts.
    is_idle: bool,
    /// Its block of D⁻¹.
    inverse: DMat3,
    /// While a later line is worked out: that line, and where its entry in this column is.
    seen_by: (u32, usize),
    unknowns: DVec3,
}

#[derive(Debug, Default)]
pub(super) struct Factor {
    lines: Vec<Line>,
    columns: Vec<u32>,
    entries: Vec<DMat3>,
    /// The line at hand, before it is multiplied by D⁻¹.
    scaled: Vec<DMat3>,
}

impl Factor {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.columns.clear();
    }

    /// Adds the lines of a mechanism's rows, and says whether it takes them all in. If that would cost too much, those that close
    /// loops are left out. `first_lines` is a list by node to borrow.
    pub fn add(&mut self, rows: &[Rows], first_lines: &mut [u32]) -> bool {
        let starts = [self.lines.len(), self.columns.len()];
        let mut add_all = |takes_loops: bool| {
            self.lines.truncate(starts[0]);
            self.columns.truncate(starts[1]);
            rows.iter().flat_map(|rows| rows.nodes).for_each(|node| first_lines[node as usize] = NONE);
            rows.iter().fold(true, |all, rows| {
                all & self.add_line(rows.nodes, rows.closes_loop && !takes_loops, first_lines)
            })
        };
        add_all(true) || add_all(false)
    }

    pub fn is_alone(&self, line: usize) -> bool {
        self.lines[line].is_alone
    }

    /// It says whether the line is solved with the others. `first_lines` has each node's first.
    fn add_line(&mut self, nodes: [u32; 2], is_left_out: bool, first_lines: &mut [u32]) -> bool {
        let (number, start) = (self.lines.len() as u32, self.columns.len());
        for node in nodes.into_iter().filter(|_| !is_left_out) {
            let mut column = first_lines[node as usize];
            while let Some(line) = self
                .lines
                .get_mut(column as usize)
                .filter(|line| line.seen_by.0 != number && self.columns.len() <= start + MOST_COUPLED_JOINTS)
            {
                push_gently(&mut self.columns, column);
                (line.seen_by.0, column) = (number, line.parent);
            }
        }
        let is_alone = is_left_out || self.columns.len() > start + MOST_COUPLED_JOINTS;
        if is_alone {
            self.columns.truncate(start);
        } else {
            self.columns[start..].sort_unstable();
            for &column in &self.columns[start..] {
                self.lines[column as usize].parent = self.lines[column as usize].parent.min(number);
            }
            nodes
                .into_iter()
                .filter(|&node| node != FIRM)
                .for_each(|node| first_lines[node as usize] = first_lines[node as usize].min(number));
        }
        let line = Line {
            entries: start..self.columns.len(),
            parent: NONE,
            is_alone,
            is_idle: false,
            inverse: DMat3::ZERO,
            seen_by: (NONE, 0),
            unknowns: DVec3::ZERO,
        };
        push_gently(&mut self.lines, line);
        !is_alone
    }

    /// Factors the lines of one mechanism, as its rows now are.
    #[inline(never)]
    pub fn update(&mut self, range: Range<usize>, rows: &[Rows], movers: &[Mover]) {
        let Self { lines, columns, entries, scaled } = self;
        entries.resize(columns.len().max(entries.len()), DMat3::ZERO);
        scaled.resize(MOST_COUPLED_JOINTS, DMat3::ZERO);
        for number in range {
            let (own, mut taken) = (&rows[number], DMat3::ZERO);
            // It has seen nothing yet, whatever the last factoring left.
            (lines[number].seen_by.0, lines[number].is_idle) = (NONE, own.is_idle());
            if lines[number].is_idle {
                (lines[number].inverse, lines[number].unknowns) = (DMat3::ZERO, DVec3::ZERO);
                continue;
            }
            for (count, place) in lines[number].entries.clone().enumerate() {
                let column = columns[place] as usize;
                if lines[column].is_idle {
                    entries[place] = DMat3::ZERO;
                    continue;
                }
                let mut entry = own.response_to(&rows[column], movers);
                for shared in lines[column].entries.clone().filter(|_| count > 0) {
                    if let (seer, earlier) = lines[columns[shared] as usize].seen_by
                        && seer == number as u32
                    {
                        entry -= scaled[earlier] * entries[shared].transpose();
                    }
                }
                (scaled[count], entries[place], lines[column].seen_by) =
                    (entry, entry * lines[column].inverse, (number as u32, count));
                taken += entry * entries[place].transpose();
            }
            lines[number].inverse = own.invert(&own.response_to(own, movers), &taken);
        }
    }

    /// Applies the impulses that put each row on its piece. It returns the greatest error that there was, in slacks, and does
    /// nothing if that is no more than `enough`.
    #[inline(never)]
    pub fn solve(
        &mut self,
        range: Range<usize>,
        rows: &mut [Rows],
        movers: &mut [Mover],
        enough: f64,
    ) -> f64 {
        let (Self { lines, columns, entries, .. }, mut worst, mut has_alone) = (self, DVec3::ZERO, false);
        for number in range.clone() {
            if lines[number].is_idle {
                lines[number].unknowns = DVec3::ZERO;
                continue;
            }
            let mut errors = rows[number].errors(rows[number].speeds(movers));
            worst = worst.max(errors.abs() / rows[number].slack);
            lines[number]
                .entries
                .clone()
                .for_each(|place| errors -= entries[place] * lines[columns[place] as usize].unknowns);
            lines[number].unknowns = errors;
        }
        if worst.max_element() <= enough {
            return worst.max_element();
        }
        lines[range.clone()].iter_mut().for_each(|line| line.unknowns = line.inverse * line.unknowns);
        for number in range.clone().rev() {
            if lines[number].is_idle {
                continue;
            }
            let impulses = lines[number].unknowns;
            lines[number].entries.clone().for_each(|place| {
                lines[columns[place] as usize].unknowns -= entries[place].transpose() * impulses
            });
            has_alone |= lines[number].is_alone;
            if !lines[number].is_alone {
                rows[number].apply(movers, impulses);
            }
        }
        for number in range.filter(|&number| has_alone && lines[number].is_alone) {
            let impulses = lines[number].inverse * rows[number].errors(rows[number].speeds(movers));
            rows[number].apply(movers, impulses);
        }
        worst.max_element()
    }
}
