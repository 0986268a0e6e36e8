//! Proxies: the boxes that stand for bodies in the broad phase.

use alloc::vec::Vec;
use core::mem;

use glam::{DVec2, Vec2};

use super::slices::Band;
use super::table::{Bodies, DYNAMIC, FIXED, KINEMATIC};
use crate::body::{Flags, Hot};
use crate::broad_phase::Grid;
use crate::geometry::swept_box;
use crate::math::tuning::{MARGIN, MIN_THICKNESS, SLENDER_CROWD};
use crate::math::{Aabb, max, min};

impl Bodies {
    /// Gives a mover's proxy the box that it will sweep, from `now` to `end`.
    #[inline(never)]
    pub fn update_proxy_for_path(&mut self, slot: u32, now: f64, end: f64) {
        let bounds = self.path_bounds(slot, now, end);
        self.grid(slot).update(slot, bounds);
        if self.hot[slot].is(Flags::COMPOSITE) && now == 0.0 {
            self.allow_for(slot, self.hot[slot].velocity * end, &self.swing(slot), end);
        }
    }

    pub(super) fn insert_proxy(&mut self, slot: u32, tags: u64) {
        let (hot, bounds) = (self.hot[slot], self.trail(slot));
        if hot.is(Flags::COMPOSITE) {
            self.allow_for(slot, self.last_path(slot), &self.last_swing(slot), 1.0);
        }
        self.grid(slot).insert(slot, bounds, tags);
        if hot.is(Flags::FIXED) {
            self.stamps.mark_proxies();
        }
        if hot.is(Flags::FIXED) && !hot.is_plain() && !hot.is(Flags::COMPOSITE) {
            self.slice_if_crowded(slot, &bounds);
        }
    }

    fn slice_if_crowded(&mut self, slot: u32, bounds: &Aabb) {
        let band = |bodies: &Self, slot: u32| Band::new(slot, &bodies.body(slot).shape);
        if band(self, slot).is_none() {
            return;
        }
        let (mut slender, mut sliced) = (mem::take(&mut self.nearby), 0);
        self.grids[FIXED]
            .near(bounds, u64::MAX, &mut |other| slender.extend(band(self, other).map(|_| other)));
        self.slices.near(bounds, u64::MAX, &mut |_| sliced += 1);
        if slender.len() + sliced >= SLENDER_CROWD {
            for (slot, band) in
                slender.iter().filter_map(|&slot| Some((slot, band(self, slot)?))).collect::<Vec<_>>()
            {
                self.grids[FIXED].remove(slot);
                self.slices.insert(band, self.hot[slot].tags());
            }
        }
        slender.clear();
        self.nearby = slender;
    }

    pub(super) fn remove_proxy(&mut self, slot: u32) {
        if self.hot[slot].is(Flags::FIXED) {
            self.stamps.mark_proxies();
        }
        if !self.slices.remove(slot) {
            self.grid(slot).remove(slot);
        }
    }

    #[inline(always)]
    pub fn set_dynamic_proxy(&mut self, slot: u32, bounds: Aabb) {
        self.grids[DYNAMIC].update(slot, bounds);
    }

    #[inline(always)]
    pub fn path_bounds(&self, slot: u32, now: f64, end: f64) -> Aabb {
        let hot = &self.hot[slot];
        if hot.is_plain() && !hot.is(Flags::CURVED) {
            swept_box(hot.at + hot.velocity * now, hot.at + hot.velocity * end, hot.half)
        } else {
            self.path_bounds_of_any(slot, now, end)
        }
    }

    #[inline(never)]
    fn path_bounds_of_any(&self, slot: u32, now: f64, end: f64) -> Aabb {
        let hot = &self.hot[slot];
        if hot.is_only(Flags::DYNAMIC, Flags::ANGLED | Flags::CURVED) {
            let shape = &self.shapes[hot.outline];
            let half = shape.half() + (shape.radius() + MIN_THICKNESS as f32);
            return swept_box(hot.at + hot.velocity * now, hot.at + hot.velocity * end, half);
        }
        if let Some(girth) = self.girth(slot).filter(|girth| girth.radius <= 2.0 * girth.extent) {
            return swept_box(
                self.center_at(slot, now),
                self.center_at(slot, end),
                Vec2::splat(girth.radius),
            );
        }
        let collider = self.placed_body(slot, now);
        let path = collider.hot.velocity * (end - now);
        if collider.hot.is(Flags::CURVED) {
            self.swing(slot).bounds(&collider.shape, path, end - now)
        } else {
            collider.shape.swept_bounds(path)
        }
    }

