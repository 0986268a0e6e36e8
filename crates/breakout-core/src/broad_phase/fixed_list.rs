//! A short list that is filled with no branch.
//!
//! A wrong guess at a branch costs as much as fifty instructions, and whether boxes meet cannot be guessed.

/// `ROOM` is a power of two. Once a list has spilled it gives no items, until it is cleared.
#[derive(Debug)]
pub(super) struct FixedList<T, const ROOM: usize> {
    items: [T; ROOM],
    len: usize,
}

impl<T: Copy + Default, const ROOM: usize> Default for FixedList<T, ROOM> {
    fn default() -> Self {
        Self { items: [T::default(); ROOM], len: 0 }
    }
}

impl<T: Copy, const ROOM: usize> FixedList<T, ROOM> {
    /// The last two places are for the writes that are not counted.
    const MOST: usize = ROOM - 2;

    /// Writes the item in any case, and counts it only if it is wanted.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        self.items[self.len % ROOM] = item;
        self.len += usize::from(is_wanted);
    }

    /// Writes both items in any case, and counts the first `count`.
    #[inline(always)]
    pub fn push_first(&mut self, count: usize, items: [T; 2]) {
        self.items[self.len.min(Self::MOST)..][..2].copy_from_slice(&items);
        self.len += count;
    }

    #[inline(always)]
    pub fn items(&mut self) -> Option<&mut [T]> {
        if self.len <= Self::MOST { Some(&mut self.items[..self.len]) } else { None }
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}
