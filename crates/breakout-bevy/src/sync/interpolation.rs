//! Shows each body between its last two steps, and takes that back before the next fixed update.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use super::link::Link;
use super::pose::{Pose, is_same};
use crate::components::NoTransformEasing;

#[derive(Resource, Default)]
pub(crate) struct Interpolation {
    /// Whether the last fixed update had a step. A game that pauses the physics must not see that step over and over.
    has_stepped: bool,
    is_shown: bool,
}

pub(crate) fn note_step(mut state: ResMut<Interpolation>) {
    state.has_stepped = true;
}

pub(crate) fn interpolate(
    mut bodies: Query<(&mut Link, &mut Transform), Without<NoTransformEasing>>,
    mut state: ResMut<Interpolation>,
    time: Res<Time<Fixed>>,
) {
    if !state.has_stepped {
        return;
    }
    state.is_shown = true;
    let alpha = time.overstep_fraction();
    bodies.iter_mut().for_each(|(mut link, mut transform)| {
        // A pose that the game has set stays as it is.
        if !link.previous.is(&link.stepped) && Pose::of(&transform).is(&link.shown) {
            link.shown = link.previous.toward(&link.stepped, alpha);
            link.shown.write(&mut transform);
        }
    });
}

/// Goes field by field, so that a game which sets x alone does not feed an interpolated y into the world.
pub(crate) fn restore(mut bodies: Query<(&mut Link, &mut Transform)>, mut state: ResMut<Interpolation>) {
    if !std::mem::take(&mut *state).is_shown {
        return;
    }
    bodies.iter_mut().for_each(|(mut link, mut transform)| {
        let (shown, stepped) = (link.shown, link.stepped);
        if shown.is(&stepped) {
            return;
        }
        let mut pose = Pose::of(&transform);
        for axis in 0..2 {
            if is_same([pose.translation[axis]], [shown.translation[axis]]) {
                pose.translation[axis] = stepped.translation[axis];
            }
        }
        if pose.is_turned_as(&shown) {
            pose.rotation = stepped.rotation;
        }
        pose.write(&mut transform);
        link.shown = stepped;
    });
}
