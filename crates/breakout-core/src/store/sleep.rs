//! Which bodies a step has to look at, and what wakes the others.

use core::mem;

use glam::DVec2;

use super::{Among, Store};
use crate::body::{Hot, flag};
use crate::geometry::{Pair, PlacedShape};
use crate::math::leans_on;
use crate::memory::grow_gently;

impl Store {
    #[inline(always)]
    pub fn wake(&mut self, slot: u32) {
        let hot = &mut self.hot[slot as usize];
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

    /// Whether no body is accelerated, so that none leans on another.
    #[inline]
    pub fn is_weightless(&self) -> bool {
        self.forced == 0 && self.gravity == glam::Vec2::ZERO
    }

    /// Gives a body flags of [`flag::DEMANDS`].
    #[inline]
    pub fn demand(&mut self, slot: u32, demands: u32) {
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
            is_kept
        });
    }

    /// Wakes a resting body that may have lost its support, and all that rests on it, so that they fall together.
    pub fn wake_with_load(&mut self, slot: u32, mark: u32) {
        let mut stack = mem::take(&mut self.nearby);
        stack.push(slot);
        self.wake_stack(&mut stack, mark);
        self.nearby = stack;
    }

    fn wake_stack(&mut self, stack: &mut alloc::vec::Vec<u32>, mark: u32) {
        while let Some(slot) = stack.pop() {
            if !self.hot[slot as usize].is(flag::RESTING) {
                continue;
            }
            self.wake(slot);
            self.hot[slot as usize].flags |= mark;
            let support = self.body(slot);
            self.near(&support.shape.bounds(), Among::solids(support.hot.mask).only_moving(), |load| {
                if load.hot.is(flag::RESTING) && support.meets(&load) {
                    let weight = self.acceleration(load.key.slot);
                    let touch = Pair::new(&load.shape, &support.shape).touch();
                    if touch.is_some_and(|touch| leans_on(weight, touch.normal)) {
                        stack.push(load.key.slot);
                    }
                }
            });
        }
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

    /// Wakes what may lean on a solid that is about to move.
    pub fn wake_around(&mut self, slot: u32) {
        self.disturb(slot, false, |store| store.body(slot).shape);
    }

    /// Tells the dynamic bodies around a cell of a map that its tile has changed.
    pub fn disturb_cell(&mut self, slot: u32, cell: [u32; 2]) {
        self.disturb(slot, true, |store| store.cell_shape(slot, cell));
    }

    pub fn cell_shape(&self, slot: u32, cell: [u32; 2]) -> PlacedShape<'_> {
        let map = &self.map(slot).map;
        PlacedShape::rect(map.center_of(cell), map.cell_size().as_dvec2() * 0.5)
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
        let cause = super::Collider { shape: place(self), ..self.body(slot) };
        self.near(&cause.shape.bounds(), Among::solids(cause.hot.mask).only_dynamic(), |other| {
            if cause.meets(&other) && Pair::new(&other.shape, &cause.shape).touch().is_some() {
                nearby.push(other.key.slot);
            }
        });
        nearby.retain(|&other| {
            self.demand(other, if unsettles { flag::UNSETTLED } else { 0 });
            unsettles || self.acceleration(other) != DVec2::ZERO
        });
        self.wake_stack(&mut nearby, 0);
        self.nearby = nearby;
    }
}
