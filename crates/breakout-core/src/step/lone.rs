//! The quick way with the commonest contact: two bodies that bounce, with nothing else going on.

use glam::DVec2;

use super::Step;
use super::cluster::rebound;
use super::queue::Forecast;
use crate::body::{Hot, Key, flag, outline};
use crate::event::{Event, Hit};
use crate::math::limits::MAX_SPEED;
use crate::math::{max, max_norm};
use crate::store::Collider;

/// A body that has had this many contacts in a step may be wedged, which only a cluster can settle.
const MOST_LONE_CONTACTS: u16 = 4;

impl Step<'_> {
    /// Bounces a pair without looking for other contacts, if none can matter, and says whether it did.
    ///
    /// Anything else that they touch is not approaching. If the bounce makes it so, that is forecast next.
    #[inline]
    pub(super) fn bounce_alone(&mut self, forecast: &Forecast) -> bool {
        let Forecast { slot, other, impact, .. } = *forecast;
        let store = &*self.store;
        let (a, b) = (&store.hot[slot as usize], store.hot_of(other));
        let (cold_a, cold_b) = (&store.cold[slot as usize], store.cold_of(other));
        let (is_pair, restitution) = (b.is(flag::DYNAMIC), max(cold_a.restitution, cold_b.restitution));
        let is_simple = self.flies_free(slot, a)
            && if is_pair { self.flies_free(other.slot, b) } else { b.is(flag::FIXED) };
        if !is_simple || restitution == 0.0 || self.work.queue.has_company(forecast) {
            return false;
        }
        let is_breakable = cold_a.hits | cold_b.hits != 0;
        let relative = b.velocity - a.velocity;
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
        let velocities = [a.velocity + change * share, b.velocity - change * (1.0 - share)];
        if max(max_norm(velocities[0]), max_norm(velocities[1])) > f64::from(MAX_SPEED) {
            return false;
        }
        let hit = Hit {
            time: self.now as f32,
            a: store.party(Key::body(slot)),
            b: store.party(other),
            point: self.point_of_impact(forecast).as_vec2(),
            normal: impact.normal.as_vec2(),
            speed: relative.dot(impact.normal) as f32,
        };
        self.report(Event::Hit(hit));
        self.marks(slot).contacts += 1;
        self.turn(slot, velocities[0]);
        if is_pair {
            self.marks(other.slot).contacts += 1;
            self.turn(other.slot, velocities[1]);
        }
        if is_breakable {
            self.count_lone_hit(Key::body(slot), other);
            self.count_lone_hit(other, Key::body(slot));
        }
        self.forecast_parted(slot, other, is_pair);
        true
    }

    #[inline(never)]
    fn count_lone_hit(&mut self, key: Key, by: Key) {
        if let hits @ 1.. = self.store.cold_of(key).hits {
            self.store.cold[key.slot as usize].hits = hits - 1;
            if hits == 1 {
                self.break_body(key.slot, by);
            }
        }
    }

    /// A body that is accelerated or still may be holding up others, or be held up.
    #[inline(always)]
    fn flies_free(&self, slot: u32, hot: &Hot) -> bool {
        hot.is_free()
            && hot.velocity != DVec2::ZERO
            && self.store.acceleration(slot) == DVec2::ZERO
            && self.work.marks[slot as usize].contacts < MOST_LONE_CONTACTS
    }

    #[inline(always)]
    fn point_of_impact(&self, Forecast { slot, other, impact, .. }: &Forecast) -> DVec2 {
        let hot = &self.store.hot[*slot as usize];
        if hot.outline == outline::CIRCLE {
            return Collider::circle(*slot, hot).at_time(self.now).shape.rim_against(impact.normal, 0.0);
        }
        let (a, b) = (self.store.body_at(*slot, self.now), self.store.collider(*other).at_time(self.now));
        a.shape.contact_point(&b.shape, impact.normal, 0.0)
    }
}
