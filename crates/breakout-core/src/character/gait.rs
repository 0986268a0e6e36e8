//! What passes between a move and the steps around it: the pull of its joints, and how it means to go on.

use glam::DVec2;

use super::joints::{self, Pull};
use super::order::{Cause, Order, Plan, velocity_of};
use crate::body::Flags;
use crate::character_table::{Gait, Ride};
use crate::math::limits::MAX_SPEED;
use crate::math::{max, min, slowed_to};
use crate::world::World;

/// Changes a walk to what its joints allow. It returns the motion that was wanted, and what they add to it.
pub(super) fn heed_joints(world: &World, order: &mut Order<'_>) -> (DVec2, Pull) {
    let World { bodies, joints, characters, .. } = world;
    let (Cause::Walk { own, .. }, Some(state)) = (&mut order.cause, characters.states.get(order.slot)) else {
        return Default::default();
    };
    let is_tied = order.dt > 0.0 && bodies.is_jointed(order.slot);
    let pull = if is_tied {
        joints::pull(bodies, joints, order.slot, state, *own, order.dt)
    } else {
        Pull::default()
    };
    (core::mem::replace(own, *own + pull.motion), pull)
}

/// Tells the next step how the character means to go on.
#[inline(never)]
pub(super) fn note(world: &mut World, order: &Order<'_>, plan: &mut Plan, wanted: DVec2, pull: Pull) {
    let (World { bodies, characters, .. }, movement) = (world, &mut plan.movement);
    let Some(state) = characters.states.get_mut(order.slot) else { return };
    let (up, kept) = (state.settings.up, movement.velocity.as_dvec2() * order.dt);
    if let Some(inward) = pull.reeled.try_normalize() {
        let reeled = min(pull.reeled.length(), max(kept.dot(inward), 0.0));
        movement.velocity = velocity_of(kept - inward * reeled, order.dt);
    }
    let mut own = plan.intent.unwrap_or(movement.velocity.as_dvec2() * order.dt);
    if bodies.is_jointed(order.slot) {
        let hangs = up != DVec2::ZERO && movement.floor.is_none();
        let fall = bodies.gravity.as_dvec2() * (order.dt * order.dt * f64::from(hangs));
        // A game that keeps its velocity lets go of what the joints took. One that steers it asks for that again.
        let effort = wanted - state.kept.as_dvec2() * order.dt - fall;
        own += fall + slowed_to(-pull.motion, max(-effort.dot(pull.motion.normalize_or_zero()), 0.0));
    }
    state.kept = movement.velocity;
    let stands_on_body = plan.floor.is_some_and(|floor| bodies.hot_of(floor).is(Flags::DYNAMIC));
    let (pace, mut landing, mut skid) = (movement.floor_velocity.as_dvec2() * order.dt, 0.0, DVec2::ZERO);
    if let Some(normal) = movement.floor.map(|floor| floor.normal.as_dvec2()) {
        if stands_on_body && !order.was_on_floor {
            landing = min(max((pace - wanted).dot(up) / order.dt, 0.0), MAX_SPEED.into()) as f32;
            // As far as the floor runs away under it, its motion over that is no walk.
            let backward = up.perp() * -up.perp_dot(pace);
            skid = slowed_to(backward, max((wanted - pace).dot(backward.normalize_or_zero()), 0.0));
            own -= if state.settings.options.inherits_velocity { skid } else { DVec2::ZERO };
        }
        own -= up * (own.dot(normal) / max(up.dot(normal), state.settings.level));
    }
    if !(stands_on_body && order.was_on_floor) {
        state.ride = Ride { velocity: velocity_of(pace + skid, order.dt), is_shared: false };
    }
    let gait = Gait { own: velocity_of(own, order.dt), carried: movement.floor_velocity, landing };
    state.gait = (stands_on_body || gait != Gait::default()).then_some(gait);
    if state.gait.is_some() {
        bodies.wake(order.slot);
    }
}
