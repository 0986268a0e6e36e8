//! The description of a joint, and the settings that several kinds share.

use glam::{DVec2, Vec2};

use super::coordinates::{Coordinate, Motor, Spring};
use crate::body::BodyId;
use crate::error::{Error, Result, check_direction, check_range, check_vector};
use crate::math::limits::{MAX_COEFFICIENT, MAX_COORDINATE, MAX_SIZE, MAX_SPEED};

/// The kind of a [`Joint`], named for the function that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// [`Joint::rope`].
    Rope,
    /// [`Joint::rod`].
    Rod,
    /// [`Joint::spring`].
    Spring,
    /// [`Joint::hinge`].
    Hinge,
    /// [`Joint::slider`].
    Slider,
    /// [`Joint::weld`].
    Weld,
    /// [`Joint::wheel`].
    Wheel,
    /// [`Joint::drag`].
    Drag,
}

/// The description of a joint, for [`World::add_joint`](crate::World::add_joint), which checks it.
///
/// A joint ties a first body `a` to a second body `b`. Either may be `None`, for the world itself. Its points and its axis are
/// given in the world, as the bodies lie when it is added, and stay on the bodies from then on. It holds at any ratio of masses,
/// and gives way only to fixed and kinematic bodies.
///
/// ```
/// use breakout_core::{Body, Joint, Shape, World};
///
/// let mut world = World::new();
/// let door = world.add(Body::dynamic(Shape::rect([100.0, 4.0])).at([50.0, 0.0]).tumbles(true))?;
/// let hinge = world.add_joint(Joint::hinge(None, door, [0.0, 0.0]).limits(0.0, 1.5).motor(2.0, 1e6))?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.joint(hinge)?.angle() - 1.5).abs() < 1e-3);
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) ends: [Option<BodyId>; 2],
    /// Each is in its body's frame if that `is_local`, and otherwise in the world.
    pub(crate) anchors: [DVec2; 2],
    pub(crate) is_local: bool,
    /// In the world, until it has a `reference`. Then it is in the frame of the first body.
    pub(crate) axis: DVec2,
    /// The angle of the second body from the first at which the joint's own is zero. It has one once it has been added.
    pub(crate) reference: Option<f64>,
    pub(crate) length: Option<f32>,
    pub(crate) limits: [f32; 2],
    pub(crate) motor: Motor,
    pub(crate) spring: Spring,
    pub(crate) target: f32,
    /// The force and the torque past which it breaks.
    pub(crate) strength: [f32; 2],
    pub(crate) collides: bool,
}

const NO_LIMITS: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];

impl Joint {
    pub(crate) fn new(kind: JointKind, ends: [Option<BodyId>; 2], anchors: [Vec2; 2]) -> Self {
        Self {
            kind,
            ends,
            anchors: anchors.map(|anchor| anchor.as_dvec2()),
            is_local: false,
            axis: DVec2::X,
            reference: None,
            length: None,
            limits: NO_LIMITS,
            motor: Motor::OFF,
            spring: Spring::OFF,
            target: 0.0,
            strength: [f32::INFINITY; 2],
            collides: !matches!(
                kind,
                JointKind::Hinge | JointKind::Slider | JointKind::Weld | JointKind::Wheel
            ),
        }
    }

    /// Replaces its anchors with points in each body's own frame: relative to the body's position, at an angle of 0. For an end that
    /// is `None`, give a point of the world. Bodies that do not fit these anchors are eased into place, and gain no velocity by it.
    pub fn local_anchors(mut self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        (self.anchors, self.is_local) = ([on_a.into().as_dvec2(), on_b.into().as_dvec2()], true);
        self
    }

    /// The length of a rope, a rod or a spring. Default: as far apart as its anchors start. Read it back with
    /// [`JointRef::rest_length`](crate::JointRef::rest_length).
    ///
    /// A rope that is made too short draws its bodies in over the next step, at up to their
    /// [`max_push_speed`](crate::Body::max_push_speed). That speeds up their swing.
    pub fn length(mut self, length: f32) -> Self {
        self.length = Some(length);
        self
    }

    /// The least and the most that a hinge turns, that a slider or a wheel slides, or that a spring is long. Either may be
    /// infinite, as both are by default. Angles are in radians. An angle or a slide is 0 as the joint is added, and an angle goes
    /// on growing past a whole turn.
    pub fn limits(mut self, least: f32, most: f32) -> Self {
        self.limits = [least, most];
        self
    }

    /// Turns a hinge or a wheel at `speed` radians per second, or slides a slider at `speed` per second, with no more than `most`
    /// torque or force. With a speed of 0 it is a brake, and with a `most` of 0 it is off, which is the default.
    pub fn motor(mut self, speed: f32, most: f32) -> Self {
        self.motor = Motor { speed, most };
        self
    }

