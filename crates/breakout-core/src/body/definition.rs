use glam::{DVec2, Vec2};

use super::rules::Rules;
use super::turning::Turning;
use crate::error::{Result, check_count, check_direction, check_range, check_vector};
use crate::math::limits::{MAX_ACCELERATION, MAX_COEFFICIENT, MAX_COORDINATE, MAX_MASS, MAX_SPEED, MIN_MASS};
use crate::shape::Shape;

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never moves, and costs a step nothing: a wall or a brick.
    Fixed,
    /// It goes where its velocity says, whatever is in the way: a paddle or a lift.
    Kinematic,
    /// It falls, bounces, slides and is pushed: a ball or a crate.
    Dynamic,
}

/// The description of a body, for [`World::add`](crate::World::add) and [`World::edit`](crate::World::edit).
///
/// Lengths are in any one unit, and times in seconds. The world checks the values when it takes the body.
///
/// ```
/// use breakout_core::{Body, Shape, World};
///
/// let mut world = World::new();
/// let brick = Body::fixed(Shape::rect([40.0, 20.0])).hits(2).user_data(100);
/// for column in 0..10 {
///     world.add(brick.at([40.0 * column as f32, 60.0]))?;
/// }
/// assert_eq!(world.len(), 10);
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Body {
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    pub(crate) at: DVec2,
    pub(crate) velocity: DVec2,
    pub(crate) acceleration: Vec2,
    pub(crate) gravity_scale: f32,
    pub(crate) drag: f32,
    pub(crate) max_speed: Option<f32>,
    pub(crate) max_push_speed: Option<f32>,
    pub(crate) mass: f32,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    pub(crate) layer: u32,
    pub(crate) mask: u32,
    pub(crate) is_sensor: bool,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) hits: Option<u32>,
    pub(crate) user_data: u64,
    pub(crate) turning: Turning,
    pub(crate) rules: Rules,
}

