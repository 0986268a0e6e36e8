//! Readies the bodies around each character that has moved since the last step, and forgets its gait after this one.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::bodies::{Among, Bodies, Collider};
use crate::body::Flags;
use crate::character_table::{CharacterState, Characters};
use crate::contact::Passes;
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::MARGIN;
use crate::math::{max, min, slowed_to};

/// It says whether any character has a joint, which the solver must then see to.
#[inline(never)]
pub(super) fn open(
    bodies: &Bodies,
    characters: &mut Characters,
    passes: &mut Passes,
    newcomers: &mut Vec<u32>,
    dt: f64,
) -> bool {
    let mut has_joints = false;
    for &slot in bodies.awake().iter().filter(|&&slot| bodies.hot[slot].is(Flags::CHARACTER)) {
        let Some(state) = characters.states.get_mut(slot) else { continue };
        let Some(gait) = state.gait else { continue };
        has_joints |= bodies.is_jointed(slot);
        let floor = lifting_floor(bodies, slot, state, dt);
        if let Some(floor) = floor {
            let ride = ride_on(bodies, slot, state, floor, dt) - state.settings.up * f64::from(gait.landing);
            state.ride.velocity = slowed_to(ride, f64::from(MAX_SPEED)).as_vec2();
            let floor = bodies.root(floor);
            passes.start_carrying(slot, floor);
            newcomers.extend((!bodies.hot[floor].is(Flags::RESTING)).then_some(floor));
        }
        state.ride.is_shared = floor.is_some();
        for body in bodies.solids_of(bodies.body(slot)).filter(|_| gait.own != Vec2::ZERO) {
            bodies.near(&body.shape.bounds(), Among::solids(body.hot.mask).only_dynamic(), |other| {
                if body.meets(&other) && bodies.touch(&other, &body).is_some() {
                    newcomers.push(bodies.root(other.key.slot));
                }
            });
        }
    }
    has_joints
}

/// The dynamic body that a character stands on, which may then rise into it: its next move goes with that. Under a ceiling it is
/// firm to its floor instead, so that nothing lifts it into one.
fn lifting_floor(bodies: &Bodies, slot: u32, state: &CharacterState, dt: f64) -> Option<u32> {
    let floor = bodies.find(state.floor?).filter(|floor| floor.hot.is_free())?;
    let up = state.settings.up;
    let has_headroom = bodies.solids_of(bodies.body(slot)).all(|body| {
        let rise = max(bodies.surface_velocity(floor.key.slot, body.shape.at, 0.0).dot(up), 0.0) * dt;
        let path = up * (2.0 * rise + MARGIN * body.shape.min_extent());
        let among = Among::solids(body.hot.mask).only_firm();
        bodies.first_blocker(&body, path, among, |other| !bodies.is_character(other.key.slot)).is_none()
    });
    (has_headroom && floor.traits.layer & state.settings.carriers() != 0).then_some(floor.key.slot)
}

/// The velocity that a character has from its floor as the step begins: that of the floor, as far as its feet can have been given it.
fn ride_on(bodies: &Bodies, slot: u32, state: &CharacterState, floor: u32, dt: f64) -> DVec2 {
    let (shape, root, up) = (bodies.body(slot).shape, bodies.root(floor), state.settings.up);
    let sole = shape.at + up * (-shape.support(-up) - shape.at.dot(up));
    let ground = bodies.surface_velocity(floor, sole, 0.0)
        - bodies.acceleration(root) * (dt * f64::from(!bodies.hot[root].is(Flags::RESTING)));
    let mut ride = state.ride.velocity.as_dvec2();
    if state.ride.is_shared {
        ride += bodies.gravity.as_dvec2() * dt;
        let lift = max((ground - ride).dot(up), 0.0);
        let grip = state.settings.grip() * lift;
        ride += up * lift + up.perp() * min(max(up.perp_dot(ground - ride), -grip), grip);
    }
    // It may have any velocity between the two, and the slowest gives no energy.
    let lag = ride - ground;
    if lag == DVec2::ZERO {
        ground
    } else {
        ground + lag * min(max(-ground.dot(lag) / lag.length_squared(), 0.0), 1.0)
    }
}

#[inline(never)]
pub(super) fn close(bodies: &Bodies, characters: &mut Characters) {
    characters.struck.clear();
    for &slot in bodies.awake().iter().filter(|&&slot| bodies.hot[slot].is(Flags::CHARACTER)) {
        if let Some(state) = characters.states.get_mut(slot) {
            state.foreseen = state.gait.take().unwrap_or_default().own;
            let is_struck = |floor: Collider<'_>| bodies.hot[bodies.root(floor.key.slot)].is(Flags::NOTED);
            state.ride.is_shared =
                state.ride.is_shared && !state.floor.and_then(|key| bodies.find(key)).is_some_and(is_struck);
        }
    }
}
