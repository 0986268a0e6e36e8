//! Tile maps: a grid of tiles that a world holds as one body, at two bytes a cell.

mod map;
mod placed;
mod tile;

pub use map::TileMap;
pub(crate) use placed::PlacedMap;
pub use tile::Tile;
pub(crate) use tile::TileForm;
