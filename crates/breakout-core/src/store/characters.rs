//! The bodies of a world that are characters.

use glam::DVec2;

use super::bodies::Store;
use crate::body::flag;
use crate::math::limits::MAX_SPEED;
use crate::math::slowed_to;

impl Store {
    /// Makes a character a plain kinematic body again, as the game has taken it over.
    #[inline]
    pub fn end_character(&mut self, slot: u32) {
        if self.hot[slot as usize].is(flag::DRIVEN) {
            self.hot[slot as usize].flags &= !flag::DRIVEN;
            self.characters.remove(slot);
        }
    }

    /// Whether a slot holds a character, or a body that is attached to one.
    #[inline]
    pub fn is_character(&self, slot: u32) -> bool {
        self.hot[self.root(slot) as usize].is(flag::DRIVEN)
    }

    /// Whether a slot holds a character that has yet to ride the platforms' moves of this step.
    pub fn is_behind(&self, slot: u32, step: u64) -> bool {
        self.characters.get(slot).is_some_and(|state| state.ridden_step != Some(step))
    }

    /// Gives a character its share, by mass, of a dynamic body's blow, if it takes any from that body. `change` is what the
    /// blow does to their relative velocity.
    pub fn knock_back(&mut self, slot: u32, by: u32, change: DVec2) {
        let [mine, theirs] = [slot, by].map(|slot| f64::from(self.cold[slot as usize].mass));
        if let Some(state) = self.characters.get_mut(slot)
            && state.settings.options.knocked_back_by & self.hot[by as usize].layer != 0
        {
            let knockback = state.knockback.as_dvec2() + change * (theirs / (mine + theirs));
            state.knockback = slowed_to(knockback, f64::from(MAX_SPEED)).as_vec2();
        }
    }
}
