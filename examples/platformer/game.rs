//! The platformer's level and rules. All of its state is in `Game`, which serde can store.

use breakout_core::{
    Aabb, Body, BodyId, Character, Event, Filter, Joint, Result, Shape, Tile, TileMap, Vec2, World, angle,
};
use serde::{Deserialize, Serialize};

use crate::controller::{Controls, GRAVITY, Hero, LADDERS};
use crate::grapple::Grapple;
use crate::sword::{SWORD, Sword};

pub const CELL: f32 = 32.0;
pub const LEVEL_SIZE: Vec2 = Vec2::new(96.0 * CELL, 15.0 * CELL);
pub const LEDGE: Tile = Tile::full().one_way(true);
pub const ROOF: Tile = Tile::ceiling_slope(0.5, 0.5);
pub const BELT: Tile = Tile::full().surface_speed(-70.0);
pub const LADDER: Aabb =
    Aabb { min: Vec2::new(62.0 * CELL, 5.0 * CELL), max: Vec2::new(63.0 * CELL, 9.0 * CELL) };
pub const COIN: u64 = 1;
pub const FLAG: u64 = 2;

const START: Vec2 = Vec2::new(48.0, 360.0);
const BEETLE_SIZE: Vec2 = Vec2::new(30.0, 20.0);
const BEETLE_SPEED: f32 = 45.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub world: World,
    pub hero: Hero,
    pub sword: Sword,
    pub grapple: Grapple,
    pub beetles: Vec<Beetle>,
    pub map: BodyId,
    pub ferry: BodyId,
    pub seesaw: BodyId,
    pub bridge: Vec<BodyId>,
    pub wooden_crate: BodyId,
    pub coins: u64,
    pub falls: u64,
    pub has_won: bool,
    last_foothold: Vec2,
}

/// A solid enemy that walks to and fro, and carries whoever stands on it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Beetle {
    pub character: Character,
    pub velocity: Vec2,
}

impl Beetle {
    fn new(world: &mut World, at: Vec2) -> Result<Self> {
        let mut character =
            Character::new(world.add(Body::kinematic(Shape::rect(BEETLE_SIZE)).at(at))?, Vec2::NEG_Y);
        character.snap_to_floor(world, LEVEL_SIZE.y)?;
        Ok(Self { character, velocity: Vec2::NEG_X * BEETLE_SPEED })
    }

    /// It turns at a wall, at the hero, and where firm ground ends.
    fn update(&mut self, world: &mut World, map: BodyId, dt: f32) -> Result<()> {
        let moved = self.character.move_and_slide(world, self.velocity + Vec2::Y * GRAVITY * dt, dt)?;
        let (me, heading) = (self.character.body(), self.velocity.x.signum());
        let nose = world.body(me)?.position() + Vec2::X * heading * BEETLE_SIZE.x / 2.0;
        let is_at_edge = !is_over_firm_ground(world, map, me, nose)?;
        let turns = moved.wall.is_some() || (moved.floor.is_some() && is_at_edge);
        self.velocity = Vec2::new(if turns { -self.velocity.x } else { self.velocity.x }, moved.velocity.y);
        Ok(())
    }
}

/// Whether a tile that is no belt lies within a cell under a point of a body.
fn is_over_firm_ground(world: &World, map: BodyId, body: BodyId, point: Vec2) -> Result<bool> {
    let below = world.cast_ray(point, Vec2::Y * CELL, Filter::new().skip(&[body]))?;
    let Some(cell) = below.filter(|hit| hit.body.id == map).and_then(|hit| hit.body.cell) else {
        return Ok(false);
    };
    Ok(world.map(map)?.tile(cell)? != BELT)
}

fn level() -> Result<TileMap> {
    let legend = [
        ('#', Tile::full()),
        ('/', Tile::slope(0.0, 1.0)),
        ('\\', Tile::slope(1.0, 0.0)),
        ('a', Tile::slope(0.0, 0.5)),
        ('b', Tile::slope(0.5, 1.0)),
        ('~', ROOF),
        ('=', LEDGE),
        ('<', BELT),
        ('o', Tile::shaped(Shape::circle(9.0)).sensor(true).user_data(COIN)),
        ('F', Tile::full().sensor(true).user_data(FLAG)),
    ];
    TileMap::from_rows(include_str!("level.txt").lines(), &legend, [CELL; 2])
}

/// Where the ferry is in a step: it swings from one side of the wide pit to the other.
fn ferry_position(step: u64) -> Vec2 {
    Vec2::new(33.5 * CELL + 3.0 * CELL * angle::direction(step as f32 / 45.0).x, 10.0 * CELL + 6.0)
}

/// A weak spring levels it again once the hero has left.
fn add_seesaw(world: &mut World) -> Result<BodyId> {
    let (plank, pivot) = (Body::dynamic(Shape::rect([3.0 * CELL, 10.0])), Vec2::new(45.5, 6.0) * CELL);
    let plank = world.add(plank.tumbles(true).mass(3.0).one_way(Vec2::NEG_Y).at(pivot))?;
    world.add_joint(Joint::hinge(None, plank, pivot).limits(-0.45, 0.45).springiness(0.5, 1.0))?;
    Ok(plank)
}

