//! The solver's narrow phase: how the two bodies of a candidate lie.

use glam::DVec2;

use super::candidates::{Candidate, lot};
use crate::body::{flag, outline};
use crate::geometry::{Pair, Separation};
use crate::math::{Rng, max, min};
use crate::store::{Collider, Store};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manifold {
    pub normal: DVec2,
    pub gap: f64,
    pub tolerance: f64,
    /// The length that their margin, slop and allowance are shares of.
    pub girth: f64,
    /// Whether their layers meet.
    pub is_solid: bool,
    /// Whether sharp corners meet. Only a motion tells which face that is, so it is left to the sweeps.
    pub is_sharp: bool,
}

impl Manifold {
    /// It works in place, as a copy of what has just been written stalls the processor.
    #[inline(always)]
    pub fn find(&mut self, store: &Store, candidate: &Candidate) {
        let slot = candidate.slot;
        let (hot, other) = (&store.hot[slot as usize], &store.hot[candidate.other.slot as usize]);
        if (hot.outline == outline::CIRCLE) & (other.outline == outline::CIRCLE) & !candidate.other.is_rope()
        {
            *self = Self::new(
                &Collider::circle(slot, hot),
                &Collider::circle(candidate.other.slot, other),
                candidate.spread,
            );
        } else {
            self.find_any(store, slot, candidate);
        }
    }

    #[inline(never)]
    fn find_any(&mut self, store: &Store, slot: u32, candidate: &Candidate) {
        *self = match candidate.other.is_rope().then(|| store.span(slot, 0.0)).flatten() {
            Some(span) => {
                let (Separation { normal, gap, .. }, girth) =
                    (span.separation(), store.body(slot).shape.girth());
                Self { normal, gap, tolerance: span.tolerance, girth, is_solid: true, is_sharp: false }
            }
            None => Self::new(&store.body(slot), &store.collider(candidate.other), candidate.spread),
        };
    }

    /// Whether they are within this share of their girth, with a normal to go by.
    #[inline(always)]
    pub fn is_within(&self, margin: f64) -> bool {
        (self.gap <= max(margin * self.girth, self.tolerance)) & !self.is_sharp
    }

    #[inline(always)]
    fn new(body: &Collider<'_>, other: &Collider<'_>, spread: f32) -> Self {
        let pair = Pair::new(&body.shape, &other.shape);
        let (mut separation, tolerance) = (pair.separation(), pair.tolerance());
        let is_sharp = body.shape.radius + other.shape.radius <= tolerance
            && separation.at_corner
            && separation.gap >= -tolerance;
        if (body.shape.at.x == other.shape.at.x) & (body.shape.at.y == other.shape.at.y) {
            separation = parting_at_random(*body, *other).unwrap_or(separation);
        }
        let girth = if other.hot.is(flag::DYNAMIC) {
            min(body.shape.girth(), other.shape.girth())
        } else {
            body.shape.girth()
        };
        Self {
            normal: separation.normal,
            gap: separation.gap * f64::from(spread),
            tolerance,
            girth,
            is_solid: body.traits.meets(other.traits),
            is_sharp,
        }
    }
}

/// Bodies on one spot have several shortest ways apart. If all took the same, they would end in one long row.
#[cold]
fn parting_at_random(body: Collider<'_>, other: Collider<'_>) -> Option<Separation> {
    let nudge = Rng::new(lot(&body, other.key)).direction().as_dvec2() * body.shape.tolerance(&other.shape);
    Pair::new(&body.shape.moved(nudge), &other.shape).overlap().filter(|_| other.hot.is(flag::DYNAMIC))
}
