//! A tile map with the cells that a game has changed, since the core changes tiles only in a world.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use breakout_core::{Tile, TileMap};

#[derive(Clone, Debug)]
pub(crate) struct TileGrid {
    pub map: TileMap,
    pub changes: BTreeMap<[u32; 2], Vec<Tile>>,
}

impl TileGrid {
    pub fn new(map: TileMap) -> Self {
        Self { map, changes: BTreeMap::new() }
    }

    /// The way from its top left corner to its center.
    pub fn center(&self) -> Vec2 {
        let [columns, rows] = self.map.size();
        self.map.cell_size() * Vec2::new(columns as f32, -(rows as f32)) * 0.5
    }

    /// Whether setting tiles is enough to make `earlier` into this.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.map == earlier.map && earlier.changes.keys().all(|cell| self.changes.contains_key(cell))
    }
}
