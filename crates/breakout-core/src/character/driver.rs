//! Makes a move. Planning it may show that other bodies must move first, so it is planned again until none must.
//!
//! That is why the order in which a game moves its characters does not matter to a stack or a row on a platform.

use glam::{DVec2, Vec2};

use super::movement::Movement;
use super::order::{Cause, Need, Order, Plan, velocity_of};
use super::probe::Scene;
use super::sight::Sight;
use super::{fast_path, gait, riders, turns};
use crate::bodies::{Among, Bodies};
use crate::body::Flags;
use crate::character_table::{MoveLog, Rider};
use crate::event::Hit;
use crate::math::min;
use crate::math::planes::Plane;
use crate::math::tuning::{MOVE_BODIES, MOVE_EPSILON, MOVE_SHOVES};
use crate::sensor::Leg;
use crate::world::World;

pub(super) struct Driver<'a> {
    world: &'a mut World,
    /// How many more bodies may be moved out of the way.
    budget: usize,
}

impl<'a> Driver<'a> {
    #[inline(always)]
    pub fn new(world: &'a mut World) -> Self {
        world.moves.0.unyielding.clear();
        world.moves.0.shoved.clear();
        Self { world, budget: 4 * MOVE_BODIES }
    }

    /// Makes the move that a game asks for, and notes what the next must know.
    #[inline(always)]
    pub fn walk(&mut self, mut order: Order<'_>) -> Movement {
        let has_company = self.world.bodies.counts().dynamics > 0 || !self.world.joints.is_empty();
        if order.rides {
            self.sweep_turn(order.slot, &order.sight);
        }
        let (wanted, pull) =
            if has_company { gait::heed_joints(self.world, &mut order) } else { Default::default() };
        let mut plan = self.run(order);
        if has_company && order.dt > 0.0 {
            gait::note(self.world, &order, &mut plan, wanted, pull);
        }
        let World { characters, moves, .. } = &mut *self.world;
        let strikes = moves.0.contacts.iter().filter(|contact| contact.1);
        strikes.for_each(|&(hit, _)| characters.hits.strikes.push(Hit { time: 0.0, ..hit }));
        if let Some(state) = characters.states.get_mut(order.slot) {
            let movement = &mut plan.movement;
            movement.crushed_by = movement.crushed_by.or(state.crushed_by.take());
            state.ridden_step = Some(order.step);
            (state.floor, state.dropping, state.slide) = (plan.floor, plan.dropping, plan.slide);
            let up = state.settings.up.as_vec2();
            state.velocity = movement.velocity - up * movement.velocity.dot(up) + movement.floor_velocity;
            state.pressed = [movement.wall.is_some(), movement.ceiling.is_some()];
        }
        plan.movement
    }

    /// Gives the last step's turn its room. This goes with the riding of that step's platforms, so it is done once.
    #[inline(always)]
    pub fn sweep_turn(&mut self, slot: u32, sight: &Sight<'_>) {
        if self.world.bodies.hot[slot].is(Flags::TURNING | Flags::ROOT) {
            let eased = turns::sweep(self.world, slot, sight);
            self.place(slot, self.world.bodies.hot[slot].at + eased);
        }
    }

    #[inline(always)]
    fn run(&mut self, mut order: Order<'_>) -> Plan {
        loop {
            order.may_ask = self.budget > 0 && self.world.moves.0.waiting.len() < MOVE_BODIES;
            let World { bodies, contacts, passes, characters, moves, .. } = &mut *self.world;
            let plan = plan(Scene { bodies, contacts, passes, characters }, &mut moves.0, &order);
            let Some(need) = plan.need else {
                self.commit(order.slot, plan.at);
                return plan;
            };
            self.see_to(need, &mut order);
        }
    }

    #[inline(never)]
    fn see_to(&mut self, need: Need, order: &mut Order<'_>) {
        self.budget -= 1;
        self.world.moves.0.waiting.push(order.slot);
        match need {
            // With both where the platforms have put them, they meet as if on still ground.
            Need::CatchUp(other) => {
                if matches!(order.cause, Cause::Walk { .. }) && order.rides {
                    self.ride(order.slot, order);
                }
                if self.world.characters.is_behind(other, order.step) {
                    self.ride(other, order);
                }
            }
            Need::Shove(other, by) => self.shove(other, by, order),
        }
        self.world.moves.0.waiting.pop();
        // It may have been carried meanwhile.
        order.rides &= self.world.characters.is_behind(order.slot, order.step);
    }

    /// Has a character ride the platforms before its turn, in the move that `during` orders.
    pub fn ride(&mut self, slot: u32, during: &Order<'_>) {
        self.move_other(slot, Cause::Ride, during);
    }

