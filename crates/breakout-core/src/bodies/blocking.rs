//! What stops what: geometry, with layers and one-way solids taken into account.

use glam::DVec2;

use super::collider::Collider;
use super::search::Among;
use super::table::Bodies;
use crate::body::{Flags, Key};
use crate::geometry::{Impact, Meeting, Pair, Separation};
use crate::math::max_norm;
use crate::math::tuning::{DIP, PARALLEL, RIDING_DIP, ROUNDING, TOUCHING_DEPTH};

impl Collider<'_> {
    /// Whether `other` is of another group, still there, on layers that meet this one's.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (other.group != self.group) & !other.hot.is(Flags::GONE) & self.traits.meets(other.traits)
    }

    /// How deep a body that turns may dip into a firm solid. Its middle then stays clear.
    #[inline]
    pub fn dip(&self) -> f64 {
        DIP * self.shape.thickness
    }

    /// How deep it may end a step in a firm solid, where either turns. That is next to nothing unless its own outline does.
    #[inline]
    pub fn last_dip(&self) -> f64 {
        if self.hot.is(Flags::CURVED) { self.dip() } else { RIDING_DIP * self.shape.thickness }
    }

    /// Their separation, if they overlap and push each other out.
    #[inline]
    pub fn stuck_in(&self, other: &Self) -> Option<Separation> {
        let pushes = self.meets(other) && !self.is_one_way() && !other.is_one_way();
        if pushes { Pair::new(&self.shape, &other.shape).overlap() } else { None }
    }
}

impl Bodies {
    /// When `other` stops `mover`, which has `velocity` relative to it, up to the time `horizon`.
    #[inline(always)]
    pub fn impact(
        &self,
        mover: &Collider<'_>,
        other: &Collider<'_>,
        velocity: DVec2,
        horizon: f64,
    ) -> Option<Impact> {
        let pair = Pair::new(&mover.shape, &other.shape);
        self.impact_of(mover, other, velocity, pair.sweep(velocity, horizon))
    }

    /// The same, from the sweep of the two.
    #[inline(always)]
    pub fn impact_of(
        &self,
        mover: &Collider<'_>,
        other: &Collider<'_>,
        velocity: DVec2,
        meeting: Meeting,
    ) -> Option<Impact> {
        let (impact, gap) = match meeting {
            Meeting::Hit(impact) => (impact, 0.0),
            Meeting::Inside(inside) if velocity.dot(inside.normal) < -ROUNDING * max_norm(velocity) => {
                (inside.into(), inside.gap / mover.shape.tolerance(&other.shape))
            }
            _ => return None,
        };
        self.lets_block(mover, other, &impact, gap).then_some(impact)
    }

    /// How `other` touches `body`, if it does, with their tolerance. A corner of a one-way solid is given
    /// whichever way it faces, since only a motion can tell: see [`Bodies::impact`].
    #[inline(always)]
    pub fn touch(&self, body: &Collider<'_>, other: &Collider<'_>) -> Option<(Separation, f64)> {
        let pair = Pair::new(&body.shape, &other.shape);
        let tolerance = pair.tolerance();
        let touch = Some(pair.separation()).filter(|touch| touch.gap <= tolerance)?;
        let is_bare_corner = touch.at_corner && touch.gap >= -tolerance;
        (is_bare_corner || self.lets_block(body, other, &touch.into(), touch.gap / tolerance))
            .then_some((touch, tolerance))
    }

    /// Whether the one-way sides of the two, if they have any, stop this impact. `gap` is in tolerances.
    #[inline(always)]
    pub fn lets_block(&self, mover: &Collider<'_>, other: &Collider<'_>, impact: &Impact, gap: f64) -> bool {
        if !(mover.is_one_way() | other.is_one_way()) {
            return true;
        }
        gap >= -TOUCHING_DEPTH
            && (!mover.is_one_way() || self.is_solid_toward(mover, -impact.normal, impact.at_corner()))
            && (!other.is_one_way() || self.is_solid_toward(other, impact.normal, impact.at_corner()))
    }

    #[inline(never)]
    pub fn is_solid_toward(&self, solid: &Collider<'_>, normal: DVec2, at_corner: bool) -> bool {
        let (direction, one_way) = (self.facing(solid), solid.key);
        // A round body that is half way through a row of one-way tiles must not catch on the next one's corner.
        let is_seam = || {
            at_corner
                && normal.x.abs() > PARALLEL
                && self.tile(one_way).is_some()
                && self.map(one_way.slot).goes_on(one_way.index(), normal)
        };
        normal.dot(direction) > PARALLEL * max_norm(direction) && !is_seam()
    }

    /// The first solid that stops `mover` along `path`, of those that `counts`. They are taken to stand still.
    pub fn first_blocker(
        &self,
        mover: &Collider<'_>,
        path: DVec2,
        among: Among,
        counts: impl Fn(&Collider<'_>) -> bool,
    ) -> Option<(Impact, Key)> {
        let mut first: Option<(Impact, Key)> = None;
        self.along(&mover.shape, path, among, |other| {
            let horizon = first.map_or(1.0, |(impact, _)| impact.time);
            if mover.meets(&other)
                && counts(&other)
                && let Some(impact) = self.impact(mover, &other, path, horizon)
                && first.is_none_or(|(best, key)| {
                    (impact.time, impact.at_corner(), other.key) < (best.time, best.at_corner(), key)
                })
            {
                first = Some((impact, other.key));
            }
            first.map_or(1.0, |(impact, _)| impact.time)
        });
        first
    }
}
