//! The textbook's game, built from the chapter's functions.

use super::input::{Input, Outcome};
#[cfg(feature = "serde")]
use super::snapshot_error::{SnapshotError, require};
use crate::bounce::{self, Latch, Zones};
use crate::{Aabb, Checksum, Vec2, detect, motion};

const BALL_SIZE: Vec2 = Vec2::splat(20.0);
const BALL_SPEED: f32 = 5.0;
const PADDLE_SIZE: Vec2 = Vec2::new(100.0, 20.0);
const PADDLE_TOP: f32 = 380.0;
const PADDLE_STEP: f32 = 10.0;
const PADDLE_STRIP: f32 = 5.0;
const PADDLE_ZONES: [f32; 3] = [14.0, 71.0, 14.0];
const BRICK_SIZE: Vec2 = Vec2::new(50.0, 20.0);
const BRICK_ZONES: [f32; 3] = [5.0, 40.0, 5.0];
const BRICK_COLUMNS: usize = 4;
const BRICK_COUNT: usize = 20;
const BRICK_SCORE: u64 = 100;

/// The Breakout of He Qing's textbook, tick for tick.
///
/// It leaves out two faults of the book's program: a ball never sticks in a wall, and the paddle never knocks a
/// rising ball down. It has no chance in it, and no end but winning.
///
/// ```
/// use breakout_core::game::{Classic, Input};
///
/// let mut game = Classic::new();
/// let mut input = Input::default();
/// input.launch = true;
/// game.tick(input);
/// assert_eq!(game.ball().min.to_array(), [195.0, 355.0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Classic {
    paddle_x: f32,
    /// The top-left corner.
    ball: Vec2,
    velocity: Vec2,
    waiting: bool,
    latch: Latch,
    standing: [bool; BRICK_COUNT],
    paused: bool,
}

impl Default for Classic {
    fn default() -> Self {
        Self::new()
    }
}

impl Classic {
    /// The field's width and height.
    pub const SIZE: Vec2 = Vec2::splat(400.0);
    /// How many ticks make a second.
    pub const TICKS_PER_SECOND: u32 = 50;

    /// A new game, with the ball waiting on the paddle.
    pub fn new() -> Self {
        let paddle_x = (Self::SIZE.x - PADDLE_SIZE.x) / 2.0;
        Self {
            paddle_x,
            ball: waiting_place(paddle_x),
            velocity: Vec2::new(BALL_SPEED, -BALL_SPEED),
            waiting: true,
            latch: Latch::new(false),
            standing: [true; BRICK_COUNT],
            paused: false,
        }
    }

    /// Plays one tick. A game that is won answers only to `restart`.
    pub fn tick(&mut self, input: Input) {
        if input.restart {
            *self = Self::new();
            return;
        }
        if self.outcome() != Outcome::Playing {
            return;
        }
        self.paused ^= input.pause;
        if self.paused {
            return;
        }
        self.move_paddle(input);
        self.waiting &= !input.launch;
        self.ball = if self.waiting {
            waiting_place(self.paddle_x)
        } else {
            motion::uniform(self.ball, self.velocity)
        };
        self.meet_walls();
        self.meet_bricks();
        self.velocity = self.latch.bounce(self.paddle_zones(), self.ball(), self.velocity);
    }

    fn move_paddle(&mut self, input: Input) {
        let gap = input.steering_pointer().map_or(0.0, |x| x - self.paddle().center().x);
        if (input.right || gap > PADDLE_STEP / 2.0) && self.paddle().max.x < Self::SIZE.x {
            self.paddle_x += PADDLE_STEP;
        }
        if (input.left || gap < -PADDLE_STEP / 2.0) && self.paddle_x > 0.0 {
            self.paddle_x -= PADDLE_STEP;
        }
    }

    fn meet_walls(&mut self) {
        let mut edges = detect::edges(self.ball(), Aabb::new(Vec2::ZERO, Self::SIZE));
        edges.bottom = false;
        self.velocity = bounce::off_walls(edges, self.velocity);
        let lost = self.ball.y > Self::SIZE.y;
        self.waiting |= lost;
        if edges.any() || lost {
            self.latch.arm();
        }
    }

