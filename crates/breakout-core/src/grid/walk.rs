//! The cells that a moving box passes, nearest first.

use glam::DVec2;

use super::shelf::nearest_integer;
use crate::math::{max, min};

/// A box's path over cells of size 1, each centered on its whole numbers, cut into strips across its main axis.
pub(crate) struct Walk {
    /// Whether the main axis is y. All else here has the main axis as x.
    transposed: bool,
    low: DVec2,
    high: DVec2,
    path: DVec2,
    strip: i64,
    step: i64,
    strips_left: i64,
    /// The least and greatest cell of a strip.
    sideways: [i64; 2],
}

impl Walk {
    /// The walk of the box from `low` to `high` along `path`, among the cells from `first` to `last`.
    #[inline]
    pub fn new(low: DVec2, high: DVec2, path: DVec2, first: [i64; 2], last: [i64; 2]) -> Self {
        let transposed = path.y.abs() > path.x.abs();
        let turn = |vector: DVec2| if transposed { DVec2::new(vector.y, vector.x) } else { vector };
        let (low, high, path) = (turn(low), turn(high), turn(path));
        let (main, side) = (usize::from(transposed), usize::from(!transposed));
        let least = max(nearest_integer(low.x + min(path.x, 0.0)), first[main]);
        let most = min(nearest_integer(high.x + max(path.x, 0.0)), last[main]);
        let (strip, step) = if path.x < 0.0 { (most, -1) } else { (least, 1) };
        Self {
            transposed,
            low,
            high,
            path,
            strip,
            step,
            strips_left: most - least + 1,
            sideways: [first[side], last[side]],
        }
    }

    /// Roughly how many cells are left.
    pub fn cells(&self) -> f64 {
        self.strips_left as f64 * (self.high.y - self.low.y + self.high.x - self.low.x + 2.0)
    }

    /// The cells of the next strip that the box meets within the share `limit` of its path.
    #[inline]
    pub fn next_strip(&mut self, limit: f64) -> Option<impl Iterator<Item = [i64; 2]> + use<>> {
        if self.strips_left <= 0 {
            return None;
        }
        let (strip, transposed) = (self.strip, self.transposed);
        let (mut enters, mut leaves) = (0.0, limit);
        if self.path.x != 0.0 {
            let per_path = 1.0 / self.path.x;
            let (near, far) =
                ((strip as f64 - 0.5 - self.high.x) * per_path, (strip as f64 + 0.5 - self.low.x) * per_path);
            (enters, leaves) = (max(min(near, far), 0.0), min(max(near, far), limit));
        }
        if enters > limit {
            return None;
        }
        self.strip += self.step;
        self.strips_left -= 1;
        let (early, late) = (self.path.y * enters, self.path.y * leaves);
        let least = max(nearest_integer(self.low.y + min(early, late)), self.sideways[0]);
        let most = min(nearest_integer(self.high.y + max(early, late)), self.sideways[1]);
        Some((least..most + 1).map(move |side| if transposed { [side, strip] } else { [strip, side] }))
    }
}
