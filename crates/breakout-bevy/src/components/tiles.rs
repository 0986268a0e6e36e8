use bevy_ecs::prelude::*;
use bevy_math::{UVec2, Vec2};
use breakout_core::{Tile, TileMap};

use super::body::RigidBody;
use crate::tile_grid::TileGrid;

/// A grid of tiles as one static or kinematic body, in place of a [`Collider`](crate::Collider).
///
/// Its top left corner is at its entity's origin, and it cannot turn. A cell is a column and a row, counted from that
/// corner. Each [`Tile`] has its own material and layers, so the components for those do nothing here.
#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(opaque, Component, Clone, Debug))]
#[require(RigidBody::Static)]
pub struct TileCollider(pub(crate) TileGrid);

impl TileCollider {
    /// Takes a map's tiles and cell size. The entity gives it its place and its kind, and y is up.
    pub fn new(map: TileMap) -> Self {
        Self(TileGrid::new(map.at(Vec2::ZERO).y_up(true).kinematic(false)))
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.0.map.size().into()
    }

    /// The center of a cell, from the entity's origin, unless the cell is off the map.
    pub fn cell_center(&self, cell: UVec2) -> Option<Vec2> {
        self.0.map.cell_bounds(cell.into()).ok().map(|bounds| bounds.center())
    }

    /// The tile in a cell, or the first of several, unless the cell is off the map.
    pub fn tile(&self, cell: UVec2) -> Option<Tile> {
        let first = self.0.map.tile(cell.into()).ok()?;
        let changed = self.0.changes.get(&cell.to_array());
        Some(changed.map_or(first, |tiles| tiles.first().copied().unwrap_or(Tile::EMPTY)))
    }

    /// Changes one cell from the next step on. Bodies in other cells are not disturbed.
    pub fn set_tile(&mut self, cell: UVec2, tile: Tile) {
        self.set_compound(cell, &[tile]);
    }

    /// The same for a cell that holds [several tiles](TileMap::from_compounds).
    pub fn set_compound(&mut self, cell: UVec2, tiles: &[Tile]) {
        self.0.changes.insert(cell.into(), tiles.to_vec());
    }
}
