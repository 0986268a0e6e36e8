//! Keeps queries up to date while virtual time is paused, when no fixed schedule runs.
//!
//! Edits that reach the core in two batches can give other bits than in one. So these go to a preview, and the game goes on from
//! the world that it paused.

use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

use super::adopt::take_over;
use super::schedule;
use crate::report::Reports;
use crate::world::PhysicsWorld;

pub(crate) fn is_paused(time: Option<Res<Time<Virtual>>>) -> bool {
    time.is_some_and(|time| time.is_paused() || time.relative_speed() == 0.0)
}

pub(crate) fn update_preview(world: &mut World) {
    let mut physics = world.resource_mut::<PhysicsWorld>();
    if physics.before_pause.is_none() {
        physics.before_pause = Some(Box::new(physics.clone()));
    }
    schedule::run(world, false);
    world.resource_mut::<Reports>().0.clear();
}

pub(crate) fn end_preview(world: &mut World) {
    let mut physics = world.resource_mut::<PhysicsWorld>();
    if let Some(real) = physics.bypass_change_detection().before_pause.take() {
        *physics = *real;
        take_over(world);
    }
}
