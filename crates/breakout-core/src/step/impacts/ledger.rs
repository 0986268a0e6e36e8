//! What has happened to each body so far in a step: how many impacts, and which pairs have stayed together.

use alloc::vec::Vec;

use glam::DVec2;

use crate::body::{Key, flag};
use crate::hook::Response;
use crate::memory::{cover, make_room, prefetch, push_gently};
use crate::step::tick::Tick;
use crate::store::{Bond, CachedContact};

const NONE: u32 = u32::MAX;

/// A pair for the next step's solver. The first is dynamic, and the normal points toward it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    keys: [Key; 2],
    normal: DVec2,
    bond: Bond,
    /// What the hook has set, if it has.
    friction: Option<f32>,
    /// The entry before this one, for each of the two.
    earlier: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// By slot. Only a [noted](Tick::note) body has any.
    impacts: Vec<u16>,
    entries: Vec<Entry>,
    /// By slot, its last entry.
    latest: Vec<u32>,
    to_cache: Vec<CachedContact>,
    /// What the hook has said of the impact at hand, before that was found to need a cluster.
    pub answer: Option<([Key; 2], Response)>,
}

impl Ledger {
    pub fn make_room(&mut self, count: usize) {
        make_room(&mut self.entries, count);
        make_room(&mut self.to_cache, count);
    }

    #[inline]
    pub fn open(&mut self, tick: &Tick<'_>) {
        cover(&mut self.impacts, tick.store.hot.len(), 0);
    }

    #[inline(always)]
    pub fn impacts(&self, slot: u32) -> u16 {
        self.impacts[slot as usize]
    }

    #[inline(always)]
    pub fn count_impact(&mut self, slot: u32) -> u16 {
        self.impacts[slot as usize] += 1;
        self.impacts[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.impacts[slot as usize]);
    }

    #[inline(never)]
    pub fn add(&mut self, tick: &Tick<'_>, keys: [Key; 2], normal: DVec2, bond: Bond, friction: Option<f32>) {
        cover(&mut self.latest, tick.store.hot.len(), NONE);
        let place = self.entries.len() as u32;
        let earlier = keys.map(|key| core::mem::replace(&mut self.latest[key.slot as usize], place));
        push_gently(&mut self.entries, Entry { keys, normal, bond, friction, earlier });
    }

    /// Notes a hit, if the game steers either of the two.
    #[inline(always)]
    pub fn add_if_driven(&mut self, tick: &Tick<'_>, keys: [Key; 2], normal: DVec2) {
        if keys.iter().any(|key| tick.store.hot[key.slot as usize].is(flag::STEERED)) {
            self.add(tick, keys, normal, Bond::Driven, None);
        }
    }

    /// A body's entries, the latest first.
    fn entries_of(&self, key: Key) -> impl Iterator<Item = &Entry> {
        let latest = self.latest.get(key.slot as usize).and_then(|&place| self.entries.get(place as usize));
        core::iter::successors(latest, move |entry| {
            self.entries.get(entry.earlier[usize::from(entry.keys[1].slot == key.slot)] as usize)
        })
    }

    /// Whether two have met in this step with that result.
    #[inline]
    pub fn has(&self, [one, other]: [Key; 2], bond: Bond) -> bool {
        let is_theirs =
            |entry: &Entry| entry.bond == bond && entry.keys.contains(&one) && entry.keys.contains(&other);
        // Both have the entry, so the shorter of their lists is enough.
        self.entries_of(one)
            .zip(self.entries_of(other))
            .any(|(mine, theirs)| is_theirs(mine) || is_theirs(theirs))
    }

    /// Whether a pair has had its hit for this step: in a crowd that the game steers, it gets only one.
    #[inline(always)]
    pub fn is_repeat(&self, tick: &Tick<'_>, keys: [Key; 2]) -> bool {
        let is_steered = |key: &Key| tick.store.hot[key.slot as usize].is(flag::STEERED);
        let is_in_crowd = |&key: &Key| {
            is_steered(&key) && self.entries_of(key).any(|entry| entry.keys.iter().all(is_steered))
        };
        !self.entries.is_empty() && keys.iter().any(is_in_crowd) && self.has(keys, Bond::Driven)
    }

    #[inline]
    pub fn close(&mut self, tick: &mut Tick<'_>) {
        tick.journal.noted.iter().for_each(|&(slot, _)| self.impacts[slot as usize] = 0);
        if !self.entries.is_empty() {
            self.cache_entries(tick);
        }
    }

    #[inline(never)]
    fn cache_entries(&mut self, tick: &mut Tick<'_>) {
        for Entry { keys: [one, other], normal, bond, friction, .. } in self.entries.drain(..) {
            [one, other].into_iter().for_each(|key| self.latest[key.slot as usize] = NONE);
            let [hot, other_hot] = [one, other].map(|key| &tick.store.hot[key.slot as usize]);
            let is_kept = if bond == Bond::Driven {
                other_hot.is(flag::DYNAMIC)
                    && !tick.store.has_lasting_contact(one, other)
                    && (tick.velocity(other.slot) - tick.velocity(one.slot)).dot(normal) <= 0.0
            } else {
                // A lone body that nothing presses to a firm one only slides along it.
                other_hot.is(flag::DYNAMIC)
                    || hot.is(flag::CONSTRAINED)
                    || tick.store.acceleration(one.slot) != DVec2::ZERO
            };
            if is_kept && (hot.flags | other_hot.flags) & flag::GONE == 0 {
                let contact = tick.store.new_contact(tick.store.pair_id(one, other), bond);
                push_gently(
                    &mut self.to_cache,
                    CachedContact { friction: friction.unwrap_or(contact.friction), ..contact },
                );
            }
        }
        tick.store.contacts.insert_all(&mut self.to_cache);
    }
}
