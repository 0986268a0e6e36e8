//! The pairs of solids that do not stop each other, though their layers meet.

use alloc::vec::Vec;

use crate::bodies::{Bodies, Collider, Cursor, PairSet, SlotAndKey};
use crate::body::{Flags, Key};
use crate::geometry::Pair;
use crate::math::tuning::LEAST_ROOM;
use crate::memory::{make_room, push_gently, restorable};

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct Passes {
        /// Each dynamic body with a solid that the game has let it through, until they have parted.
        waived: PairSet,
        /// The two bodies of each joint that keeps their families from meeting, both ways round.
        joined: PairSet,
        /// Each root that is crushed in this step, with what passes through it, sorted.
        crushed: Vec<SlotAndKey>,
        /// Each root that goes with another in this step, with that one, sorted: a stalled body in a container, or a character on its floor.
        carried: Vec<(u32, u32)>,
        /// The roots that are in a [throng](crate::math::tuning::THRONG_DEPTH) in this step, sorted. They do not meet the rest of their crowd.
        thronged: Vec<u32>,
    }
}

impl Passes {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waived.is_empty()
    }

    pub fn make_room(&mut self) {
        make_room(&mut self.crushed, LEAST_ROOM);
    }

    /// In order.
    pub fn iter(&self) -> impl Iterator<Item = SlotAndKey> {
        self.waived.iter()
    }

    /// Whether the game has let a dynamic body through another solid.
    #[inline(always)]
    pub fn has(&self, slot: u32, other: Key) -> bool {
        !self.waived.is_empty() && self.waived.seek((slot, other), &mut { Cursor::START })
    }

    #[inline(always)]
    pub fn has_body(&self, slot: u32) -> bool {
        self.waived.has_body(slot)
    }

    /// Whether a joint keeps the families of two bodies from meeting.
    #[inline(always)]
    pub fn are_joined(&self, bodies: &Bodies, slot: u32, other: u32) -> bool {
        let joins =
            |member: u32| self.joined.of_body(member).any(|end| bodies.root(end.slot) == bodies.root(other));
        !self.joined.is_empty() && bodies.family(bodies.root(slot)).any(joins)
    }

    pub fn set_joined(&mut self, [one, other]: [u32; 2], are_joined: bool) {
        [(one, other), (other, one)]
            .into_iter()
            .for_each(|(slot, end)| self.joined.set((slot, Key::body(end)), are_joined));
    }

    /// Whether a pass, a joint or a rule lets them overlap.
    #[inline]
    pub fn is_waived(&self, bodies: &Bodies, slot: u32, other: Key) -> bool {
        self.has(slot, other)
            || self.are_joined(bodies, slot, other.slot)
            || bodies.pierces([Key::body(slot), other])
    }

    /// Whether one of the two is passing through the other: in a crush, for a joint, or as the game has let it. One that
    /// carries the other does not meet it either, nor do two in a throng.
    #[inline]
    pub fn is_passing(&self, bodies: &Bodies, one: Key, other: Key) -> bool {
        let is_crushed =
            |victim: Key, by: Key| self.crushed.binary_search(&(bodies.root(victim.slot), by)).is_ok();
        let carries = |rider: Key, by: Key| {
            self.carried.binary_search(&(bodies.root(rider.slot), bodies.root(by.slot))).is_ok()
        };
        let are_in_throng = || {
            (bodies.hot_of(one).flags & bodies.hot_of(other).flags).contains(Flags::CROWDED)
                && (self.is_thronged(one.slot) || self.is_thronged(other.slot))
        };
        self.has(one.slot, other)
            || (!self.carried.is_empty() && (carries(one, other) || carries(other, one)))
            || self.are_joined(bodies, one.slot, other.slot)
            || (!self.thronged.is_empty() && are_in_throng())
            || (!self.crushed.is_empty() && (is_crushed(one, other) || is_crushed(other, one)))
    }

    pub fn start(&mut self, bodies: &Bodies, slot: u32, other: Key) {
        let back = bodies.hot_of(other).is(Flags::DYNAMIC).then_some((other.slot, Key::body(slot)));
        [(slot, other)].into_iter().chain(back).for_each(|pair| self.waived.set(pair, true));
    }

    /// The same for one of the two alone, as a snapshot lists each.
    #[cfg(feature = "serde")]
    pub fn start_one_way(&mut self, slot: u32, other: Key) {
        self.waived.set((slot, other), true);
    }

    /// Lets a solid through a root for the rest of the step. It says whether that is new.
    pub fn start_crush(&mut self, root: u32, by: Key) -> bool {
        let Err(place) = self.crushed.binary_search(&(root, by)) else { return false };
        push_gently(&mut self.crushed, (root, by));
        self.crushed[place..].rotate_right(1);
        true
    }

    pub fn thronged(&self) -> &[u32] {
        &self.thronged
    }

    #[inline]
    pub fn is_thronged(&self, root: u32) -> bool {
        self.thronged.binary_search(&root).is_ok()
    }

    pub fn set_thronged(&mut self, roots: impl Iterator<Item = u32>) {
        roots.for_each(|root| push_gently(&mut self.thronged, root));
        self.thronged.sort_unstable();
    }

    pub fn is_carried(&self, root: u32) -> bool {
        self.carried.binary_search_by_key(&root, |pair| pair.0).is_ok()
    }

    pub fn start_carrying(&mut self, root: u32, carrier: u32) {
        if let Err(place) = self.carried.binary_search(&(root, carrier)) {
            push_gently(&mut self.carried, (root, carrier));
            self.carried[place..].rotate_right(1);
        }
    }

    #[inline(always)]
    pub fn end_step(&mut self) {
        self.crushed.clear();
        self.carried.clear();
        self.thronged.clear();
    }

    /// Ends a body's passes through what it no longer touches at a time of the step.
    #[inline(never)]
    pub fn end_parted(&mut self, bodies: &Bodies, slot: u32, time: f64) {
        while self.has_body(slot) {
            let body = bodies.placed_body(slot, time);
            let touches = |other: Collider<'_>| {
                Pair::new(&body.shape, &bodies.placed(other, time).shape).touch().is_some()
            };
            let Some(other) =
                self.waived.of_body(slot).find(|&other| !bodies.find(other).is_some_and(touches))
            else {
                return;
            };
            self.waived.set((slot, other), false);
            self.waived.set((other.slot, Key::body(slot)), false);
        }
    }

    /// Ends the passes of a body that is being removed, or is dynamic no longer.
    pub fn forget(&mut self, bodies: &Bodies, slot: u32) {
        while let Some(pair) = self.waived.any_with(slot, bodies.hot[slot].is(Flags::COMPOSITE)) {
            self.waived.set(pair, false);
        }
    }
}
