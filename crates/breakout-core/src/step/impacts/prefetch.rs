//! Has the processor load what the next few impacts will need, while it works on this one.
//!
//! Impacts come in the order of time, so each is somewhere else in memory, and a large world is not all in the
//! caches. Each stage reads only what an earlier one has asked for. None of this changes a result.

use super::ledger::Ledger;
use super::queue::{Queue, Toi};
use crate::body::flag;
use crate::math::Aabb;
use crate::math::tuning::{PREFETCH_BODIES, PREFETCH_STAGE};
use crate::memory::prefetch;
use crate::step::tick::Tick;
use crate::store::Among;

/// It does its work once for each impact, at the first call.
#[inline(always)]
pub(super) fn prefetch_ahead(tick: &Tick<'_>, queue: &mut Queue, ledger: &Ledger) {
    if tick.store.len >= PREFETCH_BODIES && queue.has_moved_on() {
        prefetch_in_stages(tick, queue, ledger);
    }
}

#[inline(never)]
fn prefetch_in_stages(tick: &Tick<'_>, queue: &Queue, ledger: &Ledger) {
    if let Some(toi) = queue.ahead(3 * PREFETCH_STAGE) {
        // It may lie across two cache lines.
        prefetch(&toi.slot);
        prefetch(&toi.alone_for);
    }
    if let Some(Toi { slot, other, .. }) = queue.ahead(2 * PREFETCH_STAGE) {
        for slot in [*slot, other.slot] {
            tick.store.fetch_for_bounce(slot);
            queue.prefetch_version(slot);
            ledger.prefetch(slot);
        }
    }
    if let Some(toi) = queue.ahead(PREFETCH_STAGE) {
        let (area, among) = surroundings(tick, toi);
        tick.store.fetch_cells(toi.slot, &area, among);
    }
}

/// Roughly where the bodies of an impact may go after it.
#[inline(always)]
fn surroundings(tick: &Tick<'_>, Toi { slot, other, impact, .. }: &Toi) -> (Aabb, Among) {
    let (hot, other) = (&tick.store.hot[*slot as usize], &tick.store.hot[other.slot as usize]);
    let at = (hot.at + hot.velocity * impact.time).as_vec2();
    let travel = (hot.velocity * (tick.dt - impact.time)).as_vec2().abs();
    let half = hot.half + travel;
    let other_at =
        if other.is(flag::DYNAMIC) { (other.at + other.velocity * impact.time).as_vec2() } else { at };
    (Aabb { min: at.min(other_at) - half, max: at.max(other_at) + half }, Among::solids(hot.mask))
}
