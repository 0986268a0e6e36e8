//! The contacts that last from one step to the next.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::bodies::Bodies;
use crate::body::{Flags, Key};
use crate::math::tuning::{CONTACTS_PER_BODY, SAME_SURFACE};
use crate::memory::{make_room, push_gently, restorable};

/// Why a pair is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// One leans on the other.
    Lasting,
    /// They bounced while the game steered one. If it steers them together again, their contact is lasting.
    Bounced,
    /// They only overlap.
    Overlapping,
}

/// The slot of a pair's dynamic body (the lower, if both are), and the other body or tile.
pub(crate) type PairId = (u32, Key);

/// The name of a pair, of which at least one is dynamic.
#[inline]
pub(crate) fn pair_id(bodies: &Bodies, one: Key, other: Key) -> PairId {
    let is_dynamic = |key: Key| bodies.hot[key.slot].is(Flags::DYNAMIC);
    let is_first = is_dynamic(one) && (one.slot < other.slot || !is_dynamic(other));
    if is_first { (one.slot, other) } else { (other.slot, one) }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub pair: PairId,
    pub state: State,
    /// The sum of the two slots' generations, which changes when either body is removed.
    pub generations: u32,
    /// Toward the first of the pair.
    pub normal: Vec2,
    /// The last step's impulses over its length: at the two points of the manifold, along the tangent, and against rolling.
    pub forces: [f32; 4],
    /// The friction that a hook has given it. It is negative if none has.
    pub friction: f32,
}

restorable! {
    /// Both lists are sorted by pair. Which of them holds a contact changes no result.
    #[derive(Debug, Default)]
    pub(crate) struct Contacts {
        /// Each step replaces these.
        awake: Vec<Contact>,
        /// The contacts of resting bodies, which cost a step nothing.
        asleep: Vec<Contact>,
        has_removals: bool,
    }
}

impl Contact {
    /// A contact of two bodies that are there now, with no forces yet.
    #[inline]
    pub fn new(bodies: &Bodies, pair: PairId, state: State, normal: DVec2) -> Self {
        Self {
            pair,
            state,
            generations: generations(bodies, pair),
            normal: normal.as_vec2() + 0.0,
            forces: [0.0; 4],
            friction: -1.0,
        }
    }

    #[inline]
    fn is_live(&self, bodies: &Bodies) -> bool {
        generations(bodies, self.pair) == self.generations
    }

    #[inline]
    fn is_at_rest(&self, bodies: &Bodies) -> bool {
        let other = &bodies.hot[self.pair.1.slot];
        bodies.hot[self.pair.0].is(Flags::RESTING) && (other.is(Flags::RESTING) || !other.is(Flags::DYNAMIC))
    }
}

#[inline]
fn generations(bodies: &Bodies, (slot, other): PairId) -> u32 {
    bodies.cold[slot].generation.wrapping_add(bodies.cold[other.slot].generation)
}

