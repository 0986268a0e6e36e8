//! What has happened to each body so far in a step: how many impacts, and which pairs have met.

use alloc::vec::Vec;

use glam::DVec2;

use crate::bodies::Bodies;
use crate::body::{Flags, Key};
use crate::contact::{Contact, Contacts, State, pair_id};
use crate::hook::Response;
use crate::math::tuning::LOSSY_IMPACTS;
use crate::memory::{cover, make_room, prefetch, push_gently};
use crate::step::paths::Paths;

const NONE: u32 = u32::MAX;

/// A pair that has met. The first is dynamic, and the normal points toward it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    keys: [Key; 2],
    normal: DVec2,
    /// What the next step's solver is told of it. It has none if the two only grazed.
    state: Option<State>,
    /// What the hook has set, if it has.
    friction: Option<f32>,
    /// The entry before this one, for each of the two.
    earlier: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// By slot. Only a [noted](Paths::note) body has any.
    impacts: Vec<u16>,
    entries: Vec<Entry>,
    /// By slot, its last entry.
    latest: Vec<u32>,
    to_keep: Vec<Contact>,
    /// What the hook has said of the impact at hand, before that was found to need a cluster.
    pub answer: Option<([Key; 2], Response)>,
}

impl Ledger {
    pub fn make_room(&mut self, count: usize) {
        make_room(&mut self.entries, count);
        make_room(&mut self.to_keep, count);
    }

    #[inline]
    pub fn open(&mut self, bodies: &Bodies) {
        cover(&mut self.impacts, bodies.hot.len(), 0);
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

    /// Whether other dynamic bodies no longer change a root's path, but only its velocity. That of a body which is jammed in a
    /// crowd would be changed without end, and that of a jointed one is the solver's.
    #[inline]
    pub fn holds_course(&self, bodies: &Bodies, root: u32) -> bool {
        (self.impacts(root) > LOSSY_IMPACTS && bodies.hot[root].is(Flags::CROWDED)) || bodies.is_jointed(root)
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.impacts[slot as usize]);
    }

    #[inline(never)]
    pub fn add(&mut self, keys: [Key; 2], normal: DVec2, state: Option<State>, friction: Option<f32>) {
        cover(&mut self.latest, self.impacts.len(), NONE);
        let place = self.entries.len() as u32;
        let earlier = keys.map(|key| core::mem::replace(&mut self.latest[key.slot as usize], place));
        push_gently(&mut self.entries, Entry { keys, normal, state, friction, earlier });
    }

    /// Notes a hit, if the game steers either of the two.
    #[inline(always)]
    pub fn add_if_steered(&mut self, bodies: &Bodies, keys: [Key; 2], normal: DVec2) {
        if keys.iter().any(|key| bodies.hot[key.slot].is(Flags::STEERED)) {
            self.add(keys, normal, Some(State::Bounced), None);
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
    pub fn has(&self, [one, other]: [Key; 2], state: Option<State>) -> bool {
        let is_theirs =
            |entry: &Entry| entry.state == state && entry.keys.contains(&one) && entry.keys.contains(&other);
        // Both have the entry, so the shorter of their lists is enough.
        !self.entries.is_empty()
            && self
                .entries_of(one)
                .zip(self.entries_of(other))
                .any(|(mine, theirs)| is_theirs(mine) || is_theirs(theirs))
    }

    /// Whether a pair has had its hit for this step: in a crowd that the game steers, it gets only one.
    #[inline(always)]
    pub fn is_repeat(&self, bodies: &Bodies, keys: [Key; 2]) -> bool {
        let is_steered = |key: &Key| bodies.hot[key.slot].is(Flags::STEERED);
        let is_in_crowd = |&key: &Key| {
            is_steered(&key)
                && (bodies.hot[key.slot].is(Flags::CROWDED)
                    || self.entries_of(key).any(|entry| entry.keys.iter().all(is_steered)))
        };
        !self.entries.is_empty() && keys.iter().any(is_in_crowd) && self.has(keys, Some(State::Bounced))
    }

    #[inline]
    pub fn close(&mut self, bodies: &Bodies, contacts: &mut Contacts, paths: &Paths) {
        paths.starts.iter().for_each(|&(slot, _)| self.impacts[slot as usize] = 0);
        if !self.entries.is_empty() {
            self.hand_over(bodies, contacts, paths);
        }
    }

    /// Gives the next step's solver the pairs that may go on touching.
    #[inline(never)]
    fn hand_over(&mut self, bodies: &Bodies, contacts: &mut Contacts, paths: &Paths) {
        for Entry { keys: [one, other], normal, state, friction, .. } in self.entries.drain(..) {
            [one, other].into_iter().for_each(|key| self.latest[key.slot as usize] = NONE);
            let [hot, other_hot] = [one, other].map(|key| &bodies.hot[key.slot]);
            let (either, state) = (hot.flags | other_hot.flags, state.unwrap_or(State::Overlapping));
            // Two that only their shifts have brought together do not lean on each other.
            let is_idle = |key: Key| {
                paths.velocity(bodies, key.slot) == DVec2::ZERO
                    && bodies.acceleration(key.slot) == DVec2::ZERO
            };
            let state = if other_hot.is(Flags::DYNAMIC) && is_idle(one) && is_idle(other) {
                State::Overlapping
            } else {
                state
            };
            let is_kept = if state == State::Bounced {
                other_hot.is(Flags::DYNAMIC)
                    && (paths.velocity(bodies, other.slot) - paths.velocity(bodies, one.slot)).dot(normal)
                        <= 0.0
            } else {
                // A lone body that nothing presses to a firm one only slides along it.
                other_hot.is(Flags::DYNAMIC)
                    || either.intersects(Flags::CROWDED | Flags::CURVED)
                    || bodies.acceleration(one.slot) != DVec2::ZERO
            };
            if is_kept && !either.contains(Flags::GONE) {
                let pair = pair_id(bodies, one, other);
                let contact =
                    Contact::new(bodies, pair, state, if pair.0 == one.slot { normal } else { -normal });
                push_gently(
                    &mut self.to_keep,
                    Contact { friction: friction.unwrap_or(contact.friction), ..contact },
                );
            }
        }
        contacts.insert_all(&mut self.to_keep);
    }
}
