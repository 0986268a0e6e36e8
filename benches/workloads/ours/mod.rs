//! The workloads on breakout-core: its defaults, its public API, and every event read.

mod reading;
pub mod rigid;

use breakout_core::{
    Aabb, Body, BodyId, CastHit, Character, Event, Filter, Kind, Shape, Tile, TileMap, Vec2, World, geometry,
};

use super::parts::{Bar, Block, Matter, Mover, Orbiter, Outline};
use super::queries::{Pair, RADIUS};
use super::run::{Answer, Rewind, Run, Simulation, State, asking, rewinding, stepping};
use super::scene::Scene;
use super::walkers::{self, Course, Walker};
use super::{DT, Work};
use reading::{state, step_and_read};

const SOLIDS: u32 = 1;
const MOVERS: u32 = 2;

pub fn prepare(work: &Work) -> Box<dyn Run> {
    match work {
        Work::Steps(scene) => stepping(Field::new(scene, None)),
        Work::Churn(scene) => {
            stepping(Churn { field: Field::new(scene, None), scene: scene.clone(), turn: 0 })
        }
        Work::Breaking(scene) => {
            stepping(Breaking { field: Field::new(scene, Some(1)), bricks: scene.bricks.clone() })
        }
        Work::Rigid(scene) => stepping(rigid::Room::new(scene)),
        Work::Rollback(scene) => rewinding(Field::new(scene, None)),
        Work::Rays(blocks, casts) => {
            let world = world_of(blocks, None);
            asking(casts.clone(), move |cast| {
                first(world.cast_ray(cast.from, cast.by, Filter::new()).unwrap())
            })
        }
        Work::CircleCasts(blocks, casts) => {
            let (world, circle) = (world_of(blocks, None), Shape::circle(RADIUS));
            asking(casts.clone(), move |cast| {
                first(world.cast_shape(&circle, cast.from, cast.by, Filter::new()).unwrap())
            })
        }
        Work::Overlaps(blocks, areas) => {
            let (world, mut found) = (world_of(blocks, None), Vec::new());
            asking(areas.iter().map(|area| Aabb::from_center(area.center, area.size)), move |&area| {
                world.overlap_aabb(area, Filter::new(), &mut found).unwrap();
                Answer::Found { count: found.len(), sum: found.iter().map(|party| party.user_data).sum() }
            })
        }
        Work::CircleSweeps(pairs) => sweeps(pairs, || Shape::circle(RADIUS)),
        Work::BoxSweeps(pairs) => sweeps(pairs, || Shape::rect(Vec2::splat(2.0 * RADIUS))),
        Work::Walkers(course) => stepping(Crowd::new(course)),
    }
}

fn first(hit: Option<CastHit>) -> Answer {
    hit.map_or(Answer::Miss, |hit| Answer::Hit { fraction: hit.fraction, normal: Some(hit.normal) })
}

fn sweeps(pairs: &[Pair], mover: impl Fn() -> Shape + 'static) -> Box<dyn Run> {
    asking(pairs.to_vec(), move |Pair { cast, target }| {
        let hit = geometry::sweep(&mover(), cast.from, cast.by, &Shape::rect(target.size), target.center);
        hit.unwrap()
            .map_or(Answer::Miss, |hit| Answer::Hit { fraction: hit.fraction, normal: Some(hit.normal) })
    })
}

fn fixed(block: &Block) -> Body {
    Body::fixed(Shape::rect(block.size)).at(block.center)
}

fn dynamic(mover: &Mover, matter: Matter) -> Body {
    let (end, radius) = mover.capsule();
    let shape = match mover.outline {
        Outline::Circle => Shape::circle(mover.size / 2.0),
        Outline::Square => Shape::rect(Vec2::splat(mover.size)),
        Outline::Hexagon => Shape::polygon(mover.hexagon()),
        Outline::Capsule => Shape::capsule(-end, end, radius),
    };
    let body = Body::dynamic(shape).at(mover.at).velocity(mover.velocity);
    let body = body.restitution(matter.restitution()).friction(matter.friction());
    if matter == Matter::LoneBalls { body.layer(MOVERS).mask(SOLIDS) } else { body }
}

fn world_of(bricks: &[Block], hits: Option<u32>) -> World {
    let mut world = World::new();
    for (index, brick) in (0..).zip(bricks) {
        world.add(fixed(brick).hits(hits).user_data(index)).unwrap();
    }
    world
}

struct Field {
    world: World,
    saved: World,
    movers: Vec<BodyId>,
    bars: Vec<BodyId>,
    matter: Matter,
    orbiter: Option<(BodyId, Orbiter)>,
    stalls: usize,
}

