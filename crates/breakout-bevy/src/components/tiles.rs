use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{UVec2, Vec2};
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use bevy_transform::components::Transform;
use breakout_core::{Shape, Tile, TileMap};

use crate::link::Link;
use crate::shapes::TileGrid;

/// A grid of tiles, in place of a [`Collider`](crate::Collider).
///
/// Its top left corner is at its entity's origin. A cell is a column and a row, counted from that corner. A [`Tile`] with no
/// material, layers or user data of its own has its entity's.
///
/// A map that turns, is sheared, or is solid on a dynamic body becomes a body for each tile. It may then have at most 1,024,
/// and all of them have the entity's material and layers. Past either limit there is a warning.
///
/// The default is one empty cell.
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(
    feature = "reflect",
    reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[component(summary_tick)]
#[require(Link, Transform)]
pub struct TileCollider(
    #[cfg_attr(feature = "serialize", serde(with = "crate::shared"))] pub(crate) Arc<TileGrid>,
);

impl Default for TileCollider {
    fn default() -> Self {
        Self::new(TileMap::from_rows(["."], &[], Vec2::ONE).expect("one empty cell is a valid map"))
    }
}

impl TileCollider {
    /// Takes a map's tiles and cell size. The entity gives it its place and its kind, and y is up.
    pub fn new(map: TileMap) -> Self {
        Self(Arc::new(TileGrid::new(map)))
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.0.map.size().into()
    }

    /// The width and height of a cell, before it is scaled.
    pub fn cell_size(&self) -> Vec2 {
        self.0.map.cell_size()
    }

    /// The center of a cell, from the entity's origin, unless the cell is off the map.
    pub fn cell_center(&self, cell: UVec2) -> Option<Vec2> {
        self.0.map.cell_bounds(cell.into()).ok().map(|bounds| bounds.center())
    }

    /// The tile in a cell, or the first of several, unless the cell is off the map.
    pub fn tile(&self, cell: UVec2) -> Option<Tile> {
        Some(self.0.compound(cell.into())?.first().copied().unwrap_or(Tile::EMPTY))
    }

    /// The tiles in a cell that are not empty, each with its shape around the cell's center, as for drawing them.
    pub fn shapes(&self, cell: UVec2) -> impl Iterator<Item = (Tile, Shape)> {
        let tiles = self.0.compound(cell.into()).unwrap_or_default();
        tiles.iter().filter_map(|&tile| Some((tile, self.0.shape_of(tile).ok()??)))
    }

    /// Changes one cell from the next step on. Bodies in other cells are not disturbed.
    pub fn set_tile(&mut self, cell: UVec2, tile: Tile) {
        self.set_compound(cell, &[tile]);
    }

    /// The same for a cell that holds [several tiles](TileMap::from_compounds).
    pub fn set_compound(&mut self, cell: UVec2, tiles: &[Tile]) {
        let tiles = if tiles.is_empty() { &[Tile::EMPTY] } else { tiles };
        Arc::make_mut(&mut self.0).changes.insert(cell.into(), tiles.into());
    }
}
