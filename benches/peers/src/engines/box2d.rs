//! Box2D, through the safe API of `boxdd`. It is asked for no events, which spares it some work.

use std::cell::RefCell;

use boxdd::{
    Aabb, BodyBuilder, BodyId, BodyType, DynamicTree, Filter, MotionLocks, QueryFilter, RayQueryBuffer,
    ShapeDef, ShapeProxy, Snapshot, World, WorldBuilder, shapes,
};
use breakout_core::Vec2;

use super::box2d_parts::{foundation, polygon, state, surface};
use super::box2d_rigid::{self, Room};
use crate::workloads::parts::{Bar, Block, Matter, Orbiter, Outline};
use crate::workloads::queries::{Cast, RADIUS};
use crate::workloads::run::{Answer, Rewind, Run, Simulation, State, asking, rewinding, stepping};
use crate::workloads::scene::Scene;
use crate::workloads::{DT, Work};

const CAST_STAGES: u8 = 4;

#[derive(Clone, Copy)]
struct Settings {
    /// Lengths to the metre. Box2D's own setting is one for the whole process, so the scene is scaled instead.
    unit: f32,
    substeps: i32,
    is_continuous: bool,
}

/// The fastest settings that were found to keep every mover in the field.
fn settings(matter: Matter) -> Settings {
    match matter {
        // A longer unit is no faster, and loses more of the balls' speed. Without continuous collision balls escape,
        // or stop dead in a brick. Only spinning bars need bullets.
        Matter::LoneBalls | Matter::Gas => Settings { unit: 1.0, substeps: 1, is_continuous: true },
        // With one substep bodies sink into each other, which costs more. None escapes without continuous collision.
        Matter::Crates => Settings { unit: 10.0, substeps: 2, is_continuous: false },
        Matter::Heap | Matter::Horde => Settings { unit: 30.0, substeps: 2, is_continuous: false },
    }
}

pub fn prepare(work: &Work) -> Option<Box<dyn Run>> {
    Some(match work {
        Work::Steps(scene) => stepping(Field::new(scene).unwrap()),
        Work::Rigid(scene) => stepping(Room::new(scene, box2d_rigid::to_beat(scene.subject)).unwrap()),
        Work::Rollback(scene) => rewinding(Field::new(scene).unwrap()),
        Work::Rays(blocks, casts) => {
            let world = world_of(WorldBuilder::from(foundation().world_def()), blocks, 0.0).unwrap();
            let filter = QueryFilter::default();
            asking(casts.clone(), move |Cast { from, by }| {
                let hit =
                    world.query().unwrap().cast_ray_closest(from.to_array().into(), by.to_array(), filter);
                hit.unwrap().map_or(Answer::Miss, |hit| answer(hit.fraction, hit.normal))
            })
        }
        Work::CircleCasts(blocks, casts) => {
            let world = world_of(WorldBuilder::from(foundation().world_def()), blocks, 0.0).unwrap();
            let (circle, filter) = (ShapeProxy::new([[0.0; 2]], RADIUS).unwrap(), QueryFilter::default());
            let mut hits = RayQueryBuffer::new();
            // The binding's cast cannot stop at the first hit, so it goes by stages until one has a hit.
            asking(casts.clone(), move |cast| {
                let (query, by) = (world.query().unwrap(), cast.by / f32::from(CAST_STAGES));
                let first = (0..CAST_STAGES).map(f32::from).find_map(|stage| {
                    let from = (cast.from + by * stage).to_array().into();
                    query.cast_shape_into(from, circle, by.to_array(), filter, &mut hits).unwrap();
                    let hit = hits.iter().min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
                    Some(answer((stage + hit.fraction) / f32::from(CAST_STAGES), hit.normal))
                });
                first.unwrap_or(Answer::Miss)
            })
        }
        Work::Overlaps(blocks, areas) => {
            let tree = tree_of(blocks).unwrap();
            asking(areas.iter().map(|area| bounds(area).unwrap()), move |&area| {
                let (mut count, mut sum) = (0, 0);
                let mut visit = |_, index| {
                    (count, sum) = (count + 1, sum + index);
                    true
                };
                tree.query(area, u64::MAX, &mut visit).unwrap();
                Answer::Found { count, sum }
            })
        }
        _ => return None,
    })
}

pub fn prepare_defaults(work: &Work) -> Option<Box<dyn Run>> {
    let Work::Rigid(scene) = work else { return None };
    Some(stepping(Room::new(scene, box2d_rigid::defaults()).unwrap()))
}

fn answer(fraction: f32, normal: boxdd::Vec2) -> Answer {
    Answer::Hit { fraction, normal: Some(Vec2::new(normal.x, normal.y)) }
}

fn bounds(block: &Block) -> boxdd::Result<Aabb> {
    Aabb::from_center_half_extents(block.center.to_array(), (block.size / 2.0).to_array())
}

/// Box2D's tree alone, fully rebuilt. Its boxes are exact, and it spares the binding's lookup of each shape.
fn tree_of(blocks: &[Block]) -> boxdd::Result<DynamicTree> {
    foundation();
    let mut tree = DynamicTree::new()?;
    for (index, block) in (0..).zip(blocks) {
        tree.create_proxy(bounds(block)?, 1, index)?;
    }
    tree.rebuild(true)?;
    Ok(tree)
}

