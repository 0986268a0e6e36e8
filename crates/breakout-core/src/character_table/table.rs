//! The bodies of a world that are characters.

use alloc::vec::Vec;

use glam::DVec2;

use super::gait::Gait;
use super::state::CharacterState;
use crate::bodies::Bodies;
use crate::body::Flags;
use crate::event::Hit;
use crate::math::limits::MAX_SPEED;
use crate::math::slowed_to;
use crate::memory::{Sparse, restorable};

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct Characters {
        /// For each [character](Flags::CHARACTER) that has moved since the first release stored it.
        pub states: Sparse<CharacterState>,
        /// The hits that they have made since the last step, which the next one reports.
        pub hits: Vec<Hit>,
    }
}

impl Characters {
    /// Makes a character a plain kinematic body again, as the game has taken it over.
    #[inline]
    pub fn end(&mut self, bodies: &mut Bodies, slot: u32) {
        if bodies.hot[slot].is(Flags::CHARACTER) {
            bodies.hot[slot].flags -= Flags::CHARACTER;
            self.states.remove(slot);
        }
    }

    /// Whether a slot holds a character that has yet to ride the platforms' moves of this step.
    pub fn is_behind(&self, slot: u32, step: u64) -> bool {
        self.states.get(slot).is_some_and(|state| state.ridden_step != Some(step))
    }

    /// The state and the gait of the character that a slot holds or is attached to, if it has moved since the last step.
    #[inline]
    pub fn gait_of(&self, bodies: &Bodies, slot: u32) -> Option<(&CharacterState, Gait)> {
        let state = bodies.is_character(slot).then(|| self.states.get(bodies.root(slot)))??;
        Some((state, state.gait?))
    }

    /// The same for each of them, with its slot. Their moves have woken them.
    pub fn walking(&self, bodies: &Bodies) -> impl Iterator<Item = (u32, &CharacterState, Gait)> {
        let slots = bodies.awake().iter().filter(|&&slot| bodies.hot[slot].is(Flags::CHARACTER));
        slots.filter_map(|&slot| self.gait_of(bodies, slot).map(|(state, gait)| (slot, state, gait)))
    }

    /// Gives a character its share, by mass, of a dynamic body's blow, if it takes any from that body. `change` is what the
    /// blow does to their relative velocity.
    pub fn knock_back(&mut self, bodies: &Bodies, slot: u32, by: u32, change: DVec2) {
        let [mine, theirs] = [slot, by].map(|slot| f64::from(bodies.cold[slot].mass));
        if let Some(state) = self.states.get_mut(slot)
            && state.settings.options.knocked_back_by & bodies.hot[by].layer != 0
        {
            let knockback = state.knockback.as_dvec2() + change * (theirs / (mine + theirs));
            state.knockback = slowed_to(knockback, f64::from(MAX_SPEED)).as_vec2();
        }
    }
}

impl Bodies {
    /// Whether a slot holds a character, or a body that is attached to one.
    #[inline]
    pub fn is_character(&self, slot: u32) -> bool {
        self.hot[self.root(slot)].is(Flags::CHARACTER)
    }
}
