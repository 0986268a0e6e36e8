//! Which bodies a step has to look at, and what wakes the others. A step wakes the rest of a woken body's island.

use core::mem;

use glam::{DVec2, Vec2};

use super::bodies::Store;
use super::collider::Collider;
use super::search::Among;
use crate::body::{Hot, flag};
use crate::geometry::{Pair, PlacedShape};
use crate::memory::grow_gently;

impl Store {
    #[inline(always)]
    pub fn wake(&mut self, slot: u32) {
        if self.hot[slot as usize].is(flag::FAMILY) {
            self.wake_family(slot);
        } else {
            self.wake_one(slot);
        }
    }

    #[inline(never)]
    fn wake_family(&mut self, slot: u32) {
        let root = self.root(slot);
        self.wake_one(root);
        self.each_attached(root, Self::wake_one);
    }

    #[inline(always)]
    pub(super) fn wake_one(&mut self, slot: u32) {
        let hot = &mut self.hot[slot as usize];
        if hot.flags & (flag::RESTING | flag::DYNAMIC) == flag::RESTING | flag::DYNAMIC {
            self.contacts.is_untidy |= !self.contacts.asleep.is_empty();
        }
        hot.flags &= !flag::RESTING;
        if !hot.is(flag::LISTED) {
            self.list_awake(slot);
        }
    }

    #[inline(never)]
    fn list_awake(&mut self, slot: u32) {
        self.hot[slot as usize].flags |= flag::LISTED;
        self.may_have_demands |= self.hot[slot as usize].is(flag::DEMANDS);
        self.awake_is_untidy |= self.awake.last().is_some_and(|&last| last > slot);
        let len = self.awake.len() + 1;
        grow_gently(&mut self.awake, len);
        self.awake.push(slot);
    }

    #[inline]
    pub fn set_acceleration(&mut self, slot: u32, acceleration: Vec2) {
        let (hot, cold) = (&mut self.hot[slot as usize], &mut self.cold[slot as usize]);
        if mem::replace(&mut cold.acceleration, acceleration) == acceleration {
            return;
        }
        let is_forced = acceleration != Vec2::ZERO || cold.drag > 0.0 || cold.max_speed.is_finite();
        self.forced = self.forced + usize::from(is_forced) - usize::from(hot.is(flag::FORCED));
        hot.flags = hot.flags & !flag::FORCED | (flag::FORCED * u32::from(is_forced));
        let may_bear_sleepers = hot.velocity == DVec2::ZERO || !hot.is(flag::DYNAMIC);
        self.may_have_demands = true;
        self.wake(slot);
        if may_bear_sleepers {
            self.wake_around(slot);
        }
    }

    /// Whether no body is accelerated, so that none leans on another.
    #[inline]
    pub fn is_weightless(&self) -> bool {
        self.forced == 0 && self.gravity == Vec2::ZERO
    }

    /// Gives a body's root flags of [`flag::DEMANDS`].
    #[inline]
    pub fn demand(&mut self, slot: u32, demands: u32) {
        let slot = self.root(slot);
        self.hot[slot as usize].flags |= demands;
        self.may_have_demands |= demands != 0;
    }

    /// Leaves only movers in the list of those awake, in the order of their slots.
    #[inline(always)]
    pub fn tidy_awake(&mut self) {
        if self.awake_is_untidy {
            self.sort_awake();
        }
    }

    #[inline(never)]
    fn sort_awake(&mut self) {
        self.drop_from_awake(|hot| !hot.is(flag::MOVER));
        self.awake.sort_unstable();
        self.awake_is_untidy = false;
    }

    pub fn drop_from_awake(&mut self, is_dropped: impl Fn(&Hot) -> bool) {
        self.awake.retain(|&slot| {
            let hot = &mut self.hot[slot as usize];
            let is_kept = !is_dropped(hot);
            hot.flags &= if is_kept { !0 } else { !flag::LISTED };
            if hot.is(flag::FIXED) {
                self.stamps.mark(slot, true);
            }
            is_kept
        });
    }

    /// Tells the dynamic bodies around a solid that it has come, gone or changed between steps.
    #[inline(always)]
    pub fn disturb_around(&mut self, slot: u32) {
        if self.dynamics == 0 {
            return;
        }

        // A dynamic body that is put into others finds them itself, and is the first to be moved.
        let unsettles = !self.hot[slot as usize].is(flag::DYNAMIC);
        self.disturb(slot, unsettles, |store| store.body(slot).shape);
    }

    /// Wakes what may lean on a solid that is about to move, or on its family.
    pub fn wake_around(&mut self, slot: u32) {
        let mut wake =
            |store: &mut Self, slot: u32| store.disturb(slot, false, |store| store.body(slot).shape);
        let root = self.root(slot);
        wake(self, root);
        self.each_attached(root, &mut wake);
    }

    /// Tells the dynamic bodies in an area of a map that its tiles have changed.
    pub fn disturb_area(&mut self, slot: u32, area: PlacedShape<'static>) {
        self.disturb(slot, true, |_| area);
    }

    #[inline(never)]
    fn disturb(&mut self, slot: u32, unsettles: bool, place: impl Fn(&Self) -> PlacedShape<'_>) {
        if self.dynamics == 0
            || self.hot[slot as usize].is(flag::SENSOR)
            || (!unsettles && self.is_weightless())
        {
            return;
        }
        let mut nearby = mem::take(&mut self.nearby);
        let cause = Collider { shape: place(self), ..self.body(slot) };
        let area = if self.is_weightless() { cause.shape.bounds() } else { cause.shape.speculative_bounds() };
        self.near(&area, Among::solids(cause.hot.mask).only_dynamic(), |other| {
            let touches = || Pair::new(&other.shape, &cause.shape).touch().is_some();
            if cause.meets(&other) && (touches() || self.has_lasting_contact(other.key, cause.key)) {
                nearby.push(other.key.slot);
            }
        });
        for other in nearby.drain(..) {
            self.demand(other, if unsettles { flag::UNSETTLED } else { 0 });
            if unsettles || self.acceleration(other) != DVec2::ZERO {
                self.wake(other);
            }
        }
        self.nearby = nearby;
    }
}
