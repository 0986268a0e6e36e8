//! Checks, after each step of a debug build, that the store's tables agree with each other.

use super::bodies::Store;
use super::contacts::is_at_rest;
use crate::body::flag;
use crate::math::tuning::MIN_THICKNESS;

impl Store {
    /// In a world that is mostly fixed or asleep, only the bodies that are awake are checked.
    pub fn validate(&self) {
        let all = 0..self.hot.len() as u32;
        // A pass over a large level's fixed bodies would be most of a debug build's step.
        if self.hot.len() <= 16 * self.awake.len() + 256 {
            all.clone().for_each(|slot| self.validate_body(slot));
            let listed = self.hot.iter().filter(|hot| hot.is(flag::LISTED)).count();
            assert_eq!(listed, self.awake.len(), "the awake list has each listed body once");
            assert_eq!(
                self.grids.iter().map(|grid| grid.validate()).sum::<usize>()
                    + all.filter(|&slot| self.slices.has(slot)).count(),
                self.len,
                "each body has one proxy"
            );
        } else {
            self.awake.iter().for_each(|&slot| self.validate_body(slot));
        }
        assert!(
            self.awake.iter().all(|&slot| self.hot[slot as usize].is(flag::LISTED)),
            "the awake list is flagged"
        );
        assert!(self.awake_is_untidy || self.awake.is_sorted(), "the awake list is in order");
        self.validate_contacts();
    }

    fn validate_body(&self, slot: u32) {
        let hot = &self.hot[slot as usize];
        assert!(
            !hot.is(flag::THIS_STEP | flag::NOTED | flag::GONE | flag::ROPED),
            "body {slot} has kept a flag of the step"
        );
        if hot.is(flag::MOVER) {
            assert_ne!(hot.is(flag::RESTING), hot.is(flag::LISTED), "body {slot} is either resting or awake");
            assert!(
                !hot.is(flag::RESTING) || hot.velocity == glam::DVec2::ZERO,
                "body {slot} moves in its sleep"
            );
            assert!(hot.at.is_finite() && hot.velocity.is_finite(), "body {slot} is finite");
        }
        assert!(
            self.may_have_demands || !hot.is(flag::LISTED) || !hot.is(flag::DEMANDS),
            "body {slot} is overlooked"
        );
        assert!(
            hot.is(flag::RESTING) == self.hot[self.root(slot) as usize].is(flag::RESTING),
            "body {slot} rests as its root does"
        );
        if hot.is(flag::ANY_KIND) && !self.slices.has(slot) {
            let proxy = self.grids[Self::grid_of(hot)].bounds(slot);
            let body = self.body(slot).shape;
            let allowed = proxy.grown((body.tolerance(&body) + MIN_THICKNESS) as f32);
            assert!(
                allowed.holds(&body.tight_bounds()) || hot.is(flag::GROUND),
                "body {slot} is outside its proxy"
            );
        }
    }

    fn validate_contacts(&self) {
        let (awake, asleep) = (&self.contacts.awake, &self.contacts.asleep);
        for list in [awake, asleep] {
            assert!(list.is_sorted_by(|one, next| one.pair < next.pair), "the cached contacts are in order");
        }
        assert!(
            awake.iter().all(|contact| super::contact_cache::find(asleep, contact.pair).is_none()),
            "a contact is cached twice"
        );
        assert!(
            self.contacts.is_untidy || asleep.iter().all(|contact| is_at_rest(&self.hot, contact)),
            "a sleeping contact's body is awake"
        );
    }
}
