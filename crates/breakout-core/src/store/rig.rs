//! What follows from a body's rig: its pose, its rope's span, and the speed of its surface.

use glam::DVec2;

use super::bodies::Store;
use super::rig_state::{Link, Rig, Rope};
use crate::body::{Anchor, Key, Tether, flag, outline};
use crate::geometry::{PlacedShape, Separation};
use crate::math::limits::MAX_ROLLING_SPIN;
use crate::math::{max, min, rotation};

/// How a rope lies at one time.
pub(crate) struct Span {
    pub key: Key,
    pub length: f64,
    /// The way from the body to the anchor, and the anchor's velocity.
    pub to_anchor: DVec2,
    pub anchor_velocity: DVec2,
    pub tolerance: f64,
}

impl Store {
    #[inline]
    pub fn rig(&self, slot: u32) -> &Rig {
        self.rigs.get(slot).unwrap_or(&Rig::NONE)
    }

    /// After a change to it, [derive](Self::derive) what follows.
    pub fn rig_mut(&mut self, slot: u32) -> &mut Rig {
        self.mark_changed(slot);
        self.rigs.get_or_insert_with(slot, || Rig { root: slot, ..Rig::NONE })
    }

    /// A body's angle in the world, its position from its root's, and whether it or any body above it turns in a step.
    fn pose(&self, slot: u32) -> (f64, DVec2, bool) {
        let rig = self.rig(slot);
        let turns = self.hot[slot as usize].is(flag::KINEMATIC) && (rig.rate != 0.0 || rig.turned != 0.0);
        let Some(Link { parent, offset }) = rig.link else { return (rig.turning.angle, DVec2::ZERO, turns) };
        let (angle, arm, is_swung) = self.pose(parent);
        (angle + rig.turning.angle, arm + rotation(angle).rotate(offset.as_dvec2()), turns || is_swung)
    }

    /// Works out a body's pose and flags from the rigs. One whose angle is 0 gets its fast paths back.
    #[inline]
    pub fn derive(&mut self, slot: u32) {
        if self.rigs.get(slot).is_some() {
            self.derive_rigged(slot);
        }
    }

    fn derive_rigged(&mut self, slot: u32) {
        let (angle, arm, is_turning) = self.pose(slot);
        let (hot, Some(rig)) = (self.hot[slot as usize], self.rigs.get_mut(slot)) else { return };
        if angle != rig.angle {
            rig.rotation = rotation(angle);
        }
        (rig.angle, rig.arm) = (angle, arm);
        let is_turning = is_turning && hot.is(flag::KINEMATIC);
        let derived = [
            (flag::ANGLED, (angle != 0.0 || is_turning) && hot.outline != outline::CIRCLE),
            (flag::TURNING, is_turning),
            (flag::ATTACHED, rig.link.is_some()),
            (flag::ROOT, rig.link.is_none() && rig.next.is_some()),
            (flag::ROLLS, rig.turning.inertia.is_some() && hot.is(flag::DYNAMIC)),
        ];
        let flags =
            derived.iter().fold(hot.flags, |flags, &(bit, has)| if has { flags | bit } else { flags & !bit });
        if (flags ^ hot.flags) & flag::ANGLED != 0 && !hot.is(flag::COMPOSITE) {
            let shape = self.shape(slot);
            self.unfile_shape(&hot);
            self.hot[slot as usize].outline = self.outline_for(&shape, flags);
        }
        self.hot[slot as usize].flags = flags;
        self.mark_changed(slot);
    }

    /// A body's rope, unless the body at its other end is gone.
    pub fn tether(&self, slot: u32) -> Option<Tether> {
        self.rig(slot)
            .rope
            .map(|rope| rope.tether)
            .filter(|tether| tether.body().is_none_or(|id| self.slot(id).is_ok()))
    }

    pub fn set_rope(&mut self, slot: u32, rope: Option<Rope>) {
        match (self.roped.binary_search(&slot), rope) {
            (Err(place), Some(_)) => self.roped.insert(place, slot),
            (Ok(place), None) => _ = self.roped.remove(place),
            (Ok(_), Some(_)) => {}
            (Err(_), None) => return,
        }
        self.rig_mut(slot).rope = rope;
    }

    /// How the rope of a dynamic body lies at a time of the step, if it has one that can pull.
    pub fn span(&self, slot: u32, time: f64) -> Option<Span> {
        let (tether, body) = (self.tether(slot)?, self.body_at(slot, time));
        let (key, anchor, anchor_velocity) = match tether.anchor {
            Anchor::Point(point) => (slot, point.as_dvec2(), DVec2::ZERO),
            Anchor::Body(id) => {
                let hot = &self.hot[id.slot as usize];
                if hot.is(flag::GONE) || self.root(id.slot) == slot {
                    return None;
                }
                (id.slot, hot.at + hot.velocity * time, hot.velocity)
            }
        };
        let (length, tolerance) =
            (tether.length.into(), body.shape.tolerance(&PlacedShape { at: anchor, ..body.shape }));
        let span = Span {
            key: Key::rope(key),
            length,
            to_anchor: anchor - body.shape.at,
            anchor_velocity,
            tolerance,
        };
        (body.hot.is(flag::DYNAMIC) && !body.hot.is(flag::ATTACHED | flag::GONE)).then_some(span)
    }

    /// How fast a solid's surface runs round it.
    #[inline]
    pub fn belt(&self, key: Key) -> f64 {
        let hot = self.hot_of(key);
        f64::from(match self.tile(key) {
            Some(tile) => tile.surface_speed,
            _ if hot.is(flag::BELT) => self.rig(key.slot).turning.surface_speed,
            _ => 0.0,
        })
    }

    /// The speed of a rolling ball's rim, and one over its share of inertia. Both are zero for any other body.
    #[inline]
    pub fn rim(&self, slot: u32) -> (f64, f32) {
        let hot = &self.hot[slot as usize];
        if !hot.is(flag::ROLLS) {
            return (0.0, 0.0);
        }
        let turning = &self.rig(slot).turning;
        (turning.spin * f64::from(hot.half.x), turning.inertia.map_or(0.0, f32::recip))
    }

    #[inline]
    pub fn set_rim_speed(&mut self, slot: u32, speed: f64) {
        let (hot, limit) = (&self.hot[slot as usize], f64::from(MAX_ROLLING_SPIN));
        if hot.is(flag::ROLLS) {
            let spin = min(max(speed / f64::from(hot.half.x), -limit), limit);
            self.rig_mut(slot).turning.spin = spin;
        }
    }
}

impl Span {
    /// The direction that it pulls in, and how slack it is.
    pub fn separation(&self) -> Separation {
        let distance = self.to_anchor.length();
        let normal = if distance > 0.0 { self.to_anchor / distance } else { DVec2::X };
        Separation { gap: self.length - distance, normal, at_corner: false }
    }

    /// The speed toward the anchor with which a body that swings at `speed` is as far from it again after going straight
    /// for the time `leg`. With that, and no other push, a swing keeps its energy.
    pub fn lift(&self, speed: f64, leg: f64) -> f64 {
        let distance = self.to_anchor.length();
        let aside = min(speed.abs() * leg, 0.5 * distance);
        if aside > 0.0 {
            aside * speed.abs() / (distance + libm::sqrt(distance * distance - aside * aside))
        } else {
            0.0
        }
    }
}
