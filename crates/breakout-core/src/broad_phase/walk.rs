//! The cells that a moving box passes, nearest first.

use glam::DVec2;

use super::level::nearest_integer;
use crate::math::{max, min};

/// A box's path over cells of size 1, each centered on its whole numbers, cut into strips across its main axis.
pub(crate) struct Walk {
    /// Whether the main axis is y. All else here has the main axis as x.
    transposed: bool,
    /// The box's least and greatest y, and how far they go.
    low: f64,
    high: f64,
    drift: f64,
    strip: i64,
    step: i64,
    strips_left: i64,
    /// The shares of the path at which the box enters and leaves strip 0, and the share from strip to strip.
    enters: f64,
    leaves: f64,
    per_strip: f64,
    /// The least and greatest cell of a strip.
    sideways: [i64; 2],
}

impl Walk {
    /// The walk of the box from `low` to `high` along `path`, among the cells from `first` to `last`.
    #[inline(always)]
    pub fn new(low: DVec2, high: DVec2, path: DVec2, first: [i64; 2], last: [i64; 2]) -> Self {
        let transposed = path.y.abs() > path.x.abs();
        let (main, side) = (usize::from(transposed), usize::from(!transposed));
        let (low, high, path) = (low.to_array(), high.to_array(), path.to_array());
        let least = max(nearest_integer(low[main] + min(path[main], 0.0)), first[main]);
        let most = min(nearest_integer(high[main] + max(path[main], 0.0)), last[main]);
        let is_backward = usize::from(path[main] < 0.0);
        // A path too short to divide by is taken to be in every strip all the time.
        let (per_strip, always) = if path[main].abs() > 1e-9 { (1.0 / path[main], 0.0) } else { (0.0, 1.0) };
        let (near, far) = ((-0.5 - high[main]) * per_strip, (0.5 - low[main]) * per_strip);
        Self {
            transposed,
            low: low[side],
            high: high[side],
            drift: path[side],
            strip: [least, most][is_backward],
            step: [1, -1][is_backward],
            strips_left: most - least + 1,
            enters: min(near, far),
            leaves: max(near, far) + always,
            per_strip,
            sideways: [first[side], last[side]],
        }
    }

    /// The first `columns` cells of row 0.
    #[inline]
    pub fn row(columns: u32) -> Self {
        let last = i64::from(columns) - 1;
        let (low, high, drift, enters, leaves, per_strip) = (0.0, last as f64, 0.0, 0.0, 1.0, 0.0);
        Self {
            transposed: true,
            low,
            high,
            drift,
            strip: 0,
            step: 1,
            strips_left: 1,
            enters,
            leaves,
            per_strip,
            sideways: [0, last],
        }
    }

    /// Roughly how many cells are left.
    #[inline]
    pub fn cells(&self) -> f64 {
        self.strips_left as f64
            * (self.high - self.low + 2.0 + min(self.leaves - self.enters, 1.0) * self.drift.abs())
    }

    /// The cells of the next strip that the box meets within the share `limit` of its path.
    #[inline(always)]
    pub fn next_strip(&mut self, limit: f64) -> Option<impl Iterator<Item = [i64; 2]> + use<>> {
        let (strip, main) = (self.strip, usize::from(self.transposed));
        let share = strip as f64 * self.per_strip;
        let (enters, leaves) = (max(self.enters + share, 0.0), min(self.leaves + share, limit));
        if (self.strips_left <= 0) | (enters > limit) {
            return None;
        }
        self.strip += self.step;
        self.strips_left -= 1;
        let (early, late) = (self.drift * enters, self.drift * leaves);
        let least = max(nearest_integer(self.low + min(early, late)), self.sideways[0]);
        let most = min(nearest_integer(self.high + max(early, late)), self.sideways[1]);
        Some((least..most + 1).map(move |side| [[strip, side][main], [side, strip][main]]))
    }
}
