//! Changes between steps. Each is checked before anything changes, and queries see it at once.

use glam::{DVec2, Vec2};

use super::World;
use super::attach::check_member;
use super::needed::Needed;
use crate::body::{Body, BodyId, Key, Kind, Turning, flag};
use crate::error::{Error, Result, check_vector};
use crate::ground::Ground;
use crate::math::limits::{MAX_ACCELERATION, MAX_COORDINATE, MAX_SPEED};

impl World {
    /// Adds a body. A dynamic one that starts inside a solid is moved out by the next step.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        body.validate()?;
        let slot = self.store.claim()?;
        self.store.fill(slot, &body, fresh_state(&body), Vec2::ZERO);
        self.announce(slot);
        Ok(self.store.id(slot))
    }

    /// Removes a body or a tile map, with all that is attached to it. If it is in a sensor, or is a sensor with bodies in it, the next step
    /// reports that they left.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let slot = self.store.slot(id)?;
        self.sensors.remove_body(&mut self.store, slot);
        Ok(())
    }

    /// Changes anything about a body, its shape and kind too. `change` is given its description.
    ///
    /// An attached body's has its angle and spin on its parent, and its kind, position and velocity cannot change.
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
        let before = self.store.describe(slot);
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
        self.refill(slot, &Body { turning: Turning { angle, ..after.turning }, ..*after });
        if self.store.hot[slot as usize].is(flag::FAMILY) {
            self.refit_family(self.store.root(slot));
        }
        if turns {
            self.turn(slot, after.turning.angle);
        }
        Ok(())
    }

    fn check_edit(&self, slot: u32, before: &Body, after: &Body) -> Result<()> {
        let (store, root) = (&self.store, self.store.root(slot));
        store.ground(slot).map(|ground| check_ground(ground, after)).transpose()?;
        if root == slot {
            return store
                .family(slot)
                .skip(1)
                .try_for_each(|member| check_member(store, after, member, &store.describe(member)));
        }
        if (after.kind, after.at, after.velocity) != (before.kind, before.at, before.velocity) {
            return Err(Error::Unsuited {
                field: "a change of kind, position or velocity",
                needed: "a body with no parent",
            });
        }
        check_member(store, &store.describe(root), slot, after)
    }

    /// Puts a valid body in place of the one in a slot, and keeps what still holds of that one's state.
    pub(super) fn refill(&mut self, slot: u32, after: &Body) {
        let (before, is_attached) =
            (&self.store.describe(slot), self.store.hot[slot as usize].is(flag::ATTACHED));
        self.announce(slot);
        if after.kind == Kind::Fixed {
            self.sensors.end_overlaps_of(&self.store, slot, 0.0);
        }
        if after.kind != before.kind {
            self.store.forget_passes(slot);
        }
        if before.is_sensor != after.is_sensor || (after.kind != before.kind && !before.is_sensor) {
            self.sensors.end_visits_to(&self.store, Key::body(slot), 0.0);
        }
        if after.kind != before.kind || after.velocity != DVec2::ZERO {
            self.store.end_character(slot);
        }
        let (old, target) = (self.store.hot[slot as usize], self.store.target(slot));
        let (is_same_kind, is_in_place) = (after.kind == before.kind, after.at == before.at);
        let moved = if is_in_place && after.kind != Kind::Fixed { old.moved } else { Vec2::ZERO };
        if let Some(rig) = self.store.rigs.get_mut(slot) {
            let goes_on = is_same_kind && is_in_place && after.turning == before.turning;
            (rig.target, rig.turned) = if goes_on { (rig.target, rig.turned) } else { (None, 0.0) };
        }
        self.store.empty(slot);
        let kept = if is_same_kind { old.flags & (flag::DRIVEN | flag::STEERED) } else { 0 };
        let steered =
            if after.kind == Kind::Dynamic && after.velocity != before.velocity { flag::STEERED } else { 0 };
        self.store.fill(
            slot,
            after,
            if is_attached { 0 } else { fresh_state(after) | kept | steered },
            moved,
        );
        if let Some(target) = target
            .filter(|_| !is_attached && is_same_kind && is_in_place && after.velocity == before.velocity)
        {
            self.store.set_target(slot, target);
        }
        self.announce(slot);
    }

    /// Puts a body somewhere else, passing nothing on the way. It keeps its velocity, and forgets any target.
    ///
    /// The position of a tile map is its center.
    pub fn teleport(&mut self, id: BodyId, position: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("a teleport", id, Needed::FREE)?;
        let position = check_vector("position", position.into(), MAX_COORDINATE)?;
        if self.store.hot[slot as usize].is(flag::MAP) {
            return self.teleport_map(slot, position);
        }
        self.announce(slot);
        let hot = &mut self.store.hot[slot as usize];
        (hot.at, hot.moved) = (position.as_dvec2(), Vec2::ZERO);
        hot.flags &= !flag::TARGETED;
        self.unsettle(slot);
        self.store.update_proxy(slot);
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
        if self.store.hot[slot as usize].is(flag::MAP) {
            return Err(Error::Unsuited {
                field: "an acceleration",
                needed: "a body that is not a tile map",
            });
        }
        self.store.set_acceleration(slot, acceleration);
        Ok(())
    }

    /// Changes the velocity of a dynamic body by `impulse` over its mass. A solid that is attached passes it on.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("an impulse", id, Needed::DYNAMIC)?;
        let slot = self.store.root(slot);
        let impulse = check_vector("impulse", impulse.into(), f32::MAX)?.as_dvec2();
        let velocity =
            self.store.hot[slot as usize].velocity + impulse / f64::from(self.store.cold[slot as usize].mass);
        check_vector("the velocity after an impulse", velocity.as_vec2(), MAX_SPEED)?;
        self.steer(slot, velocity);
        Ok(())
    }

    /// Moves a kinematic body to `target` over the next step, pushing what is in its way, as a mouse paddle
    /// needs. A top speed makes it fall short. Its velocity reads as zero before and after that step.
    pub fn move_to(&mut self, id: BodyId, target: impl Into<Vec2>) -> Result<()> {
        let slot = self.slot_for("a move to a target", id, Needed::KINEMATIC)?;
        let target = check_vector("target", target.into(), MAX_COORDINATE)?;
        if self.store.target(slot) != Some(target) {
            self.store.end_character(slot);
            self.store.hot[slot as usize].velocity = DVec2::ZERO;
            self.store.set_target(slot, target);
            self.store.wake(slot);
            self.store.wake_around(slot);
        }
        Ok(())
    }

    /// Sets a mover's velocity, in place of any target.
    #[inline]
    pub(crate) fn steer(&mut self, slot: u32, velocity: DVec2) {
        let hot = &mut self.store.hot[slot as usize];
        if hot.velocity == velocity && !hot.is(flag::TARGETED) {
            return;
        }
        // Nothing sleeps on a dynamic body that is moving.
        let may_bear_sleepers = hot.velocity == DVec2::ZERO || !hot.is(flag::DYNAMIC);
        hot.velocity = velocity;
        hot.flags = hot.flags & !flag::TARGETED | if hot.is(flag::DYNAMIC) { flag::STEERED } else { 0 };
        self.store.wake(slot);
        if may_bear_sleepers {
            self.store.end_character(slot);
            self.store.wake_around(slot);
        }
    }

    /// Tells what is around a body that it has just come, or is about to go.
    #[inline(always)]
    pub(crate) fn announce(&mut self, slot: u32) {
        self.store.disturb_around(slot);
        if self.store.hot[slot as usize]
            .is(flag::SENSOR | flag::MAP | (flag::FIXED * u32::from(self.store.seers > 0)))
        {
            self.watch_around(slot);
        }
    }

    fn watch_around(&mut self, slot: u32) {
        let body = self.store.body(slot);
        self.sensors.watch(&self.store, &body.shape.bounds(), body.hot.mask);
    }
}

fn fresh_state(body: &Body) -> u32 {
    if body.kind == Kind::Dynamic && !body.is_sensor { flag::UNSETTLED } else { 0 }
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
