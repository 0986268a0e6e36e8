//! Keeps a time of impact in the queue for each body that has an impact to come.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::batch::Batch;
use super::ledger::Ledger;
use super::prefetch::prefetch_ahead;
use super::proxies::{Roster, short_sweep, update_proxy};
use super::queue::{Queue, Toi};
use super::toi::{Earliest, is_responsible};
use crate::body::flag;
use crate::broad_phase::{Search, Shortlist};
use crate::math::max_norm;
use crate::math::tuning::BATCHED_SWEEPS;
use crate::memory::prefetch;
use crate::step::tick::Tick;
use crate::store::{Among, Collider};

#[derive(Debug, Default)]
pub(super) struct Predictor {
    pub queue: Queue,
    roster: Roster,
    batch: Option<Box<Batch>>,
}

impl Predictor {
    /// Updates every proxy, and then predicts for every body. Of two dynamic bodies that are both awake, the earlier
    /// one is responsible for the pair.
    #[inline]
    pub fn predict_all(&mut self, tick: &mut Tick<'_>) {
        let Self { queue, roster, batch } = self;
        queue.open(tick);
        roster.update_proxies(tick);
        // A dynamic body's own prediction comes after those made for it, so the order among them changes nothing.
        for kind in [flag::KINEMATIC, flag::DYNAMIC] {
            for &slot in roster.others.iter().filter(|&&slot| tick.store.hot[slot as usize].is(kind)) {
                predict_in_full(tick, queue, slot, if kind == flag::DYNAMIC { slot } else { 0 });
            }
        }
        if roster.sweeps.len() < BATCHED_SWEEPS || tick.store.has_slices(Among::solids(0)) {
            roster
                .sweeps
                .iter()
                .for_each(|sweep| predict_sweep(tick, queue, sweep, sweep.searcher, sweep.searcher));
        } else {
            batch.get_or_insert_with(Batch::boxed).predict(tick, queue, &roster.sweeps);
        }
        queue.start();
    }

    /// Predicts anew for bodies whose paths have just changed, and empties their list.
    pub fn predict_changed(&mut self, tick: &mut Tick<'_>, changed: &mut Vec<u32>) {
        if !tick.store.rigs.is_empty() {
            add_dependents(tick, changed);
        }
        changed.iter().for_each(|&slot| _ = self.void(tick, slot));
        while let Some(slot) = changed.pop() {
            predict(tick, &mut self.queue, slot);
        }
    }

    /// The same for a body that has just bounced off another.
    /// Both are convex, so they do not meet again on these paths.
    #[inline(always)]
    pub fn predict_parted(&mut self, tick: &mut Tick<'_>, ledger: &Ledger, &Toi { slot, other, .. }: &Toi) {
        let sweep = self.void(tick, slot);
        if tick.store.hot[other.slot as usize].is(flag::DYNAMIC) {
            let other_sweep = self.void(tick, other.slot);
            if let (Some(sweep), Some(other_sweep)) = (&sweep, &other_sweep) {
                return self.predict_both(tick, ledger, other_sweep, sweep);
            }
            predict_leaving(tick, &mut self.queue, other.slot, &other_sweep, slot);
        }
        predict_leaving(
            tick,
            &mut self.queue,
            slot,
            &sweep,
            if other.is_piece() { slot } else { other.slot },
        );
    }

    /// The neighbors of both are fetched all at once, and the wait for them is spent on fetching for later impacts.
    #[inline(never)]
    fn predict_both(&mut self, tick: &Tick<'_>, ledger: &Ledger, one: &Search, other: &Search) {
        let [list, other_list] = &mut [Shortlist::new(), Shortlist::new()];
        let (near_one, near_other) = (fetch_near(tick, one, list), fetch_near(tick, other, other_list));
        prefetch_ahead(tick, &mut self.queue, ledger);
        predict_among(tick, &mut self.queue, one, near_one, 0, other.searcher);
        predict_among(tick, &mut self.queue, other, near_other, 0, one.searcher);
    }

    /// Voids the predictions about a path that has changed. It returns its short sweep, if it has one.
    #[inline(always)]
    fn void(&mut self, tick: &mut Tick<'_>, slot: u32) -> Option<Search> {
        tick.note(slot);
        self.queue.void(slot);
        update_proxy(tick, slot)
    }

    /// The next prediction that still holds. The step's clock moves on to it.
    #[inline]
    pub fn next(&mut self, tick: &mut Tick<'_>, ledger: &Ledger) -> Option<Toi> {
        loop {
            prefetch_ahead(tick, &mut self.queue, ledger);
            let toi = self.queue.pop()?;
            let Toi { slot, other, versions, .. } = toi;
            if self.queue.version(slot) != versions[0] || tick.store.hot[slot as usize].is(flag::GONE) {
                continue;
            }
            tick.now = toi.impact.time;
            if self.queue.version(other.slot) == versions[1] && !has_broken_before(tick, &toi) {
                return Some(toi);
            }
            predict(tick, &mut self.queue, slot);
        }
    }

    #[inline]
    pub fn close(&mut self, tick: &Tick<'_>) {
        self.queue.close(tick);
    }
}

