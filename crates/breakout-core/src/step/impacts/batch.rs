//! The first predictions of a crowd, made for a group of bodies at a time.

use alloc::boxed::Box;
use core::mem;

use super::flight::Flight;
use super::queue::Queue;
use super::toi::{Earliest, is_responsible};
use crate::broad_phase::{BatchQuery, SEARCHES, Search};
use crate::memory::prefetch;

#[derive(Debug, Default)]
pub(super) struct Batch {
    queries: [BatchQuery; 2],
    /// For each body of a group.
    earliest: [Earliest; SEARCHES],
}

impl Batch {
    /// Apart, so that only this call has room for one on the stack.
    #[cold]
    #[inline(never)]
    pub fn boxed() -> Box<Self> {
        Box::default()
    }

    #[inline(never)]
    pub fn predict(&mut self, flight: &Flight<'_, '_>, queue: &mut Queue, sweeps: &[Search]) {
        let Self { queries: [query, answered], earliest } = self;
        let (mut query, mut answered, mut waiting) = (query, answered, &sweeps[..0]);
        // Each group waits for one turn between its search and its predictions, while its bodies are fetched.
        for group in sweeps.chunks(SEARCHES).chain([waiting]) {
            flight.bodies.query_batch(group, query);
            for find in query.finds() {
                prefetch(&flight.bodies.hot[find.item()]);
                prefetch(&flight.bodies.hot[group[find.search()].searcher]);
            }
            if !waiting.is_empty() {
                drop_needless_finds(flight, waiting, answered);
                predict_from_finds(flight, queue, waiting, answered, earliest);
            }
            (query, answered, waiting) = (answered, query, group);
        }
    }
}

#[inline(never)]
fn drop_needless_finds(flight: &Flight<'_, '_>, group: &[Search], query: &mut BatchQuery) {
    query.retain(|find| {
        let (slot, other) = (group[find.search()].searcher, find.item());
        is_responsible(slot, &flight.bodies.hot[slot], other, &flight.bodies.hot[other], slot)
    });
}

#[inline(never)]
fn predict_from_finds(
    flight: &Flight<'_, '_>,
    queue: &mut Queue,
    group: &[Search],
    query: &mut BatchQuery,
    earliest: &mut [Earliest; SEARCHES],
) {
    // A bit for each body that gets a prediction.
    let mut due = query.given_up() & u32::MAX >> (SEARCHES - group.len());
    for find in query.finds() {
        let place = find.search();
        due |= u32::from(earliest[place].consider_slot(flight, &group[place], find.item())) << place;
    }
    while due != 0 {
        let place = due.trailing_zeros() as usize;
        due &= due - 1;
        let (slot, found) = (group[place].searcher, mem::take(&mut earliest[place]));
        let is_given_up = query.given_up() >> place & 1 == 1;
        queue.push_earliest(
            flight,
            slot,
            &if is_given_up { Earliest::of(flight, slot, slot) } else { found },
        );
    }
}
