//! How a character gets out of what it is inside of.

use glam::DVec2;

use super::mover::Mover;
use crate::body::{Key, flag};
use crate::store::Among;

impl Mover<'_> {
    /// Ends a move clear of every solid, or else of the firm ones, or else reports a crush.
    pub(super) fn get_unstuck(&mut self) {
        if self.outcome.movement.crushed_by.is_none() && self.may_be_stuck() {
            let is_clear = !self.probe.ignores_loose && self.get_out_of(flag::ANY_KIND);
            if !is_clear && !self.get_out_of(flag::FIXED | flag::KINEMATIC) {
                self.report_presser();
            }
        }
    }

    /// What a search came near depends on the grid, so that only says whether the exact test is needed.
    fn may_be_stuck(&self) -> bool {
        let body = self.probe.body_at(self.outcome.at);
        let is_in_mover = || self.probe.store.is_stuck(&body, Among::solids(body.hot.mask).only_moving());
        self.probe.was_in_fixed.get() || (self.probe.is_near_mover.get() && is_in_mover())
    }

    /// Whether it is now clear of solids of these kinds.
    pub(super) fn get_out_of(&mut self, kinds: u32) -> bool {
        let body = self.probe.body_at(self.outcome.at);
        let way =
            if body.hot.is(flag::SENSOR) { Some(DVec2::ZERO) } else { self.probe.store.way_out(body, kinds) };
        self.outcome.at += way.unwrap_or(DVec2::ZERO);
        way.is_some()
    }

    /// Reports the kinematic body that it cannot get out of, if there is one.
    fn report_presser(&mut self) {
        let (body, mut presser) = (self.probe.body_at(self.outcome.at), None::<Key>);
        self.probe.store.near(&body.shape.bounds(), Among::solids(body.hot.mask).only_moving(), |other| {
            if other.hot.is(flag::KINEMATIC)
                && body.stuck_in(&other).is_some()
                && presser.is_none_or(|key| other.key < key)
            {
                presser = Some(other.key);
            }
        });
        self.outcome.movement.crushed_by = presser.map(|key| self.probe.store.party(key));
    }
}
