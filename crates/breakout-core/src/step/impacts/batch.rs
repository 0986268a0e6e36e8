//! The first predictions of a crowd, made for a group of bodies at a time.

use alloc::boxed::Box;
use core::mem;

use super::queue::Queue;
use super::toi::{Earliest, is_responsible};
use crate::broad_phase::{BatchQuery, SEARCHES, Search};
use crate::memory::prefetch;
use crate::step::tick::Tick;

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
    pub fn predict(&mut self, tick: &Tick<'_>, queue: &mut Queue, sweeps: &[Search]) {
        let Self { queries: [query, answered], earliest } = self;
        let (mut query, mut answered, mut waiting) = (query, answered, &sweeps[..0]);
        // Each group waits for one turn between its search and its predictions, while its bodies are fetched.
        for group in sweeps.chunks(SEARCHES).chain([waiting]) {
            tick.store.query_batch(group, query);
            for find in query.finds() {
                prefetch(&tick.store.hot[find.item() as usize]);
                prefetch(&tick.store.hot[group[find.search()].searcher as usize]);
            }
            if !waiting.is_empty() {
                drop_needless_finds(tick, waiting, answered);
                predict_from_finds(tick, queue, waiting, answered, earliest);
            }
            (query, answered, waiting) = (answered, query, group);
        }
    }
}

#[inline(never)]
fn drop_needless_finds(tick: &Tick<'_>, group: &[Search], query: &mut BatchQuery) {
    query.retain(|find| {
        let (slot, other) = (group[find.search()].searcher, find.item());
        is_responsible(slot, &tick.store.hot[slot as usize], other, &tick.store.hot[other as usize], slot)
    });
}

#[inline(never)]
fn predict_from_finds(
    tick: &Tick<'_>,
    queue: &mut Queue,
    group: &[Search],
    query: &mut BatchQuery,
    earliest: &mut [Earliest; SEARCHES],
) {
    // A bit for each body that gets a prediction.
    let mut due = query.given_up() & u32::MAX >> (SEARCHES - group.len());
    for find in query.finds() {
        let place = find.search();
        due |= u32::from(earliest[place].consider_slot(tick, &group[place], find.item())) << place;
    }
    while due != 0 {
        let place = due.trailing_zeros() as usize;
        due &= due - 1;
        let (slot, found) = (group[place].searcher, mem::take(&mut earliest[place]));
        let is_given_up = query.given_up() >> place & 1 == 1;
        queue.push_earliest(tick, slot, &if is_given_up { Earliest::of(tick, slot, slot) } else { found });
    }
}
