//! A platformer's hero: running, jumping, wall jumps, a dash, a crouch and ladders. It needs only breakout-core and
//! serde, so copy it into your game and tune the numbers. They are in pixels and seconds, with y down.

use breakout_core::{Body, Character, Filter, Movement, Party, Result, Shape, Vec2, World};
use serde::{Deserialize, Serialize};

/// The layer of ladders, which are sensors.
pub const LADDERS: u32 = 1 << 1;

const WIDTH: f32 = 20.0;
const HEIGHT: f32 = 28.0;
const CROUCHED_HEIGHT: f32 = 14.0;

pub const GRAVITY: f32 = 1_500.0;
const FALL_SPEED: f32 = 800.0;
const RUN_SPEED: f32 = 200.0;
const CRAWL_SPEED: f32 = 90.0;
const CLIMB_SPEED: f32 = 130.0;
const FLOOR_ACCELERATION: f32 = 2_400.0;
const AIR_ACCELERATION: f32 = 1_500.0;
const SWING_ACCELERATION: f32 = 200.0;

const JUMP_SPEED: f32 = 600.0;
/// Gravity is this many times as strong once the player lets go of a jump, which makes it lower.
const JUMP_CUT: f32 = 2.5;
/// A jump still works this long after it has run off an edge, or has left a wall.
const COYOTE_TIME: f32 = 0.1;
/// A jump that is asked for this long before a landing is made at the landing.
const JUMP_BUFFER: f32 = 0.1;

const WALL_SLIDE_SPEED: f32 = 120.0;
const WALL_JUMP: Vec2 = Vec2::new(260.0, -520.0);
/// For this long after a wall jump, the player cannot steer back.
const WALL_JUMP_LOCK: f32 = 0.12;

const DASH_SPEED: f32 = 520.0;
const DASH_TIME: f32 = 0.16;

/// What the player does in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// Each from -1 to 1. Down crouches, and up and down climb.
    pub direction: Vec2,
    /// With down held, it drops through a ledge.
    pub starts_jump: bool,
    pub holds_jump: bool,
    pub starts_dash: bool,
    pub attacks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    Upright,
    Crouched,
    Climbing,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hero {
    pub character: Character,
    pub velocity: Vec2,
    pub stance: Stance,
    /// Whether it hangs from a rope, where it keeps its speed and can only pump the swing.
    pub is_swinging: bool,
    /// 1 for right, and -1 for left.
    pub facing: f32,
    /// The way that the last wall it pressed on faces.
    wall_side: f32,
    has_dash: bool,
    timers: Timers,
    #[serde(skip)]
    found: Vec<Party>,
}

/// How many seconds each has left.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Timers {
    floor: f32,
    wall: f32,
    jump_buffer: f32,
    steering_lock: f32,
    dash: f32,
}

impl Hero {
    /// Adds its body to a world. `describe` gives that body its place, its layers and so on.
    pub fn new(world: &mut World, describe: impl FnOnce(Body) -> Body) -> Result<Self> {
        let body = world.add(describe(Body::kinematic(Shape::rect([WIDTH, HEIGHT]))))?;
        Ok(Self {
            character: Character::new(body, Vec2::NEG_Y)
                .step_height(6.0)
                .corner_correction(6.0)
                .slides_on_ceilings(false),
            velocity: Vec2::ZERO,
            stance: Stance::Upright,
            is_swinging: false,
            facing: 1.0,
            wall_side: 0.0,
            has_dash: true,
            timers: Timers::default(),
            found: Vec::new(),
        })
    }

    pub fn is_dashing(&self) -> bool {
        self.timers.dash > 0.0
    }

    /// Call it once after each step of the world.
    pub fn update(&mut self, world: &mut World, controls: Controls, dt: f32) -> Result<Movement> {
        self.count_down(controls, dt);
        self.choose_stance(world, controls)?;
        if controls.starts_dash && self.has_dash && self.stance == Stance::Upright {
            (self.timers.dash, self.has_dash) = (DASH_TIME, false);
        }
        if self.is_dashing() {
            self.velocity = Vec2::X * self.facing * DASH_SPEED;
        } else if self.stance == Stance::Climbing {
            self.velocity = controls.direction * CLIMB_SPEED;
        } else if self.is_swinging {
            self.velocity += Vec2::new(controls.direction.x * SWING_ACCELERATION, GRAVITY) * dt;
        } else {
            self.run_and_fall(controls, dt);
        }
        if self.timers.jump_buffer > 0.0 {
            self.jump(controls);
        }
        let moved = self.character.move_and_slide(world, self.velocity, dt)?;
        self.feel(&moved, controls);
        Ok(moved)
    }

