//! Which bodies a step has to look at, and what wakes the others. A step wakes the rest of a woken body's island.

use core::mem;

use glam::DVec2;

use super::collider::Collider;
use super::search::Among;
use super::table::{Awake, Bodies};
use crate::body::{Flags, Hot};
use crate::geometry::{Pair, PlacedShape};
use crate::math::max;
use crate::math::tuning::{LEAST_ROOM, SLOP};
use crate::memory::{grow_gently, make_room};

impl Bodies {
    /// The slots of the movers that are not resting. Once they are [tidy](Self::tidy_awake), they are in order.
    #[inline(always)]
    pub fn awake(&self) -> &[u32] {
        &self.awake.slots
    }

    pub fn make_room(&mut self) {
        make_room(&mut self.nearby, LEAST_ROOM);
    }

    #[inline(always)]
    pub fn take_wakings(&mut self) -> bool {
        mem::take(&mut self.awake.has_wakings)
    }

    /// Whether any body that is awake may have a flag of [`Flags::DEMANDS`].
    #[inline(always)]
    pub fn may_have_demands(&mut self) -> &mut bool {
        &mut self.awake.may_have_demands
    }

    #[inline(always)]
    pub fn wake(&mut self, slot: u32) {
        if self.hot[slot].is(Flags::FAMILY) {
            self.wake_family(slot);
        } else {
            self.wake_one(slot);
        }
    }

    #[inline(never)]
    fn wake_family(&mut self, slot: u32) {
        let root = self.root(slot);
        // A family sleeps as one.
        if self.hot[root].is_only(Flags::LISTED, Flags::RESTING) {
            return;
        }
        self.wake_one(root);
        self.each_attached(root, Self::wake_one);
    }

    #[inline(always)]
    pub fn wake_one(&mut self, slot: u32) {
        let hot = &mut self.hot[slot];
        self.awake.has_wakings |= hot.flags.contains(Flags::RESTING | Flags::DYNAMIC);
        hot.flags -= Flags::RESTING;
        if !hot.is(Flags::LISTED) {
            self.list_awake(slot);
        }
    }

    #[inline(never)]
    fn list_awake(&mut self, slot: u32) {
        let (hot, Awake { slots, is_untidy, may_have_demands, .. }) = (&mut self.hot[slot], &mut self.awake);
        hot.flags |= Flags::LISTED;
        *may_have_demands |= hot.is(Flags::DEMANDS);
        *is_untidy |= slots.last().is_some_and(|&last| last > slot);
        grow_gently(slots, slots.len() + 1);
        slots.push(slot);
    }

    /// Wakes a mover whose motion is about to change, and what sleeps on it. Nothing sleeps on a dynamic body that moves.
    #[inline]
    pub fn wake_with_riders(&mut self, slot: u32) {
        let hot = &self.hot[slot];
        let may_bear_sleepers = hot.velocity == DVec2::ZERO || !hot.is(Flags::DYNAMIC);
        self.wake(slot);
        if may_bear_sleepers {
            self.wake_around(self.root(slot));
        }
    }

    /// Gives a body's root flags of [`Flags::DEMANDS`].
    #[inline]
    pub fn demand(&mut self, slot: u32, demands: Flags) {
        let slot = self.root(slot);
        self.hot[slot].flags |= demands;
        self.awake.may_have_demands |= !demands.is_empty();
    }

    /// Wakes a mover, and has the next step look at what it overlaps if it is a dynamic solid.
    pub fn unsettle(&mut self, slot: u32) {
        let root = self.hot[self.root(slot)];
        if root.is(Flags::MOVER) {
            self.demand(slot, Flags::UNSETTLED.when(root.is_only(Flags::DYNAMIC, Flags::SENSOR)));
            self.wake(slot);
        }
    }

    /// Leaves only movers in the list of those awake, in the order of their slots.
    #[inline(always)]
    pub fn tidy_awake(&mut self) {
        if self.awake.is_untidy {
            self.sort_awake();
        }
    }

