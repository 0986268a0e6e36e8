//! A character mover: a kinematic body that walks, slides and rides, and is never pushed into a wall.

mod fast_path;
mod footing;
mod movement;
mod mover;
mod nearby;
mod probe;
mod settings;
#[cfg(feature = "serde")]
mod stored;
mod stuck;

use core::f32::consts::PI;

use glam::{DVec2, Vec2};

use crate::body::{BodyId, flag};
use crate::error::{Result, check_direction, check_range, check_vector};
use crate::math::limits::{MAX_SIZE, MAX_SPEED, MAX_STEP};
use crate::math::{Checksum, angle};
use crate::world::{Needed, World};
pub use movement::Movement;
use mover::{Mover, Outcome};
use nearby::Nearby;
use probe::Probe;
use settings::Settings;

/// The steepest slope that can be made walkable: 89°.
const STEEPEST: f32 = PI * 89.0 / 180.0;

/// Walks a kinematic body through a world, in side view or top-down.
///
/// The game owns the velocity: it adds gravity and input to the one that the last move returned. Call
/// [`move_and_slide`](Self::move_and_slide) once after each [`World::step`].
///
/// ```
/// use breakout_core::{Body, Character, Shape, Vec2, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Shape::rect([400.0, 20.0])).at([0.0, 110.0]))?;
/// let body = world.add(Body::kinematic(Shape::rect([12.0, 24.0])))?;
/// let mut hero = Character::new(body, [0.0, -1.0]).step_height(4.0);
///
/// let (dt, mut velocity) = (1.0 / 60.0, Vec2::ZERO);
/// for _ in 0..60 {
///     world.step(dt)?;
///     velocity = Vec2::new(90.0, velocity.y + 1000.0 * dt);
///     velocity = hero.move_and_slide(&mut world, velocity, dt)?.velocity;
/// }
/// assert!(hero.is_on_floor());
/// assert_eq!(world.body(body)?.position().y, 88.0);
/// # Ok::<(), breakout_core::Error>(())
/// ```
///
/// It is part of a game's state: save and restore it with its world.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Character {
    body: BodyId,
    up: Option<Vec2>,
    max_slope: f32,
    /// Its cosine and sine.
    slope: Vec2,
    snap: Option<f32>,
    step_height: f32,
    is_on_floor: bool,
    is_dropping: bool,
    /// The world's step whose platform moves it has already ridden.
    ridden_step: Option<u64>,
}

impl Character {
    /// A character in side view, which moves the kinematic body `body`. `up` is any direction.
    ///
    /// The values that a character is given are checked when it moves.
    pub fn new(body: BodyId, up: impl Into<Vec2>) -> Self {
        Self::top_down(body).up(up)
    }

    /// A character seen from above. It has no floor or ceiling, and slides along every surface alike.
    pub fn top_down(body: BodyId) -> Self {
        let max_slope = PI * 50.0 / 180.0;
        Self {
            body,
            up: None,
            max_slope,
            slope: angle::direction(max_slope),
            snap: None,
            step_height: 0.0,
            is_on_floor: false,
            is_dropping: false,
            ridden_step: None,
        }
    }

    /// Changes the direction that is up.
    pub fn up(self, up: impl Into<Vec2>) -> Self {
        Self { up: Some(up.into()), ..self }
    }

    /// The steepest slope that it stands and walks on, in radians, up to 89°. Default: 50°.
    ///
    /// On such a slope it keeps its level speed, uphill and down. On a steeper one it slides.
    pub fn max_slope(self, radians: f32) -> Self {
        Self { max_slope: radians, slope: angle::direction(radians), ..self }
    }

    /// How far it is drawn down to a floor that falls away as it walks. Default: `None`, for as far as its
    /// steepest slope falls over that move, plus its step height.
    pub fn snap(self, distance: impl Into<Option<f32>>) -> Self {
        Self { snap: distance.into(), ..self }
    }

    /// The highest ledge that it walks up. Default: 0.
    pub fn step_height(self, height: f32) -> Self {
        Self { step_height: height, ..self }
    }

    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Whether its last move ended on a floor.
    pub fn is_on_floor(&self) -> bool {
        self.is_on_floor
    }

    /// Makes its next move drop through the one-way platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// A hash of its state, the same on every platform. Its position is in its world's.
    pub fn checksum(&self) -> u64 {
        let sum = Checksum::new().u64(self.body.to_bits()).vec2(self.up.unwrap_or_default());
        let sum = sum.f32(self.max_slope).f32(self.snap.unwrap_or(-1.0)).f32(self.step_height);
        sum.u64(u64::from(self.is_on_floor) * 2 + u64::from(self.is_dropping))
            .u64(self.ridden_step.unwrap_or(u64::MAX))
            .finish()
    }

    /// Moves the body at `velocity` for `dt` seconds, at once, sliding along what it meets at any speed.
    ///
    /// Platforms carry and push it along the paths that they took in the last step. It pushes dynamic bodies
    /// by its body's mass. The sensors that it passes are reported by the next step, at time 0.
    pub fn move_and_slide(
        &mut self,
        world: &mut World,
        velocity: impl Into<Vec2>,
        dt: f32,
    ) -> Result<Movement> {
        let slot = world.slot_for("a character", self.body, Needed::KINEMATIC)?;
        let velocity = check_vector("velocity", velocity.into(), MAX_SPEED)?.as_dvec2();
        let dt = f64::from(check_range("the time step dt", dt, 0.0, MAX_STEP)?);
        let settings = self.settings()?;

        world.steer(slot, DVec2::ZERO);
        world.store.hot[slot as usize].flags |= flag::DRIVEN;
        world.store.keep_trails();
        let rides = self.ridden_step.replace(world.steps()) != Some(world.steps());
        let (body, mut nearby) = (world.store.body(slot), Nearby::nothing());
        nearby.look(&world.store, &body, velocity * dt, self.is_on_floor.then_some(&settings));
        let probe = Probe::new(&world.store, body, &nearby, settings, rides);
        let mut mover = Mover::new(probe, &mut world.sensors, velocity, dt);
        let outcome = *mover.run(self.is_on_floor, core::mem::take(&mut self.is_dropping));
        self.is_on_floor = outcome.movement.floor.is_some();
        Ok(apply(world, slot, &outcome))
    }

    fn settings(&self) -> Result<Settings> {
        let up = self.up.map(|up| check_direction("up", up)).transpose()?;
        check_range("max_slope", self.max_slope, 0.0, STEEPEST * (1.0 + 1e-6))?;
        let slope = self.slope.as_dvec2();
        Ok(Settings {
            up: up.map_or(DVec2::ZERO, |up| up.as_dvec2().normalize()),
            level: slope.x,
            fall: slope.y / slope.x,
            snap: self.snap.map(|snap| check_range("snap", snap, 0.0, MAX_SIZE)).transpose()?.map(f64::from),
            step_height: f64::from(check_range("step_height", self.step_height, 0.0, MAX_SIZE)?),
        })
    }
}

fn apply(world: &mut World, slot: u32, outcome: &Outcome) -> Movement {
    let start = world.store.hot[slot as usize].at;
    if outcome.at != start {
        world.announce(slot);
        let hot = &mut world.store.hot[slot as usize];
        (hot.at, hot.moved) = (outcome.at, hot.moved + (outcome.at - start).as_vec2());
        world.store.wake(slot);
        world.store.update_proxy(slot);
        world.announce(slot);
    }
    for &(pushed, velocity) in outcome.pushes.iter().flatten() {
        world.steer(pushed, velocity);
    }
    outcome.movement
}
