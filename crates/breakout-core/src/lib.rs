//! Swept, deterministic collision and motion for 2D arcade games.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

pub mod bounce;
pub mod detect;
mod error;
#[cfg(feature = "game")]
pub mod game;
mod math;
pub mod motion;

pub use error::{Error, Result};
pub use glam::{self, Vec2};
pub use math::{Aabb, Checksum, Rng, angle, limits};
