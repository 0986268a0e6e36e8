//! Turning bodies between steps.

use glam::DVec2;

use super::World;
use super::needed::Needed;
use crate::body::{BodyId, flag};
use crate::error::{Result, check_range};
use crate::math::limits::MAX_ANGLE;

impl World {
    /// Sets a body's [angle](crate::Body::angle) at once, passing nothing on the way. An attached body's is on its parent.
    ///
    /// A dynamic body is never turned through a fixed one: the middle of each of its parts stays on its side, and the turn stops
    /// short if that needs it. The next step eases the body away, or reports it [wedged](crate::Event::Wedged). A wedged body
    /// overlaps the wall, so a tip may reach beyond a thin one.
    pub fn set_angle(&mut self, id: BodyId, radians: f32) -> Result<()> {
        let slot = self.slot_for("an angle", id, Needed::BODY)?;
        self.turn(slot, check_range("angle", radians, -MAX_ANGLE, MAX_ANGLE)?.into());
        Ok(())
    }

    pub(super) fn turn(&mut self, slot: u32, angle: f64) {
        let (rig, root) = (self.store.rig(slot), self.store.root(slot));
        if angle == rig.turning.angle && rig.target.is_none() {
            return;
        }
        let is_free = self.store.hot[slot as usize].is_free();
        let (angle, shift) = if is_free { self.store.plan_turn(slot, angle) } else { (angle, DVec2::ZERO) };
        self.announce(root);
        let rig = self.store.rig_mut(slot);
        (rig.turning.angle, rig.target, rig.turned) = (angle, None, 0.0);
        self.store.hot[root as usize].at += shift;
        self.store.derive(root);
        self.store.update_proxy(root);
        self.announce(root);
        self.carry_family(root);
        self.unsettle(root);
    }

    /// Sets the [spin](crate::Body::spin) of a kinematic or dynamic body, in radians per second. An attached body's is on
    /// top of its parent's.
    pub fn set_spin(&mut self, id: BodyId, radians_per_second: f32) -> Result<()> {
        let slot = self.slot_for("a spin", id, Needed::TURNER)?;
        let limit = self.store.rig(slot).turning.max_spin();
        self.steer_turn(slot, check_range("spin", radians_per_second, -limit, limit)?, None);
        Ok(())
    }

    /// Turns a body to an angle over the next step, the shorter way round. An attached body's angle is on its parent.
    ///
    /// A kinematic body strikes what is in its way, as a flipper does. A dynamic one, or a solid part of one, takes the turn at
    /// once, as with [`set_angle`](Self::set_angle). This ends any spin, which reads as zero before and after that step.
    pub fn turn_to(&mut self, id: BodyId, radians: f32) -> Result<()> {
        let slot = self.slot_for("a turn to an angle", id, Needed::TURNER)?;
        let target = check_range("angle", radians, -MAX_ANGLE, MAX_ANGLE)?;
        self.steer_turn(
            slot,
            0.0,
            Some(target).filter(|&target| f64::from(target) != self.store.rig(slot).turning.angle),
        );
        Ok(())
    }

    fn steer_turn(&mut self, slot: u32, spin: f32, target: Option<f32>) {
        let rig = self.store.rig(slot);
        if (rig.turning.spin, rig.target) != (spin.into(), target) {
            let rig = self.store.rig_mut(slot);
            (rig.turning.spin, rig.target) = (spin.into(), target);
            self.store.wake(slot);
            self.store.wake_around(slot);
        }
    }

    /// Wakes a mover that has been put somewhere, and has the next step look at what a dynamic one overlaps.
    pub(super) fn unsettle(&mut self, root: u32) {
        let hot = &self.store.hot[root as usize];
        if hot.is(flag::MOVER) {
            self.store.demand(root, if hot.is_free() { flag::UNSETTLED } else { 0 });
            self.store.wake(root);
        }
    }
}
