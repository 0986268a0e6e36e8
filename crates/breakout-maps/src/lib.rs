//! Loads levels from the editors [Tiled](https://www.mapeditor.org) and [LDtk](https://ldtk.io) into a
//! [`World`](breakout_core::World). It needs no picture.
//!
//! ```no_run
//! let mut world = breakout_core::World::new();
//! let level = breakout_maps::load(&mut world, "assets/cave.tmx")?;
//! if let Some(start) = level.object("start") {
//!     println!("the hero starts at {}", start.center);
//! }
//! level.remove(&mut world);
//! # Ok::<(), breakout_maps::Error>(())
//! ```
//!
//! [`load`] takes the editor's pixels, and [these rules](Item::by_default) for what is solid. A [`Loader`] takes the game's
//! own rules and units, picks levels, and can read from bytes.
//!
//! The features `tiled` and `ldtk` are both on by default.

// Each editor uses only some of what they share.
#![cfg_attr(not(all(feature = "ldtk", feature = "tiled")), allow(dead_code, unused))]

#[cfg(not(any(feature = "ldtk", feature = "tiled")))]
compile_error!("breakout-maps needs the feature `tiled`, `ldtk` or both");

mod defaults;
mod error;
mod figure;
mod files;
mod format;
mod item;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod level;
pub mod limits;
mod loader;
mod mend;
mod paths;
mod plan;
mod role;
mod sheet;
mod survey;
#[cfg(feature = "tiled")]
mod tiled;

pub use error::{Error, ErrorKind, Result, Warning};
pub use item::{Item, Label};
pub use level::{Area, Layer, Level, Object, Properties, Property};
pub use loader::{Loader, load};
pub use role::Role;