/// All the blocks are shapes of one static body.
fn world_of(builder: WorldBuilder, blocks: &[Block], friction: f32) -> boxdd::Result<World> {
    let mut world = foundation().create_world(builder.build()?)?;
    let ground = world.create_body(foundation().body_def())?;
    let definition = ShapeDef::builder().material(surface(0.0, friction)?).build()?;
    for block in blocks {
        world.body(ground)?.create_polygon(&definition, &polygon(block)?)?;
    }
    Ok(world)
}

struct Field {
    /// The binding needs a world to be mutable even to read a body.
    world: RefCell<World>,
    saved: Option<Snapshot>,
    movers: Vec<BodyId>,
    bars: Vec<BodyId>,
    settings: Settings,
    matter: Matter,
    orbiter: Option<(BodyId, Orbiter)>,
    steps: u32,
}

impl Field {
    fn new(scene: &Scene) -> boxdd::Result<Self> {
        let settings = settings(scene.matter);
        let scene = scene.clone().scaled(settings.unit.recip());
        let builder = WorldBuilder::from(foundation().world_def())
            .gravity(scene.gravity.to_array())
            // The default cap would slow the balls.
            .maximum_linear_speed(1e5)
            .enable_continuous(settings.is_continuous)
            .enable_sleep(false);
        let mut world = world_of(builder, &[scene.bricks, scene.walls].concat(), scene.matter.friction())?;
        let mask_bits = if scene.matter == Matter::LoneBalls { 1 } else { u64::MAX };
        let filter = Filter { category_bits: 2, mask_bits, group_index: 0 };
        let definition = ShapeDef::builder()
            .material(surface(scene.matter.restitution(), scene.matter.friction())?)
            .filter(filter)
            .build()?;
        let mut movers = Vec::new();
        for mover in &scene.movers {
            let body = BodyBuilder::from(foundation().body_def())
                .body_type(BodyType::Dynamic)
                .position(mover.at.to_array())
                .linear_velocity(mover.velocity.to_array())
                .bullet(!scene.bars.is_empty())
                .motion_locks(MotionLocks::new(false, false, true));
            let (id, half) = (world.create_body(body.build()?)?, mover.size / 2.0);
            let (mut body, (end, radius)) = (world.body(id)?, mover.capsule());
            match mover.outline {
                Outline::Circle => body.create_circle(&definition, &shapes::circle([0.0, 0.0], half)?)?,
                Outline::Square => body.create_polygon(&definition, &shapes::box_polygon(half, half)?)?,
                Outline::Hexagon => {
                    let corners = mover.hexagon().map(|corner| corner.to_array());
                    body.create_polygon(&definition, &shapes::polygon_from_points(corners, 0.0)?)?
                }
                Outline::Capsule => body.create_capsule(
                    &definition,
                    &shapes::capsule((-end).to_array(), end.to_array(), radius)?,
                )?,
            };
            movers.push(id);
        }
        let mut bars = Vec::new();
        let solid = ShapeDef::builder().material(surface(0.0, 0.0)?).build()?;
        for &Bar { block, radians_per_second } in &scene.bars {
            let body = BodyBuilder::from(foundation().body_def()).body_type(BodyType::Kinematic);
            let id = world.create_body(
                body.position(block.center.to_array()).angular_velocity(radians_per_second).build()?,
            )?;
            world
                .body(id)?
                .create_polygon(&solid, &shapes::box_polygon(block.size.x / 2.0, block.size.y / 2.0)?)?;
            bars.push(id);
        }
        let mut orbiter = None;
        if let Some(it) = scene.orbiter {
            let body = BodyBuilder::from(foundation().body_def()).body_type(BodyType::Kinematic);
            let id = world.create_body(body.position(it.at(0).to_array()).build()?)?;
            world.body(id)?.create_circle(&definition, &shapes::circle([0.0, 0.0], it.radius)?)?;
            orbiter = Some((id, it));
        }
        let (world, matter) = (RefCell::new(world), scene.matter);
        Ok(Self { world, saved: None, movers, bars, settings, matter, orbiter, steps: 0 })
    }

    fn steer(&mut self, id: BodyId, orbiter: Orbiter) -> boxdd::Result<()> {
        let mut send = |id: BodyId, velocity: &dyn Fn(Vec2) -> Vec2| {
            let mut body = self.world.get_mut().body(id)?;
            let at = body.position()?;
            body.set_linear_velocity(velocity(Vec2::new(at.x, at.y)).to_array())
        };
        send(id, &|at| orbiter.velocity(at, self.steps))?;
        let chase = orbiter.chase(self.steps);
        self.movers.iter().filter(|_| self.matter == Matter::Horde).try_for_each(|&id| send(id, &chase))
    }
}

impl Simulation for Field {
    fn step(&mut self) {
        if let Some((id, orbiter)) = self.orbiter {
            self.steer(id, orbiter).unwrap();
        }
        self.steps += 1;
        drop(self.world.get_mut().step(DT, self.settings.substeps).unwrap());
    }

    fn bar_angles(&self) -> Vec<f32> {
        let mut world = self.world.borrow_mut();
        self.bars.iter().map(|&id| world.body(id).unwrap().rotation().unwrap().angle()).collect()
    }

    fn states(&self) -> Vec<State> {
        let (mut world, unit) = (self.world.borrow_mut(), self.settings.unit);
        self.movers.iter().map(|&id| state(&world.body(id).unwrap(), unit).unwrap()).collect()
    }
}

impl Rewind for Field {
    fn save(&mut self) {
        self.saved = Some(self.world.get_mut().snapshot().unwrap());
    }

    /// No body has come or gone since the save, so the handles hold.
    fn restore(&mut self) {
        self.world.get_mut().restore(self.saved.as_ref().expect("a save comes first")).unwrap();
    }
}