    fn shove(&mut self, slot: u32, by: DVec2, during: &Order<'_>) {
        let (body, plane) =
            (self.world.bodies.body(slot).shape, Plane { normal: by.normalize(), offset: by.length() });
        let (start, epsilon) = (body.at, MOVE_EPSILON * body.tolerance(&body));
        let place = self.world.moves.0.unyielding.len();
        self.world.moves.0.unyielding.push(during.slot);
        let moved = (self.move_other(slot, Cause::Shove(plane), during) - start).dot(plane.normal);
        self.world.moves.0.unyielding.remove(place);
        let MoveLog { shoved, unyielding, .. } = &mut self.world.moves.0;
        shoved.push(slot);
        let is_worn_out = shoved.iter().filter(|&&other| other == slot).count() >= MOVE_SHOVES;
        if is_worn_out || moved < plane.offset - min(0.125 * epsilon, 0.5 * plane.offset) {
            unyielding.push(slot);
        }
    }

    /// It returns where the body ends.
    #[inline(never)]
    fn move_other(&mut self, slot: u32, cause: Cause, during: &Order<'_>) -> DVec2 {
        let (is_own, shoves) = (slot == during.slot, self.world.moves.0.shoved.len());
        let was_on_floor = self.world.characters.states.get(slot).is_some_and(|state| state.floor.is_some());
        let sight = if is_own { during.sight } else { Sight::recalled(&self.world.characters, slot) };
        if matches!(cause, Cause::Ride) && !is_own {
            self.sweep_turn(slot, &sight);
        }
        let plan = self.run(Order {
            slot,
            cause,
            sight,
            was_on_floor: if is_own { during.was_on_floor } else { was_on_floor },
            rides: matches!(cause, Cause::Ride),
            ..*during
        });
        self.world.moves.0.shoved.truncate(shoves);
        if let Some(state) = self.world.characters.states.get_mut(slot) {
            // Only its own move lands it, as that alone knows its velocity.
            state.ridden_step =
                if matches!(cause, Cause::Ride) { Some(during.step) } else { state.ridden_step };
            state.floor = plan.floor.filter(|_| was_on_floor);
            state.crushed_by = state.crushed_by.or(plan.movement.crushed_by);
        }
        plan.at
    }

    #[inline(always)]
    pub fn commit(&mut self, slot: u32, at: DVec2) {
        let World { bodies, sensors, moves, .. } = &mut *self.world;
        if !sensors.is_idle(bodies) {
            for &(slot, from, path) in &moves.0.legs {
                for member in bodies.family(slot) {
                    let mut body = bodies.body(member);
                    body.shape.at = from + bodies.frame(member).arm;
                    let leg = Leg { body, velocity: path, start: 0.0, end: 1.0, starts: None };
                    sensors.follow(bodies, &leg);
                    if body.is_sensor() && member != slot {
                        sensors.sweep(bodies, &leg);
                    }
                }
            }
        }
        self.place(slot, at);
        while let Some(Rider { slot: rider, path, ridden_step, .. }) = self.world.moves.0.riders.pop() {
            if let Some(state) = self.world.characters.states.get_mut(rider) {
                state.ridden_step = ridden_step.or(state.ridden_step);
            }
            if rider != slot {
                self.place(rider, self.world.bodies.hot[rider].at + path);
                if ridden_step.is_some() {
                    self.sweep_turn(rider, &Sight::recalled(&self.world.characters, rider));
                }
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, slot: u32, at: DVec2) {
        let world = &mut *self.world;
        let start = world.bodies.hot[slot].at;
        if at != start {
            announce(world, slot);
            let hot = &mut world.bodies.hot[slot];
            (hot.at, hot.moved) = (at, hot.moved + (at - start).as_vec2());
            world.bodies.wake(slot);
            world.bodies.update_proxy(slot);
            announce(world, slot);
            world.carry_family(slot);
        }
    }
}

/// Tells what is around a body that a move takes it away, or has brought it.
#[inline(always)]
fn announce(world: &mut World, slot: u32) {
    if world.bodies.counts().dynamics > 0 {
        stir(&mut world.bodies, slot);
    }
    world.tell_joints_and_sensors(slot);
}

/// A move is swept, so what it only touches has not been put inside anything, and must not look for a way out.
#[inline(never)]
fn stir(bodies: &mut Bodies, slot: u32) {
    let (body, mut is_in_any) = (bodies.body(slot), false);
    bodies.near(&body.shape.bounds(), Among::solids(body.hot.mask).only_dynamic(), |other| {
        is_in_any |= body.stuck_in(&other).is_some();
    });
    if is_in_any { bodies.disturb_around(slot) } else { bodies.wake_around(slot) }
}

#[inline(always)]
fn plan(scene: Scene<'_>, log: &mut MoveLog, order: &Order<'_>) -> Plan {
    let bodies = scene.bodies;
    log.clear();
    let start = bodies.hot[order.slot].at;
    let mut plan = Plan::ending_at(start);
    let fast = match (order.cause, scene.characters.states.get(order.slot)) {
        (Cause::Walk { own, drops: false }, Some(state)) => {
            fast_path::plan(bodies, order, state, own, &mut plan)
        }
        _ => None,
    };
    if let Some(path) = fast.filter(|&path| path != DVec2::ZERO) {
        log.legs.push((order.slot, start, path + 0.0));
    }
    let motion = fast.unwrap_or_else(|| riders::plan(scene, log, order, &mut plan));
    plan.movement.velocity = if order.dt > 0.0 { velocity_of(motion, order.dt) } else { Vec2::ZERO };
    plan
}
