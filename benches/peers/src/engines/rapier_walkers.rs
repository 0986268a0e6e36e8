//! Rapier's character controller. The characters ignore each other, so they need no bodies and the world no
//! step, which spares it some work.

use breakout_core::Vec2;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use super::parry::{pose, vec2, vector};
use crate::workloads::DT;
use crate::workloads::parts::Block;
use crate::workloads::run::{Simulation, State};
use crate::workloads::walkers::{CELL, COLUMNS, Course, MAX_SLOPE, SIZE, SNAP, UP, Walker};

pub struct Crowd {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    members: Vec<(Vec2, Walker)>,
}

impl Crowd {
    pub fn new(course: &Course, world_of: fn(&[Block]) -> PhysicsWorld) -> Self {
        let controller = KinematicCharacterController {
            up: vector(UP),
            max_slope_climb_angle: MAX_SLOPE,
            min_slope_slide_angle: MAX_SLOPE,
            snap_to_ground: Some(CharacterLength::Absolute(SNAP)),
            ..KinematicCharacterController::default()
        };
        let members = course.walkers.iter().map(|walker| (walker.start, *walker)).collect();
        // Merged boxes are faster than a box for each cell, than voxels, and than one compound shape.
        Self { world: world_of(&merged(course)), controller, members }
    }
}

/// The solid cells as few boxes: each run of a row, grown down as far as it stays solid.
fn merged(course: &Course) -> Vec<Block> {
    let (mut left, mut blocks) = (course.solid.clone(), Vec::new());
    while let Some(start) = left.iter().position(|&is_solid| is_solid) {
        let (column, row) = (start % COLUMNS, start / COLUMNS);
        let width = left[start..(row + 1) * COLUMNS].iter().take_while(|&&is_solid| is_solid).count();
        let runs = left.chunks_mut(COLUMNS).skip(row).map(|cells| &mut cells[column..column + width]);
        let height = runs.take_while(|run| !run.contains(&false)).map(|run| run.fill(false)).count();
        let size = Vec2::new(width as f32, height as f32) * CELL;
        blocks.push(Block { center: Vec2::new(column as f32, row as f32) * CELL + size / 2.0, size });
    }
    blocks
}

impl Simulation for Crowd {
    fn step(&mut self) {
        let (queries, shape) = (self.world.query_pipeline(), Cuboid::new(vector(SIZE / 2.0)));
        for (at, walker) in &mut self.members {
            let (mut wall, mut ceiling) = (false, false);
            let by = vector(walker.velocity * DT);
            let moved = self.controller.move_shape(DT, &queries, &shape, &pose(*at), by, |collision| {
                let upward = vec2(collision.hit.normal1).dot(UP);
                wall |= upward.abs() < 0.5;
                ceiling |= upward <= -0.5;
            });
            *at += vec2(moved.translation);
            walker.react(moved.grounded, wall, ceiling);
        }
    }

    fn states(&self) -> Vec<State> {
        self.members.iter().map(|&(at, walker)| State { at, velocity: walker.velocity }).collect()
    }
}
