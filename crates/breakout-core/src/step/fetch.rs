//! Has the processor load what the next few contacts will need, while it works on this one.
//!
//! Contacts come in the order of time, so each is somewhere else in memory, and a large world is not all in the
//! caches. Each stage reads only what an earlier one has asked for. None of this changes a result.

use super::Step;
use super::queue::Forecast;
use crate::body::flag;
use crate::math::Aabb;
use crate::memory::prefetch;
use crate::store::Among;

/// With fewer bodies than this, all of a world stays in the nearest caches.
const SMALL_WORLD: usize = 2_000;

/// How many contacts lie between one stage and the next.
const STAGE: usize = 4;

impl Step<'_> {
    /// It does its work once for each contact, at the first call.
    #[inline(always)]
    pub(super) fn fetch_ahead(&mut self) {
        if self.store.len >= SMALL_WORLD && self.work.queue.has_moved_on() {
            self.fetch_in_stages();
        }
    }

    #[inline(never)]
    fn fetch_in_stages(&self) {
        let queue = &self.work.queue;
        if let Some(forecast) = queue.ahead(3 * STAGE) {
            // It may lie across two cache lines.
            prefetch(&forecast.slot);
            prefetch(&forecast.alone_for);
        }
        if let Some(Forecast { slot, other, .. }) = queue.ahead(2 * STAGE) {
            for slot in [*slot, other.slot] {
                self.store.fetch_for_bounce(slot);
                prefetch(&self.work.marks[slot as usize]);
            }
        }
        if let Some(forecast) = queue.ahead(STAGE) {
            let (area, among) = self.surroundings(forecast);
            self.store.fetch_cells(forecast.slot, &area, among);
        }
    }

    /// Roughly where the bodies of a contact may go after it.
    #[inline(always)]
    fn surroundings(&self, Forecast { slot, other, impact, .. }: &Forecast) -> (Aabb, Among) {
        let (hot, other) = (&self.store.hot[*slot as usize], &self.store.hot[other.slot as usize]);
        let at = (hot.at + hot.velocity * impact.time).as_vec2();
        let travel = (hot.velocity * (self.dt - impact.time)).as_vec2().abs();
        let half = hot.half + travel;
        let other_at =
            if other.is(flag::DYNAMIC) { (other.at + other.velocity * impact.time).as_vec2() } else { at };
        (Aabb { min: at.min(other_at) - half, max: at.max(other_at) + half }, Among::solids(hot.mask))
    }
}
