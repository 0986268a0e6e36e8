//! What a body touches.

use glam::DVec2;

use super::bodies::Store;
use super::collider::Collider;
use super::search::Among;
use crate::geometry::Pair;
use crate::math::min;
use crate::math::tuning::SLOP;

impl Store {
    /// Gives `visit` each, with the point and the normal, as [`World::touching`](crate::World::touching) counts them.
    pub fn each_touch(&self, slot: u32, among: Among, mut visit: impl FnMut(&Collider<'_>, DVec2, DVec2)) {
        let body = self.body(slot);
        self.near(&body.shape.speculative_bounds(), among, |other| {
            if !body.meets(&other) {
                return;
            }
            let pair = Pair::new(&body.shape, &other.shape);
            let touch = pair.separation();
            // The solver may leave a hair between two bodies that lean on each other.
            let leans = || {
                touch.gap <= SLOP * min(body.shape.girth(), other.shape.girth())
                    && self.has_lasting_contact(body.key, other.key)
            };
            if touch.gap > pair.tolerance() && !leans() {
                return;
            }
            let is_sharp = touch.at_corner
                && body.shape.radius + other.shape.radius == 0.0
                && touch.gap >= -pair.tolerance();
            let is_sensed = body.is_sensor() || other.is_sensor();
            if !is_sharp
                && (is_sensed || self.lets_block(&body, &other, &touch.into(), touch.gap / pair.tolerance()))
            {
                let point = body.shape.contact_point(&other.shape, touch.normal, touch.gap);
                visit(&other, point, touch.normal);
            }
        });
    }
}
