//! What is kept of the filter of each character's last move.

use alloc::vec::Vec;
use core::ops::Range;

use crate::body::{Flags, Party};
use crate::memory::restorable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LastFilter {
    pub mask: u32,
    /// The kinds that it does not see, and being one-way.
    pub unseen: Flags,
    /// Whether it also has [a list](UnseenSolids).
    pub has_list: bool,
}

impl LastFilter {
    pub const NONE: Self = Self { mask: u32::MAX, unseen: Flags::empty(), has_list: false };
}

restorable! {
    /// The solids that filters have left out one by one. A character's count only while its filter says so.
    #[derive(Debug, Default)]
    pub(crate) struct UnseenSolids {
        /// Each after its character's slot, sorted. One with no cell stands for its whole body.
        pairs: Vec<(u32, Party)>,
    }
}

impl UnseenSolids {
    pub fn of(&self, slot: u32) -> impl Iterator<Item = Party> {
        self.pairs[self.range(slot)].iter().map(|pair| pair.1)
    }

    #[inline(never)]
    pub fn has(&self, slot: u32, solid: Party) -> bool {
        self.of(slot).any(|it| it == solid || (it.cell.is_none() && it.id == solid.id))
    }

    pub fn replace(&mut self, slot: u32, solids: &mut Vec<Party>) {
        solids.sort_unstable();
        solids.dedup();
        self.pairs.splice(self.range(slot), solids.iter().map(|&solid| (slot, solid)));
    }

    fn range(&self, slot: u32) -> Range<usize> {
        self.pairs.partition_point(|pair| pair.0 < slot)..self.pairs.partition_point(|pair| pair.0 <= slot)
    }
}
