//! The calls by which a character moves, or asks about its place.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::Character;
use super::driver::Driver;
use super::movement::Movement;
use super::nearby::Nearby;
use super::order::{Cause, Order};
use super::probe::{Probe, Scene};
use crate::bodies::{Among, Collider};
use crate::body::Flags;
use crate::character_table::CharacterState;
use crate::error::{Result, check_range, check_vector};
use crate::event::Hit;
use crate::geometry::{PlacedShape, place};
use crate::math::limits::{MAX_SIZE, MAX_SPEED, MAX_STEP};
use crate::shape::Shape;
use crate::world::{Filter, Needed, Touch, World};

impl Character {
    /// Moves the body at `velocity` for `dt` seconds, at once, sliding along what it meets at any speed.
    ///
    /// Platforms carry and push it along the paths that they took in the last step. Other characters block it, and those
    /// that stand on it go with it. The next step pushes, tows and weighs on dynamic bodies by its body's mass, and reports
    /// the sensors that it has passed, at time 0.
    pub fn move_and_slide(
        &mut self,
        world: &mut World,
        velocity: impl Into<Vec2>,
        dt: f32,
    ) -> Result<Movement> {
        self.walk(world, velocity.into(), dt, Filter::new())
    }

    /// The same, but it goes through the solids that `filter` does not see.
    ///
    /// It replaces the contents of `contacts` with all that it ran into, in order, with itself as `a` and the times counted
    /// from the start of the move. A landing is among them, and a floor that it walks on is not.
    pub fn move_and_slide_with(
        &mut self,
        world: &mut World,
        velocity: impl Into<Vec2>,
        dt: f32,
        filter: Filter<'_>,
        contacts: &mut Vec<Hit>,
    ) -> Result<Movement> {
        let movement = self.walk(world, velocity.into(), dt, filter)?;
        contacts.clear();
        contacts.extend(world.moves.0.contacts.iter().map(|contact| contact.0));
        Ok(movement)
    }

    fn walk(&mut self, world: &mut World, velocity: Vec2, dt: f32, filter: Filter<'_>) -> Result<Movement> {
        let slot = self.slot(world)?;
        let velocity = check_vector("velocity", velocity, MAX_SPEED)?;
        let dt = f64::from(check_range("the time step dt", dt, 0.0, MAX_STEP)?);
        self.settings.validate()?;

        let (order, state) = self.begin(world, slot);
        let knockback = if dt > 0.0 { core::mem::take(&mut state.knockback) } else { Vec2::ZERO };
        let (own, drops) = ((velocity + knockback).as_dvec2() * dt, core::mem::take(&mut self.is_dropping));
        let mut movement =
            Driver::new(world).walk(Order { cause: Cause::Walk { own, drops }, filter, dt, ..order });
        self.is_on_floor = movement.floor.is_some();
        movement.knockback = knockback;
        if dt == 0.0 {
            movement.velocity = velocity;
        }
        Ok(movement)
    }

    /// Puts it on the floor that is at most `distance` below, as after it is placed in a level, and returns that floor.
    /// If there is none, it does not move down.
    pub fn snap_to_floor(&mut self, world: &mut World, distance: f32) -> Result<Option<Touch>> {
        let slot = self.slot(world)?;
        let distance = f64::from(check_range("the distance to snap", distance, 0.0, MAX_SIZE)?);
        self.settings.validate()?;

        let order = self.begin(world, slot).0;
        if order.rides {
            Driver::new(world).ride(slot, &order);
        }
        let (order, nearby, state) =
            (Order { rides: false, ..order }, Nearby::nothing(), CharacterState::new(self.settings));
        let probe = Probe::new(
            Scene { bodies: &world.bodies, passes: &world.passes, characters: &world.characters },
            world.bodies.body(slot),
            &nearby,
            &order,
            &state,
        );
        let (start, depth) = (probe.body.shape.at, distance + probe.epsilon);
        let Some(floor) = probe.floor_below(start, depth, 1.0) else { return Ok(None) };
        let (touch, drop) = (probe.describe(&floor), self.settings.up * (-depth * floor.impact.time));
        world.moves.0.clear();
        world.moves.0.legs.push((slot, start, drop));
        Driver::new(world).commit(slot, start + drop);
        self.begin(world, slot).1.floor = Some(floor.key);
        self.is_on_floor = true;
        Ok(Some(touch))
    }

    /// Whether its body would be clear of the solids that it meets, if it had `shape` and were at `at`. One-way solids do not
    /// count, and touching is clear. Ask this before it stands up from a crouch.
    ///
    /// Until it has moved after a step, the platforms count where they were before that step, as it has yet to go with them.
    pub fn fits(&self, world: &World, shape: &Shape, at: impl Into<Vec2>) -> Result<bool> {
        let (slot, bodies) = (self.slot(world)?, &world.bodies);
        let (at, is_turned) = (place(shape, at.into())?.at, bodies.hot[slot].is(Flags::ANGLED));
        let shape = if is_turned { shape.with_corners() } else { *shape };
        let body = Collider {
            shape: PlacedShape::new(&shape, at).turned(bodies.frame(slot).rotation),
            ..bodies.body(slot)
        };
        let is_behind = world.characters.is_behind(slot, world.steps());
        let mut fits = true;
        bodies.near(&body.shape.bounds(), Among::solids(body.hot.mask), |other| {
            let (slot, mut then) = (other.key.slot, other);
            if is_behind && other.hot.is(Flags::MOVER) && !bodies.is_character(slot) {
                then.shape = bodies.last_swing(slot).place(other.shape.moved(-bodies.last_path(slot)), -1.0);
            }
            fits &= body.stuck_in(&then).is_none();
        });
        Ok(fits)
    }

    #[inline(always)]
    fn slot(&self, world: &World) -> Result<u32> {
        world.slot_for("a character", self.body, Needed::CHARACTER)
    }

    /// Tells the world of the character and its settings, and gives the order to only ride the platforms.
    #[inline(always)]
    fn begin<'a>(&mut self, world: &'a mut World, slot: u32) -> (Order<'static>, &'a mut CharacterState) {
        world.steer(slot, DVec2::ZERO);
        world.bodies.hot[slot].flags |= Flags::CHARACTER;
        world.bodies.keep_trails();
        let step = world.steps();
        let state = world.characters.states.get_or_insert_with(slot, || CharacterState::new(self.settings));
        state.settings = self.settings;
        let rides = (self.ridden_step.replace(step) != Some(step)) & (state.ridden_step != Some(step));
        let (cause, filter, was_on_floor) = (Cause::Ride, Filter::new(), self.is_on_floor);
        (Order { slot, cause, filter, dt: 0.0, step, was_on_floor, rides, may_ask: true }, state)
    }
}