/// Planks that are hinged end to end in a shallow curve. Its ends lie a little above two ledges, so that the hero steps down onto those.
fn add_bridge(world: &mut World) -> Result<Vec<BodyId>> {
    let knot = |index: u8| {
        let share = f32::from(index) / 8.0;
        Vec2::new((31.0 + 5.0 * share) * CELL, 7.0 * CELL + 2.5 + 48.0 * share * (1.0 - share))
    };
    let mut planks = Vec::new();
    for (from, to) in (0..8).map(|index| (knot(index), knot(index + 1))) {
        let plank = Body::dynamic(Shape::rect([from.distance(to), 8.0])).tumbles(true).mass(0.4).drag(2.0);
        let plank =
            world.add(plank.one_way(Vec2::NEG_Y).at(from.midpoint(to)).angle(angle::of(to - from)))?;
        world.add_joint(Joint::hinge(planks.last().copied(), plank, from))?;
        planks.push(plank);
    }
    world.add_joint(Joint::hinge(None, planks[7], knot(8)))?;
    Ok(planks)
}

impl Game {
    pub fn new() -> Result<Self> {
        let mut world = World::new();
        world.set_gravity([0.0, GRAVITY])?;
        let map = world.add_map(level()?)?;
        for x in [0.0, LEVEL_SIZE.x] {
            world.add(Body::fixed(Shape::segment([x, -LEVEL_SIZE.y], [x, LEVEL_SIZE.y])))?;
        }
        let ferry = Body::kinematic(Shape::rect([3.0 * CELL, 12.0])).one_way(Vec2::NEG_Y);
        let ferry = world.add(ferry.at(ferry_position(0)))?;
        let (seesaw, bridge) = (add_seesaw(&mut world)?, add_bridge(&mut world)?);
        let wooden_crate = world
            .add(Body::dynamic(Shape::rect([CELL; 2])).tumbles(true).at([470.0, 368.0]).friction(0.6))?;
        world.add(Body::fixed(Shape::rect(LADDER.size())).at(LADDER.center()).sensor(true).layer(LADDERS))?;
        let hero = Hero::new(&mut world, |body| body.at(START))?;
        let beetles = [[56.0, 8.0], [59.0, 8.0], [82.0, 10.0]]
            .map(|cell| Beetle::new(&mut world, Vec2::from(cell) * CELL));
        let beetles = beetles.into_iter().collect::<Result<_>>()?;
        Ok(Self {
            world,
            hero,
            sword: Sword::default(),
            grapple: Grapple::default(),
            beetles,
            map,
            ferry,
            seesaw,
            bridge,
            wooden_crate,
            coins: 0,
            falls: 0,
            has_won: false,
            last_foothold: START,
        })
    }

    pub fn step(&mut self, controls: Controls, dt: f32) -> Result<()> {
        self.world.move_to(self.ferry, ferry_position(self.world.steps() + 1))?;
        self.sword.update(&mut self.world, self.hero.character.body(), self.hero.facing, controls.attacks)?;
        self.world.step(dt)?;
        self.handle_entries()?;
        self.beetles.iter_mut().try_for_each(|beetle| beetle.update(&mut self.world, self.map, dt))?;
        self.move_hero(controls, dt)
    }

    fn handle_entries(&mut self) -> Result<()> {
        for event in self.world.events() {
            let Event::Entered(entry) = event else { continue };
            match (entry.sensor.user_data, entry.sensor.cell) {
                (SWORD, _) => {
                    let is_struck = |beetle: &Beetle| beetle.character.body() == entry.body.id;
                    if let Some(place) = self.beetles.iter().position(is_struck) {
                        self.world.remove(self.beetles.remove(place).character.body())?;
                    }
                }
                _ if entry.body.id != self.hero.character.body() => {}
                (COIN, Some(cell)) => {
                    self.world.set_tile(self.map, cell, Tile::EMPTY)?;
                    self.coins += 1;
                }
                (FLAG, _) => self.has_won = true,
                _ => {}
            }
        }
        Ok(())
    }

    fn move_hero(&mut self, controls: Controls, dt: f32) -> Result<()> {
        self.grapple.update(&mut self.world, &mut self.hero, controls, dt)?;
        let moved = self.hero.update(&mut self.world, controls, dt)?;
        let body = self.world.body(self.hero.character.body())?;
        let (position, to_feet) = (body.position(), Vec2::Y * body.bounds().size().y / 2.0);
        if moved.floor.is_some_and(|floor| floor.body.id == self.map)
            && is_over_firm_ground(&self.world, self.map, body.id(), position)?
        {
            self.last_foothold = position + to_feet;
        } else if position.y > LEVEL_SIZE.y + 4.0 * CELL {
            self.world.teleport(self.hero.character.body(), self.last_foothold - to_feet)?;
            (self.hero.velocity, self.falls) = (Vec2::ZERO, self.falls + 1);
        }
        Ok(())
    }
}
