//! Tile maps in a world.

use glam::Vec2;

use super::World;
use super::edit::Needed;
use crate::body::{Body, BodyId, Key, flag};
use crate::error::Result;
use crate::tiles::{PlacedMap, Tile, TileMap};

impl World {
    /// Adds a tile map as one body, which [`remove`](Self::remove) takes out again. Events and queries
    /// name its tiles by [cell](crate::Party::cell). Its size costs a step nothing.
    pub fn add_map(&mut self, map: TileMap) -> Result<BodyId> {
        let (placed, cover) = PlacedMap::new(map)?;
        let slot = self.store.claim()?;
        self.store.fill_with_map(slot, placed, &cover, 0, Vec2::ZERO);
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
        let prepared = placed.prepare(cell, &tile)?;
        self.sensors.end_visits_to(&self.store, Key::tile(slot, cell), 0.0);
        let (hot, cover) = (self.store.hot[slot as usize], self.store.describe(slot));
        if let Some(mut placed) = self.store.empty(slot) {
            placed.set(cell, tile, prepared);
            self.store.fill_with_map(slot, placed, &cover, hot.flags & flag::TARGETED, hot.moved);
        }
        self.unsettle(slot);
        self.store.disturb_cell(slot, cell);
        self.sensors.watch(&self.store, &self.store.cell_shape(slot, cell).bounds(), u32::MAX);
        Ok(())
    }

    /// Puts the center of a map at `position`. A fixed one is placed by its corner, as it was when it was added.
    pub(super) fn teleport_map(&mut self, slot: u32, position: Vec2) -> Result<()> {
        let map = &self.store.map(slot).map;
        let map = map.clone().at(map.corner_at(position.as_dvec2()));
        let at = if map.is_kinematic { position.as_dvec2() } else { map.extent()?.0 };
        let cover = Body { at, ..self.store.describe(slot) };
        self.announce(slot);
        if let Some(mut placed) = self.store.empty(slot) {
            placed.map = map;
            self.store.fill_with_map(slot, placed, &cover, 0, Vec2::ZERO);
        }
        self.announce(slot);
        self.carry_family(slot);
        self.unsettle(slot);
        Ok(())
    }
}