    #[inline(never)]
    fn sort_awake(&mut self) {
        self.drop_from_awake(|hot| !hot.is(Flags::MOVER));
        self.awake.slots.sort_unstable();
        self.awake.is_untidy = false;
    }

    pub fn drop_from_awake(&mut self, is_dropped: impl Fn(&Hot) -> bool) {
        self.awake.slots.retain(|&slot| {
            let hot = &mut self.hot[slot];
            let is_kept = !is_dropped(hot);
            hot.flags.set(Flags::LISTED, is_kept);
            if hot.is(Flags::FIXED) {
                self.stamps.mark(slot, true);
            }
            is_kept
        });
    }

    /// Tells the dynamic bodies around a solid that it has come, gone or changed between steps.
    #[inline(always)]
    pub fn disturb_around(&mut self, slot: u32) {
        if self.counts.dynamics > 0 {
            // A dynamic body that is put into others finds them itself, and is the first to be moved.
            let demands = Flags::UNSETTLED.when(!self.hot[slot].is(Flags::DYNAMIC));
            self.disturb(slot, demands, |bodies| bodies.body(slot).shape, 0.0);
        }
    }

    /// Wakes what may lean on a solid that is about to move, or on what is attached to it.
    pub fn wake_around(&mut self, top: u32) {
        let mut member = Some(top);
        while let Some(slot) = member {
            self.disturb(slot, Flags::empty(), |bodies| bodies.body(slot).shape, 0.0);
            member = if self.hot[top].is(Flags::FAMILY) { self.next_in_branch(top, slot) } else { None };
        }
    }

    /// Keeps awake what may lean on one solid, which is about to vanish or be shifted at a time of the step.
    pub fn unseat_around(&mut self, slot: u32, time: f64) {
        self.disturb(slot, Flags::RESTLESS, |bodies| bodies.placed_body(slot, time).shape, time);
    }

    /// Tells the dynamic bodies in an area of a map that its tiles have changed.
    pub fn disturb_area(&mut self, slot: u32, area: PlacedShape<'static>) {
        self.disturb(slot, Flags::UNSETTLED, |_| area, 0.0);
    }

    /// Wakes the dynamic bodies at a place and gives them `flags`: those that have weight, or all if that unsettles them.
    #[inline(never)]
    fn disturb(&mut self, slot: u32, flags: Flags, place: impl Fn(&Self) -> PlacedShape<'_>, time: f64) {
        let (unsettles, is_weightless) = (flags == Flags::UNSETTLED, self.is_weightless());
        if self.counts.dynamics == 0 || self.hot[slot].is(Flags::SENSOR) || (!unsettles && is_weightless) {
            return;
        }
        let mut nearby = mem::take(&mut self.nearby);
        let cause = Collider { shape: place(self), ..self.body(slot) };
        let area = if is_weightless { cause.shape.bounds() } else { cause.shape.speculative_bounds() };
        self.near(&area, Among::solids(cause.hot.mask).only_dynamic(), |other| {
            let has_weight = self.acceleration(other.key.slot) != DVec2::ZERO;
            let leans = || {
                let shape = self.placed(other, time).shape;
                let (pair, hair) = (
                    Pair::new(&shape, &cause.shape),
                    if has_weight { 2.0 * SLOP * shape.min_extent() } else { 0.0 },
                );
                pair.separation().gap <= max(pair.tolerance(), hair)
            };
            if cause.meets(&other) && (unsettles || has_weight) && leans() {
                nearby.push(self.root(other.key.slot));
            }
        });
        for other in nearby.drain(..) {
            // In mid-step, it is still held up by what it slept on.
            let held_up = Flags::SUPPORTED.when(time > 0.0 && self.hot[other].is(Flags::RESTING));
            self.hot[other].flags |= flags | held_up;
            self.awake.may_have_demands |= unsettles;
            self.wake(other);
        }
        self.nearby = nearby;
    }
}
