//! Tile maps: a grid of tiles that a world holds as one body, at two bytes a cell.

mod map;
mod placed;
mod tile;

pub use map::TileMap;
#[cfg(feature = "serde")]
pub(crate) use map::tile_number;
pub(crate) use placed::{Found, PlacedMap, TileBody};
pub use tile::Tile;
pub(crate) use tile::{TileForm, TilePose};
