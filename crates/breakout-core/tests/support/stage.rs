//! Worlds that are written in pixels with y down, and played in any unit, either way up, at any step length.

use std::f32::consts::FRAC_PI_3;

use breakout_core::{Body, BodyId, Event, Rng, Shape, Vec2, World, angle};

use super::random::one_of;

pub struct Stage {
    pub world: World,
    pub rng: Rng,
    pub dt: f32,
    /// The length of a pixel.
    pub unit: f32,
    /// What a point in pixels is multiplied by.
    axes: Vec2,
}

impl Stage {
    /// It has a gravity of 1,000 pixels.
    pub fn new(seed: u64) -> Self {
        let mut stage = Self::weightless(seed);
        stage.world.set_gravity(stage.point([0.0, 1000.0])).unwrap();
        stage
    }

    pub fn weightless(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (dt, unit) =
            (1.0 / one_of(&mut rng, &[30.0, 60.0, 60.0, 144.0, 240.0]), one_of(&mut rng, &[0.01, 1.0, 70.0]));
        let axes = Vec2::new(unit, unit * one_of(&mut rng, &[1.0, -1.0]));
        Self { world: World::new(), rng, dt, unit, axes }
    }

    /// One with no gravity, in which a pixel is as long as `axes` says.
    pub fn with_axes(axes: Vec2, dt: f32) -> Self {
        Self { world: World::new(), rng: Rng::new(0), dt, unit: axes.x, axes }
    }

    pub fn point(&self, pixels: impl Into<Vec2>) -> Vec2 {
        pixels.into() * self.axes
    }

    pub fn pixels(&self, point: Vec2) -> Vec2 {
        point / self.axes
    }

    pub fn circle(&self, radius: f32) -> Shape {
        Shape::circle(radius * self.unit)
    }

    pub fn rect(&self, size: impl Into<Vec2>) -> Shape {
        Shape::rect(size.into() * self.unit)
    }

    pub fn segment(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Shape {
        Shape::segment(self.point(from), self.point(to))
    }

    /// A circle, a square, an upright capsule or a hexagon, by the remainder of `form`, within `radius` of its position.
    pub fn solid(&self, form: u64, radius: f32) -> Shape {
        let corner = |index: u8| self.point(angle::direction(f32::from(index) * FRAC_PI_3 + 0.3) * radius);
        match form % 4 {
            0 => self.circle(radius),
            1 => self.rect([1.4 * radius; 2]),
            2 => Shape::capsule(
                self.point([0.0, -0.4 * radius]),
                self.point([0.0, 0.4 * radius]),
                0.6 * radius * self.unit,
            ),
            _ => Shape::polygon((0..6).map(corner)),
        }
    }

    pub fn add(&mut self, body: Body, at: impl Into<Vec2>) -> BodyId {
        self.world.add(body.at(self.point(at))).unwrap()
    }

    /// Adds a floor at 0, which it returns, and tall walls at 0 and `width`.
    pub fn add_bin(&mut self, width: f32) -> BodyId {
        for x in [-20.0, width + 20.0] {
            self.add(Body::fixed(self.rect([40.0, 4000.0])), [x, -1000.0]);
        }
        self.add(Body::fixed(self.rect([width, 40.0])), [width / 2.0, 20.0])
    }

    pub fn position(&self, id: BodyId) -> Vec2 {
        self.world.body(id).unwrap().position() / self.axes
    }

    pub fn velocity(&self, id: BodyId) -> Vec2 {
        self.world.body(id).unwrap().velocity() / self.axes
    }

    pub fn steer(&mut self, id: BodyId, velocity: impl Into<Vec2>) {
        self.world.set_velocity(id, self.point(velocity)).unwrap();
    }

    pub fn steps(&self, seconds: f32) -> u32 {
        (seconds / self.dt).round() as u32
    }

    pub fn step(&mut self) -> Vec<Event> {
        self.world.step(self.dt).unwrap();
        self.world.events().collect()
    }

    pub fn run(&mut self, seconds: f32) -> Vec<Event> {
        (0..self.steps(seconds)).flat_map(|_| self.step()).collect()
    }

    /// Steps until every body rests, and says whether they do within that time. Nothing may stall on the way.
    pub fn settles_within(&mut self, seconds: f32) -> bool {
        (0..self.steps(seconds)).any(|_| {
            assert!(self.step().iter().all(|event| !matches!(event, Event::Stalled(_))));
            self.world.bodies().all(|body| body.is_resting())
        })
    }
}

pub fn hits(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Hit(_))).count()
}
