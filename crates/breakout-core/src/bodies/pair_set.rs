//! A set of pairs of a body and what it is inside: a sensor, or a solid that it passes through. It works at a cost that follows the pairs at hand and not their total.

use alloc::vec::Vec;

use crate::body::Key;
use crate::memory::{cover, push_gently, restorable};

const NONE: u32 = u32::MAX;

/// A body's slot, and what it is inside.
pub(crate) type SlotAndKey = (u32, Key);

#[derive(Clone, Copy, Debug)]
struct Entry {
    visit: SlotAndKey,
    /// The body's next, by sensor. For an entry that is not in use, it is the next such.
    next: u32,
    /// The one before and the one after in its sensor's bucket.
    neighbors: [u32; 2],
}

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct PairSet {
        entries: Vec<Entry>,
        /// The first entry that is not in use, plus one.
        spare: u32,
        len: usize,
        /// By a body's slot, and by a hash of the sensor, the first entry.
        by_body: Vec<u32>,
        by_sensor: Vec<u32>,
    }
}

/// A place in one body's visits, which only moves on. It is the entry before that place.
#[derive(Clone, Copy)]
pub(crate) struct Cursor(u32);

impl Cursor {
    pub const START: Self = Self(NONE);
}

impl PairSet {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn after(&self, slot: u32, Cursor(before): Cursor) -> u32 {
        self.entries
            .get(before as usize)
            .map_or_else(|| self.by_body.get(slot as usize).copied().unwrap_or(NONE), |it| it.next)
    }

    #[inline]
    pub fn has_body(&self, slot: u32) -> bool {
        !self.is_empty() && self.after(slot, Cursor::START) != NONE
    }

    /// The sensors that a body is inside, in order.
    pub fn of_body(&self, slot: u32) -> impl Iterator<Item = Key> {
        let first = self.entries.get(self.after(slot, Cursor::START) as usize);
        core::iter::successors(first, |entry| self.entries.get(entry.next as usize))
            .map(|entry| entry.visit.1)
    }

    /// The bodies that are inside a sensor, in no set order.
    pub fn of_sensor(&self, sensor: Key) -> impl Iterator<Item = u32> {
        let first =
            self.by_sensor.get(self.bucket(sensor)).and_then(|&first| self.entries.get(first as usize));
        let bucket = core::iter::successors(first, |entry| self.entries.get(entry.neighbors[1] as usize));
        bucket.filter(move |entry| entry.visit.1 == sensor).map(|entry| entry.visit.0)
    }

    /// All of them, in order.
    pub fn iter(&self) -> impl Iterator<Item = SlotAndKey> {
        (0..self.by_body.len() as u32).flat_map(|slot| self.of_body(slot).map(move |sensor| (slot, sensor)))
    }

    /// Moves a cursor on to where a visit belongs, and says whether it is there.
    pub fn seek(&self, (slot, sensor): SlotAndKey, cursor: &mut Cursor) -> bool {
        loop {
            let place = self.after(slot, *cursor);
            match self.entries.get(place as usize) {
                Some(entry) if entry.visit.1 < sensor => *cursor = Cursor(place),
                entry => return entry.is_some_and(|entry| entry.visit.1 == sensor),
            }
        }
    }

    /// Adds or removes a visit, if need be.
    pub fn set(&mut self, visit: SlotAndKey, is_in: bool) {
        let mut cursor = Cursor::START;
        match (self.seek(visit, &mut cursor), is_in) {
            (false, true) => self.insert(visit, cursor),
            (true, false) => self.remove(visit.0, cursor),
            _ => {}
        }
    }

    /// One that has a slot on either side. Only if that `has_parts` does this go through all.
    pub fn any_with(&self, slot: u32, has_parts: bool) -> Option<SlotAndKey> {
        if self.is_empty() {
            return None;
        }
        let own = self.of_body(slot).next().map(|other| (slot, other));
        own.or_else(|| self.of_sensor(Key::body(slot)).next().map(|body| (body, Key::body(slot))))
            .or_else(|| has_parts.then(|| self.iter().find(|visit| visit.1.slot == slot))?)
    }

    /// Adds a visit that [`seek`](Self::seek) has not found.
    pub fn insert(&mut self, visit: SlotAndKey, cursor: Cursor) {
        if self.len >= self.by_sensor.len() {
            self.rehash();
        }
        let entry = Entry { visit, next: self.after(visit.0, cursor), neighbors: [NONE; 2] };
        let place = self.spare.checked_sub(1).unwrap_or(self.entries.len() as u32);
        match self.entries.get_mut(place as usize) {
            Some(spare) => self.spare = core::mem::replace(spare, entry).next,
            None => push_gently(&mut self.entries, entry),
        }
        self.set_after(visit.0, cursor, place);
        self.add_to_bucket(place);
        self.len += 1;
    }

    /// Removes a body's visit that [`seek`](Self::seek) has found.
    pub fn remove(&mut self, slot: u32, cursor: Cursor) {
        let place = self.after(slot, cursor);
        let Entry { visit, next, neighbors: [before, after] } = self.entries[place as usize];
        self.set_after(slot, cursor, next);
        let bucket = self.bucket(visit.1);
        *self
            .entries
            .get_mut(before as usize)
            .map_or(&mut self.by_sensor[bucket], |it| &mut it.neighbors[1]) = after;
        if let Some(after) = self.entries.get_mut(after as usize) {
            after.neighbors[0] = before;
        }
        self.entries[place as usize].next = core::mem::replace(&mut self.spare, place + 1);
        self.len -= 1;
    }

    fn set_after(&mut self, slot: u32, Cursor(before): Cursor, place: u32) {
        cover(&mut self.by_body, slot as usize + 1, NONE);
        *self.entries.get_mut(before as usize).map_or(&mut self.by_body[slot as usize], |it| &mut it.next) =
            place;
    }

    fn bucket(&self, sensor: Key) -> usize {
        let hash = sensor.rank().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as usize
            & self.by_sensor.len().wrapping_sub(1)
    }

    fn add_to_bucket(&mut self, place: u32) {
        let bucket = self.bucket(self.entries[place as usize].visit.1);
        let first = core::mem::replace(&mut self.by_sensor[bucket], place);
        self.entries[place as usize].neighbors = [NONE, first];
        if let Some(first) = self.entries.get_mut(first as usize) {
            first.neighbors[0] = place;
        }
    }

    /// There have never been more visits than now, so every entry is in use.
    #[cold]
    fn rehash(&mut self) {
        let buckets = (2 * self.by_sensor.len()).max(64);
        self.by_sensor.clear();
        self.by_sensor.resize(buckets, NONE);
        (0..self.entries.len() as u32).for_each(|place| self.add_to_bucket(place));
    }
}
