//! What colliders are made of, and what a `Transform`'s scale makes of that.

mod geometry;
#[cfg(feature = "serialize")]
mod stored;
mod stretch;
mod tile_grid;
mod tile_style;

pub(crate) use geometry::Geometry;
pub(crate) use stretch::{handedness, is_conformal, stretch_shape};
pub(crate) use tile_grid::TileGrid;
pub(crate) use tile_style::{TileStyle, has_own_material};
