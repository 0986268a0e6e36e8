//! Turning bodies between steps.

use glam::DVec2;

use super::World;
use super::needed::Needed;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::BodyId;
use crate::error::{Result, check_range};
use crate::geometry::PlacedShape;
use crate::math::limits::MAX_ANGLE;
use crate::math::tuning::{ESCAPE_FACES, TURN_INCREMENT};
use crate::math::{max, rotation, wrapped};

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

    pub(crate) fn turn(&mut self, slot: u32, angle: f64) {
        let (frame, root) = (self.bodies.frame(slot), self.bodies.root(slot));
        if angle == frame.turning.angle && frame.target.is_none() {
            return;
        }
        let is_free = self.bodies.hot[slot].is_free();
        let (angle, shift) =
            if is_free { reachable_angle(&self.bodies, slot, angle) } else { (angle, DVec2::ZERO) };
        self.announce(root);
        let rest = self.bodies.rest_without(root, slot);
        let frame = self.bodies.frame_mut(slot);
        (frame.turning.angle, frame.target, frame.turned) = (angle, None, 0.0);
        self.bodies.hot[root].at += shift;
        self.bodies.derive(root);
        self.bodies.update_proxy(root);
        self.announce(root);
        self.carry_family(if shift == DVec2::ZERO { slot } else { root });
        if slot != root {
            self.bodies.reweigh(root, rest, Some(slot));
        }
        self.bodies.unsettle(root);
    }

    /// Sets the [spin](crate::Body::spin) of a kinematic or dynamic body, in radians per second. An attached body's is on
    /// top of its parent's.
    pub fn set_spin(&mut self, id: BodyId, radians_per_second: f32) -> Result<()> {
        let slot = self.slot_for("a spin", id, Needed::TURNER)?;
        let limit = self.bodies.max_spin(slot);
        self.steer_turn(slot, check_range("spin", radians_per_second, -limit, limit)?.into(), None);
        Ok(())
    }

    /// Turns a body to an angle over the next step, the shorter way round. An attached body's angle is on its parent.
    ///
    /// It strikes what is in its way, as a flipper or a sword does. A dynamic body is eased off walls, and where it has no room
    /// the turn stops short and it is reported [wedged](crate::Event::Wedged). This ends any spin, which reads as zero before and
    /// after that step.
    pub fn turn_to(&mut self, id: BodyId, radians: f32) -> Result<()> {
        let slot = self.slot_for("a turn to an angle", id, Needed::TURNER)?;
        let target = check_range("angle", radians, -MAX_ANGLE, MAX_ANGLE)?;
        self.steer_turn(
            slot,
            0.0,
            Some(target).filter(|&target| f64::from(target) != self.bodies.frame(slot).turning.angle),
        );
        Ok(())
    }

    pub(super) fn steer_turn(&mut self, slot: u32, spin: f64, target: Option<f32>) {
        let frame = self.bodies.frame(slot);
        if (frame.turning.spin, frame.target) != (spin, target) {
            let frame = self.bodies.frame_mut(slot);
            (frame.turning.spin, frame.target) = (spin, target);
            self.bodies.wake(slot);
            self.bodies.wake_around(slot);
        }
    }
}

/// The angle nearest to `angle` that a dynamic body can be given with the middle of no part crossing a fixed solid, and how far its
/// root must move for that.
fn reachable_angle(bodies: &Bodies, slot: u32, angle: f64) -> (f64, DVec2) {
    let (start, pivot, root) =
        (bodies.frame(slot).turning.angle, bodies.hot[slot].at, bodies.body(bodies.root(slot)));
    let turn = wrapped(angle - start);
    let turned = || bodies.branch(slot).map(|member| bodies.body(member)).filter(|part| !part.is_sensor());
    if turned().all(|part| part.shape.middle() == pivot) {
        return (angle, DVec2::ZERO);
    }
    let (count, mut shift) = (max(libm::ceil(turn.abs() / TURN_INCREMENT), 1.0), DVec2::ZERO);
    for done in (0..count as u32).map(f64::from) {
        let place = |part: &Collider<'_>, done: f64| {
            let turns = bodies.lineage(part.key.slot).any(|above| above == slot);
            pivot + rotation(turn * done / count * f64::from(turns)).rotate(part.shape.middle() - pivot)
        };
        let mut extra = DVec2::ZERO;
        let is_clear = (0..ESCAPE_FACES).any(|_| {
            let push = |part: Collider<'_>| {
                let (from, to) = (place(&part, done) + shift, place(&part, done + 1.0) + shift + extra);
                push_from_wall(bodies, &part, from, to - from)
            };
            // The other parts stand still until a wall has pushed it. The order of a branch must not matter.
            let is_free = shift + extra == DVec2::ZERO && turned().all(|part| push(part).is_none());
            let push = if is_free { None } else { bodies.solids_of(root).find_map(push) };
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
fn push_from_wall(bodies: &Bodies, part: &Collider<'_>, from: DVec2, path: DVec2) -> Option<DVec2> {
    let middle = Collider { shape: PlacedShape::probe(from, 0.5 * part.shape.thickness), ..*part };
    let (impact, _) =
        bodies.first_blocker(&middle, path, Among::solids(part.hot.mask).only_fixed(), |_| true)?;
    Some(
        impact.normal
            * (-path.dot(impact.normal) * (1.0 - impact.time) + middle.shape.tolerance(&middle.shape)),
    )
}