/// Adds what is attached to these bodies, or is tethered to them.
#[inline(never)]
fn add_dependents(Tick { store, .. }: &Tick<'_>, changed: &mut Vec<u32>) {
    for index in 0..changed.len() {
        let root = store.root(changed[index]);
        let is_tethered = |slot: &u32| {
            store.tether(*slot).and_then(|it| it.body()).is_some_and(|id| store.root(id.slot) == root)
        };
        let tethered = store
            .roped
            .iter()
            .copied()
            .take_while(|_| store.hot[root as usize].is(flag::ROPED))
            .filter(is_tethered);
        for slot in store.family(root).chain(tethered) {
            if store.hot[slot as usize].is(flag::MOVER) && !changed.contains(&slot) {
                changed.push(slot);
            }
        }
    }
}

/// A fixed body that has broken is still there for what hits it at the same instant.
#[inline]
fn has_broken_before(tick: &Tick<'_>, Toi { slot, other, .. }: &Toi) -> bool {
    let target = &tick.store.hot[other.slot as usize];
    if !target.is(flag::GONE) {
        return false;
    }
    let body = tick.store.body_at(*slot, tick.now);
    let tolerance = body.shape.tolerance(&tick.store.collider(*other).shape);
    let is_just_now = |(_, time): &&(u32, f64)| (tick.now - time) * max_norm(body.hot.velocity) <= tolerance;
    let mut just_now = tick.journal.broken.iter().rev().take_while(is_just_now);
    !(target.is(flag::FIXED) && just_now.any(|(broken, _)| *broken == other.slot))
}

#[inline(never)]
fn predict(tick: &Tick<'_>, queue: &mut Queue, slot: u32) {
    predict_leaving(tick, queue, slot, &short_sweep(tick, slot), slot);
}

/// Predicts for a body that cannot meet the body in the slot `left`.
#[inline(always)]
fn predict_leaving(tick: &Tick<'_>, queue: &mut Queue, slot: u32, sweep: &Option<Search>, left: u32) {
    match sweep {
        Some(sweep) => predict_sweep(tick, queue, sweep, 0, left),
        None => predict_in_full(tick, queue, slot, 0),
    }
}

#[inline(never)]
fn predict_sweep(tick: &Tick<'_>, queue: &mut Queue, sweep: &Search, first_slot: u32, left: u32) {
    let mut list = Shortlist::new();
    let others = tick.store.shortlist(&sweep.area, Among::solids(sweep.wanted), &mut list);
    predict_among(tick, queue, sweep, others.as_deref(), first_slot, left);
}

#[inline(always)]
fn fetch_near<'a>(tick: &Tick<'_>, sweep: &Search, list: &'a mut Shortlist) -> Option<&'a [u32]> {
    let slots = tick.store.shortlist(&sweep.area, Among::solids(sweep.wanted), list)?;
    slots.iter().for_each(|&slot| prefetch(&tick.store.hot[slot as usize]));
    Some(slots)
}

#[inline(always)]
fn predict_among(
    tick: &Tick<'_>,
    queue: &mut Queue,
    sweep: &Search,
    others: Option<&[u32]>,
    first_slot: u32,
    left: u32,
) {
    let slot = sweep.searcher;
    let Some(others) = others else {
        return predict_in_full(tick, queue, slot, first_slot);
    };
    let mut earliest = Earliest::default();
    for &other in others.iter().filter(|&&other| (other != slot) & (other != left)) {
        let [hot, other_hot] = [slot, other].map(|slot| &tick.store.hot[slot as usize]);
        if is_responsible(slot, hot, other, other_hot, first_slot) {
            earliest.consider_slot(tick, sweep, other);
        }
    }
    queue.push_earliest(tick, slot, &earliest);
}

/// Predicts for any body. It leaves out the free, awake bodies in slots below `first_slot`.
#[inline(never)]
fn predict_in_full(tick: &Tick<'_>, queue: &mut Queue, slot: u32, first_slot: u32) {
    queue.push_earliest(tick, slot, &Earliest::of(tick, slot, first_slot));
    let kind = tick.store.hot[slot as usize].flags & (flag::KINEMATIC | flag::SENSOR | flag::GONE);
    if kind == flag::KINEMATIC && tick.store.dynamics > 0 {
        predict_pushes(tick, queue, slot);
    }
}

/// A kinematic body goes on whatever it meets, so each dynamic body in its way gets a prediction of its own.
#[inline(never)]
fn predict_pushes(tick: &Tick<'_>, queue: &mut Queue, slot: u32) {
    let (pusher, remaining) = (tick.store.body(slot), tick.remaining());
    let among = Among::solids(pusher.hot.mask).only_dynamic();
    let mut predict = |body: Collider<'_>| {
        // Any other has seen to that itself, unless the pusher has turned since.
        if (body.hot.is(flag::RESTING | flag::CLEAR) || pusher.hot.is(flag::HELD)) && pusher.meets(&body) {
            let (searcher, mut earliest) = (body.key.slot, Earliest::default());
            let area = tick.store.path_bounds(searcher, tick.now, tick.dt);
            if earliest.consider_slot(tick, &Search { area, wanted: body.hot.mask, searcher }, slot) {
                queue.push(tick, searcher, earliest.key, earliest.impact, -1.0);
            }
        }
        1.0
    };
    if pusher.hot.is(flag::TURNING) {
        tick.store.near(&tick.store.path_bounds(slot, tick.now, tick.dt), among, |body| _ = predict(body));
    } else {
        tick.store.along(&pusher.at_time(tick.now).shape, pusher.hot.velocity * remaining, among, predict);
    }
}