impl Body {
    /// A body of any kind, at the origin and at rest.
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            at: DVec2::ZERO,
            velocity: DVec2::ZERO,
            acceleration: Vec2::ZERO,
            gravity_scale: 1.0,
            drag: 0.0,
            max_speed: None,
            max_push_speed: None,
            mass: 1.0,
            restitution: 0.0,
            friction: 0.0,
            layer: 1,
            mask: u32::MAX,
            is_sensor: false,
            one_way: None,
            hits: None,
            user_data: 0,
            turning: Turning::NONE,
            rules: Rules::NONE,
        }
    }

    /// A [fixed](Kind::Fixed) body.
    pub fn fixed(shape: Shape) -> Self {
        Self::new(Kind::Fixed, shape)
    }

    /// A [kinematic](Kind::Kinematic) body.
    pub fn kinematic(shape: Shape) -> Self {
        Self::new(Kind::Kinematic, shape)
    }

    /// A [dynamic](Kind::Dynamic) body.
    pub fn dynamic(shape: Shape) -> Self {
        Self::new(Kind::Dynamic, shape)
    }

    /// Changes its kind.
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Changes its shape.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Its position: the center of a rectangle or circle, and the origin of another shape's points.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { at: position.into().as_dvec2(), ..self }
    }

    /// Its velocity, per second. For a body that [tumbles](Self::tumbles), it is that of its center of mass. A fixed body drops it.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into().as_dvec2(), ..self }
    }

    /// Its own acceleration, per second squared, on top of the world's gravity. Default: none.
    pub fn acceleration(self, acceleration: impl Into<Vec2>) -> Self {
        Self { acceleration: acceleration.into(), ..self }
    }

    /// How much of the world's gravity a dynamic body feels. Default: 1. A kinematic body feels none.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Each step divides its velocity by `1 + drag * dt`, and its spin too if it [tumbles](Self::tumbles). Default: 0.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// The speed that it is slowed to at the start of each step. Default: `None`.
    pub fn max_speed(self, max_speed: impl Into<Option<f32>>) -> Self {
        Self { max_speed: max_speed.into(), ..self }
    }

    /// The greatest speed, per second, at which a dynamic body is moved out of what it overlaps, and at which it moves others
    /// out of itself. A pair uses the lower of its two. Nothing gains velocity by it.
    ///
    /// Default: `None`. It then leaves a fixed or kinematic solid at once, and is eased out of a dynamic one by at most its own
    /// radius or half width in a step.
    pub fn max_push_speed(self, max_push_speed: impl Into<Option<f32>>) -> Self {
        Self { max_push_speed: max_push_speed.into(), ..self }
    }

    /// Its mass, by which two dynamic bodies share a blow. Default: 1, whatever its size. For a mass that follows the size, multiply
    /// [`Shape::area`] by a density. A compound has the mass of its [root](crate::BodyRef::root) alone.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// The share of the closing speed that a bounce gives back, from 0 (it slides) to 1. Default: 0.
    /// A pair uses the larger of its two, unless [told otherwise](Self::restitution_combine).
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Its coefficient of friction: a contact resists sliding with up to this times the force that presses the two together.
    /// Default: 0, on which nothing grips or rolls. A pair uses the larger of its two,
    /// unless [told otherwise](Self::friction_combine).
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The bits of the layers that it is on. Default: 1.
    pub fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// The bits of the layers that it meets. Default: all. Two bodies meet only if each one's layer is in the
    /// other's mask.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// A sensor stops nothing and is stopped by nothing. It reports the kinematic and dynamic bodies that
    /// enter and leave it. Default: `false`.
    pub fn sensor(self, is_sensor: bool) -> Self {
        Self { is_sensor, ..self }
    }

    /// Makes it solid only on the side that faces `direction`: up, for a platform. It stops what meets it
    /// from outside with a normal that has a positive share of that direction, and pushes nothing out.
    pub fn one_way(self, direction: impl Into<Vec2>) -> Self {
        Self { one_way: Some(direction.into()), ..self }
    }

    /// Makes it solid on every side, which is the default.
    pub fn all_ways(self) -> Self {
        Self { one_way: None, ..self }
    }

    /// It breaks at this many [hits](crate::Hit), after reflecting the last. Default: `None`, for never.
    ///
    /// Two solids that are met at once, at a seam or in a corner, are two hits.
    pub fn hits(self, hits: impl Into<Option<u32>>) -> Self {
        Self { hits: hits.into(), ..self }
    }

    /// A number of the caller's, which comes back in events and queries. Default: 0.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.shape.validate()?;
        if self.turning != Turning::NONE {
            self.turning.validate(&self.shape)?;
        }
        check_vector("position", self.at.as_vec2(), MAX_COORDINATE)?;
        check_vector("velocity", self.velocity.as_vec2(), MAX_SPEED)?;
        check_vector("acceleration", self.acceleration, MAX_ACCELERATION)?;
        check_range("gravity_scale", self.gravity_scale, -MAX_COEFFICIENT, MAX_COEFFICIENT)?;
        check_range("drag", self.drag, 0.0, MAX_COEFFICIENT)?;
        check_range("max_speed", self.max_speed.unwrap_or(0.0), 0.0, 2.0 * MAX_SPEED)?;
        check_range("max_push_speed", self.max_push_speed.unwrap_or(0.0), 0.0, 2.0 * MAX_SPEED)?;
        check_range("stop_speed", self.rules.stop_speed, 0.0, 2.0 * MAX_SPEED)?;
        check_range("mass", self.mass, MIN_MASS, MAX_MASS)?;
        check_range("restitution", self.restitution, 0.0, 1.0)?;
        check_range("friction", self.friction, 0.0, MAX_COEFFICIENT)?;
        check_direction("one_way", self.one_way.unwrap_or(Vec2::X))?;
        check_count("hits", self.hits.unwrap_or(1) as usize, 1, u32::MAX as usize)
    }
}
