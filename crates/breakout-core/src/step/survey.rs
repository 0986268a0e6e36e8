//! The first forecasts of a crowd, made for a group of bodies at a time.

use alloc::boxed::Box;
use core::mem;

use super::Step;
use super::lookout::{Soonest, is_lookout};
use crate::broad_phase::{BatchQuery, SEARCHES, Search};
use crate::memory::prefetch;

/// The working memory of a survey.
#[derive(Debug, Default)]
pub(super) struct Survey {
    batches: [BatchQuery; 2],
    /// For each body of a group.
    soonest: [Soonest; SEARCHES],
}

impl Survey {
    /// Apart, so that only this call has room for one on the stack.
    #[cold]
    #[inline(never)]
    fn boxed() -> Box<Self> {
        Box::default()
    }
}

impl Step<'_> {
    #[inline(never)]
    pub(super) fn survey(&mut self, hops: &[Search]) {
        let mut survey = self.work.survey.take().unwrap_or_else(Survey::boxed);
        let Survey { batches: [batch, queried], soonest } = &mut *survey;
        let (mut batch, mut queried, mut waiting) = (batch, queried, &hops[..0]);
        // Each group waits for one turn between its search and its forecasts, while its bodies are fetched.
        for group in hops.chunks(SEARCHES).chain([waiting]) {
            self.store.query_batch(group, batch);
            for find in batch.finds() {
                prefetch(&self.store.hot[find.item() as usize]);
                prefetch(&self.store.hot[group[find.search()].searcher as usize]);
            }
            if !waiting.is_empty() {
                self.drop_needless_finds(waiting, queried);
                self.forecast_from_finds(waiting, queried, soonest);
            }
            (batch, queried, waiting) = (queried, batch, group);
        }
        self.work.survey = Some(survey);
    }

    #[inline(never)]
    fn drop_needless_finds(&self, group: &[Search], batch: &mut BatchQuery) {
        batch.retain(|find| {
            let (slot, other) = (group[find.search()].searcher, find.item());
            is_lookout(slot, &self.store.hot[slot as usize], other, &self.store.hot[other as usize], slot)
        });
    }

    #[inline(never)]
    fn forecast_from_finds(
        &mut self,
        group: &[Search],
        batch: &mut BatchQuery,
        soonest: &mut [Soonest; SEARCHES],
    ) {
        // A bit for each body that gets a forecast.
        let mut due = batch.given_up() & u32::MAX >> (SEARCHES - group.len());
        for find in batch.finds() {
            let place = find.search();
            due |= u32::from(self.consider_slot(&group[place], find.item(), &mut soonest[place])) << place;
        }
        while due != 0 {
            let place = due.trailing_zeros() as usize;
            due &= due - 1;
            let (slot, soonest) = (group[place].searcher, mem::take(&mut soonest[place]));
            if batch.given_up() >> place & 1 == 1 {
                self.forecast_in_full(slot, slot);
            } else {
                self.queue_soonest(slot, &soonest);
            }
        }
    }
}
