//! The solids around one move, looked up once for all of its casts.

use glam::DVec2;

use crate::bodies::{Among, Bodies, Collider};
use crate::body::Flags;
use crate::character_table::CharacterSettings;
use crate::geometry::swept_box;
use crate::math::tuning::NEARBY_SOLIDS;
use crate::math::{Aabb, min};

pub(super) struct Nearby<'a> {
    /// Where it knows every solid that the character meets. It is `None` if the move is long, or they are many.
    area: Option<Aabb>,
    solids: [Option<Collider<'a>>; NEARBY_SOLIDS],
    len: usize,
    /// The flags that any of them has.
    flags: Flags,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub fn nothing() -> Self {
        Self { area: None, solids: [None; NEARBY_SOLIDS], len: 0, flags: Flags::empty() }
    }

    /// Looks along a move. One that walks on a floor does not go into it, but may be drawn down to another.
    #[inline(always)]
    pub fn look(
        &mut self,
        bodies: &'a Bodies,
        body: &Collider<'a>,
        sees: impl Fn(&Collider<'_>) -> bool,
        mut path: DVec2,
        walk: Option<&CharacterSettings>,
    ) {
        let mut below = DVec2::ZERO;
        if let Some(settings) = walk {
            below = settings.up * -settings.snap_after(path.length());
            path -= settings.up * min(path.dot(settings.up), 0.0);
        }
        if body.hot.is(Flags::SENSOR | Flags::ROOT) || !body.shape.is_short(path.abs() + below.abs()) {
            return;
        }
        // The little extra is for the rounding of the casts' own boxes.
        let (middle, half) = body.shape.extent();
        let half = (half + 0.5 * below.abs() + 0.01 * body.shape.thickness).as_vec2();
        let area = swept_box(middle + 0.5 * below, middle + 0.5 * below + path, half);
        bodies.near(
            &area,
            Among::solids(body.hot.mask),
            #[inline(always)]
            |other| {
                if body.meets(&other) && sees(&other) {
                    self.solids[self.len % NEARBY_SOLIDS] = Some(other);
                    self.len += 1;
                    self.flags |= other.hot.flags;
                }
            },
        );
        self.area = (self.len <= NEARBY_SOLIDS).then_some(area);
    }

    /// Whether it knows that nothing near moves.
    #[inline(always)]
    pub fn is_all_fixed(&self) -> bool {
        self.area.is_some() && !self.flags.intersects(Flags::MOVER)
    }

    /// All the solids that the character may meet within `bounds`, if it knows them.
    #[inline(always)]
    pub fn within(&self, bounds: Aabb) -> Option<impl Iterator<Item = &Collider<'a>>> {
        self.area.filter(|area| area.holds(&bounds))?;
        Some(self.solids.iter().map_while(Option::as_ref))
    }
}
