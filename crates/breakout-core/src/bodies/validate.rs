//! Checks, after each step of a debug build, that the bodies' tables agree with each other.

use super::table::Bodies;
use crate::body::Flags;
use crate::math::tuning::MIN_THICKNESS;

impl Bodies {
    /// In a world that is mostly fixed or asleep, only the bodies that are awake are checked.
    pub fn validate(&self) {
        let (all, awake) = (0..self.hot.len() as u32, self.awake());
        // A pass over a large level's fixed bodies would be most of a debug build's step.
        if self.hot.len() <= 16 * awake.len() + 256 {
            all.clone().for_each(|slot| self.validate_body(slot));
            let listed = self.hot.iter().filter(|hot| hot.is(Flags::LISTED)).count();
            assert_eq!(listed, awake.len(), "the awake list has each listed body once");
            let proxies = self.grids.iter().map(|grid| grid.validate()).sum::<usize>();
            assert_eq!(
                proxies + all.filter(|&slot| self.slices.has(slot)).count(),
                self.counts.all,
                "each body has one proxy"
            );
        } else {
            awake.iter().for_each(|&slot| self.validate_body(slot));
        }
        assert!(awake.iter().all(|&slot| self.hot[slot].is(Flags::LISTED)), "the awake list is flagged");
        assert!(self.awake.is_untidy || awake.is_sorted(), "the awake list is in order");
    }

    fn validate_body(&self, slot: u32) {
        let (hot, frame) = (&self.hot[slot], self.frame(slot));
        assert!(
            !hot.is(Flags::THIS_STEP | Flags::NOTED | Flags::GONE),
            "body {slot} has kept a flag of the step"
        );
        if hot.is(Flags::MOVER) {
            assert_ne!(
                hot.is(Flags::RESTING),
                hot.is(Flags::LISTED),
                "body {slot} is either resting or awake"
            );
            let is_still = hot.velocity == glam::DVec2::ZERO
                && hot.moved == glam::Vec2::ZERO
                && frame.turning.spin == 0.0
                && frame.turned == 0.0;
            assert!(!hot.is(Flags::RESTING) || is_still, "body {slot} moves in its sleep");
            assert!(
                hot.at.is_finite()
                    && hot.velocity.is_finite()
                    && frame.angle.is_finite()
                    && frame.rate == 0.0,
                "body {slot} is finite"
            );
        }
        assert!(
            self.awake.may_have_demands || !hot.is(Flags::LISTED) || !hot.is(Flags::DEMANDS),
            "body {slot} is overlooked"
        );
        assert!(
            hot.is(Flags::RESTING) == self.hot[self.root(slot)].is(Flags::RESTING),
            "body {slot} rests as its root does"
        );
        if hot.is(Flags::ANY_KIND) && !self.slices.has(slot) {
            let (proxy, body) = (self.grids[Self::grid_of(hot)].bounds(slot), self.body(slot).shape);
            let allowed = proxy.grown((body.tolerance(&body) + MIN_THICKNESS) as f32);
            assert!(
                allowed.holds(&body.tight_bounds()) || hot.is(Flags::GROUND),
                "body {slot} is outside its proxy"
            );
        }
    }
}
