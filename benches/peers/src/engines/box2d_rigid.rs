//! The scenes of tumbling bodies on Box2D.

use std::cell::RefCell;

use boxdd::{
    Body, BodyId, BodyType, ConstraintTuning, MassData, RevoluteJointDef, Rot, ShapeDef, World, shapes,
};
use breakout_core::Vec2;

use super::box2d_parts::{foundation, polygon, state, surface};
use crate::workloads::DT;
use crate::workloads::parts::Block;
use crate::workloads::rigid::{Figure, Piece, RigidScene, Subject};
use crate::workloads::run::{Rotation, Simulation, State};

#[derive(Clone, Copy)]
pub struct Settings {
    /// Lengths to the metre. Box2D's own setting is one for the whole process, so the scene is scaled instead.
    unit: f32,
    substeps: u8,
    contact_hertz: f32,
    joint_hertz: f32,
    is_continuous: bool,
}

pub fn defaults() -> Settings {
    Settings { unit: 100.0, substeps: 4, contact_hertz: 30.0, joint_hertz: 60.0, is_continuous: true }
}

/// The cheapest that a search found to keep each scene within its bound. None keeps the asteroids' energy.
pub fn to_beat(subject: Subject) -> Settings {
    let (unit, substeps, contact_hertz, joint_hertz) = match subject {
        Subject::Drum => (50.0, 8, 1000.0, 60.0),
        Subject::Collapse => (10.0, 6, 1000.0, 60.0),
        Subject::Asteroids => (100.0, 1, 30.0, 60.0),
        Subject::Ragdolls => (30.0, 9, 30.0, 1000.0),
        Subject::Wrecking => (10.0, 24, 30.0, 10_000.0),
    };
    Settings { unit, substeps, contact_hertz, joint_hertz, is_continuous: false }
}

pub struct Room {
    /// The binding needs a world to be mutable even to read a body.
    world: RefCell<World>,
    walls: BodyId,
    pieces: Vec<BodyId>,
    settings: Settings,
}

impl Room {
    pub fn new(scene: &RigidScene, settings: Settings) -> boxdd::Result<Self> {
        let metres = |length: Vec2| (length / settings.unit).to_array();
        let builder = foundation()
            .world_builder()
            .gravity(metres(scene.gravity))
            .contact_hertz(settings.contact_hertz)
            .enable_continuous(settings.is_continuous)
            .enable_sleep(false);
        let mut world = foundation().create_world(builder.build()?)?;
        let solid = ShapeDef::builder().material(surface(scene.restitution, scene.friction)?).build()?;
        let kind = if scene.radians_per_second == 0.0 { BodyType::Static } else { BodyType::Kinematic };
        let walls = foundation().body_builder().body_type(kind).angular_velocity(scene.radians_per_second);
        let walls = world.create_body(walls.build()?)?;
        for wall in &scene.walls {
            let wall = Block { center: wall.center / settings.unit, size: wall.size / settings.unit };
            world.body(walls)?.create_polygon(&solid, &polygon(&wall)?)?;
        }
        let mut pieces = Vec::new();
        for piece in &scene.pieces {
            let body = foundation().body_builder().body_type(BodyType::Dynamic).position(metres(piece.at));
            let id = world
                .create_body(body.angle(piece.angle).linear_velocity(metres(piece.velocity)).build()?)?;
            give_shape(&mut world.body(id)?, piece, &solid, settings.unit)?;
            pieces.push(id);
        }
        for hinge in &scene.hinges {
            let [on_parent, on_child] = scene.anchors(hinge).map(metres);
            let base = world
                .joint_base(hinge.parent.map_or(walls, |parent| pieces[parent]), pieces[hinge.child])?
                .with_local_frame_components(on_parent, 0.0, on_child, 0.0)?
                .with_constraint_tuning(ConstraintTuning::new(settings.joint_hertz, 2.0)?);
            let mut joint = RevoluteJointDef::new(base);
            if let Some([least, most]) = hinge.limits {
                joint = joint.enable_limit(true).lower_angle(least).upper_angle(most);
            }
            world.create_revolute_joint(&joint)?;
        }
        Ok(Self { world: RefCell::new(world), walls, pieces, settings })
    }

    fn read<T>(&self, ids: &[BodyId], read: impl Fn(&Body<'_>) -> boxdd::Result<T>) -> Vec<T> {
        let mut world = self.world.borrow_mut();
        ids.iter().map(|&id| read(&world.body(id).unwrap()).unwrap()).collect()
    }
}

fn give_shape(body: &mut Body<'_>, piece: &Piece, solid: &ShapeDef, unit: f32) -> boxdd::Result<()> {
    let metres = |length: Vec2| (length / unit).to_array();
    match piece.figure {
        Figure::Circle { radius } => body.create_circle(solid, &shapes::circle([0.0; 2], radius / unit)?)?,
        Figure::Box { size } => {
            body.create_polygon(solid, &polygon(&Block { center: Vec2::ZERO, size: size / unit })?)?
        }
        Figure::Regular { sides, radius } => {
            let corners = Figure::corners(sides, radius).map(metres);
            body.create_polygon(solid, &shapes::polygon_from_points(corners, 0.0)?)?
        }
        Figure::Capsule { end, radius } => {
            body.create_capsule(solid, &shapes::capsule(metres(-end), metres(end), radius / unit)?)?
        }
    };
    let inertia = body.rotational_inertia()? / body.mass()? * piece.mass;
    body.set_mass_data(MassData::new(piece.mass, [0.0; 2].into(), inertia)?)
}

/// Box2D's own arctangent is too rough to measure a gap with.
fn angle(rotation: Rot) -> f32 {
    rotation.sine().atan2(rotation.cosine())
}

impl Simulation for Room {
    fn step(&mut self) {
        drop(self.world.get_mut().step(DT, self.settings.substeps.into()).unwrap());
    }

    fn states(&self) -> Vec<State> {
        self.read(&self.pieces, |body| state(body, self.settings.unit))
    }

    fn rotations(&self) -> Vec<Rotation> {
        self.read(&self.pieces, |body| {
            Ok(Rotation { angle: angle(body.rotation()?), spin: body.angular_velocity()? })
        })
    }

    fn bar_angles(&self) -> Vec<f32> {
        self.read(&[self.walls], |body| body.rotation().map(angle))
    }

    fn asleep(&self) -> usize {
        self.read(&self.pieces, |body| body.is_awake()).into_iter().filter(|is_awake| !is_awake).count()
    }
}
