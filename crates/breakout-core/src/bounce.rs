//! Bounces decided by zones, for a game that needs no world. Here y points down.
//!
//! ```text
//! +------+------------+-------+
//! | Left |   Middle   | Right |    An end sends back a ball that heads for the middle.
//! +------+------------+-------+
//! ```
//!
//! ```
//! use breakout_core::bounce::{self, Latch, Zones};
//! use breakout_core::{Aabb, Vec2};
//!
//! let paddle = Aabb::from_corner([150.0, 380.0], [100.0, 20.0]);
//! let zones = Zones::new(bounce::top_strip(paddle, 5.0), [15.0, 70.0, 15.0])?;
//! let ball = Aabb::from_corner([135.0, 365.0], [20.0, 20.0]);
//!
//! let mut latch = Latch::new(true);
//! let velocity = latch.bounce(zones, ball, [5.0, 5.0]);
//! assert_eq!(velocity, Vec2::new(-5.0, -5.0), "the left end sends it back");
//! assert!(!latch.is_armed());
//! # Ok::<(), breakout_core::Error>(())
//! ```

use glam::Vec2;

use crate::detect::{self, Edges};
use crate::error::{Result, check_range, check_vector};
use crate::math::limits::MAX_COORDINATE;
use crate::math::{Aabb, min};

/// The part of a target that a ball hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    /// The end with the least x.
    Left,
    /// Between the ends.
    Middle,
    /// The end with the greatest x.
    Right,
}

impl Zone {
    /// Whether this is an end, and the ball travels from it toward the middle.
    fn faces(self, velocity: Vec2) -> bool {
        match self {
            Self::Left => velocity.x > 0.0,
            Self::Middle => false,
            Self::Right => velocity.x < 0.0,
        }
    }
}

/// A target cut into three zones, side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zones {
    left: Aabb,
    middle: Aabb,
    right: Aabb,
}

impl Zones {
    /// Lays zones of the left, middle and right `widths` from the left edge of `target`, each as tall as it is.
    ///
    /// The widths need not add up to the target's. A zone with no area is never hit.
    ///
    /// # Errors
    /// If a width or the target's height is negative, or a number is not finite or past the limits.
    pub fn new(target: Aabb, widths: [f32; 3]) -> Result<Self> {
        check_vector("target", target.min, MAX_COORDINATE)?;
        let height = check_range("target height", target.size().y, 0.0, MAX_COORDINATE)?;
        let mut corner = target.min;
        let mut next = |width: f32| -> Result<Aabb> {
            let zone =
                Aabb::from_corner(corner, [check_range("zone width", width, 0.0, MAX_COORDINATE)?, height]);
            corner.x = zone.max.x;
            Ok(zone)
        };
        Ok(Self { left: next(widths[0])?, middle: next(widths[1])?, right: next(widths[2])? })
    }

    /// The rectangle of one zone.
    pub fn bounds(self, zone: Zone) -> Aabb {
        match zone {
            Zone::Left => self.left,
            Zone::Middle => self.middle,
            Zone::Right => self.right,
        }
    }

    /// The zone that `ball` overlaps. If there are several, the middle comes first, then the left.
    #[inline]
    pub fn hit(self, ball: Aabb) -> Option<Zone> {
        [Zone::Middle, Zone::Left, Zone::Right].into_iter().find(|&zone| {
            let bounds = self.bounds(zone);
            bounds.min.cmplt(bounds.max).all() && detect::rectangles(ball, bounds)
        })
    }
}

/// The velocity after hitting a brick. An end flips x if the ball heads for the middle; all else flips y.
#[inline]
#[must_use]
pub fn off_brick(zone: Zone, velocity: impl Into<Vec2>) -> Vec2 {
    let velocity: Vec2 = velocity.into();
    flipped(velocity, zone.faces(velocity), !zone.faces(velocity))
}

/// The velocity after hitting a paddle. Every zone flips y; an end also flips x if the ball heads for the
/// middle. A ball that is not descending is left alone.
#[inline]
#[must_use]
pub fn off_paddle(zone: Zone, velocity: impl Into<Vec2>) -> Vec2 {
    let velocity: Vec2 = velocity.into();
    if velocity.y > 0.0 { flipped(velocity, zone.faces(velocity), true) } else { velocity }
}

/// The velocity after crossing a field's `edges`. Only a ball that heads outward is reflected, so one that is
/// still in a wall on the next tick does not stick there.
#[inline]
#[must_use]
pub fn off_walls(edges: Edges, velocity: impl Into<Vec2>) -> Vec2 {
    let velocity: Vec2 = velocity.into();
    let x = (edges.left && velocity.x < 0.0) || (edges.right && velocity.x > 0.0);
    let y = (edges.top && velocity.y < 0.0) || (edges.bottom && velocity.y > 0.0);
    flipped(velocity, x, y)
}

/// The top `depth` of a paddle, or all of it if it is thinner.
///
/// If only this strip counts, the paddle's side cannot rescue a ball that has already passed its top.
#[inline]
pub fn top_strip(paddle: Aabb, depth: f32) -> Aabb {
    Aabb::new(paddle.min, [paddle.max.x, min(paddle.max.y, paddle.min.y + depth)])
}

/// Lets a paddle bounce a ball once, however many ticks they go on overlapping. The default is unarmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Latch(bool);

impl Latch {
    /// A latch that is armed or not.
    pub const fn new(armed: bool) -> Self {
        Self(armed)
    }

    /// Allows the next bounce. Call it when the ball hits anything else, or is lost.
    pub const fn arm(&mut self) {
        self.0 = true;
    }

    /// Whether the paddle may bounce the ball.
    pub const fn is_armed(self) -> bool {
        self.0
    }

    /// The ball's velocity after [`off_paddle`], if the latch is armed and `ball` is in one of the `zones`.
    /// A bounce disarms the latch.
    #[inline]
    #[must_use]
    pub fn bounce(&mut self, zones: Zones, ball: Aabb, velocity: impl Into<Vec2>) -> Vec2 {
        let velocity: Vec2 = velocity.into();
        match zones.hit(ball) {
            Some(zone) if self.0 && velocity.y > 0.0 => {
                self.0 = false;
                off_paddle(zone, velocity)
            }
            _ => velocity,
        }
    }
}

#[inline]
fn flipped(velocity: Vec2, x: bool, y: bool) -> Vec2 {
    Vec2::new(if x { -velocity.x } else { velocity.x }, if y { -velocity.y } else { velocity.y })
}
