//! How one body moves among surfaces that will not give way, and when that is a crush.

use glam::DVec2;

use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{MAX_SQUIRT, PARALLEL};
use crate::math::{max, min};

/// The velocity nearest to `wanted` that goes into none of the `surfaces`, each of which moves along its normal at its
/// offset. There is none if they leave no room, or would squirt the body out past its top speed.
#[inline]
pub(super) fn slide(wanted: DVec2, surfaces: &[Plane], top_speed: f32) -> Option<DVec2> {
    let pushes: f64 = surfaces.iter().map(|surface| max(surface.offset, 0.0) * surface.offset).sum();
    if pushes == 0.0 {
        // To stand still is allowed, whatever rounding says.
        return Some(nearest_allowed(wanted, surfaces, 0.0).unwrap_or(DVec2::ZERO));
    }
    // Squares of speeds: what it may get from surfaces that form no wedge, and what a wedge may give it.
    let unwedged = (wanted.length_squared() + pushes) * (1.0 + PARALLEL);
    let wedged =
        min(unwedged + MAX_SQUIRT * MAX_SQUIRT * pushes, f64::from(top_speed) * f64::from(top_speed));
    nearest_allowed(wanted, surfaces, 0.0)
        .filter(|velocity| velocity.length_squared() <= max(unwedged, wedged))
}
