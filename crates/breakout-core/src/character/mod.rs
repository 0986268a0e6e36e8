//! A character mover: a kinematic body that walks, slides and rides, and is never pushed into a wall.

mod carriers;
mod casts;
mod corners;
mod driver;
mod fast_path;
mod floors;
mod footing;
mod gait;
mod joints;
mod leaning;
mod movement;
mod mover;
mod moves;
mod nearby;
mod order;
mod pressing;
mod probe;
mod riders;
mod sight;
#[cfg(feature = "serde")]
mod stored;
mod stuck;
mod turns;

use glam::Vec2;

use crate::body::BodyId;
use crate::character_table::CharacterSettings;
use crate::error::Result;
use crate::math::Checksum;
pub use movement::Movement;

/// Walks a kinematic body through a world, in side view or top-down.
///
/// The game owns the velocity: it adds gravity and input to the one that the last move returned. Call
/// [`move_and_slide`](Self::move_and_slide) once after each [`World::step`](crate::World::step).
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
    settings: CharacterSettings,
    is_on_floor: bool,
    is_dropping: bool,
    /// The world's step whose platform moves it has already ridden.
    ridden_step: Option<u64>,
}

impl Character {
    /// A character in side view, which moves the kinematic body `body`. `up` is any direction.
    ///
    /// The values that a character is given are checked when it is [registered](Self::register), and when it moves.
    pub fn new(body: BodyId, up: impl Into<Vec2>) -> Self {
        Self::top_down(body).up(up)
    }

    /// A character seen from above. It has no floor or ceiling, and slides along every surface alike.
    pub fn top_down(body: BodyId) -> Self {
        Self {
            body,
            settings: CharacterSettings::default(),
            is_on_floor: false,
            is_dropping: false,
            ridden_step: None,
        }
    }

    /// Changes its settings in play. If one is bad, none changes.
    ///
    /// ```
    /// # use breakout_core::{Body, Character, Shape, Vec2, World};
    /// # let body = World::new().add(Body::kinematic(Shape::rect([12.0, 24.0])))?;
    /// let mut hero = Character::new(body, Vec2::NEG_Y);
    /// hero.edit(|hero| hero.up(Vec2::Y).step_height(4.0))?;
    /// assert_eq!(hero.up_direction(), Some(Vec2::Y));
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn edit(&mut self, change: impl FnOnce(Self) -> Self) -> Result<()> {
        let changed = change(self.clone());
        changed.settings.validate()?;
        *self = changed;
        Ok(())
    }

    /// Changes the direction that is up.
    pub fn up(self, up: impl Into<Vec2>) -> Self {
        Self { settings: self.settings.with_up(Some(up.into())), ..self }
    }

    /// Makes it [top-down](Self::top_down), as for swimming or climbing.
    pub fn without_up(self) -> Self {
        Self { settings: self.settings.with_up(None), is_on_floor: false, ..self }
    }

    /// The steepest slope that it stands and walks on, in radians, up to 89°. Default: 50°. On a steeper one it slides.
    pub fn max_slope(self, radians: f32) -> Self {
        Self { settings: self.settings.with_max_slope(radians), ..self }
    }

    /// How far it is drawn down to a floor that falls away as it walks. Default: `None`, for as far as its
    /// steepest slope falls over that move, plus its step height.
    pub fn snap(mut self, distance: impl Into<Option<f32>>) -> Self {
        self.settings.snap = distance.into();
        self
    }

    /// The highest ledge that it walks up, above the plane of its floor. Default: 0.
    pub fn step_height(mut self, height: f32) -> Self {
        self.settings.step_height = height;
        self
    }

    /// How far one move may shift it sideways, past an edge that it only clips. Default: 0.
    ///
    /// That is the edge of a ceiling in a jump, of a wall that it flies into at 45° or flatter, or of a platform that would
    /// crush it. Top-down, it is the edge of any wall.
    pub fn corner_correction(mut self, distance: f32) -> Self {
        self.settings.options.corner_correction = distance;
        self
    }

    /// Whether the speed that it is given counts along a slope. Default: `false`, so it keeps its level speed, uphill and down.
    pub fn constant_speed(mut self, is_constant: bool) -> Self {
        self.settings.options.constant_speed = is_constant;
        self
    }

    /// Whether a slanted ceiling turns its jump aside. Otherwise that ends the jump. Default: `true`.
    pub fn slides_on_ceilings(mut self, slides: bool) -> Self {
        self.settings.options.slides_on_ceilings = slides;
        self
    }

    /// Whether leaving a platform adds the platform's velocity to its own, and landing takes it off. Default: `true`.
    pub fn inherits_velocity(mut self, inherits: bool) -> Self {
        self.settings.options.inherits_velocity = inherits;
        self
    }

    /// The layers whose bodies take it along when it stands on them. The default, `None`, is all, but none for top-down.
    ///
    /// Top-down, it goes with a kinematic body on these layers that holds its middle. Make that body a sensor.
    pub fn carried_by(mut self, layers: impl Into<Option<u32>>) -> Self {
        self.settings.options.carried_by = layers.into();
        self
    }

    /// The layers whose moving bodies push and crush it. The others still block its way, but pass through it. Default: all.
    pub fn pushed_by(mut self, layers: u32) -> Self {
        self.settings.options.pushed_by = layers;
        self
    }

    /// The layers whose dynamic bodies knock it back. Default: none.
    ///
    /// Its next move adds its share of each [hit](crate::Hit), by the two masses, to the velocity that it is given.
    pub fn knocked_back_by(mut self, layers: u32) -> Self {
        self.settings.options.knocked_back_by = layers;
        self
    }

    /// The layers on which its landings and bumps count as [hits](crate::Hit). Default: none.
    ///
    /// The next step reports each at time 0, and wears out the [hit counts](crate::Body::hits) of both. To go on standing or
    /// pressing is no hit.
    pub fn strikes(mut self, layers: u32) -> Self {
        self.settings.options.strikes = layers;
        self
    }

    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The direction that is up, as it was given. Top-down, there is none.
    pub fn up_direction(&self) -> Option<Vec2> {
        self.settings.given_up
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
        let sum = self.settings.add_to(Checksum::new().u64(self.body.to_bits()));
        sum.u64(u64::from(self.is_on_floor) * 2 + u64::from(self.is_dropping))
            .u64(self.ridden_step.unwrap_or(u64::MAX))
            .finish()
    }
}
