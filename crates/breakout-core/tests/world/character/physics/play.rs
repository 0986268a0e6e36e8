//! Plays a scene with every shape of character, in two units and either way up.

use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};

use breakout_core::{Body, BodyId, Character, Event, Filter, Joint, JointId, Movement, Shape, Vec2};

use crate::support::DT;
use crate::support::rigid::GRAVITY;
use crate::support::stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Box,
    Circle,
    Capsule,
    /// Hexagons that stand on a side, and on a corner.
    Nut,
    Gem,
}

pub struct Play {
    stage: Stage,
    pub form: Form,
    /// Those of every frame so far.
    pub events: Vec<Event>,
}

/// A character, and the velocity that a game keeps for it.
pub struct Hero {
    pub character: Character,
    pub id: BodyId,
    pub velocity: Vec2,
}

pub fn from_above(scene: impl Fn(&mut Play)) {
    every_way(0.0, scene);
}

pub fn from_the_side(scene: impl Fn(&mut Play)) {
    every_way(GRAVITY, scene);
}

fn every_way(gravity: f32, scene: impl Fn(&mut Play)) {
    let mut failures = Vec::new();
    let forms = [Form::Box, Form::Circle, Form::Capsule, Form::Nut, Form::Gem];
    for (form, down) in forms.into_iter().zip([1.0, -1.0].into_iter().cycle()) {
        for axes in [[1.0, down], [0.02, -0.02 * down]] {
            let mut play = Play::new(form, axes, gravity);
            if catch_unwind(AssertUnwindSafe(|| scene(&mut play))).is_err() {
                eprintln!("That was {form:?}, with the axes {axes:?}.");
                failures.push((form, axes));
            }
        }
    }
    assert!(failures.is_empty(), "it fails for {failures:?}");
}

impl Deref for Play {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Play {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

impl Play {
    pub fn new(form: Form, axes: [f32; 2], gravity: f32) -> Self {
        let mut stage = Stage::with_axes(axes.into(), DT);
        stage.world.set_gravity(stage.point([0.0, gravity])).unwrap();
        Self { stage, form, events: Vec::new() }
    }

    /// The same view with an empty world.
    pub fn start_over(&mut self) {
        let gravity = self.world.gravity();
        (self.world, self.events) = Default::default();
        self.world.set_gravity(gravity).unwrap();
    }

    /// A shape of its form that reaches `half` up and down, and `half_width` to each side.
    pub fn figure(&self, half: f32) -> Shape {
        let width = self.half_width(half);
        let hexagon = |half_of_it: [[f32; 2]; 3]| {
            let corners = half_of_it.map(|corner| self.point(Vec2::from(corner) * Vec2::new(width, half)));
            Shape::polygon(corners.into_iter().chain(corners.map(|corner| -corner)))
        };
        match self.form {
            Form::Box => self.rect([2.0 * width, 2.0 * half]),
            Form::Circle => self.circle(half),
            Form::Capsule => {
                let end = self.point([0.0, half - width]);
                Shape::capsule(-end, end, width * self.unit)
            }
            Form::Nut => hexagon([[1.0, 0.0], [0.6, 1.0], [-0.6, 1.0]]),
            Form::Gem => hexagon([[1.0, -0.6], [1.0, 0.6], [0.0, 1.0]]),
        }
    }

    pub fn half_width(&self, half: f32) -> f32 {
        if self.form == Form::Circle { half } else { 0.7 * half }
    }

    /// One that is 20 tall.
    pub fn hero(&mut self, mass: f32, at: impl Into<Vec2>) -> Hero {
        self.hero_of(self.figure(10.0), mass, at)
    }

    pub fn hero_of(&mut self, shape: Shape, mass: f32, at: impl Into<Vec2>) -> Hero {
        let id = self.add(Body::kinematic(shape).mass(mass), at);
        let character = match self.world.gravity() {
            Vec2::ZERO => Character::top_down(id),
            gravity => Character::new(id, -gravity),
        };
        Hero { character, id, velocity: Vec2::ZERO }
    }

    /// One that is put on the floor below.
    pub fn standing(&mut self, mass: f32, at: impl Into<Vec2>) -> Hero {
        let (mut hero, distance) = (self.hero(mass, at), 40.0 * self.unit);
        hero.character.snap_to_floor(&mut self.world, distance).unwrap().unwrap();
        hero
    }

    /// Adds a box, as `body` describes it.
    pub fn block(&mut self, body: impl Fn(Shape) -> Body, size: [f32; 2], at: impl Into<Vec2>) -> BodyId {
        let body = body(self.rect(size));
        self.add(body, at)
    }

    pub fn ball(&mut self, body: impl Fn(Shape) -> Body, radius: f32, at: impl Into<Vec2>) -> BodyId {
        let body = body(self.circle(radius));
        self.add(body, at)
    }

    /// Its top is at y = 0.
    pub fn add_floor(&mut self) {
        self.block(|shape| Body::fixed(shape).friction(0.6), [4000.0, 100.0], [0.0, 50.0]);
    }

    pub fn join(&mut self, joint: impl Fn(&Self) -> Joint) -> JointId {
        let joint = joint(self);
        self.world.add_joint(joint).unwrap()
    }

    /// What an angle is multiplied by, to go between the scene and its world.
    pub fn handedness(&self) -> f32 {
        self.point(Vec2::Y).y.signum()
    }

    pub fn angle(&self, id: BodyId) -> f32 {
        self.world.body(id).unwrap().angle() * self.handedness()
    }

    pub fn hits_on(&self, id: BodyId) -> usize {
        self.events
            .iter()
            .filter(|event| matches!(event, Event::Hit(hit) if hit.seen_from(id).is_some()))
            .count()
    }

    pub fn tick(&mut self) {
        let events = self.step();
        self.events.extend(events);
    }

    /// A move with gravity, in which it walks at `speed`, or else keeps its velocity.
    pub fn slide(&mut self, hero: &mut Hero, speed: impl Into<Option<f32>>, filter: Filter<'_>) -> Movement {
        let wish = self.point([speed.into().unwrap_or(hero.velocity.x), hero.velocity.y])
            + self.world.gravity() * DT;
        let movement =
            hero.character.move_and_slide_with(&mut self.world, wish, DT, filter, &mut Vec::new()).unwrap();
        assert!(movement.crushed_by.is_none(), "crushed in step {}", self.world.steps());
        hero.velocity = self.pixels(movement.velocity);
        movement
    }

    /// A step, and then that move.
    pub fn frame(&mut self, hero: &mut Hero, speed: impl Into<Option<f32>>) -> Movement {
        self.tick();
        self.slide(hero, speed, Filter::new())
    }

    pub fn walk(&mut self, hero: &mut Hero, speed: impl Into<Option<f32>> + Copy, frames: u32) {
        (0..frames).for_each(|_| _ = self.frame(hero, speed));
    }
}
