//! Keeps the contact cache in step with the bodies that it names.

use super::bodies::Store;
use super::collider::Collider;
use super::contact_cache::{Bond, CachedContact, ContactCache, PairId};
use super::search::Among;
use crate::body::{Cold, Hot, Key, flag};

impl Store {
    /// The name of a pair, of which at least one is dynamic.
    #[inline]
    pub fn pair_id(&self, one: Key, other: Key) -> PairId {
        let is_dynamic = |key: Key| self.hot[key.slot as usize].is(flag::DYNAMIC);
        let is_first = is_dynamic(one) && (one.slot < other.slot || !is_dynamic(other));
        if is_first { (one.slot, other) } else { (other.slot, one) }
    }

    /// A contact of two bodies that are there now, with no impulses yet.
    pub fn new_contact(&self, pair: PairId, bond: Bond) -> CachedContact {
        CachedContact {
            pair,
            bond,
            generations: generations(&self.cold, pair),
            force: [0.0; 2],
            friction: -1.0,
        }
    }

    /// The cached contacts whose bodies are both still there, in no set order.
    pub fn cached_contacts(&self) -> impl Iterator<Item = &CachedContact> {
        self.contacts.awake.iter().chain(&self.contacts.asleep).filter(|contact| is_live(&self.cold, contact))
    }

    pub fn has_lasting_contact(&self, one: Key, other: Key) -> bool {
        let cached = self.contacts.get(self.pair_id(one, other));
        cached.is_some_and(|contact| contact.bond == Bond::Lasting && is_live(&self.cold, contact))
            || (self.hot_of(other).is(flag::GROUND) && self.ground_contact(one.slot, other.slot).is_some())
    }

    /// A body's lasting contact with any piece of a ground. It goes on as the body passes to the next piece.
    pub fn ground_contact(&self, slot: u32, ground: u32) -> Option<&CachedContact> {
        let first =
            |list: &'_ [CachedContact]| list.partition_point(|it| it.pair < (slot, Key::piece(ground, 0)));
        let lists = [&self.contacts.awake, &self.contacts.asleep].map(|list| list.get(first(list)));
        let is_theirs = |it: &&CachedContact| {
            (it.pair.0, it.pair.1.slot, it.bond) == (slot, ground, Bond::Lasting) && is_live(&self.cold, it)
        };
        lists.into_iter().flatten().filter(is_theirs).min_by_key(|it| it.pair)
    }

    /// Whether a body is in lasting contact with a dynamic one.
    pub fn leans_with_others(&self, body: &Collider<'_>) -> bool {
        let mut leans = false;
        for body in self.solids_of(*body).filter(|_| !self.contacts.is_empty()) {
            self.near(
                &body.shape.speculative_bounds(),
                Among::solids(body.hot.mask).only_dynamic(),
                |other| {
                    leans = leans || self.has_lasting_contact(body.key, other.key);
                },
            );
        }
        leans
    }

    /// Drops the contacts of removed bodies, and moves those of woken ones to the awake list.
    #[inline]
    pub fn tidy_contacts(&mut self) {
        if core::mem::take(&mut self.contacts.is_untidy) {
            let ContactCache { awake, asleep, .. } = &mut self.contacts;
            awake.retain(|contact| is_live(&self.cold, contact));
            asleep.retain(|contact| is_live(&self.cold, contact));
            ContactCache::transfer(asleep, awake, |contact| !is_at_rest(&self.hot, contact));
        }
    }

    /// Drops the sleeping contacts of woken bodies, for which a step has made new ones.
    pub fn drop_woken_contacts(&mut self) {
        if core::mem::take(&mut self.contacts.is_untidy) {
            self.contacts.asleep.retain(|contact| is_at_rest(&self.hot, contact));
        }
    }

    pub fn put_contacts_to_sleep(&mut self) {
        let ContactCache { awake, asleep, .. } = &mut self.contacts;
        ContactCache::transfer(awake, asleep, |contact| is_at_rest(&self.hot, contact));
    }
}

#[inline]
fn generations(cold: &[Cold], (slot, other): PairId) -> u32 {
    cold[slot as usize].generation.wrapping_add(cold[other.slot as usize].generation)
}

#[inline]
fn is_live(cold: &[Cold], contact: &CachedContact) -> bool {
    generations(cold, contact.pair) == contact.generations
}

#[inline]
pub(super) fn is_at_rest(hot: &[Hot], CachedContact { pair: (slot, other), .. }: &CachedContact) -> bool {
    let other = &hot[other.slot as usize];
    hot[*slot as usize].is(flag::RESTING) && (other.is(flag::RESTING) || !other.is(flag::DYNAMIC))
}
