//! Tile maps in a world.

use glam::Vec2;

use super::World;
use super::needed::Needed;
use crate::body::{Body, BodyId, Flags, Key};
use crate::error::Result;
use crate::geometry::PlacedShape;
use crate::math::max_each;
use crate::tiles::{PlacedMap, Tile, TileMap};

impl World {
    /// Adds a tile map as one body, which [`remove`](Self::remove) takes out again. Events and queries
    /// name its tiles by [cell](crate::Party::cell). Its size costs a step nothing.
    pub fn add_map(&mut self, map: TileMap) -> Result<BodyId> {
        let (placed, cover) = PlacedMap::new(map)?;
        let slot = self.bodies.claim()?;
        self.bodies.fill_with_map(slot, placed, &cover, Flags::empty(), Vec2::ZERO);
        self.announce(slot);
        Ok(self.bodies.id(slot))
    }

    /// A tile map, for reading.
    pub fn map(&self, id: BodyId) -> Result<&TileMap> {
        Ok(&self.bodies.map(self.slot_for("reading tiles", id, Needed::MAP)?).map)
    }

    /// Changes one cell of a tile map. Bodies that were in a sensor there leave it.
    ///
    /// A world shares its maps with its clones, so the first change after a clone copies the map.
    pub fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: Tile) -> Result<()> {
        self.set_compound(id, cell, &[tile])
    }

    /// Changes one cell of a tile map to hold [several tiles](TileMap::from_compounds), or none.
    pub fn set_compound(&mut self, id: BodyId, cell: [u32; 2], tiles: &[Tile]) -> Result<()> {
        let slot = self.slot_for("setting a tile", id, Needed::MAP)?;
        let placed = self.bodies.map(slot);
        let (Some(change), overhang) = (placed.prepare(cell, tiles)?, placed.overhang) else { return Ok(()) };
        placed
            .tiles_in(cell)
            .for_each(|tile| self.sensors.end_visits_to(&self.bodies, Key::piece(slot, tile), 0.0));
        let (hot, cover) = (self.bodies.hot[slot], self.bodies.describe(slot));
        if let Some(mut placed) = self.bodies.empty(slot) {
            placed.set(cell, change);
            let cover = Body { shape: placed.cover(), ..cover };
            self.bodies.fill_with_map(slot, placed, &cover, hot.flags & Flags::TARGETED, hot.moved);
        }
        self.bodies.unsettle(slot);
        let placed = self.bodies.map(slot);
        let half = placed.map.cell_size() * 0.5 + max_each(overhang, placed.overhang);
        let area = PlacedShape::rect(placed.center_of(cell, hot.at), half.as_dvec2());
        self.bodies.disturb_area(slot, area);
        self.sensors.watch(&self.bodies, &area.bounds(), u32::MAX);
        Ok(())
    }

    /// Puts the center of a map at `position`. A fixed one is placed by its corner, as it was when it was added.
    pub(super) fn teleport_map(&mut self, slot: u32, position: Vec2) -> Result<()> {
        let map = &self.bodies.map(slot).map;
        let map = map.clone().at(map.corner_at(position.as_dvec2()));
        let at = if map.is_kinematic { position.as_dvec2() } else { map.center()? };
        let cover = Body { at, ..self.bodies.describe(slot) };
        self.announce(slot);
        if let Some(mut placed) = self.bodies.empty(slot) {
            placed.map = map;
            self.bodies.fill_with_map(slot, placed, &cover, Flags::empty(), Vec2::ZERO);
        }
        self.announce(slot);
        self.carry_family(slot);
        self.bodies.unsettle(slot);
        Ok(())
    }
}
