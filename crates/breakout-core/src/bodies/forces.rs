//! What accelerates a body: gravity, its own acceleration, and the forces that the game applies for one step.

use core::mem;

use glam::{DVec2, Vec2};

use super::table::{Bodies, Load};
use crate::body::Flags;

impl Bodies {
    /// A body's own acceleration, with its share of gravity and its load. An attached one has its root's.
    #[inline]
    pub fn acceleration(&self, slot: u32) -> DVec2 {
        let hot = &self.hot[slot];
        if hot.is(Flags::FIXED) || (!hot.is(Flags::FORCED | Flags::ATTACHED) && self.gravity == Vec2::ZERO) {
            return DVec2::ZERO;
        }
        let root = self.root(slot);
        let cold = &self.cold[root];
        let scale = if hot.is(Flags::DYNAMIC) { f64::from(cold.gravity_scale) } else { 0.0 };
        let acceleration = cold.acceleration.as_dvec2() + self.gravity.as_dvec2() * scale;
        self.load(root).map_or(acceleration, |load| acceleration + load.force / f64::from(cold.mass))
    }

    /// Whether no body is accelerated, so that none leans on another.
    #[inline]
    pub fn is_weightless(&self) -> bool {
        self.counts.forced == 0 && self.gravity == Vec2::ZERO
    }

    #[inline]
    pub fn set_acceleration(&mut self, slot: u32, acceleration: Vec2) {
        if mem::replace(&mut self.cold[slot].acceleration, acceleration) != acceleration {
            self.note_forces(slot);
            self.wake_with_riders(slot);
        }
    }

    #[inline(always)]
    pub fn load(&self, root: u32) -> Option<&Load> {
        self.loads.get(root)
    }

    pub fn set_load(&mut self, root: u32, load: Load) {
        *self.loads.get_or_insert_with(root, Load::default) = load;
        self.note_forces(root);
    }

    /// It says whether there was one.
    #[inline]
    pub fn clear_load(&mut self, root: u32) -> bool {
        let had_one = self.loads.remove(root).is_some();
        if had_one {
            self.note_forces(root);
        }
        had_one
    }

    #[inline]
    fn note_forces(&mut self, slot: u32) {
        let (hot, cold) = (&mut self.hot[slot], &self.cold[slot]);
        let is_forced = cold.acceleration != Vec2::ZERO
            || cold.drag > 0.0
            || cold.max_speed.is_finite()
            || self.loads.get(slot).is_some();
        self.counts.forced = self.counts.forced + usize::from(is_forced) - usize::from(hot.is(Flags::FORCED));
        hot.flags.set(Flags::FORCED, is_forced);
        self.awake.may_have_demands = true;
    }
}
