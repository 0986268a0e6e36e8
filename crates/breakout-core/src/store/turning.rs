//! Bodies that turn: where they are during a step, and how a dynamic one is turned without crossing a wall.

use glam::DVec2;

use super::bodies::Store;
use super::collider::Collider;
use super::search::Among;
use crate::body::{Key, flag};
use crate::geometry::{PlacedShape, Swing};
use crate::math::tuning::{ESCAPE_FACES, TURN_INCREMENT};
use crate::math::{max, rotation, wrapped};

impl Store {
    /// How a body turns during this step, in seconds.
    pub fn swing(&self, slot: u32) -> Swing {
        self.swing_by(slot, |slot| self.rig(slot).rate)
    }

    /// How it turned in the last step, which took from the time −1 to 0.
    pub fn last_swing(&self, slot: u32) -> Swing {
        self.swing_by(slot, |slot| self.rig(slot).turned.into())
    }

    pub fn swing_by(&self, slot: u32, rate: impl Fn(u32) -> f64 + Copy) -> Swing {
        let own = if self.hot[slot as usize].is(flag::KINEMATIC) { rate(slot) } else { 0.0 };
        match self.rig(slot).link {
            Some(link) => self
                .swing_by(link.parent, rate)
                .with_child(self.rig(link.parent).rotation.rotate(link.offset.as_dvec2()), own),
            None => Swing::default().with_child(DVec2::ZERO, own),
        }
    }

    /// Where any body or part of one is at a time of the step.
    #[inline(always)]
    pub fn placed<'a>(&self, collider: Collider<'a>, time: f64) -> Collider<'a> {
        let collider = collider.at_time(time);
        if collider.hot.is(flag::TURNING) { self.swung(collider, time) } else { collider }
    }

    #[inline(never)]
    fn swung<'a>(&self, collider: Collider<'a>, time: f64) -> Collider<'a> {
        Collider { shape: self.swing(collider.key.slot).place(collider.shape, time), ..collider }
    }

    /// The velocity of a firm solid's surface where a body meets it, with both placed at that time. A belt adds nothing.
    #[inline(always)]
    pub fn surface_velocity(
        &self,
        body: &Collider<'_>,
        solid: &Collider<'_>,
        normal: DVec2,
        time: f64,
    ) -> DVec2 {
        if !solid.hot.is(flag::TURNING) {
            return solid.hot.velocity;
        }
        solid.hot.velocity
            + self.swing(solid.key.slot).surface_velocity(&body.shape, &solid.shape, normal, time)
    }

    /// The direction that a one-way solid faces, in the world.
    pub fn facing(&self, key: Key) -> DVec2 {
        self.rig(key.slot).rotation.rotate(self.cold_of(key).one_way.as_dvec2())
    }

    /// How far a dynamic body, or a solid that is attached to one, can turn toward `angle`, and how its root must shift so that the
    /// middle of no part crosses a fixed solid. The next step moves it out of what it then overlaps.
    pub fn plan_turn(&self, slot: u32, angle: f64) -> (f64, DVec2) {
        let (start, pivot, root) =
            (self.rig(slot).turning.angle, self.hot[slot as usize].at, self.body(self.root(slot)));
        let turn = wrapped(angle - start);
        if self.solids_of(root).all(|part| part.shape.middle() == pivot) {
            return (angle, DVec2::ZERO);
        }
        let (count, mut shift) = (max(libm::ceil(turn.abs() / TURN_INCREMENT), 1.0), DVec2::ZERO);
        for done in (0..count as u32).map(f64::from) {
            let place = |part: &Collider<'_>, done: f64| {
                let turns = self.lineage(part.key.slot).any(|above| above == slot);
                pivot + rotation(turn * done / count * f64::from(turns)).rotate(part.shape.middle() - pivot)
            };
            let mut extra = DVec2::ZERO;
            let is_clear = (0..ESCAPE_FACES).any(|_| {
                let push = self.solids_of(root).find_map(|part| {
                    let (from, to) = (place(&part, done) + shift, place(&part, done + 1.0) + shift + extra);
                    self.push_from_wall(&part, from, to - from)
                });
                extra += push.unwrap_or_default();
                push.is_none()
            });
            if !is_clear {
                return (start + turn * done / count, shift);
            }
            shift += extra;
        }
        (angle, shift)
    }

    /// What must be added to the path of a part's middle, for it to stop short of the first fixed solid in its way.
    fn push_from_wall(&self, part: &Collider<'_>, from: DVec2, path: DVec2) -> Option<DVec2> {
        let middle = Collider { shape: PlacedShape::probe(from, 0.5 * part.shape.thickness), ..*part };
        let (impact, _) =
            self.first_blocker(&middle, path, Among::solids(part.hot.mask).only_fixed(), |_| true)?;
        Some(
            impact.normal
                * (-path.dot(impact.normal) * (1.0 - impact.time) + middle.shape.tolerance(&middle.shape)),
        )
    }
}