    /// About how far a dynamic body's shape reaches from its position.
    #[inline(always)]
    pub fn size(&self, slot: u32) -> f32 {
        let hot = &self.hot[slot];
        if hot.is_plain() {
            return max(hot.half.x, hot.half.y);
        }
        let shape = &self.shapes[hot.outline];
        max(shape.half().x, shape.half().y) + shape.radius()
    }

    /// A body's bounds, with the margin within which the solver looks for its contacts.
    #[inline(always)]
    pub fn margin_bounds(&self, slot: u32) -> Aabb {
        let hot = &self.hot[slot];
        if hot.is_plain() {
            return swept_box(hot.at, hot.at, hot.half + MARGIN as f32 * min(hot.half.x, hot.half.y));
        }
        let shape = self.body(slot).shape;
        let extent = self.girth(slot).map_or_else(|| shape.min_extent(), |girth| girth.extent.into());
        shape.bounds().grown((MARGIN * extent) as f32)
    }

    /// Fills a list with every dynamic body's slot, mostly in the order of their places.
    pub fn list_dynamics_by_place(&self, slots: &mut Vec<u32>) {
        self.grids[DYNAMIC].list_by_place(slots);
    }

    /// Updates a body's proxy after it was moved between steps.
    pub fn update_proxy(&mut self, slot: u32) {
        let hot = &self.hot[slot];
        if hot.is(Flags::FIXED | Flags::COMPOSITE) {
            let tags = if hot.is(Flags::MAP) { self.map(slot).tags } else { hot.tags() };
            self.mark_changed(slot);
            self.remove_proxy(slot);
            return self.insert_proxy(slot, tags);
        }
        let bounds = self.trail(slot);
        self.grid(slot).update(slot, bounds);
    }

    #[inline(always)]
    pub fn keeps_trails(&self) -> bool {
        self.keeps_trails
    }

    /// Only characters need trails, so a world keeps them from the first time that one moves.
    #[inline]
    pub fn keep_trails(&mut self) {
        if !core::mem::replace(&mut self.keeps_trails, true) {
            self.tidy_awake();
            for index in 0..self.awake().len() {
                self.update_proxy(self.awake()[index]);
            }
        }
    }

    /// The box of its last move, where a character looks for the platforms that passed it.
    #[inline(always)]
    pub(super) fn trail(&self, slot: u32) -> Aabb {
        let hot = &self.hot[slot];
        if hot.is(Flags::CURVED) {
            return self.last_swing(slot).bounds(&self.body(slot).shape, -self.last_path(slot), 1.0);
        }
        if hot.is_plain() {
            return swept_box(hot.at, hot.at - hot.moved.as_dvec2(), hot.half);
        }
        self.body(slot).shape.swept_bounds(-hot.moved.as_dvec2())
    }

    /// A body's last move, without what its [last swing](Self::last_swing) added.
    #[inline]
    pub fn last_path(&self, slot: u32) -> DVec2 {
        let hot = &self.hot[slot];
        if !hot.is(Flags::TURNING) {
            return hot.moved.as_dvec2();
        }
        let root = self.root(slot);
        self.hot[root].moved.as_dvec2() + self.last_swing(root).orbit(-1.0).0
    }

    #[inline(always)]
    pub(super) fn grid(&mut self, slot: u32) -> &mut Grid {
        &mut self.grids[Self::grid_of(&self.hot[slot])]
    }

    #[inline(always)]
    pub(super) fn grid_of(hot: &Hot) -> usize {
        if hot.is(Flags::DYNAMIC) {
            DYNAMIC
        } else if hot.is(Flags::KINEMATIC) {
            KINEMATIC
        } else {
            FIXED
        }
    }
}
