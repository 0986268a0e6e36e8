//! What a world remembers of each lasting contact from one step to the next.

use alloc::vec::Vec;

use crate::body::Key;
use crate::math::tuning::CONTACTS_PER_BODY;
use crate::memory::{push_gently, restorable};

/// Why a pair is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bond {
    /// One leans on the other.
    Lasting,
    /// They bounced while the game steered one. If it drives them together again, their contact is lasting.
    Driven,
    /// They only overlap.
    Overlap,
}

/// The slot of a pair's dynamic body (the lower, if both are), and the other body or tile.
pub(crate) type PairId = (u32, Key);

#[derive(Clone, Copy, Debug)]
pub(crate) struct CachedContact {
    pub pair: PairId,
    pub bond: Bond,
    /// The sum of the two slots' generations, which changes when either body is removed.
    pub generations: u32,
    /// The last step's normal and tangent impulses, over its length.
    pub force: [f32; 2],
    /// The friction that a hook has given it. It is negative if none has.
    pub friction: f32,
}

restorable! {
    /// Both lists are sorted by pair. Which of them holds a contact changes no result.
    #[derive(Debug, Default)]
    pub(crate) struct ContactCache {
        /// Each step replaces these.
        pub awake: Vec<CachedContact>,
        /// The contacts of resting bodies, which cost a step nothing.
        pub asleep: Vec<CachedContact>,
        /// Whether a body has been woken or removed since the lists were last sorted out.
        pub is_untidy: bool,
    }
}

impl ContactCache {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty() && self.asleep.is_empty()
    }

    pub fn get(&self, pair: PairId) -> Option<&CachedContact> {
        find(&self.awake, pair).or_else(|| find(&self.asleep, pair))
    }

    /// The same for pairs that are asked for in rising order, with a `cursor` that starts at 0.
    #[inline(always)]
    pub fn get_in_order(&self, pair: PairId, cursor: &mut usize) -> Option<&CachedContact> {
        let rank = |(slot, other): PairId| u64::from(slot) << 32 | u64::from(other.slot);
        while self.awake.get(*cursor).is_some_and(|contact| rank(contact.pair) < rank(pair)) {
            *cursor += 1;
        }
        let found = self.awake.get(*cursor).filter(|contact| contact.pair == pair);
        *cursor += usize::from(found.is_some());
        if self.asleep.is_empty() { found } else { found.or_else(|| find(&self.asleep, pair)) }
    }

    /// The same for any pair. It is quickest for one that is just past the `cursor`.
    #[inline]
    pub fn get_near(&self, pair: PairId, cursor: usize) -> Option<&CachedContact> {
        let is_ahead = cursor == 0 || self.awake[cursor - 1].pair < pair;
        match self.awake[cursor..].iter().take(CONTACTS_PER_BODY).find(|contact| contact.pair >= pair) {
            Some(next) if is_ahead => {
                if next.pair == pair {
                    Some(next)
                } else {
                    find(&self.asleep, pair)
                }
            }
            _ => self.get(pair),
        }
    }

    /// Moves the contacts that `is_moved` picks from one sorted list to another.
    pub fn transfer(
        from: &mut Vec<CachedContact>,
        to: &mut Vec<CachedContact>,
        is_moved: impl Fn(&CachedContact) -> bool,
    ) {
        let count = from.iter().filter(|contact| is_moved(contact)).count();
        if count > 0 {
            merge(to, count, from.iter().filter(|contact| is_moved(contact)).copied());
            from.retain(|contact| !is_moved(contact));
        }
    }

    /// Adds contacts, in any order, and empties their list. Each replaces any awake one of its pair.
    pub fn insert_all(&mut self, contacts: &mut Vec<CachedContact>) {
        contacts.sort_unstable_by_key(|contact| (contact.pair, contact.bond as u8));
        contacts.dedup_by_key(|contact| contact.pair);
        contacts.retain(|contact| match self.awake.binary_search_by_key(&contact.pair, |old| old.pair) {
            Ok(place) => {
                self.awake[place] = *contact;
                false
            }
            Err(_) => find(&self.asleep, contact.pair).is_none(),
        });
        merge(&mut self.awake, contacts.len(), contacts.drain(..));
    }
}

#[inline]
pub(super) fn find(contacts: &[CachedContact], pair: PairId) -> Option<&CachedContact> {
    // One number is compared with no branch.
    let rank = |(slot, other): PairId| u128::from(slot) << 64 | u128::from(other.rank());
    contacts
        .binary_search_by_key(&rank(pair), |contact| rank(contact.pair))
        .ok()
        .map(|place| &contacts[place])
}

/// Merges `count` sorted contacts into a sorted list, from the back.
fn merge(list: &mut Vec<CachedContact>, count: usize, added: impl DoubleEndedIterator<Item = CachedContact>) {
    let mut added = added.rev().peekable();
    let Some(&filler) = added.peek() else { return };
    let mut unmoved = list.len();
    (0..count).for_each(|_| push_gently(list, filler));
    for (left, contact) in (0..count).rev().zip(added) {
        while unmoved > 0 && list[unmoved - 1].pair > contact.pair {
            list[unmoved + left] = list[unmoved - 1];
            unmoved -= 1;
        }
        list[unmoved + left] = contact;
    }
}
