//! The start of a step: acceleration, drag, top speed and targets become velocities.

use glam::DVec2;

use super::Step;
use crate::body::flag;
use crate::event::Event;
use crate::math::limits::MAX_SPEED;
use crate::math::max_norm;
use crate::math::tuning::STANDSTILL;

/// Which later parts of the step have work to do.
#[derive(Default)]
pub(super) struct Needs {
    pub separating: bool,
    pub supporting: bool,
}

impl Step<'_> {
    pub(super) fn accelerate(&mut self) -> Needs {
        let has_gravity = self.store.gravity != glam::Vec2::ZERO;
        let mut needs = Needs::default();
        if !(core::mem::take(&mut self.store.may_have_demands) || has_gravity) {
            debug_assert!(
                self.store.awake.iter().all(|&slot| !self.store.hot[slot as usize].is(flag::DEMANDS))
            );
            return needs;
        }

        for index in 0..self.store.awake.len() {
            let slot = self.store.awake[index];
            let hot = &self.store.hot[slot as usize];
            self.store.may_have_demands |= hot.is(flag::DEMANDS);
            needs.separating |= hot.is(flag::UNSETTLED);
            if hot.is(flag::TARGETED) {
                self.head_for_target(slot);
            } else if has_gravity || hot.is(flag::FORCED) {
                let (before, after) = (hot.velocity, self.accelerated(slot));
                needs.supporting |= hot.is_free();
                let after = self.within_speed_limit(slot, after);
                let hot = &mut self.store.hot[slot as usize];
                // A body at the top of its climb is still for one step, so rest takes two.
                hot.flags |= if before != DVec2::ZERO { flag::STIRRED } else { 0 };
                hot.velocity = after;
            }
        }
        needs
    }

    /// A body's velocity after this step's acceleration, drag and top speed.
    pub(super) fn accelerated(&self, slot: u32) -> DVec2 {
        let cold = &self.store.cold[slot as usize];
        let mut velocity = self.store.hot[slot as usize].velocity + self.store.acceleration(slot) * self.dt;
        if cold.drag > 0.0 {
            velocity /= 1.0 + f64::from(cold.drag) * self.dt;
            velocity = if max_norm(velocity) < STANDSTILL { DVec2::ZERO } else { velocity };
        }
        slowed_to(velocity, cold.max_speed)
    }

    /// Slows a velocity that is past the library's limit, and reports that.
    #[inline]
    pub(super) fn within_speed_limit(&mut self, slot: u32, velocity: DVec2) -> DVec2 {
        if max_norm(velocity) <= f64::from(MAX_SPEED) {
            return velocity;
        }
        self.notify(slot, Event::Limited);
        velocity / max_norm(velocity) * f64::from(MAX_SPEED)
    }

    fn head_for_target(&mut self, slot: u32) {
        let hot = self.store.hot[slot as usize];
        let (target, wanted) = (hot.velocity, (hot.velocity - hot.at) / self.dt);
        let velocity = slowed_to(wanted, self.store.cold[slot as usize].max_speed);
        let velocity = self.within_speed_limit(slot, velocity);
        self.work
            .arrivals
            .push((slot, if velocity == wanted { target } else { hot.at + velocity * self.dt }));
        let hot = &mut self.store.hot[slot as usize];
        hot.velocity = velocity;
        hot.flags = hot.flags & !flag::TARGETED | flag::STIRRED;
    }
}

fn slowed_to(velocity: DVec2, max_speed: f32) -> DVec2 {
    let max_speed = f64::from(max_speed);
    if velocity.length_squared() > max_speed * max_speed {
        velocity * (max_speed / velocity.length())
    } else {
        velocity
    }
}
