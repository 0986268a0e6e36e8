//! The hero's visit to a level.

use breakout_core::{Filter, Rng, Shape, Vec2, World};
use breakout_maps::{Item, Level, Loader, Role};
use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};

use crate::controller::{Controls, Hero, LADDERS};
use crate::source::{self, Source};

/// The size of a cell that the hero was tuned for.
const CELL: f32 = 32.0;
const WATER: u32 = 1 << 2;

pub struct Visit {
    world: World,
    level: Level,
    hero: Hero,
    start: Vec2,
    landings: u64,
    falls: u64,
}

/// The words that levels commonly use, over what it would be `otherwise`.
fn rules(item: &Item<'_>, otherwise: Role) -> Role {
    match () {
        () if item.is("ladder") => Role::SENSOR.layer(LADDERS),
        () if item.is("water") => Role::SENSOR.layer(WATER).pooled(true),
        () if item.is("platform") && otherwise == Role::SOLID => Role::ONE_WAY,
        () => otherwise,
    }
}

/// Where the level says that the player starts, or else a clear place with ground under it.
fn find_start(world: &World, level: &Level) -> Result<Vec2> {
    let named =
        ["player", "mainPlayer", "hero", "start", "spawn"].into_iter().filter_map(|word| level.object(word));
    let (bounds, mut rng, mut found) = (level.areas[0].bounds, Rng::new(0), Vec::new());
    let random = (0..10_000)
        .map(|_| bounds.min + bounds.size() * Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0)));
    for at in named.flat_map(|object| [object.center, object.center - Vec2::Y * CELL]).chain(random) {
        world.overlap_shape(&Shape::rect([CELL; 2]), at, Filter::new(), &mut found)?;
        if found.is_empty() && world.cast_ray(at, Vec2::Y * bounds.size().y, Filter::new())?.is_some() {
            return Ok(at);
        }
    }
    Ok(Vec2::new(bounds.center().x, bounds.min.y - CELL))
}

impl Visit {
    pub fn new(source: &Source) -> Result<Self> {
        let cell_size = source.load(&Loader::new().rules(|_| Role::NOTHING))?.1.cell_size;
        let loader = Loader::new().scale(CELL / cell_size.y).rules(|item| rules(item, source.role(item)));
        let (mut world, level) = source.load(&loader)?;
        source::report(&level);
        let start = find_start(&world, &level)?;
        let hero = Hero::new(&mut world, |body| body.at(start))?;
        Ok(Self { world, level, hero, start, landings: 0, falls: 0 })
    }
}

impl App for Visit {
    fn settings(&self) -> Settings {
        Settings::new("Map").keys("The arrows run, crouch and climb.\nSpace jumps, and X dashes.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        let controls = Controls {
            direction: input.direction(),
            starts_jump: input.is_pressed(Key::Space),
            holds_jump: input.is_held(Key::Space),
            starts_dash: input.is_pressed(Key::Action),
            attacks: false,
        };
        let (body, stood) = (self.hero.character.body(), self.hero.character.is_on_floor());
        self.world.step(dt)?;
        self.landings +=
            u64::from(self.hero.update(&mut self.world, controls, dt)?.floor.is_some() && !stood);
        if self.world.body(body)?.position().y > self.level.bounds.max.y + 8.0 * CELL {
            self.world.teleport(body, self.start)?;
            (self.hero.velocity, self.falls) = (Vec2::ZERO, self.falls + 1);
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        let steps = self.world.steps();
        let way = if Rng::new(steps / 120).below(3) == 0 { Key::Left } else { Key::Right };
        Input::new().hold(way, true).hold(Key::Space, true).press(Key::Space, steps % 70 == 40)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        let hero = self.world.body(self.hero.character.body()).expect("the hero is never removed");
        canvas.set_origin(hero.interpolated(alpha) - canvas.size() * 0.5);
        canvas.debug_lines(&self.world);
        for object in &self.level.objects {
            let name = if object.name.is_empty() { &object.class } else { &object.name };
            canvas.text(name, object.center, Align::Center, 12.0, Color::GRAY);
        }
        canvas.shape(&hero.shape(), hero.interpolated(alpha), Color::ORANGE);
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("bodies", self.level.bodies.len() as u64), ("landings", self.landings), ("falls", self.falls)]
    }
}
