//! What follows from a body's frame: its pose in the world, and its flags.

use glam::DVec2;

use super::frame::{Frame, Link};
use super::table::Bodies;
use crate::body::{Flags, Key, outline};
use crate::math::rotation;

impl Bodies {
    #[inline]
    pub fn frame(&self, slot: u32) -> &Frame {
        self.frames.get(slot).unwrap_or(&Frame::NONE)
    }

    #[inline]
    pub fn has_frame(&self, slot: u32) -> bool {
        self.frames.get(slot).is_some()
    }

    #[inline]
    pub fn has_frames(&self) -> bool {
        !self.frames.is_empty()
    }

    /// After a change to it, [derive](Self::derive) what follows.
    #[inline]
    pub fn frame_mut(&mut self, slot: u32) -> &mut Frame {
        self.mark_changed(slot);
        self.frames.get_or_insert_with(slot, || Frame { root: slot, ..Frame::NONE })
    }

    /// A body's angle in the world, its position from its root's, and whether it or any body above it turns.
    fn pose(&self, slot: u32) -> (f64, DVec2, bool) {
        let frame = self.frame(slot);
        let turns = frame.rate != 0.0 || frame.turned != 0.0 || self.tumbles(slot);
        let Some(Link { parent, offset }) = frame.link else {
            return (frame.turning.angle, DVec2::ZERO, turns);
        };
        let (angle, arm, is_swung) = self.pose(parent);
        (angle + frame.turning.angle, arm + rotation(angle).rotate(offset.as_dvec2()), turns || is_swung)
    }

    fn tumbles(&self, slot: u32) -> bool {
        let frame = self.frame(slot);
        frame.turning.is_free() && frame.link.is_none() && self.hot[slot].is(Flags::DYNAMIC)
    }

    /// Works out a body's pose and flags from the frames. One whose angle is 0 gets its fast paths back.
    #[inline]
    pub fn derive(&mut self, slot: u32) {
        if self.has_frame(slot) {
            self.derive_framed(slot);
        }
    }

    fn derive_framed(&mut self, slot: u32) {
        let ((angle, arm, is_turning), tumbles) = (self.pose(slot), self.tumbles(slot));
        let (hot, Some(frame)) = (self.hot[slot], self.frames.get_mut(slot)) else { return };
        if angle != frame.angle {
            frame.rotation = rotation(angle);
        }
        (frame.angle, frame.arm) = (angle, arm);
        let (is_turning, has_corners) = (is_turning && hot.is(Flags::MOVER), hot.outline != outline::CIRCLE);
        let is_off_center = frame.link.is_some() || frame.center != DVec2::ZERO;
        let mut flags = hot.flags;
        flags.set(Flags::ANGLED, (angle != 0.0 || is_turning) && has_corners);
        flags.set(Flags::TURNING, is_turning);
        flags.set(Flags::CURVED, is_turning && (has_corners || is_off_center || hot.is(Flags::ONE_WAY)));
        flags.set(Flags::ATTACHED, frame.link.is_some());
        flags.set(Flags::ROOT, frame.link.is_none() && frame.next.is_some());
        flags.set(Flags::TUMBLES, tumbles);
        if (flags ^ hot.flags).contains(Flags::ANGLED) && !hot.is(Flags::COMPOSITE) {
            let shape = self.shape(slot);
            self.unfile_shape(&hot);
            self.hot[slot].outline = self.outline_for(&shape, flags);
        }
        self.hot[slot].flags = flags;
        self.mark_changed(slot);
    }

    /// How fast a solid's surface runs round it.
    #[inline]
    pub fn belt(&self, key: Key) -> f64 {
        f64::from(match self.tile(key) {
            Some(tile) => tile.surface_speed,
            _ if self.hot_of(key).is(Flags::BELT) => self.frame(key.slot).turning.surface_speed,
            _ => 0.0,
        })
    }

    /// The greatest spin that a body may have.
    pub fn max_spin(&self, slot: u32) -> f32 {
        let is_circle = match self.hot[slot].outline {
            outline::CIRCLE => true,
            _ => self.hot[slot].is(Flags::DYNAMIC) && self.shape(slot).is_disc(),
        };
        self.frame(slot).turning.max_spin(is_circle)
    }
}
