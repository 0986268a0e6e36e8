//! Who gives way when a character presses on something, or is pressed.

use glam::DVec2;

use super::mover::Mover;
use super::order::{Cause, Need};
use super::probe::Surface;
use crate::bodies::Among;
use crate::body::{Flags, Key};
use crate::geometry::Pair;
use crate::math::limits::MAX_SPEED;
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{IN_A_ROW, MOVE_BODIES, MOVE_SQUIRT, MOVE_SURFACES, PARALLEL, SLOP};
use crate::math::{max, max_norm, min, slowed_to};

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

    /// Shares its momentum with a dynamic body that it walks into, and with the row behind that.
    pub(super) fn push(&mut self, surface: &Surface) {
        let (bodies, dt, first) = (self.probe.bodies, self.probe.order.dt, self.notes.pushes.len());
        let is_pushed = self.notes.pushes.iter().any(|push| push.0 == bodies.root(surface.key.slot));
        if is_pushed || dt == 0.0 || !matches!(self.probe.order.cause, Cause::Walk { .. }) {
            return;
        }
        let level = self.probe.level(-surface.impact.normal).try_normalize().filter(|_| self.floor.is_some());
        let direction = level.unwrap_or(-surface.impact.normal);
        let speed = (self.own + self.carried).dot(direction) / dt;
        self.list_row(bodies.root(surface.key.slot), direction, speed);
        let (row, mass) = (&mut self.notes.pushes[first..], |slot: u32| f64::from(bodies.cold[slot].mass));
        let mine = mass(self.probe.order.slot);
        let (total, momentum) =
            row.iter().fold((mine, mine * speed), |(total, momentum), &(slot, velocity)| {
                (total + mass(slot), momentum + mass(slot) * velocity.dot(direction))
            });
        for (_, velocity) in &mut *row {
            let pushed = *velocity + direction * max(momentum / total - velocity.dot(direction), 0.0);
            *velocity = slowed_to(pushed, f64::from(MAX_SPEED));
        }
        let room = min((row[0].1 * dt - self.carried).dot(direction), self.own.dot(direction));
        // A jump must not hang under a body that has not given way.
        let has_held = self.floor.is_none()
            && self.time * speed * dt <= self.probe.epsilon
            && self.probe.state.pressed.contains(&true);
        self.following = direction * if has_held { 0.0 } else { max(room, 0.0) };
    }

    /// Adds a dynamic body to the pushes, and all that it would push on at this speed.
    fn list_row(&mut self, slot: u32, direction: DVec2, speed: f64) {
        let (bodies, row) = (self.probe.bodies, &mut *self.notes.pushes);
        let mut next = row.len();
        row.push((slot, bodies.hot[slot].velocity));
        while let Some(&(slot, _)) = row.get(next).filter(|_| row.len() < MOVE_BODIES) {
            let (body, found) = (bodies.body(slot), row.len());
            bodies.near(
                &body.shape.speculative_bounds(),
                Among::solids(body.hot.mask).only_dynamic(),
                |other| {
                    let pair = Pair::new(&body.shape, &other.shape);
                    let touch = pair.separation();
                    if body.meets(&other)
                        && touch.gap <= max(pair.tolerance(), SLOP * body.shape.min_extent())
                        && -touch.normal.dot(direction) >= IN_A_ROW
                        && bodies.hot[bodies.root(other.key.slot)].velocity.dot(direction) < speed
                        && bodies.impact(&body, &other, direction, f64::INFINITY).is_some()
                        && row.iter().all(|push| push.0 != bodies.root(other.key.slot))
                    {
                        row.push((
                            bodies.root(other.key.slot),
                            bodies.hot[bodies.root(other.key.slot)].velocity,
                        ));
                    }
                },
            );
            row[found..].sort_unstable_by_key(|push| push.0);
            next += 1;
        }
    }
}
