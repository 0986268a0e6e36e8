//! The bodies of a world that are characters.

use alloc::vec::Vec;

use glam::DVec2;

use super::filters::UnseenSolids;
use super::gait::Gait;
use super::state::CharacterState;
use crate::bodies::Bodies;
use crate::body::{Flags, Party};
use crate::event::Hit;
use crate::math::limits::MAX_SPEED;
use crate::math::slowed_to;
use crate::memory::{Sparse, push_gently, restorable};

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct Characters {
        /// For each [character](Flags::CHARACTER) that has moved since the first release stored it.
        pub states: Sparse<CharacterState>,
        pub unseen: UnseenSolids,
        pub hits: Hits,
        /// Each solid that has had a character's blow in this step, with that character, sorted.
        pub struck: Vec<[u32; 2]>,
    }
}

restorable! {
    /// What they have run into since the last step, which the next one reports.
    #[derive(Debug, Default)]
    pub(crate) struct Hits {
        pub strikes: Vec<Hit>,
        /// The bodies whose turns had no room.
        pub stopped_turns: Vec<Party>,
    }
}

impl Hits {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.strikes.is_empty() && self.stopped_turns.is_empty()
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

    /// The solids that the filter of a character's last move left out one by one.
    pub fn unseen_by(&self, slot: u32) -> impl Iterator<Item = Party> {
        let has_list = self.states.get(slot).is_some_and(|state| state.filter.has_list);
        self.unseen.of(slot).filter(move |_| has_list)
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

    /// Notes that a solid meets a character in this step, and says whether that is the first time.
    pub fn strike_once(&mut self, pair: [u32; 2]) -> bool {
        let Err(place) = self.struck.binary_search(&pair) else { return false };
        push_gently(&mut self.struck, pair);
        self.struck[place..].rotate_right(1);
        true
    }

    /// Gives a character its share, by mass, of a dynamic body's blow, if it takes any from that body. `change` is what the
    /// blow does to their relative velocity.
    pub fn knock_back(&mut self, bodies: &Bodies, slot: u32, by: u32, change: DVec2) {
        if let Some(state) = self.states.get_mut(slot)
            && state.settings.options.knocked_back_by & bodies.hot[by].layer != 0
        {
            let knockback = state.knockback.as_dvec2() + change * bodies.mass_share(by, slot);
            state.knockback = slowed_to(knockback, f64::from(MAX_SPEED)).as_vec2();
        }
    }
}

impl Bodies {
    /// A root's share of its mass and another's together.
    pub fn mass_share(&self, slot: u32, other: u32) -> f64 {
        let [mine, theirs] = [slot, other].map(|slot| f64::from(self.cold[slot].mass));
        mine / (mine + theirs)
    }

    /// Whether a slot holds a character, or a body that is attached to one.
    #[inline]
    pub fn is_character(&self, slot: u32) -> bool {
        self.hot[self.root(slot)].is(Flags::CHARACTER)
    }
}
