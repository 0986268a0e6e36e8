//! Rapier. It is asked for no events, which spares it some work.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::*;

use super::parry::{answer, pose, vec2, vector, whole_move};
use super::rapier_rigid::{self, Room};
use super::rapier_walkers::Crowd;
use crate::workloads::parts::{Bar, Block, Matter, Orbiter, Outline};
use crate::workloads::queries::RADIUS;
use crate::workloads::run::{Answer, Rewind, Run, Simulation, State, asking, rewinding, stepping};
use crate::workloads::scene::Scene;
use crate::workloads::{DT, Work};

/// The fastest settings that were found to keep every mover in the field.
fn settings(matter: Matter) -> IntegrationParameters {
    let (length_unit, num_solver_iterations, num_internal_stabilization_iterations) = match matter {
        // A longer unit is no faster, and neither is dropping stabilization. Both change the balls' speeds.
        Matter::LoneBalls => (1.0, 1, 1),
        // Without stabilization, a gas is a little faster and keeps more of its energy.
        Matter::Gas => (1.0, 1, 0),
        // Fewer iterations gain nothing, as the bodies sink into each other and make more contacts.
        Matter::Crates | Matter::Heap | Matter::Horde => (10.0, 2, 0),
    };
    // Sweeps against fixed colliders stay on, since balls escape without them. Only spinning bars need bullets.
    IntegrationParameters {
        dt: DT,
        length_unit,
        num_solver_iterations,
        num_internal_stabilization_iterations,
        // The default cap would slow the balls.
        normalized_max_linear_velocity: f32::MAX,
        ..IntegrationParameters::default()
    }
}

pub fn prepare(work: &Work) -> Option<Box<dyn Run>> {
    Some(match work {
        Work::Steps(scene) => stepping(Field::new(scene)),
        Work::Rigid(scene) => stepping(Room::new(scene, rapier_rigid::to_beat(scene.subject))),
        Work::Rollback(scene) => rewinding(Field::new(scene)),
        Work::Rays(blocks, casts) => {
            let world = world_of(blocks);
            asking(casts.clone(), move |cast| {
                let ray = Ray::new(vector(cast.from), vector(cast.by));
                let hit = world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::new());
                hit.map_or(Answer::Miss, |(_, hit)| Answer::Hit {
                    fraction: hit.time_of_impact,
                    normal: Some(vec2(hit.normal)),
                })
            })
        }
        Work::CircleCasts(blocks, casts) => {
            let (world, ball) = (world_of(blocks), Ball::new(RADIUS));
            asking(casts.clone(), move |cast| {
                let hit = world.cast_shape(
                    &pose(cast.from),
                    vector(cast.by),
                    &ball,
                    whole_move(),
                    QueryFilter::new(),
                );
                answer(hit.map(|(_, hit)| hit))
            })
        }
        Work::Overlaps(blocks, areas) => {
            let (world, bricks): (_, Vec<_>) = (world_of(blocks), blocks.iter().map(bounds).collect());
            // Its tree's boxes are a little loose. A test of the true box spares it `intersect_shape`.
            asking(areas.iter().map(bounds), move |area| {
                let near = world.intersect_aabb_conservative(*area, QueryFilter::new());
                let found = near
                    .map(|(_, it)| it.user_data as u64)
                    .filter(|&it| bricks[it as usize].intersects(area));
                let (count, sum) = found.fold((0, 0), |(count, sum), index| (count + 1, sum + index));
                Answer::Found { count, sum }
            })
        }
        Work::Walkers(course) => stepping(Crowd::new(course, world_of)),
        _ => return None,
    })
}

pub fn prepare_defaults(work: &Work) -> Option<Box<dyn Run>> {
    let Work::Rigid(scene) = work else { return None };
    Some(stepping(Room::new(scene, rapier_rigid::defaults())))
}

fn bounds(block: &Block) -> Aabb {
    Aabb::from_half_extents(vector(block.center), vector(block.size / 2.0))
}

/// Blocks are colliders with no body, which is the cheapest form. One step builds the tree.
fn world_of(blocks: &[Block]) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for (index, block) in (0..).zip(blocks) {
        let collider = ColliderBuilder::cuboid(block.size.x / 2.0, block.size.y / 2.0).friction(0.0);
        world.insert_collider(collider.translation(vector(block.center)).user_data(index), None);
    }
    world.step();
    world
}

