//! Angles in radians, with the same bits on every platform.
//!
//! The trigonometry of `std` and of glam differs between platforms, so a game that must replay exactly uses
//! these. An angle turns from +x toward +y: anticlockwise if y points up, clockwise if it points down.
//!
//! ```
//! use breakout_core::{Vec2, angle};
//!
//! let aim = angle::rotate([2.0, 0.0], 90f32.to_radians());
//! assert!(aim.abs_diff_eq(Vec2::new(0.0, 2.0), 1e-6));
//! assert!((angle::of(aim).to_degrees() - 90.0).abs() < 1e-4);
//! ```

use glam::Vec2;

/// The unit vector at an angle: its cosine and its sine.
pub fn direction(radians: f32) -> Vec2 {
    Vec2::new(libm::cosf(radians), libm::sinf(radians))
}

/// The angle of a vector, from −π to π.
pub fn of(vector: impl Into<Vec2>) -> f32 {
    let vector: Vec2 = vector.into();
    libm::atan2f(vector.y, vector.x)
}

/// A vector turned by an angle.
pub fn rotate(vector: impl Into<Vec2>, radians: f32) -> Vec2 {
    direction(radians).rotate(vector.into())
}
