//! Tile maps in a world.

use alloc::sync::Arc;

use super::World;
use super::edit::Needed;
use crate::body::{BodyId, Key};
use crate::error::Result;
use crate::tiles::{PlacedMap, Tile, TileMap};

impl World {
    /// Adds a tile map as one fixed body, which [`remove`](Self::remove) takes out again. Events and queries
    /// name its tiles by [cell](crate::Party::cell). Its size costs a step nothing.
    pub fn add_map(&mut self, map: TileMap) -> Result<BodyId> {
        let (placed, cover) = PlacedMap::new(map)?;
        let slot = self.store.claim()?;
        self.store.fill_with_map(slot, Arc::new(placed), &cover);
        self.announce(slot);
        Ok(self.store.id(slot))
    }

    /// A tile map, for reading.
    pub fn map(&self, id: BodyId) -> Result<&TileMap> {
        Ok(&self.store.map(self.slot_for("reading tiles", id, Needed::MAP)?).map)
    }

    /// Changes one cell of a tile map. Bodies that were in a sensor there leave it.
    ///
    /// A world shares its maps with its clones, so the first change after a clone copies the map.
    pub fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: Tile) -> Result<()> {
        let slot = self.slot_for("setting a tile", id, Needed::MAP)?;
        let placed = self.store.map(slot);
        if placed.map.tile(cell)? == tile {
            return Ok(());
        }
        let (prepared, cover) = (placed.prepare(cell, &tile)?, self.store.describe(slot));
        self.sensors.end(&self.store, 0.0, |_, sensor| sensor == Key::tile(slot, cell));
        if let Some(mut placed) = self.store.empty(slot) {
            Arc::make_mut(&mut placed).set(cell, tile, prepared);
            self.store.fill_with_map(slot, placed, &cover);
        }
        self.store.disturb_cell(slot, cell);
        self.sensors.watch(&self.store, &self.store.cell_shape(slot, cell).bounds(), u32::MAX);
        Ok(())
    }
}