struct Field {
    world: PhysicsWorld,
    saved: PhysicsWorld,
    movers: Vec<RigidBodyHandle>,
    bars: Vec<RigidBodyHandle>,
    matter: Matter,
    orbiter: Option<(RigidBodyHandle, Orbiter)>,
    steps: u32,
}

impl Field {
    fn new(scene: &Scene) -> Self {
        let mut world = world_of(&[&scene.bricks[..], &scene.walls].concat());
        (world.gravity, world.integration_parameters) = (vector(scene.gravity), settings(scene.matter));
        let meets = if scene.matter == Matter::LoneBalls { Group::GROUP_1 } else { Group::ALL };
        let movers = scene.movers.iter().map(|mover| {
            let half = mover.size / 2.0;
            let (end, radius) = mover.capsule();
            let collider = match mover.outline {
                Outline::Circle => ColliderBuilder::ball(half),
                Outline::Square => ColliderBuilder::cuboid(half, half),
                Outline::Hexagon => ColliderBuilder::convex_hull(&mover.hexagon().map(vector)).unwrap(),
                Outline::Capsule => {
                    ColliderBuilder::capsule_from_endpoints(vector(-end), vector(end), radius)
                }
            };
            let collider = collider
                .friction(scene.matter.friction())
                .friction_combine_rule(CoefficientCombineRule::Max)
                .restitution(scene.matter.restitution())
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .collision_groups(InteractionGroups::new(Group::GROUP_2, meets, InteractionTestMode::And));
            let body =
                RigidBodyBuilder::dynamic().translation(vector(mover.at)).linvel(vector(mover.velocity));
            world
                .insert(body.lock_rotations().can_sleep(false).ccd_enabled(!scene.bars.is_empty()), collider)
                .0
        });
        let movers = movers.collect();
        let orbiter = scene.orbiter.map(|it| {
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(vector(it.at(0)));
            (world.insert(body, ColliderBuilder::ball(it.radius).friction(0.0)).0, it)
        });
        let bars = scene.bars.iter().map(|&Bar { block, radians_per_second }| {
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(vector(block.center));
            let collider = ColliderBuilder::cuboid(block.size.x / 2.0, block.size.y / 2.0).friction(0.0);
            world.insert(body.angvel(radians_per_second), collider).0
        });
        Self {
            bars: bars.collect(),
            movers,
            world,
            saved: PhysicsWorld::new(),
            matter: scene.matter,
            orbiter,
            steps: 0,
        }
    }

    fn steer(&mut self, handle: RigidBodyHandle, orbiter: Orbiter) {
        let body = &mut self.world.bodies[handle];
        body.set_linvel(vector(orbiter.velocity(vec2(body.translation()), self.steps)), false);
        let chase = orbiter.chase(self.steps);
        for &handle in self.movers.iter().filter(|_| self.matter == Matter::Horde) {
            let body = &mut self.world.bodies[handle];
            body.set_linvel(vector(chase(vec2(body.translation()))), false);
        }
    }
}

impl Simulation for Field {
    fn step(&mut self) {
        if let Some((handle, orbiter)) = self.orbiter {
            self.steer(handle, orbiter);
        }
        self.steps += 1;
        self.world.step();
    }

    fn bar_angles(&self) -> Vec<f32> {
        self.bars.iter().map(|&handle| self.world.bodies[handle].rotation().angle()).collect()
    }

    fn states(&self) -> Vec<State> {
        let bodies = self.movers.iter().map(|&handle| &self.world.bodies[handle]);
        bodies.map(|body| State { at: vec2(body.translation()), velocity: vec2(body.linvel()) }).collect()
    }
}

impl Rewind for Field {
    fn save(&mut self) {
        copy(&self.world, &mut self.saved);
    }

    fn restore(&mut self) {
        copy(&self.saved, &mut self.world);
    }
}

/// Clones only the parts that these scenes change, with no serializing.
fn copy(from: &PhysicsWorld, to: &mut PhysicsWorld) {
    to.islands.clone_from(&from.islands);
    to.broad_phase.clone_from(&from.broad_phase);
    to.narrow_phase.clone_from(&from.narrow_phase);
    to.bodies.clone_from(&from.bodies);
    to.colliders.clone_from(&from.colliders);
}
