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
        let slot = self.space.claim()?;
        self.space.fill_with_map(slot, Arc::new(placed), &cover);
        self.announce(slot);
        Ok(self.space.id(slot))
    }

    /// A tile map, for reading.
    pub fn map(&self, id: BodyId) -> Result<&TileMap> {
        Ok(&self.space.map(self.slot_for("reading tiles", id, Needed::MAP)?).map)
    }

    /// Changes one cell of a tile map. Bodies that were in a sensor there leave it.
    ///
    /// A world shares its maps with its clones, so the first change after a clone copies the map.
    pub fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: Tile) -> Result<()> {
        let slot = self.slot_for("setting a tile", id, Needed::MAP)?;
        let placed = self.space.map(slot);
        if placed.map.tile(cell)? == tile {
            return Ok(());
        }
        let (prepared, cover) = (placed.prepare(cell, &tile)?, self.space.describe(slot));
        self.visits.end(&self.space, 0.0, |_, sensor| sensor == Key::tile(slot, cell));
        if let Some(mut placed) = self.space.empty(slot) {
            Arc::make_mut(&mut placed).set(cell, tile, prepared);
            self.space.fill_with_map(slot, placed, &cover);
        }
        self.space.disturb_cell(slot, cell);
        self.visits.watch(&self.space, &self.space.cell_collider(slot, cell).bounds(), u32::MAX);
        Ok(())
    }
}
