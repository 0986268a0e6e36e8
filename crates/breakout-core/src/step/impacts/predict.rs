//! Keeps a time of impact in the queue for each body that has an impact to come.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::batch::Batch;
use super::flight::Flight;
use super::prefetch::prefetch_ahead;
use super::proxies::{Roster, short_sweep, update_proxy};
use super::queue::{Queue, Toi};
use super::toi::{Earliest, is_responsible};
use crate::bodies::{Among, Collider};
use crate::body::Flags;
use crate::broad_phase::{Search, Shortlist};
use crate::math::max_norm;
use crate::math::tuning::BATCHED_SWEEPS;
use crate::memory::prefetch;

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
    pub fn predict_all(&mut self, flight: &mut Flight<'_, '_>) {
        let Self { queue, roster, batch } = self;
        queue.open(flight);
        roster.update_proxies(flight);
        for &slot in flight.passes.thronged() {
            flight.bodies.update_proxy_for_path(slot, 0.0, flight.paths.dt);
            roster.others.push(slot);
        }
        // A dynamic body's own prediction comes after those made for it, so the order among them changes nothing.
        for kind in [Flags::KINEMATIC, Flags::DYNAMIC] {
            for &slot in roster.others.iter().filter(|&&slot| flight.bodies.hot[slot].is(kind)) {
                predict_in_full(flight, queue, slot, if kind == Flags::DYNAMIC { slot } else { 0 });
            }
        }
        if roster.sweeps.len() < BATCHED_SWEEPS || flight.bodies.has_slices(Among::solids(0)) {
            roster
                .sweeps
                .iter()
                .for_each(|sweep| predict_sweep(flight, queue, sweep, sweep.searcher, sweep.searcher));
        } else {
            batch.get_or_insert_with(Batch::boxed).predict(flight, queue, &roster.sweeps);
        }
        queue.start();
    }

    /// Predicts anew for bodies whose paths have just changed, and empties their list.
    pub fn predict_changed(&mut self, flight: &mut Flight<'_, '_>, changed: &mut Vec<u32>) {
        if flight.bodies.has_frames() {
            add_attached(flight, changed);
        }
        changed.iter().for_each(|&slot| _ = self.void(flight, slot));
        while let Some(slot) = changed.pop() {
            predict(flight, &mut self.queue, slot);
        }
    }

    /// The same for a body that has just bounced off another.
    /// Both are convex, so they do not meet again on these paths.
    #[inline(always)]
    pub fn predict_parted(&mut self, flight: &mut Flight<'_, '_>, &Toi { slot, other, .. }: &Toi) {
        let sweep = self.void(flight, slot);
        if flight.bodies.hot[other.slot].is(Flags::DYNAMIC) {
            let other_sweep = self.void(flight, other.slot);
            if let (Some(sweep), Some(other_sweep)) = (&sweep, &other_sweep) {
                return self.predict_both(flight, other_sweep, sweep);
            }
            predict_leaving(flight, &mut self.queue, other.slot, &other_sweep, slot);
        }
        predict_leaving(
            flight,
            &mut self.queue,
            slot,
            &sweep,
            if other.is_piece() { slot } else { other.slot },
        );
    }

    /// The neighbors of both are fetched all at once, and the wait for them is spent on fetching for later impacts.
    #[inline(never)]
    fn predict_both(&mut self, flight: &Flight<'_, '_>, one: &Search, other: &Search) {
        let [list, other_list] = &mut [Shortlist::new(), Shortlist::new()];
        let (near_one, near_other) = (fetch_near(flight, one, list), fetch_near(flight, other, other_list));
        prefetch_ahead(flight, &mut self.queue);
        predict_among(flight, &mut self.queue, one, near_one, 0, other.searcher);
        predict_among(flight, &mut self.queue, other, near_other, 0, one.searcher);
    }

    /// Voids the predictions about a path that has changed. It returns its short sweep, if it has one.
    #[inline(always)]
    fn void(&mut self, flight: &mut Flight<'_, '_>, slot: u32) -> Option<Search> {
        flight.note(slot);
        self.queue.void(slot);
        update_proxy(flight, slot)
    }

    /// The next prediction that still holds. The step's clock moves on to it.
    #[inline]
    pub fn next(&mut self, flight: &mut Flight<'_, '_>) -> Option<Toi> {
        loop {
            prefetch_ahead(flight, &mut self.queue);
            let toi = self.queue.pop()?;
            let Toi { slot, other, versions, .. } = toi;
            if self.queue.version(slot) != versions[0] || flight.bodies.hot[slot].is(Flags::GONE) {
                continue;
            }
            flight.report.now = toi.impact.time;
            if self.queue.version(other.slot) == versions[1] && !has_broken_before(flight, &toi) {
                return Some(toi);
            }
            predict(flight, &mut self.queue, slot);
        }
    }

    #[inline]
    pub fn close(&mut self, flight: &Flight<'_, '_>) {
        self.queue.close(flight);
    }
}

/// Adds what is attached to these bodies.
#[inline(never)]
fn add_attached(Flight { bodies, .. }: &Flight<'_, '_>, changed: &mut Vec<u32>) {
    if changed.iter().any(|&slot| bodies.hot[slot].is(Flags::FAMILY)) {
        changed.iter_mut().for_each(|slot| *slot = bodies.root(*slot));
        changed.sort_unstable();
        changed.dedup();
        for index in 0..changed.len() {
            changed.extend(bodies.family(changed[index]).skip(1));
        }
    }
}

