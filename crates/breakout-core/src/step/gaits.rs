//! Readies the bodies around each character that has moved since the last step, and forgets its gait after this one.

use alloc::vec::Vec;

use glam::Vec2;

use crate::bodies::{Among, Bodies};
use crate::body::Flags;
use crate::character_table::{CharacterState, Characters};
use crate::contact::Passes;
use crate::math::max;
use crate::math::tuning::MARGIN;

/// It says whether any character has a joint, which the solver must then see to.
#[inline(never)]
pub(super) fn open(
    bodies: &Bodies,
    characters: &Characters,
    passes: &mut Passes,
    newcomers: &mut Vec<u32>,
    dt: f64,
) -> bool {
    let mut has_joints = false;
    for (slot, state, gait) in characters.walking(bodies) {
        has_joints |= bodies.is_jointed(slot);
        if let Some(floor) = lifting_floor(bodies, slot, state, dt) {
            passes.start_carrying(slot, floor);
            newcomers.extend((!bodies.hot[floor].is(Flags::RESTING)).then_some(floor));
        }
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
    let (root, up) = (bodies.root(floor.key.slot), state.settings.up);
    let has_headroom = bodies.solids_of(bodies.body(slot)).all(|body| {
        let rise = max(bodies.surface_velocity(floor.key.slot, body.shape.at, 0.0).dot(up), 0.0) * dt;
        let path = up * (2.0 * rise + MARGIN * body.shape.min_extent());
        let among = Among::solids(body.hot.mask).only_firm();
        bodies.first_blocker(&body, path, among, |other| !bodies.is_character(other.key.slot)).is_none()
    });
    (has_headroom && floor.traits.layer & state.settings.carriers() != 0).then_some(root)
}

#[inline(never)]
pub(super) fn close(bodies: &Bodies, characters: &mut Characters) {
    for &slot in bodies.awake().iter().filter(|&&slot| bodies.hot[slot].is(Flags::CHARACTER)) {
        if let Some(state) = characters.states.get_mut(slot) {
            state.foreseen = state.gait.take().unwrap_or_default().own;
        }
    }
}
