//! A tile map with the cells that a game has changed, since the core changes tiles only in a world.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use breakout_core::limits::MAX_ATTACHED;
use breakout_core::{Result, Shape, Tile, TileMap};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TileGrid {
    pub map: TileMap,
    pub changes: BTreeMap<[u32; 2], Box<[Tile]>>,
}

impl TileGrid {
    pub fn new(map: TileMap) -> Self {
        Self { map: map.at(Vec2::ZERO).y_up(true).kinematic(false), changes: BTreeMap::new() }
    }

    /// The way from its top left corner to its center.
    pub fn center(&self) -> Vec2 {
        let [columns, rows] = self.map.size();
        self.map.cell_size() * Vec2::new(columns as f32, -(rows as f32)) * 0.5
    }

    pub fn compound(&self, cell: [u32; 2]) -> Option<&[Tile]> {
        let first = self.map.compound(cell).ok()?;
        Some(self.changes.get(&cell).map_or(first, |tiles| tiles))
    }

    /// A tile's shape in one of its cells, unless the tile is empty.
    pub fn shape_of(&self, tile: Tile) -> Result<Option<Shape>> {
        shape_in_cell(tile, self.map.cell_size(), true)
    }

    pub fn user_data_of(&self, tile: Tile) -> Result<u64> {
        TileMap::from_cells(&[0u8], 1, &[tile], self.map.cell_size())?.user_data([0, 0])
    }

    /// Whether the core could attach all of its tiles to one body.
    pub fn fits_in_parts(&self) -> bool {
        let tiles = self.map.cells().filter_map(|cell| self.compound(cell)).flatten();
        tiles.filter(|&&tile| tile != Tile::EMPTY).nth(MAX_ATTACHED).is_none()
    }

    /// The cells that were set since `earlier`, which it [follows](Self::follows).
    pub fn changed_since(&self, earlier: &Self) -> impl Iterator<Item = [u32; 2]> {
        let changes = self.changes.iter().filter(|&(cell, tiles)| earlier.changes.get(cell) != Some(tiles));
        changes.map(|(&cell, _)| cell)
    }

    /// Whether setting tiles is enough to make `earlier` into this.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.map == earlier.map && earlier.changes.keys().all(|cell| self.changes.contains_key(cell))
    }
}

pub(super) fn shape_in_cell(tile: Tile, cell_size: Vec2, is_y_up: bool) -> Result<Option<Shape>> {
    TileMap::from_cells(&[0u8], 1, &[tile], cell_size)?.y_up(is_y_up).shape([0, 0])
}

/// A map of `size` with the tiles that `compound` gives each cell, each put through `restyle`. Cells that share their tiles
/// in memory share them in the result.
pub(super) fn rebuilt<'a, E: From<breakout_core::Error>>(
    [columns, rows]: [u32; 2],
    cell_size: Vec2,
    compound: impl Fn([u32; 2]) -> &'a [Tile],
    restyle: impl Fn(&[Tile]) -> Result<Vec<Tile>, E>,
) -> Result<TileMap, E> {
    let (mut numbers, mut palette) = (BTreeMap::new(), Vec::<Vec<Tile>>::new());
    let mut cells = Vec::with_capacity(columns as usize * rows as usize);
    for tiles in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).map(compound) {
        let number = *numbers.entry(tiles.as_ptr()).or_insert(palette.len());
        if number == palette.len() {
            palette.push(restyle(tiles)?);
        }
        cells.push(number as u32);
    }
    Ok(TileMap::from_compounds(&cells, columns, &palette, cell_size)?)
}
