//! What a tile map takes from its entity. The core keeps these on each tile, and none on the map.

use bevy_math::{Mat2, Vec2};
use breakout_core::{Combine, Tile, TileMap};

use super::stretch::stretch_shape;
use super::tile_grid::{TileGrid, rebuilt, shape_in_cell};
use crate::fault::Fault;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TileStyle {
    pub scale: Vec2,
    pub is_kinematic: bool,
    pub is_sensor: bool,
    pub is_one_way: bool,
    /// These are for the tiles that have the default.
    pub restitution: (f32, Combine),
    pub friction: (f32, Combine),
    pub surface_speed: f32,
    pub layers: [u32; 2],
    pub user_data: u64,
    /// Whether every tile's layers, and its mask, are cleared.
    pub clears: [bool; 2],
}

/// Whether it has a material or layers of its own. The core does not tell what they are.
pub(crate) fn has_own_material(tile: Tile) -> bool {
    let plain =
        tile.restitution(0.0).restitution_combine(Combine::Max).friction(0.0).friction_combine(Combine::Max);
    tile != plain.surface_speed(0.0).layer(1).mask(u32::MAX)
}

impl TileStyle {
    /// The map without its changes, with the entity's origin at `origin`.
    pub fn map(&self, grid: &TileGrid, origin: Vec2) -> Result<TileMap, Fault> {
        let (size, probe) = (grid.map.size(), Tile::full());
        let map = if self.scale == Vec2::ONE && self.with_material(probe) == probe {
            grid.map.clone()
        } else {
            let compound = |cell| grid.map.compound(self.cell(grid, cell)).unwrap_or_default();
            rebuilt(size, grid.map.cell_size() * self.scale.abs(), compound, |tiles| {
                self.compound(grid, tiles)
            })?
        };
        let left = if self.scale.x < 0.0 { 2.0 * grid.center().x * self.scale.x } else { 0.0 };
        Ok(map.at(origin + Vec2::X * left).y_up(self.scale.y > 0.0).kinematic(self.is_kinematic))
    }

    /// The core's cell for one of the grid's, or the other way round. Its columns run toward +x even in a mirror.
    pub fn cell(&self, grid: &TileGrid, [column, row]: [u32; 2]) -> [u32; 2] {
        let mirrored = self.last_column(grid).and_then(|last| last.checked_sub(column));
        [mirrored.unwrap_or(column), row]
    }

    /// The column that is the first in the core, if the map is mirrored.
    pub fn last_column(&self, grid: &TileGrid) -> Option<u32> {
        (self.scale.x < 0.0).then(|| grid.map.size()[0] - 1)
    }

    pub fn compound(&self, grid: &TileGrid, tiles: &[Tile]) -> Result<Vec<Tile>, Fault> {
        tiles.iter().map(|&tile| Ok(self.with_material(self.scaled(grid, tile)?))).collect()
    }

    fn scaled(&self, grid: &TileGrid, tile: Tile) -> Result<Tile, Fault> {
        if self.scale == Vec2::ONE {
            return Ok(tile);
        }
        let Some(shape) = grid.shape_of(tile)? else { return Ok(tile) };
        let mirrored = if self.scale.x < 0.0 { tile.mirrored() } else { tile };
        let fills_its_cell = shape_in_cell(tile, 2.0 * grid.map.cell_size(), true)? != Some(shape);
        match () {
            () if fills_its_cell => Ok(mirrored),
            () if self.scale.abs() == Vec2::ONE => {
                Ok(if self.scale.y < 0.0 { mirrored.flipped() } else { mirrored })
            }
            () => Ok(tile.with_shape(stretch_shape(&shape, Mat2::from_diagonal(self.scale)))),
        }
    }

    pub fn with_material(&self, tile: Tile) -> Tile {
        if tile == Tile::EMPTY {
            return tile;
        }
        let or = |tile: Tile, plain: Tile, inherited: Tile| if tile == plain { inherited } else { tile };
        let (coefficient, rule) = self.restitution;
        let plain = tile.restitution(0.0).restitution_combine(Combine::Max);
        let tile = or(tile, plain, tile.restitution(coefficient).restitution_combine(rule));
        let (coefficient, rule) = self.friction;
        let plain = tile.friction(0.0).friction_combine(Combine::Max);
        let tile = or(tile, plain, tile.friction(coefficient).friction_combine(rule));
        let tile = or(tile, tile.surface_speed(0.0), tile.surface_speed(self.surface_speed));
        let tile = or(tile, tile.layer(1), tile.layer(self.layers[0]));
        let tile = or(tile, tile.mask(u32::MAX), tile.mask(self.layers[1]));
        let tile = or(tile, tile.user_data(0), tile.user_data(self.user_data));
        let tile = if self.is_sensor && !tile.is_sensor() { tile.sensor(true).pooled(true) } else { tile };
        let tile = if self.is_one_way { tile.one_way(true) } else { tile };
        let tile = if self.clears[0] { tile.layer(0) } else { tile };
        if self.clears[1] { tile.mask(0) } else { tile }
    }
}
