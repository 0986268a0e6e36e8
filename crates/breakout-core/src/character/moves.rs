//! The calls by which a character moves, or asks about its place.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::Character;
use super::driver::Driver;
use super::movement::Movement;
use super::nearby::Nearby;
use super::order::{Cause, Order};
use super::probe::{Probe, Scene};
use super::sight::{self, Sight};
use crate::bodies::{Among, Collider};
use crate::body::{Flags, Key};
use crate::character_table::{CharacterState, Gait, LastFilter};
use crate::error::{Result, check_range, check_vector};
use crate::event::Hit;
use crate::geometry::{PlacedShape, place};
use crate::math::limits::{MAX_SIZE, MAX_SPEED, MAX_STEP};
use crate::shape::Shape;
use crate::world::{Filter, Needed, Touch, World};

impl Character {
    /// Tells the world that its body is a character, and finds the floor that it touches. Nothing moves.
    ///
    /// From then on it is carried, lifted and shoved with the others, and weighs on its floor, even if it has yet to move. Call
    /// this as you add the body. A move or a [snap](Self::snap_to_floor) registers it too.
    ///
    /// ```
    /// # use breakout_core::{Body, Character, Shape, World};
    /// # let mut world = World::new();
    /// world.add(Body::fixed(Shape::rect([400.0, 20.0])).at([0.0, 22.0]))?;
    /// let mut guard = Character::new(world.add(Body::kinematic(Shape::rect([12.0, 24.0])))?, [0.0, -1.0]);
    /// guard.register(&mut world)?;
    /// assert!(guard.is_on_floor());
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn register(&mut self, world: &mut World) -> Result<()> {
        let slot = self.slot(world)?;
        self.settings.validate()?;
        if let Some(state) = world.characters.states.get_mut(slot) {
            state.settings = self.settings;
            return Ok(());
        }
        // It has been put among the platforms as they are now, so it has no ride to make up.
        let (order, state) = self.begin(world, slot);
        state.ridden_step = Some(order.step);
        let floor = self.floor_within(world, &order, 0.0);
        self.stand_on(world, slot, floor.map(|floor| floor.0));
        Ok(())
    }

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
        self.walk(world, velocity.into(), dt, None)
    }

    /// The same, but it goes through the solids that `filter` does not see.
    ///
    /// Until its next move, the filter also holds where another character's move carries or shoves this one. Its
    /// [test](Filter::test) is asked now for that, about the solids within twice the character's reach and travel.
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
        let movement = self.walk(world, velocity.into(), dt, Some(filter))?;
        contacts.clear();
        contacts.extend(world.moves.0.contacts.iter().map(|contact| contact.0));
        Ok(movement)
    }

    // With no filter, what asks one folds away.
    #[inline(always)]
    fn walk(
        &mut self,
        world: &mut World,
        velocity: Vec2,
        dt: f32,
        filter: Option<Filter<'_>>,
    ) -> Result<Movement> {
        let slot = self.slot(world)?;
        let velocity = check_vector("velocity", velocity, MAX_SPEED)?;
        let dt = f64::from(check_range("the time step dt", dt, 0.0, MAX_STEP)?);
        self.settings.validate()?;

        let (order, state) = self.begin(world, slot);
        let knockback = if dt > 0.0 { core::mem::take(&mut state.knockback) } else { Vec2::ZERO };
        let (own, drops) = ((velocity + knockback).as_dvec2() * dt, core::mem::take(&mut self.is_dropping));
        state.filter = LastFilter::NONE;
        if let Some(filter) = &filter {
            let travel = own.length() + state.velocity.as_dvec2().length() * dt;
            sight::remember(world, slot, filter, travel);
        }
        let (cause, sight) = (Cause::Walk { own, drops }, Sight::new(filter.unwrap_or_default()));
        let mut movement = Driver::new(world).walk(Order { cause, sight, dt, ..order });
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
            let mut driver = Driver::new(world);
            driver.sweep_turn(slot, &order.sight);
            driver.ride(slot, &order);
        }
        let Some((floor, touch, drop)) = self.floor_within(world, &order, distance) else { return Ok(None) };
        let start = world.bodies.hot[slot].at;
        world.moves.0.clear();
        world.moves.0.legs.push((slot, start, drop));
        Driver::new(world).commit(slot, start + drop);
        self.stand_on(world, slot, Some(floor));
        Ok(Some(touch))
    }

    /// The floor that is at most `distance` below, with the way down to it.
    fn floor_within(&self, world: &World, order: &Order<'_>, distance: f64) -> Option<(Key, Touch, DVec2)> {
        let (order, nearby, state) =
            (Order { rides: false, ..*order }, Nearby::nothing(), CharacterState::new(self.settings));
        let World { bodies, contacts, passes, characters, .. } = world;
        let probe = Probe::new(
            Scene { bodies, contacts, passes, characters },
            bodies.body(order.slot),
            &nearby,
            &order,
            &state,
        );
        let depth = distance + probe.epsilon;
        let floor = probe.floor_below(probe.body.shape.at, depth, 1.0)?;
        Some((floor.key, probe.describe(&floor), self.settings.up * (-depth * floor.impact.time)))
    }

    /// Gives it a floor with no move, on which it weighs from the next step on.
    fn stand_on(&mut self, world: &mut World, slot: u32, floor: Option<Key>) {
        self.is_on_floor = floor.is_some();
        let Some(state) = world.characters.states.get_mut(slot) else { return };
        state.floor = floor;
        if floor.is_some_and(|floor| world.bodies.hot_of(floor).is(Flags::DYNAMIC)) {
            state.gait.get_or_insert_with(Gait::default);
            world.bodies.wake(slot);
        }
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
        let (cause, sight, was_on_floor) = (Cause::Ride, Sight::new(Filter::new()), self.is_on_floor);
        (Order { slot, cause, sight, dt: 0.0, step, was_on_floor, rides, may_ask: true }, state)
    }
}
