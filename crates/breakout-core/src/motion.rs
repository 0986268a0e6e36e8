//! Motion one tick at a time, for a game that needs no world.
//!
//! Velocities are in lengths per tick, and accelerations in lengths per tick per tick. Nothing is checked: a
//! NaN that goes in comes out.
//!
//! ```
//! use breakout_core::{Vec2, motion};
//!
//! assert_eq!(motion::uniform([10.0, 10.0], [5.0, -5.0]), Vec2::new(15.0, 5.0));
//!
//! let (position, velocity) = motion::accelerated([0.0, 0.0], [3.0, 0.0], [0.0, 2.0]);
//! assert_eq!((position, velocity), (Vec2::new(3.0, 2.0), Vec2::new(3.0, 2.0)));
//! ```

use glam::Vec2;

/// The position after one tick at a steady velocity.
#[inline]
#[must_use]
pub fn uniform(position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Vec2 {
    position.into() + velocity.into()
}

/// The position and the velocity after one tick. The velocity changes first, and the new one does the moving.
#[inline]
#[must_use]
pub fn accelerated(
    position: impl Into<Vec2>,
    velocity: impl Into<Vec2>,
    acceleration: impl Into<Vec2>,
) -> (Vec2, Vec2) {
    let velocity: Vec2 = velocity.into() + acceleration.into();
    (uniform(position, velocity), velocity)
}
