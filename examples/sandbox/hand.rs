//! The mouse or a finger, which drags what it is pressed on, and otherwise cuts ropes.

use std::collections::VecDeque;

use breakout_core::{BodyId, Filter, Joint, JointId, Kind, Result, Vec2, World};

use crate::room::{GRAVITY, ROOM};

/// How far from a body a press may be, as a finger is blunt.
const REACH: f32 = 12.0;
/// As a multiple of the weight that it holds.
const STRENGTH: f32 = 20.0;
const TRAIL_TICKS: usize = 10;

#[derive(Default)]
pub struct Hand {
    pub grip: Option<JointId>,
    /// The last points of a swipe, newest first.
    pub trail: VecDeque<Vec2>,
}

impl Hand {
    /// Says whether it took hold of something.
    pub fn press(&mut self, world: &mut World, at: Vec2) -> Result<bool> {
        self.release(world)?;
        if let Some(near) = world.nearest(at, REACH, Filter::new().kinds(&[Kind::Dynamic]))? {
            let point = if near.distance > 0.0 { near.point } else { at };
            let force = STRENGTH * GRAVITY * joined_mass(world, near.body.id)?;
            self.grip = Some(world.add_joint(Joint::drag(near.body.id, point, force))?);
        }
        Ok(self.grip.is_some())
    }

    /// Gives the points at which it cut ropes.
    pub fn move_to(&mut self, world: &mut World, to: Vec2) -> Result<Vec<Vec2>> {
        let (to, mut crossed) = (to.clamp(ROOM.min, ROOM.max), Vec::new());
        if let Some(grip) = self.grip {
            world.drag_to(grip, to)?;
        } else {
            let from = self.trail.front().copied().unwrap_or(to);
            world.cast_ropes(from, to - from, &mut crossed)?;
            self.trail.push_front(to);
            self.trail.truncate(TRAIL_TICKS);
        }
        crossed.into_iter().map(|rope| world.remove_joint(rope.joint).map(|()| rope.point)).collect()
    }

    pub fn release(&mut self, world: &mut World) -> Result<()> {
        self.trail.clear();
        self.grip.take().map_or(Ok(()), |grip| world.remove_joint(grip))
    }
}

/// The mass of a body and of all that is joined to it, so that a ragdoll can be lifted by its hand.
fn joined_mass(world: &World, body: BodyId) -> Result<f32> {
    let (mut found, mut visited, mut mass) = (vec![body], 0, 0.0);
    while let Some(&id) = found.get(visited) {
        let body = world.body(id)?;
        for other in body.joints().flat_map(|joint| joint.bodies()).flatten() {
            if !found.contains(&other) {
                found.push(other);
            }
        }
        (visited, mass) = (visited + 1, mass + body.mass());
    }
    Ok(mass)
}
