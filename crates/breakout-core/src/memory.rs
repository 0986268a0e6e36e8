//! How the library's tables grow, are fetched and are copied.

use alloc::vec::Vec;

/// Makes room for `len` items. It grows by a little and not by double, as these tables are most of a
/// world's memory.
#[inline]
pub(crate) fn grow_gently<T>(items: &mut Vec<T>, len: usize) {
    if len > items.capacity() {
        items.reserve_exact(len - items.len() + items.len() / 32 + 8);
    }
}

/// Lengthens a table by slot to `len`, if it is shorter.
#[inline]
pub(crate) fn cover<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) {
    if items.len() < len {
        grow_gently(items, len);
        items.resize(len, filler);
    }
}

/// Adds to a list that each step fills anew. It grows by a quarter, which leaves room for a busier step.
#[inline(always)]
pub(crate) fn push_gently<T>(items: &mut Vec<T>, item: T) {
    #[cold]
    fn grow<T>(items: &mut Vec<T>) {
        items.reserve_exact(items.len() / 4 + 32);
    }
    if items.len() == items.capacity() {
        grow(items);
    }
    items.push(item);
}

/// Gives a list that each step fills anew the room for `len` items.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, len: usize) {
    items.reserve_exact(len.saturating_sub(items.len()));
}

/// Asks the processor to start loading an item that will be needed soon. It changes nothing but the time taken.
#[inline(always)]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    safe_arch::prefetch_t0(_item);
}

/// Declares a struct whose `clone_from` reuses each field's memory, which a derived `Clone` does not.
macro_rules! restorable {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}
pub(crate) use restorable;

/// A value for each slot.
#[derive(Debug, Default)]
pub(crate) struct BySlot<T>(Vec<T>);

impl<T> core::ops::Deref for BySlot<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> core::ops::DerefMut for BySlot<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> core::ops::Index<u32> for BySlot<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        &self.0[slot as usize]
    }
}

impl<T> core::ops::IndexMut<u32> for BySlot<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.0[slot as usize]
    }
}

/// Values at places that stay put, and are used again once they are given up.
#[derive(Debug)]
pub(crate) struct Pool<T> {
    items: Vec<Option<T>>,
    free: Vec<u32>,
}

impl<T> Pool<T> {
    pub fn insert(&mut self, item: T) -> u32 {
        let place = self.free.pop().unwrap_or_else(|| {
            self.items.push(None);
            self.items.len() as u32 - 1
        });
        self.items[place as usize] = Some(item);
        place
    }

    pub fn remove(&mut self, place: u32) -> Option<T> {
        self.free.push(place);
        self.items[place as usize].take()
    }
}

impl<T: Clone> Pool<T> {
    /// Takes on which places another pool has in use. Those whose values differ must then be [copied](Self::copy_item).
    pub fn copy_places(&mut self, source: &Self) {
        self.items.resize(source.items.len(), None);
        self.free.clone_from(&source.free);
    }

    pub fn copy_item(&mut self, source: &Self, place: u32) {
        self.items[place as usize].clone_from(&source.items[place as usize]);
    }
}

impl<T> core::ops::Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: u32) -> &T {
        self.items[place as usize].as_ref().expect("a place is held only while its value is there")
    }
}

impl<T> core::ops::IndexMut<u32> for Pool<T> {
    fn index_mut(&mut self, place: u32) -> &mut T {
        self.items[place as usize].as_mut().expect("a place is held only while its value is there")
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

impl<T: Clone> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), free: self.free.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.clone_from(&source.items);
        self.free.clone_from(&source.free);
    }
}

/// Values for the few slots that have one. It is empty in a world where none does.
#[derive(Debug)]
pub(crate) struct Sparse<T> {
    /// By slot, its place among the items, or one past any.
    places: Vec<u32>,
    items: Vec<(u32, T)>,
}

impl<T> Sparse<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<&T> {
        self.items.get(*self.places.get(slot as usize)? as usize).map(|item| &item.1)
    }

    #[inline]
    pub fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.items.get_mut(*self.places.get(slot as usize)? as usize).map(|item| &mut item.1)
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, slot: u32, value: impl FnOnce() -> T) -> &mut T {
        if self.get(slot).is_none() {
            cover(&mut self.places, slot as usize + 1, u32::MAX);
            self.places[slot as usize] = self.items.len() as u32;
            push_gently(&mut self.items, (slot, value()));
        }
        &mut self.items[self.places[slot as usize] as usize].1
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) -> Option<T> {
        self.get(slot)?;
        let place = core::mem::replace(&mut self.places[slot as usize], u32::MAX);
        let (_, value) = self.items.swap_remove(place as usize);
        if let Some(&(moved, _)) = self.items.get(place as usize) {
            self.places[moved as usize] = place;
        }
        Some(value)
    }
}

impl<T: Clone> Sparse<T> {
    /// Gives a slot what it has in `source`, if anything.
    #[inline]
    pub fn copy_item(&mut self, source: &Self, slot: u32) {
        match source.get(slot) {
            Some(value) => self.get_or_insert_with(slot, || value.clone()).clone_from(value),
            None => _ = self.remove(slot),
        }
    }
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { places: Vec::new(), items: Vec::new() }
    }
}

impl<T: Clone> Clone for Sparse<T> {
    fn clone(&self) -> Self {
        Self { places: self.places.clone(), items: self.items.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.places.clone_from(&source.places);
        self.items.clone_from(&source.items);
    }
}

/// Working memory that is no part of a state: a copy starts without it, and a restore leaves it alone.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}
