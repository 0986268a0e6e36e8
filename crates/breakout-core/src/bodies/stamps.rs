//! Stamps that tell whether two worlds have the same fixed bodies, so that saving and restoring need not copy those.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use crate::memory::cover;

/// The slots of a chunk.
pub(super) const CHUNK: usize = u64::BITS as usize;

/// Which world made a change, and its count of changes. No two changes have the same. No result depends on one.
type Stamp = (usize, u64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chunk {
    /// A bit for each slot that holds a fixed body, and the last change to any of those.
    pub fixed: u64,
    stamp: Stamp,
}

#[derive(Debug)]
pub(super) struct Stamps {
    latest: Stamp,
    pub chunks: Vec<Chunk>,
    /// The last change to the broad phase of the fixed bodies.
    pub proxies: Stamp,
}

fn new_world() -> Stamp {
    static WORLDS: AtomicUsize = AtomicUsize::new(1);
    (WORLDS.fetch_add(1, Ordering::Relaxed), 0)
}

impl Default for Stamps {
    fn default() -> Self {
        Self { latest: new_world(), chunks: Vec::new(), proxies: Stamp::default() }
    }
}

impl Stamps {
    /// Notes a change to a slot that holds a fixed body, or did until now.
    #[inline]
    pub fn mark(&mut self, slot: u32, is_fixed: bool) {
        self.latest.1 += 1;
        let (index, bit) = (slot as usize / CHUNK, 1 << (slot as usize % CHUNK));
        cover(&mut self.chunks, index + 1, Chunk::default());
        let fixed = self.chunks[index].fixed & !bit | if is_fixed { bit } else { 0 };
        self.chunks[index] = Chunk { fixed, stamp: self.latest };
    }

    #[inline]
    pub fn mark_proxies(&mut self) {
        self.latest.1 += 1;
        self.proxies = self.latest;
    }
}
