//! The first forecasts of a crowd, made for many bodies at a time.

use alloc::boxed::Box;

use super::Step;
use super::lookout::{Soonest, is_lookout};
use crate::grid::{SEARCHES, Search, Sieve};
use crate::storage::prefetch;

/// The working memory of a survey.
#[derive(Debug, Default)]
pub(super) struct Survey {
    sieves: [Sieve; 2],
    /// For each search.
    soonest: [Soonest; SEARCHES],
}

impl Step<'_> {
    /// Forecasts for the bodies whose paths these searches cover.
    pub(super) fn survey(&mut self, searches: &[Search]) {
        let mut survey: Box<Survey> = self.work.survey.take().unwrap_or_default();
        let Survey { sieves: [sieve, sifted], soonest } = &mut *survey;
        let (mut sieve, mut sifted, mut waiting) = (sieve, sifted, &searches[..0]);
        // Each group waits for one turn between its search and its forecasts, while its bodies are fetched.
        for group in searches.chunks(SEARCHES).chain([waiting]) {
            self.space.sift(group, sieve);
            for find in sieve.finds.items().unwrap_or_default() {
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

    /// Keeps the finds that their searchers look out for, and gives up the searches that found other shapes.
    #[inline(never)]
    fn drop_needless_finds(&self, searches: &[Search], sieve: &mut Sieve) {
        let Some(finds) = sieve.finds.items() else {
            sieve.given_up = u32::MAX;
            return sieve.finds.clear();
        };
        let (mut kept, mut given_up) = (0, 0);
        for index in 0..finds.len() {
            let find = finds[index];
            let searcher = searches[find.search()].searcher;
            let (hot, other) = (&self.space.hot[searcher as usize], &self.space.hot[find.item() as usize]);
            finds[kept] = find;
            kept += usize::from(is_lookout(searcher, hot, find.item(), other, searcher) & other.is_plain());
            given_up |= u32::from(!other.is_plain()) << find.search();
        }
        sieve.given_up |= given_up;
        sieve.finds.truncate(kept);
    }

    #[inline(never)]
    fn forecast_from_finds(
        &mut self,
        searches: &[Search],
        sieve: &mut Sieve,
        soonest: &mut [Soonest; SEARCHES],
    ) {
        let mut due = sieve.given_up & u32::MAX >> (SEARCHES - searches.len());
        for find in sieve.finds.items().unwrap_or_default() {
            let search = find.search();
            due |=
                u32::from(self.consider_plain(searches[search].searcher, find.item(), &mut soonest[search]))
                    << search;
        }
        while due != 0 {
            let search = due.trailing_zeros() as usize;
            due &= due - 1;
            let (slot, soonest) = (searches[search].searcher, core::mem::take(&mut soonest[search]));
            if sieve.given_up >> search & 1 == 1 {
                self.forecast_in_full(slot, slot);
            } else {
                self.queue_soonest(slot, &soonest);
            }
        }
    }
}
