//! Moves dynamic bodies out of what they start inside. Nothing gains velocity by it.

use core::f32::consts::PI;
use core::mem;

use glam::DVec2;

use super::Step;
use crate::body::flag;
use crate::event::Event;
use crate::math::limits::MAX_COORDINATE;
use crate::math::{angle, max, max_norm};
use crate::store::Among;

/// How often a step looks at one body. Overlaps that are left wait for the next.
const MOST_VISITS: u8 = 8;

/// A body that is this many deep in others is scattered: pushing pair by pair would take too long.
const CROWD: usize = 8;

/// A crowd is counted only this far, as each of its bodies counts it.
const MOST_COUNTED: usize = 64;

/// Turning by this, again and again, spreads directions most evenly.
const GOLDEN_ANGLE: f32 = PI * 0.763_932;

impl Step<'_> {
    pub(super) fn separate(&mut self) {
        for index in 0..self.store.awake.len() {
            let slot = self.store.awake[index];
            if !self.store.hot[slot as usize].is(flag::UNSETTLED) {
                continue;
            }
            let body = self.store.body(slot);
            if self.store.is_stuck(&body, Among::solids(body.hot.mask)) {
                self.queue_for_separating(slot);
            } else {
                self.store.hot[slot as usize].flags &= !flag::UNSETTLED;
            }
        }
        let mut next = 0;
        while let Some(&slot) = self.work.slots.get(next) {
            next += 1;
            self.store.hot[slot as usize].flags &= !flag::QUEUED;
            let is_clear = self.leave_firm_solids(slot) & self.part_from_dynamic_bodies(slot);
            if is_clear && !self.store.hot[slot as usize].is(flag::QUEUED) {
                self.store.hot[slot as usize].flags &= !flag::UNSETTLED;
            }
        }
        self.work.slots.clear();
    }

    fn queue_for_separating(&mut self, slot: u32) {
        self.store.demand(slot, flag::UNSETTLED);
        if !self.store.hot[slot as usize].is(flag::QUEUED) && self.marks(slot).visits < MOST_VISITS {
            self.marks(slot).visits += 1;
            self.store.hot[slot as usize].flags |= flag::QUEUED;
            self.work.slots.push(slot);
        }
    }

    /// Whether it is now clear of them. One that cannot leave a kinematic body still leaves the fixed ones.
    fn leave_firm_solids(&mut self, slot: u32) -> bool {
        let body = self.store.body(slot);
        let way = self.store.way_out(body, flag::FIXED | flag::KINEMATIC);
        self.shift(slot, way.or_else(|| self.store.way_out(body, flag::FIXED)).unwrap_or(DVec2::ZERO));
        way.is_some()
    }

    /// Whether it was clear of them already.
    fn part_from_dynamic_bodies(&mut self, slot: u32) -> bool {
        let (mut others, mut crowd) = (mem::take(&mut self.work.overlapping), 0);
        let body = self.store.body(slot);
        self.store.near(&body.shape.bounds(), Among::solids(body.hot.mask).only_dynamic(), |other| {
            if crowd < MOST_COUNTED
                && let Some(inside) = body.stuck_in(&other)
            {
                others.push(other.key.slot);
                let (_, half) = body.shape.extent();
                crowd += usize::from(-inside.gap >= half.dot(inside.normal.abs()) * 0.7);
            }
        });
        let is_clear = others.is_empty();
        if crowd >= CROWD || body.hot.is(flag::HELD) {
            self.scatter(slot, crowd);
        } else {
            others.sort_unstable();
            others.iter().for_each(|&other| self.push_apart(slot, other));
        }
        others.clear();
        self.work.overlapping = others;
        is_clear
    }

    /// Sends a body off to where a crowd of that size would have room for it, and stalls it.
    fn scatter(&mut self, slot: u32, crowd: usize) {
        let body = self.store.body(slot);
        if !body.hot.is(flag::HELD) {
            let distance =
                2.0 * max_norm(body.shape.extent().1) * libm::sqrt(crowd as f64 * f64::from(1 + slot % 7));
            let velocity = body.hot.velocity;
            self.nudge(slot, angle::direction((slot % 4181) as f32 * GOLDEN_ANGLE).as_dvec2() * distance);
            self.hold(slot, velocity, Event::Stalled);
        }
    }

    /// They share the move by mass, but one that has been moved already passes all of it on: so a row of
    /// overlaps is undone in one pass.
    fn push_apart(&mut self, slot: u32, other: u32) {
        let Some(inside) = self.store.body(slot).stuck_in(&self.store.body(other)) else { return };
        let [mass, other_mass] = [slot, other].map(|slot| f64::from(self.store.cold[slot as usize].mass));
        let other_share =
            if self.store.hot[slot as usize].is(flag::SHIFTED) { 1.0 } else { mass / (mass + other_mass) };
        let mut left = -inside.gap;
        for (mover, direction, share) in
            [(other, -inside.normal, other_share), (slot, inside.normal, 1.0), (other, -inside.normal, 1.0)]
        {
            if left * share > -inside.gap * 1e-9 {
                let moved = self.nudge(mover, direction * (left * share));
                left = max(left - moved.dot(direction), 0.0);
                if moved != DVec2::ZERO {
                    self.queue_for_separating(mover);
                }
            }
        }
    }

    /// Moves a body by as much of `wanted` as firm solids allow, sliding along the first. It returns the move.
    fn nudge(&mut self, slot: u32, mut wanted: DVec2) -> DVec2 {
        let (body, mut moved) = (self.store.body(slot), DVec2::ZERO);
        for _ in 0..2 {
            let among = Among::solids(body.hot.mask).only_firm();
            let blocker = self.store.first_blocker(&body.moved(moved), wanted, among, |_| true);
            let share = blocker.map_or(1.0, |(impact, _)| impact.time);
            if max_norm(body.shape.at + moved + wanted * share) > f64::from(MAX_COORDINATE) {
                break;
            }
            moved += wanted * share;
            let Some((impact, _)) = blocker else { break };
            wanted = wanted.reject_from_normalized(impact.normal) * (1.0 - share);
        }
        self.shift(slot, moved);
        moved
    }

    fn shift(&mut self, slot: u32, by: DVec2) {
        if by == DVec2::ZERO {
            return;
        }
        self.marks(slot);
        let hot = &self.store.hot[slot as usize];
        let may_bear_weight = hot.is(flag::RESTING) || self.store.acceleration(slot) != DVec2::ZERO;
        if may_bear_weight && !hot.is(flag::SHIFTED) {
            self.stir_around(slot);
        }
        self.store.wake(slot);
        let hot = &mut self.store.hot[slot as usize];
        hot.at += by;
        hot.flags |= flag::STIRRED | flag::SHIFTED;
        self.store.update_proxy_for_path(slot, 0.0, 0.0);
    }
}
