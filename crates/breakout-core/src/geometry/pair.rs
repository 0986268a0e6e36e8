//! Sends a pair of shapes to the quickest obstacle that fits them.

use core::hint::cold_path;

use glam::DVec2;

use super::hull::{Hull, circle_separation};
use super::obstacle::{self, Meeting, Obstacle, Separation};
use super::placed::PlacedShape;
use super::rounded_box::{Disc, RoundedBox};
use super::shortcuts::{Approach, Shortcuts};
use crate::math::max;
use crate::math::planes::Plane;
use crate::math::tuning::{MIN_THICKNESS, TOUCH};

/// Two shapes in their places. Normals point from the second to the first, and velocities are the first's,
/// relative to the second.
pub(crate) struct Pair<'a> {
    pub first: &'a PlacedShape<'a>,
    pub second: &'a PlacedShape<'a>,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(first: &'a PlacedShape<'a>, second: &'a PlacedShape<'a>) -> Self {
        Self { first, second }
    }

    #[inline(always)]
    pub fn tolerance(&self) -> f64 {
        self.first.tolerance(self.second)
    }

    /// At least the tolerance, and at most twice what it is for thick shapes. It is quicker to work out.
    #[inline(always)]
    fn slack(&self) -> f64 {
        let (first, second) = (self.first, self.second);
        let spans = first.at.abs() + second.at.abs() + (first.half + second.half);
        TOUCH * (spans.x + spans.y + (first.radius + second.radius))
    }

    #[inline(always)]
    pub fn separation(&self) -> Separation {
        match self.rounded_box() {
            Some(RoundedBox { half: DVec2::ZERO, radius, .. }) => {
                Disc { radius }.separation(self.offset(), self.tolerance())
            }
            Some(rounded_box) => rounded_box.separation(self.offset(), self.tolerance()),
            None => out_of_line(*self.first, *self.second, |pair| pair.polygon_separation()),
        }
    }

    /// The separation, if they touch or overlap.
    #[inline(always)]
    pub fn touch(&self) -> Option<Separation> {
        Some(self.separation()).filter(|separation| separation.gap <= self.tolerance())
    }

    /// The separation, if they overlap by more than a touch.
    #[inline(always)]
    pub fn overlap(&self) -> Option<Separation> {
        Some(self.separation()).filter(|separation| separation.gap < -self.tolerance())
    }

    /// Whether they [overlap](Self::overlap). Two rectangles need no normal for that.
    #[inline(always)]
    pub fn overlaps(&self) -> bool {
        match self.rounded_box() {
            Some(RoundedBox { half, radius: 0.0, .. }) => {
                let outside = self.offset().abs() - half;
                let depth = -max(outside.x, outside.y);
                depth > self.slack() || depth > self.tolerance()
            }
            _ => out_of_line(*self.first, *self.second, |pair| pair.overlap().is_some()),
        }
    }

    /// The first touch while approaching, from time 0 to `horizon`.
    #[inline(always)]
    pub fn sweep(&self, velocity: DVec2, horizon: f64) -> Meeting {
        self.sweep_expecting::<false>(velocity, horizon)
    }

    /// The same, but quicker if it hits: for a pair that a test of their boxes has let through.
    #[inline(always)]
    pub fn sweep_likely_hit(&self, velocity: DVec2, horizon: f64) -> Meeting {
        self.sweep_expecting::<true>(velocity, horizon)
    }

    #[inline(always)]
    fn sweep_expecting<const HIT: bool>(&self, velocity: DVec2, horizon: f64) -> Meeting {
        let approach = Approach { from: self.offset(), velocity, horizon, slack: self.slack() };
        match self.rounded_box() {
            Some(RoundedBox { half: DVec2::ZERO, radius, .. }) => {
                self.quick_sweep::<HIT>(Disc { radius }, &approach)
            }
            Some(rounded_box) => self.quick_sweep::<HIT>(rounded_box, &approach),
            None => out_of_line(*self.first, *self.second, move |pair| pair.general_sweep(velocity, horizon)),
        }
    }

    #[inline(always)]
    fn quick_sweep<const HIT: bool>(
        &self,
        obstacle: impl Obstacle + Shortcuts,
        approach: &Approach,
    ) -> Meeting {
        if !HIT && obstacle.is_plain_miss(approach) {
            return Meeting::Miss;
        }
        if let Some(impact) = obstacle.plain_hit(approach) {
            return Meeting::Hit(impact);
        }
        cold_path();
        if HIT && obstacle.is_plain_miss(approach) {
            return Meeting::Miss;
        }
        obstacle::sweep(obstacle, approach.from, approach.velocity, approach.horizon, self.tolerance())
    }

    /// The times, past and future, between which they overlap by more than `depth`.
    pub fn time_inside(&self, velocity: DVec2, depth: f64) -> Option<(f64, f64)> {
        match self.rounded_box() {
            Some(rounded_box) => obstacle::time_inside(&rounded_box, self.offset(), velocity, depth),
            None => obstacle::time_inside(&self.hull(), self.offset(), velocity, depth),
        }
    }

    /// Gives `visit` the moves of the first that part them: the shortest, then one past each face, then one
    /// in each of `directions`.
    pub fn ways_out(&self, directions: &[DVec2], visit: impl FnMut(Plane)) {
        let (hull, from) = (self.hull(), self.offset());
        let shortest = hull.separation(from, self.tolerance()).normal;
        let extra =
            directions.iter().copied().filter(|&direction| hull.normals().all(|normal| normal != direction));
        let normals = core::iter::once(shortest)
            .chain(hull.normals().chain(extra).filter(|&normal| normal != shortest));
        let past = |normal: DVec2| Plane {
            normal,
            offset: hull.shadow(normal).1 + hull.radius() - from.dot(normal),
        };
        normals.map(past).for_each(visit);
    }

    /// A circle needs no hull.
    #[inline(always)]
    fn polygon_separation(&self) -> Separation {
        if self.first.is_circle() && self.second.points.len() > 1 {
            return circle_separation(self.first, self.second, self.tolerance());
        }
        self.general_separation()
    }

    pub fn general_separation(&self) -> Separation {
        self.hull().separation(self.offset(), self.tolerance())
    }

    pub fn general_sweep(&self, velocity: DVec2, horizon: f64) -> Meeting {
        obstacle::sweep(self.hull(), self.offset(), velocity, horizon, self.tolerance())
    }

    #[inline(always)]
    fn offset(&self) -> DVec2 {
        self.first.at - self.second.at
    }

    #[inline(always)]
    fn rounded_box(&self) -> Option<RoundedBox> {
        let (first, second) = (self.first, self.second);
        (first.points.is_empty() && second.points.is_empty()).then(|| RoundedBox {
            half: first.half + second.half,
            radius: first.radius + second.radius,
            is_thin: first.thickness < MIN_THICKNESS,
        })
    }

    fn hull(&self) -> Hull {
        Hull::new(self.first, self.second)
    }
}

/// Runs a slow case on copies, so that the fast cases around the call can keep their shapes in registers.
#[inline(never)]
fn out_of_line<T>(
    first: PlacedShape<'_>,
    second: PlacedShape<'_>,
    slow_case: impl FnOnce(Pair<'_>) -> T,
) -> T {
    slow_case(Pair::new(&first, &second))
}
