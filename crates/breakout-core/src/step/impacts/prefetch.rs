//! Has the processor load what the next few impacts will need, while it works on this one.
//!
//! Impacts come in the order of time, so each is somewhere else in memory, and a large world is not all in the
//! caches. Each stage reads only what an earlier one has asked for. None of this changes a result.

use super::flight::Flight;
use super::queue::{Queue, Toi};
use crate::bodies::Among;
use crate::body::Flags;
use crate::math::Aabb;
use crate::math::tuning::{PREFETCH_BODIES, PREFETCH_STAGE};
use crate::memory::prefetch;

/// It does its work once for each impact, at the first call.
#[inline(always)]
pub(super) fn prefetch_ahead(flight: &Flight<'_, '_>, queue: &mut Queue) {
    if flight.bodies.counts().all >= PREFETCH_BODIES && queue.has_moved_on() {
        prefetch_in_stages(flight, queue);
    }
}

#[inline(never)]
fn prefetch_in_stages(flight: &Flight<'_, '_>, queue: &Queue) {
    if let Some(toi) = queue.ahead(3 * PREFETCH_STAGE) {
        // It may lie across two cache lines.
        prefetch(&toi.slot);
        prefetch(&toi.alone_for);
    }
    if let Some(Toi { slot, other, .. }) = queue.ahead(2 * PREFETCH_STAGE) {
        for slot in [*slot, other.slot] {
            flight.bodies.fetch_for_bounce(slot);
            queue.prefetch_version(slot);
            flight.ledger.prefetch(slot);
        }
    }
    if let Some(toi) = queue.ahead(PREFETCH_STAGE) {
        let (area, among) = surroundings(flight, toi);
        flight.bodies.fetch_cells(toi.slot, &area, among);
    }
}

/// Roughly where the bodies of an impact may go after it.
#[inline(always)]
fn surroundings(flight: &Flight<'_, '_>, Toi { slot, other, impact, .. }: &Toi) -> (Aabb, Among) {
    let (hot, other) = (&flight.bodies.hot[*slot], &flight.bodies.hot[other.slot]);
    let at = (hot.at + hot.velocity * impact.time).as_vec2();
    let travel = (hot.velocity * (flight.dt() - impact.time)).as_vec2().abs();
    let half = hot.half + travel;
    let other_at =
        if other.is(Flags::DYNAMIC) { (other.at + other.velocity * impact.time).as_vec2() } else { at };
    (Aabb { min: at.min(other_at) - half, max: at.max(other_at) + half }, Among::solids(hot.mask))
}
