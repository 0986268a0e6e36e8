//! The scenes of tumbling bodies on Rapier.

use rapier2d::prelude::*;

use super::parry::{vec2, vector};
use crate::workloads::DT;
use crate::workloads::rigid::{Figure, RigidScene, Subject};
use crate::workloads::run::{self, Simulation, State};

pub fn defaults() -> IntegrationParameters {
    IntegrationParameters { dt: DT, length_unit: 100.0, ..IntegrationParameters::default() }
}

/// The cheapest that a search found to keep each scene within its bound. None keeps the asteroids' energy.
pub fn to_beat(subject: Subject) -> IntegrationParameters {
    let (length_unit, num_solver_iterations, contact_hertz) = match subject {
        Subject::Drum | Subject::Collapse => (30.0, 3, 120.0),
        Subject::Asteroids => (100.0, 1, 30.0),
        Subject::Ragdolls => (30.0, 12, 30.0),
        Subject::Wrecking => (10.0, 64, 30.0),
    };
    IntegrationParameters {
        length_unit,
        num_solver_iterations,
        contact_softness: SpringCoefficients::new(contact_hertz, 10.0),
        static_contact_softness: SpringCoefficients::new(2.0 * contact_hertz, 10.0),
        max_ccd_substeps: 0,
        ..defaults()
    }
}

pub struct Room {
    world: PhysicsWorld,
    walls: RigidBodyHandle,
    pieces: Vec<RigidBodyHandle>,
}

impl Room {
    pub fn new(scene: &RigidScene, settings: IntegrationParameters) -> Self {
        let mut world = PhysicsWorld::new();
        (world.gravity, world.integration_parameters) = (vector(scene.gravity), settings);
        let surface = |it: ColliderBuilder| it.friction(scene.friction).restitution(scene.restitution);
        let walls = world.insert_body(if scene.radians_per_second == 0.0 {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::kinematic_velocity_based().angvel(scene.radians_per_second).can_sleep(false)
        });
        for wall in &scene.walls {
            let solid = surface(collider(Figure::Box { size: wall.size }));
            world.insert_collider(solid.translation(vector(wall.center)), Some(walls));
        }
        let pieces = scene.pieces.iter().map(|piece| {
            let body = RigidBodyBuilder::dynamic().translation(vector(piece.at)).rotation(piece.angle);
            let body = body.linvel(vector(piece.velocity)).can_sleep(false);
            world.insert(body, surface(collider(piece.figure)).mass(piece.mass)).0
        });
        let pieces: Vec<_> = pieces.collect();
        for hinge in &scene.hinges {
            let [on_parent, on_child] = scene.anchors(hinge).map(vector);
            let joint = RevoluteJointBuilder::new().local_anchor1(on_parent).local_anchor2(on_child);
            let joint = hinge.limits.map_or(joint, |limits| joint.limits(limits)).contacts_enabled(false);

            let parent = hinge.parent.map_or(walls, |parent| pieces[parent]);
            world.insert_impulse_joint(parent, pieces[hinge.child], joint);
        }
        Self { world, walls, pieces }
    }

    fn bodies(&self) -> impl Iterator<Item = &RigidBody> {
        self.pieces.iter().map(|&handle| &self.world.bodies[handle])
    }
}

fn collider(figure: Figure) -> ColliderBuilder {
    match figure {
        Figure::Circle { radius } => ColliderBuilder::ball(radius),
        Figure::Box { size } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
        Figure::Regular { sides, radius } => {
            let corners: Vec<_> = Figure::corners(sides, radius).map(vector).collect();
            ColliderBuilder::convex_hull(&corners).unwrap()
        }
        Figure::Capsule { end, radius } => {
            ColliderBuilder::capsule_from_endpoints(vector(-end), vector(end), radius)
        }
    }
}

impl Simulation for Room {
    fn step(&mut self) {
        self.world.step();
    }

    fn states(&self) -> Vec<State> {
        self.bodies().map(|it| State { at: vec2(it.translation()), velocity: vec2(it.linvel()) }).collect()
    }

    fn rotations(&self) -> Vec<run::Rotation> {
        self.bodies().map(|it| run::Rotation { angle: it.rotation().angle(), spin: it.angvel() }).collect()
    }

    fn bar_angles(&self) -> Vec<f32> {
        vec![self.world.bodies[self.walls].rotation().angle()]
    }

    fn asleep(&self) -> usize {
        self.bodies().filter(|it| it.is_sleeping()).count()
    }
}