impl Field {
    fn new(scene: &Scene, brick_hits: Option<u32>) -> Self {
        let mut world = world_of(&scene.bricks, brick_hits);
        world.set_gravity(scene.gravity).unwrap();
        for wall in &scene.walls {
            world.add(fixed(wall)).unwrap();
        }
        let movers =
            scene.movers.iter().map(|mover| world.add(dynamic(mover, scene.matter)).unwrap()).collect();
        let orbiter = scene
            .orbiter
            .map(|it| (world.add(Body::kinematic(Shape::circle(it.radius)).at(it.at(0))).unwrap(), it));
        let bar = |bar: &Bar| fixed(&bar.block).kind(Kind::Kinematic).spin(bar.radians_per_second);
        let bars = scene.bars.iter().map(|it| world.add(bar(it)).unwrap()).collect();
        Self { world, saved: World::new(), movers, bars, matter: scene.matter, orbiter, stalls: 0 }
    }

    fn steer(&mut self, id: BodyId, orbiter: Orbiter) {
        let (step, world) = (self.world.steps() as u32, &mut self.world);
        world.set_velocity(id, orbiter.velocity(world.body(id).unwrap().position(), step)).unwrap();
        let chase = orbiter.chase(step);
        for &id in self.movers.iter().filter(|_| self.matter == Matter::Horde) {
            world.set_velocity(id, chase(world.body(id).unwrap().position())).unwrap();
        }
    }
}

impl Simulation for Field {
    fn step(&mut self) {
        if let Some((id, orbiter)) = self.orbiter {
            self.steer(id, orbiter);
        }
        self.stalls += step_and_read(&mut self.world);
    }

    fn bar_angles(&self) -> Vec<f32> {
        self.bars.iter().map(|&id| self.world.body(id).unwrap().angle()).collect()
    }

    fn stalls(&self) -> usize {
        self.stalls
    }

    fn states(&self) -> Vec<State> {
        self.movers.iter().map(|&id| state(&self.world, id)).collect()
    }
}

impl Rewind for Field {
    fn save(&mut self) {
        self.saved.clone_from(&self.world);
    }

    fn restore(&mut self) {
        self.world.clone_from(&self.saved);
    }
}

/// On each step, the oldest tenth of the balls make way for new ones at their starts.
struct Churn {
    field: Field,
    scene: Scene,
    turn: usize,
}

impl Simulation for Churn {
    fn step(&mut self) {
        let Field { world, movers, .. } = &mut self.field;
        let tenth = movers.len() / 10;
        let oldest = self.turn * tenth..(self.turn + 1) * tenth;
        movers[oldest.clone()].iter().for_each(|&id| world.remove(id).unwrap());
        for index in oldest {
            movers[index] = world.add(dynamic(&self.scene.movers[index], self.scene.matter)).unwrap();
        }
        self.turn = (self.turn + 1) % 10;
        self.field.step();
    }

    fn states(&self) -> Vec<State> {
        self.field.states()
    }

    fn stalls(&self) -> usize {
        self.field.stalls
    }
}

/// Each brick that breaks is put back, so that every step has as many to break.
struct Breaking {
    field: Field,
    bricks: Vec<Block>,
}

impl Simulation for Breaking {
    fn step(&mut self) {
        self.field.step();
        for event in self.field.world.events() {
            if let Event::Broken(broken) = event {
                let index = broken.body.user_data;
                self.field.world.add(fixed(&self.bricks[index as usize]).hits(1).user_data(index)).unwrap();
            }
        }
    }

    fn states(&self) -> Vec<State> {
        self.field.states()
    }

    fn stalls(&self) -> usize {
        self.field.stalls
    }
}

struct Crowd {
    world: World,
    members: Vec<(BodyId, Character, Walker)>,
    stalls: usize,
}

impl Crowd {
    fn new(course: &Course) -> Self {
        let (mut world, tiles) = (World::new(), [Tile::EMPTY, Tile::full()]);
        let map = TileMap::from_cells(&course.solid, walkers::COLUMNS as u32, &tiles, [walkers::CELL; 2]);
        world.add_map(map.unwrap()).unwrap();
        let body = Body::kinematic(Shape::rect(walkers::SIZE)).layer(MOVERS).mask(SOLIDS);
        let member = |walker: &Walker| {
            let id = world.add(body.at(walker.start)).unwrap();
            (id, Character::new(id, walkers::UP).max_slope(walkers::MAX_SLOPE).snap(walkers::SNAP), *walker)
        };
        let members = course.walkers.iter().map(member).collect();
        Self { world, members, stalls: 0 }
    }
}

impl Simulation for Crowd {
    fn step(&mut self) {
        self.stalls += step_and_read(&mut self.world);
        for (_, character, walker) in &mut self.members {
            let moved = character.move_and_slide(&mut self.world, walker.velocity, DT).unwrap();
            walker.react(moved.floor.is_some(), moved.wall.is_some(), moved.ceiling.is_some());
        }
    }

    fn states(&self) -> Vec<State> {
        let members = self.members.iter();
        members
            .map(|(id, _, walker)| State { velocity: walker.velocity, ..state(&self.world, *id) })
            .collect()
    }

    fn stalls(&self) -> usize {
        self.stalls
    }
}
