//! Swept, deterministic collision and motion for 2D arcade games.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod body;
pub mod bounce;
mod character;
mod clock;
pub mod detect;
mod error;
mod event;
#[cfg(feature = "game")]
pub mod game;
pub mod geometry;
mod grid;
mod math;
pub mod motion;
mod shape;
mod space;
mod step;
mod storage;
mod tiles;
#[cfg(feature = "serde")]
mod versioned;
mod world;

pub use body::{Body, BodyId, Kind, Party};
pub use character::{Character, Movement};
pub use clock::Clock;
pub use error::{Error, Result};
pub use event::{Break, Crossing, Crush, Event, Events, Hit, Notice};
pub use glam::{self, Vec2};
pub use math::{Aabb, Checksum, Rng, angle, limits};
pub use shape::{Form, Shape};
pub use tiles::{Tile, TileMap};
#[cfg(feature = "serde")]
pub use world::Snapshot;
pub use world::{BodyRef, CastHit, DebugKind, DebugLine, Filter, Nearest, Touch, World};
