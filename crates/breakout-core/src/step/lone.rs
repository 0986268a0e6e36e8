//! The quick way with the commonest contact: two bodies that bounce, with nothing else going on.

use glam::DVec2;

use super::Step;
use super::cluster::rebound;
use super::queue::Forecast;
use crate::body::{Key, flag};
use crate::event::{Event, Hit};
use crate::math::limits::MAX_SPEED;
use crate::math::{max, reach};

/// A body that has had this many contacts in a step may be wedged, which only a cluster can settle.
const MOST_LONE_CONTACTS: u16 = 4;

impl Step<'_> {
    /// Bounces a pair without looking for other contacts, if none can matter, and says whether it did.
    ///
    /// Anything else that they touch is not approaching. If the bounce makes it so, that is forecast next.
    #[inline]
    pub(super) fn bounce_alone(&mut self, forecast: &Forecast) -> bool {
        let Forecast { slot, other, impact, .. } = *forecast;
        let space = &*self.space;
        let (a, b) = (space.body_at(slot, self.now), space.piece(other).at_time(self.now));
        let (cold_a, cold_b) = (&space.cold[slot as usize], space.cold_of(other));
        let (is_pair, restitution) = (b.hot.is(flag::DYNAMIC), max(cold_a.restitution, cold_b.restitution));
        // A body that is accelerated or still may be holding up others, or be held up.
        let is_plain = |slot: u32| {
            let hot = &space.hot[slot as usize];
            hot.is_free()
                && hot.velocity != DVec2::ZERO
                && space.acceleration(slot) == DVec2::ZERO
                && self.work.marks[slot as usize].contacts < MOST_LONE_CONTACTS
        };
        let is_simple = is_plain(slot) && if is_pair { is_plain(other.slot) } else { b.hot.is(flag::FIXED) };
        if !is_simple
            || restitution == 0.0
            || cold_a.hits | cold_b.hits != 0
            || self.work.queue.has_company(forecast)
        {
            return false;
        }
        let relative = b.hot.velocity - a.hot.velocity;
        let change = rebound(
            relative,
            impact.normal,
            f64::from(restitution),
            f64::from(max(cold_a.friction, cold_b.friction)),
        );
        let share = if is_pair {
            f64::from(cold_b.mass) / (f64::from(cold_a.mass) + f64::from(cold_b.mass))
        } else {
            1.0
        };
        let velocities = [a.hot.velocity + change * share, b.hot.velocity - change * (1.0 - share)];
        if max(reach(velocities[0]), reach(velocities[1])) > f64::from(MAX_SPEED) {
            return false;
        }
        let hit = Hit {
            time: self.now as f32,
            a: space.party(Key::body(slot)),
            b: space.party(other),
            point: a.collider.contact_point(&b.collider, impact.normal, 0.0).as_vec2(),
            normal: impact.normal.as_vec2(),
            speed: relative.dot(impact.normal) as f32,
        };
        self.report(Event::Hit(hit));
        self.marks(slot).contacts += 1;
        self.redirect(slot, velocities[0]);
        if is_pair {
            self.marks(other.slot).contacts += 1;
            self.redirect(other.slot, velocities[1]);
        }
        true
    }
}
