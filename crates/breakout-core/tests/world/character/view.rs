//! A stage for characters that is described once, in pixels with y down, and played in several views.

use breakout_core::{Body, BodyId, Character, Filter, Hit, Movement, Shape, Vec2, World};

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Box,
    Circle,
    Capsule,
    /// A box with its corners cut off.
    Octagon,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub world: World,
    pub build: Build,
    /// What each axis is multiplied by.
    pub scale: Vec2,
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub mover: Character,
    pub velocity: Vec2,
    pub contacts: Vec<Hit>,
    /// How far its position is above its feet.
    pub half: f32,
}

/// Each build as given, mirrored, and with y up in metres. The polygon, which is the slowest, has only the last.
pub fn stages() -> impl Iterator<Item = Stage> {
    let scales = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::new(0.02, -0.02)];
    let views = [Build::Box, Build::Circle, Build::Capsule]
        .into_iter()
        .flat_map(move |it| scales.map(|scale| (it, scale)));
    views.chain([(Build::Octagon, scales[2])]).map(|(build, scale)| {
        let mut world = World::new();
        world.set_gravity(Vec2::Y * GRAVITY * scale).unwrap();
        println!("{build:?} at a scale of {scale}");
        Stage { world, build, scale }
    })
}

/// The same, with ground whose top is at y = 0.
pub fn grounded() -> impl Iterator<Item = Stage> {
    stages().map(|mut stage| {
        stage.block([-5000.0, 0.0], [5000.0, 50.0]);
        stage
    })
}

impl Stage {
    pub fn out(&self, vector: impl Into<Vec2>) -> Vec2 {
        vector.into() * self.scale
    }

    pub fn length(&self, length: f32) -> f32 {
        length * self.scale.x.abs()
    }

    pub fn up(&self) -> Vec2 {
        self.out(Vec2::NEG_Y).normalize()
    }

    pub fn add(&mut self, body: Body) -> BodyId {
        self.world.add(body).unwrap()
    }

    /// A body that fills the box between two corners.
    pub fn boxed(&self, kind: fn(Shape) -> Body, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> Body {
        kind(Shape::rect(self.out([x1 - x0, y1 - y0]).abs())).at(self.out([x0 + x1, y0 + y1]) / 2.0)
    }

    pub fn block(&mut self, min: [f32; 2], max: [f32; 2]) -> BodyId {
        self.add(self.boxed(Body::fixed, min, max))
    }

    pub fn platform(&mut self, min: [f32; 2], max: [f32; 2]) -> BodyId {
        self.add(self.boxed(Body::kinematic, min, max))
    }

    pub fn segment(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Body {
        Body::fixed(Shape::segment(self.out(from), self.out(to)))
    }

    pub fn polygon(&mut self, corners: &[[f32; 2]]) -> BodyId {
        self.add(Body::fixed(Shape::polygon(corners.iter().map(|&corner| self.out(corner)))))
    }

    pub fn send(&mut self, id: BodyId, velocity: [f32; 2]) {
        self.world.set_velocity(id, self.out(velocity)).unwrap();
    }

    pub fn at(&self, id: BodyId) -> Vec2 {
        self.world.body(id).unwrap().position() / self.scale
    }

    /// A character 10 wide, with its feet here.
    pub fn hero(&mut self, [x, y]: [f32; 2]) -> Hero {
        let (shape, half) = match self.build {
            Build::Box => (Shape::rect(self.out([10.0, 20.0]).abs()), 10.0),
            Build::Circle => (Shape::circle(self.length(5.0)), 5.0),
            Build::Capsule => {
                (Shape::capsule(self.out([0.0, -5.0]), self.out([0.0, 5.0]), self.length(5.0)), 10.0)
            }
            Build::Octagon => {
                let half =
                    [[4.0, -10.0], [5.0, -8.0], [5.0, 8.0], [4.0, 10.0]].map(|corner| self.out(corner));
                (Shape::polygon(half.into_iter().chain(half.map(|corner| -corner))), 10.0)
            }
        };
        let body = self.add(Body::kinematic(shape).at(self.out([x, y - half])));
        Hero { mover: Character::new(body, self.up()), velocity: Vec2::ZERO, contacts: Vec::new(), half }
    }

    /// One that has fallen from here, and stands.
    pub fn standing(&mut self, feet: [f32; 2]) -> Hero {
        let mut hero = self.hero(feet);
        assert!(hero.mover.snap_to_floor(&mut self.world, 500.0 * self.scale.x.abs()).unwrap().is_some());
        hero
    }

    pub fn feet(&self, hero: &Hero) -> Vec2 {
        self.at(hero.mover.body()) + Vec2::Y * hero.half
    }

    pub fn step(&mut self) {
        self.world.step(DT).unwrap();
    }

    pub fn slide(&mut self, hero: &mut Hero, velocity: [f32; 2]) -> Movement {
        let velocity = self.out(velocity);
        let moved =
            hero.mover.move_and_slide_with(&mut self.world, velocity, DT, Filter::new(), &mut hero.contacts);
        hero.velocity = moved.as_ref().unwrap().velocity / self.scale;
        moved.unwrap()
    }

    /// One move with gravity, and no step.
    pub fn walk(&mut self, hero: &mut Hero, speed: f32) -> Movement {
        self.slide(hero, [speed, hero.velocity.y + GRAVITY * DT])
    }

    pub fn run(&mut self, hero: &mut Hero, speed: f32, frames: usize) -> Vec<Movement> {
        let frame = |_| {
            self.step();
            self.walk(hero, speed)
        };
        (0..frames).map(frame).collect()
    }

    #[track_caller]
    pub fn assert_feet(&self, hero: &Hero, feet: [f32; 2]) {
        assert!(self.feet(hero).abs_diff_eq(feet.into(), 0.03), "at {}, not {feet:?}", self.feet(hero));
    }
}

impl Hero {
    pub fn set(&mut self, change: impl FnOnce(Character) -> Character) {
        self.mover.edit(change).unwrap();
    }
}
