//! Bodies that turn: where they are during a step, and how fast their surfaces move.

use glam::DVec2;

use super::collider::Collider;
use super::table::Bodies;
use crate::body::Flags;
use crate::geometry::Swing;

impl Bodies {
    /// How a body turns during this step, in seconds.
    #[inline]
    pub fn swing(&self, slot: u32) -> Swing {
        self.swing_by(slot, |slot| self.frame(slot).rate)
    }

    /// How it turned in the last step, which took from the time −1 to 0.
    pub fn last_swing(&self, slot: u32) -> Swing {
        self.swing_by(slot, |slot| self.frame(slot).turned)
    }

    #[inline]
    pub fn swing_by(&self, slot: u32, rate: impl Fn(u32) -> f64 + Copy) -> Swing {
        let frame = self.frame(slot);
        match frame.link {
            Some(link) => {
                let arm = self.frame(link.parent).rotation.rotate(link.offset.as_dvec2());
                self.swing_by(link.parent, rate).with_child(arm, rate(slot))
            }
            None => Swing::about(-frame.center_arm(), rate(slot)),
        }
    }

    /// Where any body or part of one is at a time of the step.
    #[inline(always)]
    pub fn placed<'a>(&self, collider: Collider<'a>, time: f64) -> Collider<'a> {
        let collider = collider.at_time(time);
        if collider.hot.is(Flags::CURVED) && time != 0.0 { self.swung(collider, time) } else { collider }
    }

    #[inline(never)]
    fn swung<'a>(&self, collider: Collider<'a>, time: f64) -> Collider<'a> {
        Collider { shape: self.swing(collider.key.slot).place(collider.shape, time), ..collider }
    }

    #[inline(always)]
    pub fn placed_body(&self, slot: u32, time: f64) -> Collider<'_> {
        self.placed(self.body(slot), time)
    }

    /// Whether the game turns a body, or one that it is attached to, in this step.
    #[inline]
    pub fn is_driven(&self, slot: u32) -> bool {
        self.hot[slot].is(Flags::TURNING) && self.driven_lineage(slot).next().is_some()
    }

    /// Those of a body and the ones above it that the game turns.
    pub fn driven_lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.lineage(slot).filter(|&slot| self.frame(slot).rate != 0.0 && self.inverse_inertia(slot) == 0.0)
    }

    /// The velocity that the game's turns give a point of a body, at a time of the step.
    #[inline]
    pub fn driven_velocity(&self, slot: u32, point: DVec2, time: f64) -> DVec2 {
        self.driven_lineage(slot).fold(DVec2::ZERO, |sum, above| {
            let pivot = if self.root(above) == above {
                self.center_at(above, time)
            } else {
                self.placed_body(above, time).shape.at
            };
            sum + (point - pivot).perp() * self.frame(above).rate
        })
    }

    /// The velocity of the path of a point of a body, at a time of the step. A belt adds nothing.
    #[inline(always)]
    pub fn surface_velocity(&self, slot: u32, point: DVec2, time: f64) -> DVec2 {
        let hot = &self.hot[slot];
        if !hot.is(Flags::TURNING) {
            return hot.velocity;
        }
        hot.velocity + self.swing(slot).velocity_at(point - self.placed_body(slot, time).shape.at, time)
    }

    /// Has a body turn at another rate from a time of the step on. What is attached to it must be aligned afterwards.
    pub fn set_rate(&mut self, slot: u32, rate: f64, time: f64) {
        let frame = self.frame_mut(slot);
        let (behind, center_arm) =
            ((core::mem::replace(&mut frame.rate, rate) - rate) * time, frame.center_arm());
        if behind != 0.0 {
            (frame.turning.angle, frame.turned) = (frame.turning.angle + behind, frame.turned + behind);
            let root = self.root(slot);
            self.derive(root);
            self.each_attached(root, Self::derive);
            let shift = center_arm - self.frame(slot).center_arm();
            self.hot[slot].at += shift;
        }
    }

    /// The direction that a one-way solid faces in the world, as it is placed.
    pub fn facing(&self, solid: &Collider<'_>) -> DVec2 {
        let start = if solid.hot.is(Flags::ANGLED) { DVec2::X } else { self.frame(solid.key.slot).rotation };
        solid.shape.turn.rotate(start).rotate(self.cold_of(solid.key).one_way.as_dvec2())
    }
}
