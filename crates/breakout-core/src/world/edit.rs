//! Changes between steps. Each is checked before anything changes, and queries see it at once.

use glam::{DVec2, Vec2};

use super::World;
use super::attach::check_member;
use super::needed::Needed;
use crate::body::{Body, BodyId, Flags, Key, Kind, Turning};
use crate::error::{Error, Result, check_vector};
use crate::ground::Ground;
use crate::math::limits::{MAX_ACCELERATION, MAX_COORDINATE, MAX_SPEED};

impl World {
    /// Adds a body. A dynamic one that starts inside a solid is moved out by the next step.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        body.validate()?;
        let slot = self.bodies.claim()?;
        self.bodies.fill(slot, &body, fresh_state(&body), Vec2::ZERO);
        self.announce(slot);
        Ok(self.bodies.id(slot))
    }

    /// Removes a body or a tile map, with its joints and all that is attached to it. If it is in a sensor, or is a sensor with bodies in it, the next step
    /// reports that they left.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let slot = self.bodies.slot(id)?;
        self.parts().0.remove(slot);
        Ok(())
    }

    /// Changes anything about a body, its shape and kind too. `change` is given its description.
    ///
    /// For an attached body, the angle and the spin are relative to its parent, and the kind, position and velocity cannot change.
    ///
    /// ```
    /// # use breakout_core::{Body, Shape, World};
    /// # let mut world = World::new();
    /// let paddle = world.add(Body::kinematic(Shape::rect([60.0, 10.0])))?;
    /// world.edit(paddle, |body| body.shape(Shape::rect([90.0, 10.0])).friction(0.3))?;
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn edit(&mut self, id: BodyId, change: impl FnOnce(Body) -> Body) -> Result<()> {
        let slot = self.slot_for("an edit", id, Needed::BODY)?;
        let before = self.bodies.describe(slot);
        self.replace(slot, &before, &change(before))
    }

    fn replace(&mut self, slot: u32, before: &Body, after: &Body) -> Result<()> {
        after.validate()?;
        if after == before {
            return Ok(());
        }
        self.check_edit(slot, before, after)?;
        // A new angle is reached by turning, so that it leads through no wall.
        let turns = after.turning.angle != before.turning.angle && after.at == before.at;
        let angle = if turns { before.turning.angle } else { after.turning.angle };
        let rest = self.bodies.rest_without(self.bodies.root(slot), slot);
        self.refill(slot, &Body { turning: Turning { angle, ..after.turning }, ..*after });
        if self.bodies.hot[slot].is(Flags::FAMILY) {
            self.refit_family(slot, rest);
        }
        if turns {
            self.turn(slot, after.turning.angle);
        }
        Ok(())
    }

    fn check_edit(&self, slot: u32, before: &Body, after: &Body) -> Result<()> {
        let (bodies, root) = (&self.bodies, self.bodies.root(slot));
        bodies.ground(slot).map(|ground| check_ground(ground, after)).transpose()?;
        if root == slot {
            return bodies.family(slot).skip(1).try_for_each(|member| check_member(bodies, after, member));
        }
        if (after.kind, after.at, after.velocity) != (before.kind, before.at, before.velocity) {
            return Err(Error::Unsuited {
                field: "a change of kind, position or velocity",
                needed: "a body with no parent",
            });
        }
        Ok(())
    }

    /// Puts a valid body in place of the one in a slot, and keeps what still holds of that one's state.
    pub(super) fn refill(&mut self, slot: u32, after: &Body) {
        let (before, is_attached) = (&self.bodies.describe(slot), self.bodies.hot[slot].is(Flags::ATTACHED));
        self.announce(slot);
        if after.kind == Kind::Fixed {
            self.sensors.end_overlaps_of(&self.bodies, slot, 0.0);
        }
        if after.kind != before.kind {
            self.passes.forget(&self.bodies, slot);
        }
        if before.is_sensor != after.is_sensor || (after.kind != before.kind && !before.is_sensor) {
            self.sensors.end_visits_to(&self.bodies, Key::body(slot), 0.0);
        }
        if after.kind != Kind::Dynamic || is_attached {
            self.bodies.clear_load(slot);
        }
        if after.kind != before.kind || after.velocity != DVec2::ZERO {
            self.characters.end(&mut self.bodies, slot);
        }
        let (old, target) = (self.bodies.hot[slot], self.bodies.target(slot));
        let (is_same_kind, is_in_place) = (after.kind == before.kind, after.at == before.at);
        let moved = if is_in_place && after.kind != Kind::Fixed { old.moved } else { Vec2::ZERO };
        if self.bodies.has_frame(slot) {
            let frame = self.bodies.frame_mut(slot);
            let goes_on = is_same_kind && is_in_place && after.turning == before.turning;
            (frame.target, frame.turned) = if goes_on { (frame.target, frame.turned) } else { (None, 0.0) };
        }
        self.bodies.empty(slot);
        let kept = (old.flags & (Flags::CHARACTER | Flags::STEERED)).when(is_same_kind);
        let steered = Flags::STEERED.when(after.kind == Kind::Dynamic && after.velocity != before.velocity);
        self.bodies.fill(slot, after, (fresh_state(after) | kept | steered).when(!is_attached), moved);
        if let Some(target) = target
            .filter(|_| !is_attached && is_same_kind && is_in_place && after.velocity == before.velocity)
        {
            self.bodies.set_target(slot, target);
        }
        self.announce(slot);
    }

    /// Puts a body somewhere else, passing nothing on the way. It keeps its velocity, and forgets any target.
    ///
    /// The position of a tile map is its center.
    pub fn teleport(&mut self, id: BodyId, position: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("a teleport", id, Needed::FREE)?;
        let position = check_vector("position", position.into(), MAX_COORDINATE)?;
        if self.bodies.hot[slot].is(Flags::MAP) {
            return self.teleport_map(slot, position);
        }
        self.announce(slot);
        let hot = &mut self.bodies.hot[slot];
        (hot.at, hot.moved) = (position.as_dvec2(), Vec2::ZERO);
        hot.flags -= Flags::TARGETED;
        self.bodies.unsettle(slot);
        self.bodies.update_proxy(slot);
        self.announce(slot);
        self.carry_family(slot);
        Ok(())
    }

    /// Sets the velocity of a kinematic or dynamic body, per second.
    #[inline]
    pub fn set_velocity(&mut self, id: BodyId, velocity: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("a velocity", id, Needed::MOVER)?;
        self.steer(slot, check_vector("velocity", velocity.into(), MAX_SPEED)?.as_dvec2());
        Ok(())
    }

    /// Sets the [acceleration](Body::acceleration) of a kinematic or dynamic body, per second squared.
    #[inline]
    pub fn set_acceleration(&mut self, id: BodyId, acceleration: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("an acceleration", id, Needed::MOVER)?;
        let acceleration = check_vector("acceleration", acceleration.into(), MAX_ACCELERATION)?;
        if self.bodies.hot[slot].is(Flags::MAP) {
            return Err(Error::Unsuited {
                field: "an acceleration",
                needed: "a body that is not a tile map",
            });
        }
        self.bodies.set_acceleration(slot, acceleration);
        Ok(())
    }

    /// Moves a kinematic body to `target` over the next step, pushing what is in its way, as a mouse paddle
    /// needs. A top speed makes it fall short. Its velocity reads as zero before and after that step.
    pub fn move_to(&mut self, id: BodyId, target: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("a move to a target", id, Needed::KINEMATIC)?;
        let target = check_vector("target", target.into(), MAX_COORDINATE)?;
        if self.bodies.target(slot) != Some(target) {
            self.characters.end(&mut self.bodies, slot);
            self.bodies.hot[slot].velocity = DVec2::ZERO;
            self.bodies.set_target(slot, target);
            self.bodies.wake(slot);
            self.bodies.wake_around(slot);
        }
        Ok(())
    }

    /// Sets a mover's velocity, in place of any target.
    #[inline]
    pub(crate) fn steer(&mut self, slot: u32, velocity: DVec2) {
        let hot = &self.bodies.hot[slot];
        if hot.velocity == velocity && !hot.is(Flags::TARGETED) {
            return;
        }
        self.bodies.wake_with_riders(slot);
        self.characters.end(&mut self.bodies, slot);
        let hot = &mut self.bodies.hot[slot];
        hot.velocity = velocity;
        hot.flags = (hot.flags - Flags::TARGETED) | Flags::STEERED.when(hot.is(Flags::DYNAMIC));
    }

    /// Tells what is around a body, or joined to it, that it has just come, or is about to go.
    #[inline(always)]
    pub(crate) fn announce(&mut self, slot: u32) {
        self.bodies.disturb_around(slot);
        self.tell_joints_and_sensors(slot);
    }

    #[inline(always)]
    pub(crate) fn tell_joints_and_sensors(&mut self, slot: u32) {
        if self.bodies.hot[slot].is(Flags::JOINTED) {
            self.joints.wake_partners(&mut self.bodies, slot);
        }
        if self.bodies.hot[slot]
            .is(Flags::SENSOR | Flags::MAP | Flags::FIXED.when(self.bodies.counts().sensors_of_fixed > 0))
        {
            self.watch_around(slot);
        }
    }

    fn watch_around(&mut self, slot: u32) {
        let body = self.bodies.body(slot);
        self.sensors.watch(&self.bodies, &body.shape.bounds(), body.hot.mask);
    }
}

fn fresh_state(body: &Body) -> Flags {
    Flags::UNSETTLED.when(body.kind == Kind::Dynamic && !body.is_sensor)
}

pub(super) fn check_ground(ground: &Ground, body: &Body) -> Result<()> {
    if body.kind == Kind::Dynamic {
        return Err(Error::Unsuited { field: "a ground", needed: "a fixed or kinematic body" });
    }
    if body.shape != ground.cover() {
        return Err(Error::Unsuited { field: "a change of shape", needed: "a body that is not a ground" });
    }
    Ok(())
}