impl Contacts {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty() && self.asleep.is_empty()
    }

    /// Those of the bodies that are awake, once they are [tidy](Self::tidy).
    #[inline]
    pub fn awake(&self) -> &[Contact] {
        &self.awake
    }

    /// Those whose bodies are both still there, in order.
    pub fn all(&self, bodies: &Bodies) -> Vec<&Contact> {
        let mut all: Vec<_> =
            self.awake.iter().chain(&self.asleep).filter(|contact| contact.is_live(bodies)).collect();
        all.sort_unstable_by_key(|contact| contact.pair);
        all
    }

    pub fn get(&self, pair: PairId) -> Option<&Contact> {
        find(&self.awake, pair).or_else(|| find(&self.asleep, pair))
    }

    /// The same, but quickest for pairs that are asked for in rising order, with a `cursor` that starts at 0.
    #[inline(always)]
    pub fn get_near(&self, pair: PairId, cursor: &mut usize) -> Option<&Contact> {
        let (wanted, rank_at) =
            (rank(pair), |place: usize| self.awake.get(place).map_or(u128::MAX, |it| rank(it.pair)));
        if (*cursor > 0 && rank_at(*cursor - 1) >= wanted) || rank_at(*cursor + CONTACTS_PER_BODY) < wanted {
            *cursor = self.awake.partition_point(|contact| rank(contact.pair) < wanted);
        }
        while rank_at(*cursor) < wanted {
            *cursor += 1;
        }
        let found = self.awake.get(*cursor).filter(|contact| contact.pair == pair);
        *cursor += usize::from(found.is_some());
        if self.asleep.is_empty() { found } else { found.or_else(|| find(&self.asleep, pair)) }
    }

    /// A body's lasting contact with firm ground that faces nearly this way. It goes on as the body crosses a seam.
    pub fn across_seam(&self, bodies: &Bodies, slot: u32, normal: DVec2) -> Option<&Contact> {
        let of_body = [&self.awake, &self.asleep].into_iter().flat_map(|list| {
            list[list.partition_point(|it| it.pair.0 < slot)..].iter().take_while(|it| it.pair.0 == slot)
        });
        let is_alike = |it: &&Contact| {
            it.state == State::Lasting
                && it.normal.as_dvec2().dot(normal) > SAME_SURFACE
                && !bodies.hot_of(it.pair.1).is(Flags::DYNAMIC)
                && it.is_live(bodies)
        };
        of_body.filter(is_alike).min_by_key(|it| it.pair)
    }

    /// Whether a body is in lasting contact with a solid, or with the ground that goes on from it. The normal points to the body.
    pub fn is_lasting(&self, bodies: &Bodies, [body, solid]: [Key; 2], normal: DVec2) -> bool {
        let is_firm = |key: Key| !bodies.hot_of(key).is(Flags::DYNAMIC);
        !self.is_empty()
            && (self
                .get(pair_id(bodies, body, solid))
                .is_some_and(|it| it.state == State::Lasting && it.is_live(bodies))
                || (is_firm(solid) && self.across_seam(bodies, body.slot, normal).is_some()))
    }

    #[inline]
    pub fn note_removal(&mut self) {
        self.has_removals |= !self.is_empty();
    }

    /// Drops the contacts of removed bodies, and moves those of woken ones to the awake list.
    #[inline]
    pub fn tidy(&mut self, bodies: &mut Bodies) {
        if core::mem::take(&mut self.has_removals) {
            self.awake.retain(|contact| contact.is_live(bodies));
            self.asleep.retain(|contact| contact.is_live(bodies));
        }
        if bodies.take_wakings() {
            transfer(&mut self.asleep, &mut self.awake, |contact| !contact.is_at_rest(bodies));
        }
    }

    pub fn put_to_sleep(&mut self, bodies: &Bodies) {
        transfer(&mut self.awake, &mut self.asleep, |contact| contact.is_at_rest(bodies));
    }

    /// Drops the contacts of all bodies that are awake, for new ones to be added, and makes room for that many.
    #[inline]
    pub fn start_over(&mut self, bodies: &mut Bodies, room: usize) {
        self.awake.clear();
        make_room(&mut self.awake, room);
        if bodies.take_wakings() {
            self.asleep.retain(|contact| contact.is_at_rest(bodies));
        }
    }

    /// Adds a contact that comes after all the others, or else lists it among the `strays`, to be [inserted](Self::insert_all).
    #[inline(always)]
    pub fn add(&mut self, contact: Contact, strays: &mut Vec<Contact>) {
        let is_last = self.awake.last().is_none_or(|last| rank(last.pair) < rank(contact.pair));
        push_gently(if is_last { &mut self.awake } else { strays }, contact);
    }

    /// Adds contacts, in any order, and empties their list. Each replaces any awake one of its pair that is not lasting.
    pub fn insert_all(&mut self, contacts: &mut Vec<Contact>) {
        contacts.sort_unstable_by_key(|contact| {
            (
                contact.pair,
                contact.state as u8,
                contact.normal.to_array().map(f32::to_bits),
                contact.friction.to_bits(),
            )
        });
        contacts.dedup_by_key(|contact| contact.pair);
        contacts.retain(|contact| match self.awake.binary_search_by_key(&contact.pair, |old| old.pair) {
            Ok(place) => {
                if self.awake[place].state != State::Lasting {
                    self.awake[place] = *contact;
                }
                false
            }
            Err(_) => find(&self.asleep, contact.pair).is_none(),
        });
        merge(&mut self.awake, contacts.len(), contacts.drain(..));
    }

    pub fn validate(&self) {
        for list in [&self.awake, &self.asleep] {
            assert!(list.is_sorted_by(|one, next| one.pair < next.pair), "the contacts are in order");
        }
        assert!(
            self.awake.iter().all(|contact| find(&self.asleep, contact.pair).is_none()),
            "a contact is kept twice"
        );
        assert!(
            self.awake.iter().all(|contact| contact.forces.iter().all(|force| force.is_finite())),
            "the forces are finite"
        );
    }
}

/// One number is compared with no branch.
#[inline(always)]
fn rank((slot, other): PairId) -> u128 {
    u128::from(slot) << 64 | u128::from(other.rank())
}

#[inline]
fn find(contacts: &[Contact], pair: PairId) -> Option<&Contact> {
    contacts
        .binary_search_by_key(&rank(pair), |contact| rank(contact.pair))
        .ok()
        .map(|place| &contacts[place])
}

/// Moves the contacts that `is_moved` picks from one sorted list to another.
fn transfer(from: &mut Vec<Contact>, to: &mut Vec<Contact>, is_moved: impl Fn(&Contact) -> bool) {
    let count = from.iter().filter(|contact| is_moved(contact)).count();
    if count > 0 {
        merge(to, count, from.iter().filter(|contact| is_moved(contact)).copied());
        from.retain(|contact| !is_moved(contact));
    }
}

/// Merges `count` sorted contacts into a sorted list, from the back.
fn merge(list: &mut Vec<Contact>, count: usize, added: impl DoubleEndedIterator<Item = Contact>) {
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