    fn count_down(&mut self, controls: Controls, dt: f32) {
        let Timers { floor, wall, jump_buffer, steering_lock, dash } = &mut self.timers;
        for timer in [floor, wall, &mut *jump_buffer, steering_lock, dash] {
            *timer = if *timer > dt { *timer - dt } else { 0.0 };
        }
        if controls.starts_jump {
            *jump_buffer = JUMP_BUFFER;
        }
        if controls.direction.x != 0.0 && self.timers.steering_lock == 0.0 && !self.is_dashing() {
            self.facing = controls.direction.x.signum();
        }
    }

    fn choose_stance(&mut self, world: &mut World, controls: Controls) -> Result<()> {
        let (body, is_on_floor) = (world.body(self.character.body())?, self.character.is_on_floor());
        let feet = Vec2::new(body.position().x, body.bounds().max.y);
        let mut is_ladder = |point: Vec2| {
            world
                .overlap_point(point, Filter::new().mask(LADDERS).sensors(true), &mut self.found)
                .map(|()| !self.found.is_empty())
        };
        // Going down, it feels for a ladder under its feet, so that it can climb onto one from the top.
        let is_down = controls.direction.y > 0.0;
        let is_at_ladder = is_ladder(feet + Vec2::Y * if is_down { 1.0 } else { -1.0 })?;
        let grips = self.stance == Stance::Climbing
            || (controls.direction.y != 0.0 && self.velocity.y >= -CLIMB_SPEED);
        let wanted = match () {
            () if is_at_ladder && grips => Stance::Climbing,
            () if is_down && is_on_floor => Stance::Crouched,
            () => Stance::Upright,
        };
        let height = if wanted == Stance::Crouched { CROUCHED_HEIGHT } else { HEIGHT };
        if (wanted == Stance::Crouched) != (self.stance == Stance::Crouched) {
            let (shape, at) = (Shape::rect([WIDTH, height]), feet - Vec2::Y * height / 2.0);
            if wanted != Stance::Crouched && !self.character.fits(world, &shape, at)? {
                return Ok(());
            }
            world.edit(self.character.body(), |body| body.shape(shape).at(at))?;
        }
        if wanted == Stance::Climbing && is_down {
            self.character.drop_through();
        }
        self.stance = wanted;
        Ok(())
    }

    fn run_and_fall(&mut self, controls: Controls, dt: f32) {
        if self.timers.steering_lock == 0.0 {
            let speed = if self.stance == Stance::Crouched { CRAWL_SPEED } else { RUN_SPEED };
            let most = dt * if self.character.is_on_floor() { FLOOR_ACCELERATION } else { AIR_ACCELERATION };
            self.velocity.x += (controls.direction.x * speed - self.velocity.x).clamp(-most, most);
        }
        let gravity = GRAVITY * if self.velocity.y < 0.0 && !controls.holds_jump { JUMP_CUT } else { 1.0 };
        let hugs_wall = self.timers.wall > 0.0 && controls.direction.x * self.wall_side < 0.0;
        self.velocity.y =
            (self.velocity.y + gravity * dt).min(if hugs_wall { WALL_SLIDE_SPEED } else { FALL_SPEED });
    }

    fn jump(&mut self, controls: Controls) {
        if self.stance == Stance::Crouched && controls.direction.y > 0.0 {
            self.character.drop_through();
        } else if self.stance == Stance::Climbing {
            (self.velocity.y, self.stance) = (-JUMP_SPEED, Stance::Upright);
        } else if self.timers.floor > 0.0 {
            self.velocity.y = -JUMP_SPEED;
        } else if self.timers.wall > 0.0 {
            (self.velocity, self.facing) = (WALL_JUMP * Vec2::new(self.wall_side, 1.0), self.wall_side);
            self.timers.steering_lock = WALL_JUMP_LOCK;
        } else {
            return;
        }
        self.timers = Timers { steering_lock: self.timers.steering_lock, ..Timers::default() };
    }

    fn feel(&mut self, moved: &Movement, controls: Controls) {
        self.velocity = moved.velocity;
        if moved.floor.is_some() || self.stance == Stance::Climbing {
            self.has_dash = !self.is_dashing();
            self.timers.floor = COYOTE_TIME;
        } else if let Some(wall) =
            moved.wall.filter(|wall| wall.normal.y.abs() < 0.1 && controls.direction.x != 0.0)
        {
            (self.timers.wall, self.wall_side) = (COYOTE_TIME, wall.normal.x.signum());
        }
    }
}
