//! Who gives way when a character is pressed into something.

use glam::DVec2;

use super::mover::Mover;
use super::order::{Cause, Need};
use super::probe::Surface;
use crate::body::{Flags, Key};
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{MOVE_SQUIRT, MOVE_SURFACES, PARALLEL};
use crate::math::{max, max_norm, slowed_to};

impl Mover<'_, '_> {
    /// Its motion from here on: along the floor, and into nothing that it has met. There is none if it cannot go on.
    pub(super) fn motion(&mut self) -> Option<DVec2> {
        loop {
            let wanted = self.carried + self.along_floor();
            if self.surfaces.iter().all(Option::is_none) && !matches!(self.probe.order.cause, Cause::Shove(_))
            {
                return Some(wanted);
            }
            self.plan.need = self.need_to_shove();
            if self.plan.need.is_some() {
                return None;
            }
            if let Some((motion, fastest)) = self.slide_along(wanted, |_| true) {
                if self.floor.is_none() {
                    // It keeps the speed of what pushes it, and not that at which a wedge squeezes it out.
                    self.own = slowed_to(
                        motion - self.carried,
                        libm::sqrt(self.own.length_squared() + fastest) * (1.0 + PARALLEL),
                    );
                }
                return Some(motion);
            }
            if !self.give_way() {
                return None;
            }
        }
    }

    /// The motion nearest to `wanted` that the surfaces which count allow, and the sum of the squares of their pushes.
    fn slide_along(&self, wanted: DVec2, counts: impl Fn(&Surface) -> bool) -> Option<(DVec2, f64)> {
        let shove = if let Cause::Shove(plane) = self.probe.order.cause { Some(plane) } else { None };
        let met = self.surfaces.iter().flatten().filter(|surface| counts(surface));
        let met = met.map(|Surface { impact, motion, .. }| Plane {
            normal: impact.normal,
            offset: motion.dot(impact.normal),
        });
        let (mut planes, mut count, mut pushes) = ([Plane::default(); MOVE_SURFACES + 1], 0, 0.0);
        for plane in met.chain(shove) {
            (planes[count], count, pushes) =
                (plane, count + 1, pushes + max(plane.offset, 0.0) * plane.offset);
        }
        let motion = nearest_allowed(wanted, &planes[..count], 0.0);
        if pushes == 0.0 {
            // To stand still is allowed, whatever rounding says.
            return Some((motion.unwrap_or(DVec2::ZERO), 0.0));
        }
        let most = wanted.length() + MOVE_SQUIRT * libm::sqrt(pushes);
        motion.filter(|motion| motion.length() <= most).map(|motion| (motion, pushes))
    }

    /// Whether it is a character or a dynamic body that may be moved aside.
    fn is_loose(&self, &Surface { key, motion, .. }: &Surface) -> bool {
        let Self { probe, notes, .. } = self;
        let key = Key::body(probe.bodies.root(key.slot));
        let yields = match probe.scene.characters.states.get(key.slot) {
            Some(character) => character.settings.options.pushed_by & probe.body.hot.layer != 0,
            None => probe.bodies.hot_of(key).is(Flags::DYNAMIC) && motion == DVec2::ZERO,
        };
        yields && probe.order.may_ask && !notes.unyielding.contains(&key.slot)
    }

    /// Its own walk shoves nothing. The motion that firm surfaces force on it does.
    fn need_to_shove(&self) -> Option<Need> {
        let mut loose = self.surfaces.iter().flatten().filter(|surface| self.is_loose(surface)).peekable();
        loose.peek()?;
        let (forced, _) = self.slide_along(DVec2::ZERO, |surface| !self.is_loose(surface))?;
        let in_the_way =
            loose.find(|surface| -forced.dot(surface.impact.normal) > PARALLEL * max_norm(forced))?;
        // With a little more, rounding leaves it clear.
        let by = forced * (1.0 - self.time + 0.25 * self.probe.epsilon / forced.length());
        Some(Need::Shove(self.probe.bodies.root(in_the_way.key.slot), by))
    }

    /// With no room left, it slips aside, or else what moves goes through it. It says whether anything presses by more than rounding.
    fn give_way(&mut self) -> bool {
        let is_pressing = |surface: &Surface| surface.motion.dot(surface.impact.normal) > 0.0;
        let Some(presser) = self.surfaces.into_iter().flatten().find(is_pressing) else { return false };
        if presser.motion.dot(presser.impact.normal) * (1.0 - self.time) <= 0.25 * self.probe.epsilon {
            return false;
        }
        let toward = -presser.motion.normalize();
        if !self.sidestep(&presser, toward, toward.perp()) {
            self.plan.movement.crushed_by = Some(self.probe.bodies.party(presser.key));
            self.probe.ignores_moving = true;
            self.surfaces =
                self.surfaces.map(|surface| surface.filter(|surface| surface.motion == DVec2::ZERO));
        }
        true
    }
}
