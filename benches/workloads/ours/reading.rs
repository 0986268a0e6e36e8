//! What every scene reads from a world.

use std::hint::black_box;

use breakout_core::{BodyId, Event, World};

use crate::workloads::DT;
use crate::workloads::run::State;

/// It returns the number of stalls.
pub fn step_and_read(world: &mut World) -> usize {
    world.step(DT).unwrap();
    world.events().filter(|event| matches!(black_box(event), Event::Stalled(_))).count()
}

pub fn state(world: &World, id: BodyId) -> State {
    let body = world.body(id).unwrap();
    State { at: body.position(), velocity: body.velocity() }
}
