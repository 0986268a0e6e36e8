//! The scenes of tumbling bodies on breakout-core: its defaults, its public API, and every event read.

use breakout_core::{Body, BodyId, BodyRef, Joint, Kind, Shape, World};

use super::reading::{state, step_and_read};
use crate::workloads::rigid::{Figure, Hinge, Piece, RigidScene};
use crate::workloads::run::{Rotation, Simulation, State};

pub fn shape(figure: Figure) -> Shape {
    match figure {
        Figure::Circle { radius } => Shape::circle(radius),
        Figure::Box { size } => Shape::rect(size),
        Figure::Regular { sides, radius } => Shape::polygon(Figure::corners(sides, radius)),
        Figure::Capsule { end, radius } => Shape::capsule(-end, end, radius),
    }
}

pub struct Room {
    world: World,
    drum: Option<BodyId>,
    pieces: Vec<BodyId>,
    stalls: usize,
}

impl Room {
    pub fn new(scene: &RigidScene) -> Self {
        let mut world = World::new();
        world.set_gravity(scene.gravity).unwrap();
        let body =
            |kind, shape| Body::new(kind, shape).friction(scene.friction).restitution(scene.restitution);
        let mut drum = None;
        for wall in &scene.walls {
            let rect = Shape::rect(wall.size);
            if scene.radians_per_second == 0.0 {
                world.add(body(Kind::Fixed, rect).at(wall.center)).unwrap();
            } else if let Some(drum) = drum {
                let part = world.add(body(Kind::Kinematic, rect)).unwrap();
                world.attach(part, drum, wall.center, 0.0).unwrap();
            } else {
                // The first wall carries the others, so its position must be the axle.
                let first = body(Kind::Kinematic, rect.shifted(wall.center));
                drum = Some(world.add(first.spin(scene.radians_per_second)).unwrap());
            }
        }
        let add = |&Piece { figure, at, angle, velocity, mass }: &Piece| {
            let piece = body(Kind::Dynamic, shape(figure)).tumbles(true).mass(mass);
            world.add(piece.at(at).angle(angle).velocity(velocity)).unwrap()
        };
        let pieces: Vec<_> = scene.pieces.iter().map(add).collect();
        for &Hinge { parent, child, at, limits } in &scene.hinges {
            let hinge = Joint::hinge(parent.map(|parent| pieces[parent]), pieces[child], at);
            world.add_joint(limits.map_or(hinge, |[least, most]| hinge.limits(least, most))).unwrap();
        }
        Self { world, drum, pieces, stalls: 0 }
    }

    fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.pieces.iter().map(|&id| self.world.body(id).unwrap())
    }
}

impl Simulation for Room {
    fn step(&mut self) {
        self.stalls += step_and_read(&mut self.world);
    }

    fn states(&self) -> Vec<State> {
        self.pieces.iter().map(|&id| state(&self.world, id)).collect()
    }

    fn rotations(&self) -> Vec<Rotation> {
        self.bodies().map(|body| Rotation { angle: body.angle(), spin: body.spin() }).collect()
    }

    fn asleep(&self) -> usize {
        self.bodies().filter(|body| body.is_resting()).count()
    }

    fn bar_angles(&self) -> Vec<f32> {
        self.drum.iter().map(|&id| self.world.body(id).unwrap().angle()).collect()
    }

    fn stalls(&self) -> usize {
        self.stalls
    }
}
