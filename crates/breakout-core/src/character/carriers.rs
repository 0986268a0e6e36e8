//! How the platforms move during a move, and which of them take the character along.

use glam::{DVec2, Vec2};

use super::order::Cause;
use super::probe::{Probe, Riding, Surface};
use crate::bodies::Collider;
use crate::body::{Flags, Key};
use crate::geometry::{Pair, Swing};
use crate::math::tuning::{MOVE_EPSILON, PARALLEL, TOUCH};
use crate::math::{max, max_norm};

impl Probe<'_> {
    /// A crate that is knocked or squeezed away, by more than the character's width in one step, slips from under it.
    pub fn is_carried_by(&self, other: &Collider<'_>) -> bool {
        let jerk = || {
            self.level(other.hot.moved.as_dvec2() - self.state.velocity.as_dvec2() * self.order.dt).length()
        };
        other.traits.layer & self.settings.carriers() != 0
            && !(other.hot.is(Flags::DYNAMIC) && jerk() > 2.0 * self.body.shape.min_extent() + self.stride())
    }

    /// How far it means to walk.
    fn stride(&self) -> f64 {
        if let Cause::Walk { own, .. } = self.order.cause { self.level(own).length() } else { 0.0 }
    }

    /// A platform's last move is kept in `f32`. Unless each ride makes up for that rounding, it adds up.
    pub fn take_seat(&mut self) {
        let floor = self.state.floor.and_then(|key| self.bodies.find(key));
        let Some(floor) = floor.filter(|floor| self.replays(floor)) else { return };
        let moved = self.bodies.last_path(floor.key.slot);
        let seat = Pair::new(&self.body.shape, &self.place(floor, 0.0).shape).separation();
        let slack = max(self.epsilon, MOVE_EPSILON * self.body.shape.tolerance(&floor.shape))
            + TOUCH * max_norm(moved);
        if seat.gap.abs() <= slack && seat.normal.dot(self.settings.up) > PARALLEL {
            self.seat = Some((floor.key.slot, moved - seat.normal * seat.gap));
        }
    }

    /// Whether a mover goes again the way that it went. A dynamic body has got inside the character only if it was underfoot, or something
    /// firm pressed it there.
    pub fn replays(&self, other: &Collider<'_>) -> bool {
        if !self.order.rides
            || self.bodies.is_character(other.key.slot)
            || (other.hot.moved == Vec2::ZERO && !other.hot.is_only(Flags::TURNING, Flags::RESTING))
        {
            return false;
        }
        let is_floor =
            [Riding::Any, Riding::Only(Some(self.bodies.root(other.key.slot)))].contains(&self.riding);
        let is_in = || {
            self.body.stuck_in(other).is_some()
                || (self.order.was_on_floor
                    && other.is_one_way()
                    && Pair::new(&self.body.shape, &other.shape).touch().is_some())
        };
        (is_floor && self.is_carried_by(other))
            || (self.is_pushed_by(other) && (other.hot.is(Flags::KINEMATIC) || is_in()))
    }

    /// How a mover moves during this move, apart from any turn.
    pub fn motion_of(&self, other: &Collider<'_>) -> DVec2 {
        match self.seat {
            _ if !self.replays(other) => DVec2::ZERO,
            Some((slot, motion)) if slot == other.key.slot => motion,
            _ => self.bodies.last_path(other.key.slot),
        }
    }

    pub fn swing_of(&self, other: &Collider<'_>) -> Option<Swing> {
        (other.hot.is(Flags::TURNING) && self.replays(other)).then(|| self.bodies.last_swing(other.key.slot))
    }

    /// The motion that it has from a platform that it is on at `point`, whether or not this move is the one that rides it.
    pub fn pace_of(&self, key: Key, point: DVec2) -> DVec2 {
        let floor = self.bodies.collider(key);
        match self.scene.characters.states.get(self.bodies.root(floor.key.slot)) {
            _ if !self.is_carried_by(&floor) => DVec2::ZERO,
            Some(character) => character.velocity.as_dvec2() * self.order.dt,
            None if floor.hot.is(Flags::TURNING) => {
                self.bodies.last_path(key.slot)
                    - self.bodies.last_swing(key.slot).travel(point - floor.shape.at, 0.0, -1.0)
            }
            None => floor.hot.moved.as_dvec2(),
        }
    }

    /// The same for a floor, with what a belt adds.
    pub fn pace_on(&self, floor: &Surface) -> DVec2 {
        let is_turning = self.bodies.hot_of(floor.key).is(Flags::TURNING);
        self.pace_of(floor.key, if is_turning { self.point_of(floor) } else { DVec2::ZERO })
            + self.belt_of(floor)
    }

    /// How far a belt takes it in its own move.
    pub fn belt_of(&self, floor: &Surface) -> DVec2 {
        let speed = self.bodies.belt(floor.key);
        let runs = speed != 0.0
            && matches!(self.order.cause, Cause::Walk { .. })
            && self.is_carried_by(&self.bodies.collider(floor.key));
        if runs { floor.impact.normal.perp() * (speed * self.order.dt) } else { DVec2::ZERO }
    }
}