    fn meet_bricks(&mut self) {
        for index in 0..BRICK_COUNT {
            let brick = brick_bounds(index);
            if self.standing[index]
                && detect::in_expanded(self.ball, BALL_SIZE, brick)
                && let Some(zone) = zones(brick, BRICK_ZONES).hit(self.ball())
            {
                self.standing[index] = false;
                self.velocity = bounce::off_brick(zone, self.velocity);
                self.latch.arm();
            }
        }
    }

    /// The paddle.
    pub fn paddle(&self) -> Aabb {
        Aabb::from_corner([self.paddle_x, PADDLE_TOP], PADDLE_SIZE)
    }

    /// The zones of the paddle's top strip.
    pub fn paddle_zones(&self) -> Zones {
        zones(bounce::top_strip(self.paddle(), PADDLE_STRIP), PADDLE_ZONES)
    }

    /// The ball, which collides as a square.
    pub fn ball(&self) -> Aabb {
        Aabb::from_corner(self.ball, BALL_SIZE)
    }

    /// The ball's velocity in pixels per tick. A waiting ball keeps the one that it will be launched with.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Whether the ball waits to be launched.
    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    /// All 20 bricks, row by row from the top left: `None` for one that has fallen.
    pub fn bricks(&self) -> impl Iterator<Item = Option<Aabb>> {
        self.standing.iter().enumerate().map(|(index, standing)| standing.then(|| brick_bounds(index)))
    }

    /// How many bricks stand.
    pub fn bricks_left(&self) -> usize {
        self.standing.iter().filter(|&&standing| standing).count()
    }

    /// 100 points for each fallen brick.
    pub fn score(&self) -> u64 {
        (BRICK_COUNT - self.bricks_left()) as u64 * BRICK_SCORE
    }

    /// Won once no brick stands, and never lost.
    pub fn outcome(&self) -> Outcome {
        if self.bricks_left() == 0 { Outcome::Won } else { Outcome::Playing }
    }

    /// Whether ticks change nothing until the next `pause`.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// A hash of the whole state, the same on every platform.
    pub fn checksum(&self) -> u64 {
        let flags = [self.waiting, self.latch.is_armed(), self.paused].into_iter().chain(self.standing);
        let flags = flags.fold(0, |bits, flag| bits << 1 | u64::from(flag));
        Checksum::new().f32(self.paddle_x).vec2(self.ball).vec2(self.velocity).u64(flags).finish()
    }
}

fn waiting_place(paddle_x: f32) -> Vec2 {
    Vec2::new(paddle_x + (PADDLE_SIZE.x - BALL_SIZE.x) / 2.0, PADDLE_TOP - BALL_SIZE.y)
}

fn brick_bounds(index: usize) -> Aabb {
    let (row, column) = ((index / BRICK_COLUMNS) as f32, (index % BRICK_COLUMNS) as f32);
    Aabb::from_corner([25.0 + 100.0 * column, 20.0 + 40.0 * row], BRICK_SIZE)
}

fn zones(target: Aabb, widths: [f32; 3]) -> Zones {
    Zones::new(target, widths).expect("the paddle and the bricks are inside the field")
}

/// The layout of version 1.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Classic", deny_unknown_fields)]
pub(super) struct StoredClassic {
    paddle_x: f32,
    ball: Vec2,
    velocity: Vec2,
    waiting: bool,
    latch: Latch,
    standing: [bool; BRICK_COUNT],
    paused: bool,
}

#[cfg(feature = "serde")]
impl StoredClassic {
    pub fn restore(game: &Classic) -> Result<Classic, SnapshotError> {
        let is_on_track = (0.0..=Classic::SIZE.x - PADDLE_SIZE.x).contains(&game.paddle_x);
        // A lost ball that is launched again before it is back on the paddle sinks further.
        let reach = Aabb::new(-BALL_SIZE, [Classic::SIZE.x, f32::MAX]);
        require([
            (
                is_on_track && game.paddle_x % PADDLE_STEP == 0.0,
                "the paddle is at no place that it can reach",
            ),
            (reach.contains(game.ball), "the ball is outside the field"),
            (game.velocity.abs() == Vec2::splat(BALL_SPEED), "the ball's velocity is not 5 along each axis"),
        ])?;
        Ok(game.clone())
    }
}