    /// The springiness of a spring or of a wheel's suspension, or that with which a hinge or a slider returns to its
    /// [`target`](Self::target). A frequency of 0 is no spring.
    ///
    /// The two bodies alone would swing `frequency` times a second, whatever their masses. With a `damping_ratio` of 0 they swing
    /// for ever, and with 1 they just do not overshoot.
    pub fn springiness(mut self, frequency: f32, damping_ratio: f32) -> Self {
        self.spring = Spring { frequency, damping_ratio };
        self
    }

    /// The angle or the slide at which the spring of a hinge, a slider or a wheel is at rest. Default: 0, as it started.
    pub fn target(mut self, target: f32) -> Self {
        self.target = target;
        self
    }

    /// The force past which it [snaps](crate::Event::Snapped). Default: infinite.
    pub fn breaks_at(mut self, force: f32) -> Self {
        self.strength[0] = force;
        self
    }

    /// The torque past which it [snaps](crate::Event::Snapped). Default: infinite.
    pub fn breaks_at_torque(mut self, torque: f32) -> Self {
        self.strength[1] = torque;
        self
    }

    /// Whether its two bodies meet each other, with all that is attached to them. Default: `false` for a hinge, a slider, a weld
    /// and a wheel, and `true` for the rest.
    pub fn collides(mut self, collides: bool) -> Self {
        self.collides = collides;
        self
    }

    /// A coordinate with its limits, its motor and its spring.
    #[inline]
    pub(super) fn adjustable(&self) -> Coordinate {
        Coordinate {
            range: self.limits.map(f64::from),
            motor: self.motor,
            spring: self.spring,
            target: self.target.into(),
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        use JointKind::{Drag, Hinge, Rod, Rope, Slider, Wheel};
        // From one end of the world to the other, however it is turned.
        let farthest = if self.is_local { 3.0 * MAX_COORDINATE } else { MAX_COORDINATE };
        self.anchors.iter().try_for_each(|anchor| {
            check_vector("the anchor of a joint", anchor.as_vec2(), farthest).map(drop)
        })?;
        check_direction("the axis of a joint", self.axis.as_vec2())?;
        check_range("the length of a joint", self.length.unwrap_or(0.0), 0.0, MAX_SIZE)?;
        let [least, most] = [0, 1].map(|end| {
            if self.limits[end] == NO_LIMITS[end] {
                MAX_SIZE.copysign(NO_LIMITS[end])
            } else {
                self.limits[end]
            }
        });
        check_range("the lower limit of a joint", least, -MAX_SIZE, MAX_SIZE)?;
        check_range("the upper limit of a joint", most, least, MAX_SIZE)?;
        check_range("the speed of a motor", self.motor.speed, -MAX_SPEED, MAX_SPEED)?;
        check_range("the greatest force or torque of a joint", self.motor.most, 0.0, f32::MAX)?;
        check_range("the frequency of a spring", self.spring.frequency, 0.0, MAX_COEFFICIENT)?;
        check_range("the damping ratio of a spring", self.spring.damping_ratio, 0.0, MAX_COEFFICIENT)?;
        check_range("the target of a joint", self.target, -MAX_SIZE, MAX_SIZE)?;
        for (field, strength) in ["the force that a joint breaks at", "the torque that a joint breaks at"]
            .into_iter()
            .zip(self.strength)
        {
            check_range(field, if strength == f32::INFINITY { 0.0 } else { strength }, 0.0, f32::MAX)?;
        }
        let (is_adjustable, is_spring) =
            (matches!(self.kind, Hinge | Slider | Wheel), self.kind == JointKind::Spring);
        let (field, needed) = match () {
            () if self.length.is_some() && !(is_spring || matches!(self.kind, Rope | Rod)) => {
                ("a length", "a rope, a rod or a spring")
            }
            () if self.limits != NO_LIMITS && !(is_adjustable || is_spring) => {
                ("a pair of limits", "a hinge, a slider, a wheel or a spring")
            }
            () if self.spring != Spring::OFF && !(is_adjustable || is_spring) => {
                ("springiness", "a hinge, a slider, a wheel or a spring")
            }
            () if self.motor != Motor::OFF && !(is_adjustable || self.kind == Drag) => {
                ("a motor", "a hinge, a slider or a wheel")
            }
            () if self.target != 0.0 && !is_adjustable => ("a target", "a hinge, a slider or a wheel"),
            () if is_spring && most <= 0.0 => ("a spring", "an upper limit above 0"),
            () if self.ends == [None; 2] => ("a joint", "a body at one end or both"),
            () => return Ok(()),
        };
        Err(Error::Unsuited { field, needed })
    }
}