/// A fixed body that has broken is still there for what hits it at the same instant.
#[inline]
fn has_broken_before(flight: &Flight<'_, '_>, Toi { slot, other, .. }: &Toi) -> bool {
    let target = &flight.bodies.hot[other.slot];
    if !target.is(Flags::GONE) {
        return false;
    }
    let body = flight.bodies.body_at(*slot, flight.now());
    let tolerance = body.shape.tolerance(&flight.bodies.collider(*other).shape);
    let is_just_now =
        |(_, time): &&(u32, f64)| (flight.now() - time) * max_norm(body.hot.velocity) <= tolerance;
    let mut just_now = flight.paths.broken.iter().rev().take_while(is_just_now);
    !(target.is(Flags::FIXED) && just_now.any(|(broken, _)| *broken == other.slot))
}

#[inline(never)]
fn predict(flight: &Flight<'_, '_>, queue: &mut Queue, slot: u32) {
    predict_leaving(flight, queue, slot, &short_sweep(flight, slot), slot);
}

/// Predicts for a body that cannot meet the body in the slot `left`.
#[inline(always)]
fn predict_leaving(flight: &Flight<'_, '_>, queue: &mut Queue, slot: u32, sweep: &Option<Search>, left: u32) {
    match sweep {
        Some(sweep) => predict_sweep(flight, queue, sweep, 0, left),
        None => predict_in_full(flight, queue, slot, 0),
    }
}

#[inline(never)]
fn predict_sweep(flight: &Flight<'_, '_>, queue: &mut Queue, sweep: &Search, first_slot: u32, left: u32) {
    let mut list = Shortlist::new();
    let others = flight.bodies.shortlist(&sweep.area, Among::solids(sweep.wanted), &mut list);
    predict_among(flight, queue, sweep, others.as_deref(), first_slot, left);
}

#[inline(always)]
fn fetch_near<'a>(flight: &Flight<'_, '_>, sweep: &Search, list: &'a mut Shortlist) -> Option<&'a [u32]> {
    let slots = flight.bodies.shortlist(&sweep.area, Among::solids(sweep.wanted), list)?;
    slots.iter().for_each(|&slot| prefetch(&flight.bodies.hot[slot]));
    Some(slots)
}

#[inline(always)]
fn predict_among(
    flight: &Flight<'_, '_>,
    queue: &mut Queue,
    sweep: &Search,
    others: Option<&[u32]>,
    first_slot: u32,
    left: u32,
) {
    let slot = sweep.searcher;
    let Some(others) = others else {
        return predict_in_full(flight, queue, slot, first_slot);
    };
    let mut earliest = Earliest::default();
    for &other in others.iter().filter(|&&other| (other != slot) & (other != left)) {
        let [hot, other_hot] = [slot, other].map(|slot| &flight.bodies.hot[slot]);
        if is_responsible(slot, hot, other, other_hot, first_slot) {
            earliest.consider_slot(flight, sweep, other);
        }
    }
    queue.push_earliest(flight, slot, &earliest);
}

/// Predicts for any body. It leaves out the free, awake bodies in slots below `first_slot`.
#[inline(never)]
fn predict_in_full(flight: &Flight<'_, '_>, queue: &mut Queue, slot: u32, first_slot: u32) {
    queue.push_earliest(flight, slot, &Earliest::of(flight, slot, first_slot));
    let kind = flight.bodies.hot[slot].flags & (Flags::KINEMATIC | Flags::SENSOR | Flags::GONE);
    if kind == Flags::KINEMATIC && flight.bodies.counts().dynamics > 0 {
        predict_pushes(flight, queue, slot);
    }
}

/// A kinematic body goes on whatever it meets, so each dynamic body in its way gets a prediction of its own.
#[inline(never)]
fn predict_pushes(flight: &Flight<'_, '_>, queue: &mut Queue, slot: u32) {
    let (pusher, remaining) = (flight.bodies.body(slot), flight.remaining());
    let among = Among::solids(pusher.hot.mask).only_dynamic();
    let mut predict = |body: Collider<'_>| {
        // Any other has seen to that itself, unless the pusher has turned since.
        if (body.hot.is(Flags::RESTING | Flags::CLEAR) || pusher.hot.is(Flags::HELD)) && pusher.meets(&body) {
            let (searcher, mut earliest) = (body.key.slot, Earliest::default());
            let area = flight.bodies.path_bounds(searcher, flight.now(), flight.dt());
            if earliest.consider_slot(flight, &Search { area, wanted: body.hot.mask, searcher }, slot) {
                queue.push(flight, searcher, earliest.key, earliest.impact, -1.0);
            }
        }
        1.0
    };
    if pusher.hot.is(Flags::CURVED) {
        flight.bodies.near(&flight.bodies.path_bounds(slot, flight.now(), flight.dt()), among, |body| {
            _ = predict(body)
        });
    } else {
        flight.bodies.along(
            &pusher.at_time(flight.now()).shape,
            pusher.hot.velocity * remaining,
            among,
            predict,
        );
    }
}
