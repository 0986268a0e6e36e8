//! The first forecasts of a crowd, made for a group of bodies at a time.

use alloc::boxed::Box;
use core::mem;

use super::Step;
use super::lookout::{Soonest, is_lookout};
use crate::grid::{SEARCHES, Search, Sieve};
use crate::storage::prefetch;

/// The working memory of a survey.
#[derive(Debug, Default)]
pub(super) struct Survey {
    sieves: [Sieve; 2],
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
        let Survey { sieves: [sieve, sifted], soonest } = &mut *survey;
        let (mut sieve, mut sifted, mut waiting) = (sieve, sifted, &hops[..0]);
        // Each group waits for one turn between its search and its forecasts, while its bodies are fetched.
        for group in hops.chunks(SEARCHES).chain([waiting]) {
            self.space.sift(group, sieve);
            for find in sieve.finds() {
                prefetch(&self.space.hot[find.item() as usize]);
                prefetch(&self.space.hot[group[find.search()].searcher as usize]);
            }
            if !waiting.is_empty() {
                self.drop_needless_finds(waiting, sifted);
                self.forecast_from_finds(waiting, sifted, soonest);
            }
            (sieve, sifted, waiting) = (sifted, sieve, group);
        }
        self.work.survey = Some(survey);
    }

    #[inline(never)]
    fn drop_needless_finds(&self, group: &[Search], sieve: &mut Sieve) {
        sieve.retain(|find| {
            let (slot, other) = (group[find.search()].searcher, find.item());
            is_lookout(slot, &self.space.hot[slot as usize], other, &self.space.hot[other as usize], slot)
        });
    }

    #[inline(never)]
    fn forecast_from_finds(
        &mut self,
        group: &[Search],
        sieve: &mut Sieve,
        soonest: &mut [Soonest; SEARCHES],
    ) {
        // A bit for each body that gets a forecast.
        let mut due = sieve.given_up() & u32::MAX >> (SEARCHES - group.len());
        for find in sieve.finds() {
            let place = find.search();
            due |= u32::from(self.consider_slot(&group[place], find.item(), &mut soonest[place])) << place;
        }
        while due != 0 {
            let place = due.trailing_zeros() as usize;
            due &= due - 1;
            let (slot, soonest) = (group[place].searcher, mem::take(&mut soonest[place]));
            if sieve.given_up() >> place & 1 == 1 {
                self.forecast_in_full(slot, slot);
            } else {
                self.queue_soonest(slot, &soonest);
            }
        }
    }
}
