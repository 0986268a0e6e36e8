//! The solids around one move, looked up once for all of its casts.

use glam::DVec2;

use super::probe::Gait;
use crate::body::flag;
use crate::geometry::swept_box;
use crate::math::{Aabb, min};
use crate::space::{Among, Piece, Space};

const MOST_SOLIDS: usize = 8;

pub(super) struct Nearby<'a> {
    /// Where it knows every solid that the character meets. It is `None` if the move is long, or they are many.
    area: Option<Aabb>,
    solids: [Option<Piece<'a>>; MOST_SOLIDS],
    len: usize,
    /// The flags that any of them has.
    flags: u32,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub fn nothing() -> Self {
        Self { area: None, solids: [None; MOST_SOLIDS], len: 0, flags: 0 }
    }

    /// Looks along a move. One that walks on a floor does not go into it, but may be drawn down to another.
    #[inline(always)]
    pub fn look(&mut self, space: &'a Space, body: &Piece<'a>, mut path: DVec2, walk: Option<&Gait>) {
        let mut below = DVec2::ZERO;
        if let Some(gait) = walk {
            below = gait.up * -gait.snap_after(path.length());
            path -= gait.up * min(path.dot(gait.up), 0.0);
        }
        if body.hot.is(flag::SENSOR) || !body.collider.is_short(path.abs() + below.abs()) {
            return;
        }
        // The little extra is for the rounding of the casts' own boxes.
        let (middle, half) = body.collider.extent();
        let half = (half + 0.5 * below.abs() + 0.01 * body.collider.thickness).as_vec2();
        let area = swept_box(middle + 0.5 * below, middle + 0.5 * below + path, half);
        space.near(
            &area,
            Among::solids(body.hot.mask),
            #[inline(always)]
            |other| {
                if body.meets(&other) {
                    self.solids[self.len % MOST_SOLIDS] = Some(other);
                    self.len += 1;
                    self.flags |= other.hot.flags;
                }
            },
        );
        self.area = (self.len <= MOST_SOLIDS).then_some(area);
    }

    #[inline(always)]
    pub fn is_all_fixed(&self) -> bool {
        self.flags & flag::MOVER == 0
    }

    /// All the solids that the character may meet within `bounds`, if it knows them.
    #[inline(always)]
    pub fn within(&self, bounds: Aabb) -> Option<impl Iterator<Item = &Piece<'a>>> {
        self.area.filter(|area| area.holds(&bounds))?;
        Some(self.solids.iter().map_while(Option::as_ref))
    }
}
