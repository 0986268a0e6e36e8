//! Proxies: the boxes that stand for bodies in the broad phase.

use alloc::vec::Vec;

use super::bodies::{DYNAMIC, FIXED, KINEMATIC, Store};
use crate::body::{Hot, flag};
use crate::broad_phase::Grid;
use crate::geometry::swept_box;
use crate::math::tuning::MARGIN;
use crate::math::{Aabb, min};

impl Store {
    /// Gives a mover's proxy the box that it will sweep, from `now` to `end`.
    #[inline(never)]
    pub fn update_proxy_for_path(&mut self, slot: u32, now: f64, end: f64) {
        let bounds = self.path_bounds(slot, now, end);
        self.grid(slot).update(slot, bounds);
        if let hot @ Hot { at, velocity, .. } = self.hot[slot as usize]
            && hot.is(flag::MAP)
            && now == 0.0
        {
            self.map_mut(slot).allow_for(at, velocity * end);
        }
    }

    #[inline(always)]
    pub fn set_dynamic_proxy(&mut self, slot: u32, bounds: Aabb) {
        self.grids[DYNAMIC].update(slot, bounds);
    }

    #[inline(always)]
    pub fn path_bounds(&self, slot: u32, now: f64, end: f64) -> Aabb {
        let hot = &self.hot[slot as usize];
        if hot.is_plain() {
            swept_box(hot.at + hot.velocity * now, hot.at + hot.velocity * end, hot.half)
        } else {
            self.path_bounds_of_any(slot, now, end)
        }
    }

    #[inline(never)]
    fn path_bounds_of_any(&self, slot: u32, now: f64, end: f64) -> Aabb {
        let collider = self.body_at(slot, now);
        collider.shape.swept_bounds(collider.hot.velocity * (end - now))
    }

    /// A body's bounds, with the margin within which the solver looks for its contacts.
    #[inline(always)]
    pub fn margin_bounds(&self, slot: u32) -> Aabb {
        let hot = &self.hot[slot as usize];
        if hot.is_plain() {
            return swept_box(hot.at, hot.at, hot.half + MARGIN as f32 * min(hot.half.x, hot.half.y));
        }
        let shape = self.body(slot).shape;
        shape.bounds().grown((MARGIN * shape.girth()) as f32)
    }

    /// Fills a list with every dynamic body's slot, mostly in the order of their places.
    pub fn list_dynamics_by_place(&self, slots: &mut Vec<u32>) {
        self.grids[DYNAMIC].list_by_place(slots);
    }

    /// Updates a body's proxy after it was moved between steps.
    pub fn update_proxy(&mut self, slot: u32) {
        let bounds = self.trail(slot);
        self.grid(slot).update(slot, bounds);
    }

    /// Only characters need trails, so a world keeps them from the first time that one moves.
    #[inline]
    pub fn keep_trails(&mut self) {
        if !core::mem::replace(&mut self.keeps_trails, true) {
            self.tidy_awake();
            for index in 0..self.awake.len() {
                self.update_proxy(self.awake[index]);
            }
        }
    }

    /// The box of its last move, where a character looks for the platforms that passed it.
    #[inline(always)]
    pub(super) fn trail(&self, slot: u32) -> Aabb {
        let hot = &self.hot[slot as usize];
        if hot.is_plain() {
            return swept_box(hot.at, hot.at - hot.moved.as_dvec2(), hot.half);
        }
        self.body(slot).shape.swept_bounds(-hot.moved.as_dvec2())
    }

    #[inline(always)]
    pub(super) fn grid(&mut self, slot: u32) -> &mut Grid {
        &mut self.grids[Self::grid_of(&self.hot[slot as usize])]
    }

    #[inline(always)]
    pub(super) fn grid_of(hot: &Hot) -> usize {
        if hot.is(flag::DYNAMIC) {
            DYNAMIC
        } else if hot.is(flag::KINEMATIC) {
            KINEMATIC
        } else {
            FIXED
        }
    }
}
