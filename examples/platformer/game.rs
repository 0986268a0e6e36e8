//! The platformer's physics and rules. All of its state is in `Game`, which serde can store.

use breakout_core::{Body, BodyId, Character, Event, Result, Shape, Tile, TileMap, Vec2, World, angle};
use serde::{Deserialize, Serialize};

pub const CELL: f32 = 32.0;
pub const LEVEL_SIZE: Vec2 = Vec2::new(60.0 * CELL, 15.0 * CELL);
pub const LEDGE: Tile = Tile::full().one_way(true);
pub const COIN: u64 = 1;
pub const FLAG: u64 = 2;

const GRAVITY: f32 = 1_500.0;
const RUN_SPEED: f32 = 200.0;
const JUMP_SPEED: f32 = 600.0;
/// A jump still works this many ticks after running off an edge.
const GRACE_TICKS: u32 = 6;
const START: Vec2 = Vec2::new(48.0, 360.0);

/// What the player does in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub starts_jump: bool,
    pub holds_jump: bool,
    pub drops: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub world: World,
    pub hero: Character,
    pub map: BodyId,
    pub ferry: BodyId,
    pub wooden_crate: BodyId,
    pub velocity: Vec2,
    pub coins: u64,
    pub falls: u64,
    pub has_won: bool,
    ticks_of_grace: u32,
    last_foothold: Vec2,
}

fn level() -> Result<TileMap> {
    let legend = [
        ('#', Tile::full()),
        ('/', Tile::slope(0.0, 1.0)),
        ('\\', Tile::slope(1.0, 0.0)),
        ('a', Tile::slope(0.0, 0.5)),
        ('b', Tile::slope(0.5, 1.0)),
        ('=', LEDGE),
        ('o', Tile::shaped(Shape::circle(9.0)).sensor(true).user_data(COIN)),
        ('F', Tile::full().sensor(true).user_data(FLAG)),
    ];
    TileMap::from_rows(include_str!("level.txt").lines(), &legend, [CELL; 2])
}

/// Where the ferry is in a step: it swings from one side of the wide pit to the other.
fn ferry_position(step: u64) -> Vec2 {
    Vec2::new(33.5 * CELL + 3.0 * CELL * angle::direction(step as f32 / 45.0).x, 10.0 * CELL + 6.0)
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
        let wooden_crate =
            world.add(Body::dynamic(Shape::rect([CELL; 2])).at([470.0, 368.0]).friction(0.6))?;
        let hero = world.add(Body::kinematic(Shape::rect([20.0, 28.0])).at(START))?;
        Ok(Self {
            world,
            hero: Character::new(hero, Vec2::NEG_Y).step_height(6.0),
            map,
            ferry,
            wooden_crate,
            velocity: Vec2::ZERO,
            coins: 0,
            falls: 0,
            has_won: false,
            ticks_of_grace: 0,
            last_foothold: START,
        })
    }

    pub fn step(&mut self, controls: Controls, dt: f32) -> Result<()> {
        self.world.move_to(self.ferry, ferry_position(self.world.steps() + 1))?;
        self.world.step(dt)?;
        self.collect()?;
        self.move_hero(controls, dt)
    }

    fn collect(&mut self) -> Result<()> {
        for event in self.world.events() {
            let Event::Entered(entry) = event else { continue };
            match (entry.sensor.user_data, entry.sensor.cell) {
                _ if entry.body.id != self.hero.body() => {}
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
        let mut velocity = self.velocity;
        velocity.x += (controls.run * RUN_SPEED - velocity.x).clamp(-2_400.0 * dt, 2_400.0 * dt);
        // Letting go early makes a jump lower.
        velocity.y += GRAVITY * dt * if velocity.y < 0.0 && !controls.holds_jump { 2.5 } else { 1.0 };
        if controls.starts_jump && self.ticks_of_grace > 0 {
            (velocity.y, self.ticks_of_grace) = (-JUMP_SPEED, 0);
        }
        if controls.drops {
            self.hero.drop_through();
        }

        let moved = self.hero.move_and_slide(&mut self.world, velocity, dt)?;
        self.velocity = moved.velocity;
        self.ticks_of_grace =
            if moved.floor.is_some() { GRACE_TICKS } else { self.ticks_of_grace.saturating_sub(1) };

        let position = self.world.body(self.hero.body())?.position();
        if moved.floor.is_some_and(|floor| floor.body.id == self.map) {
            self.last_foothold = position;
        } else if position.y > LEVEL_SIZE.y + 4.0 * CELL {
            self.world.teleport(self.hero.body(), self.last_foothold)?;
            (self.velocity, self.falls) = (Vec2::ZERO, self.falls + 1);
        }
        Ok(())
    }
}
