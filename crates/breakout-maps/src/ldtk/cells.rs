//! The IntGrid values and tiles of a layer in one level, as blocks of a sheet.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use glam::{DAffine2, DVec2, I64Vec2};

use super::definitions::{Definitions, Tileset};
use super::schema::Layer;
use crate::error::Fault;
use crate::figure::Figure;
use crate::item::{Item, Label};
use crate::plan::{Contents, Plan};
use crate::sheet::{Block, Sheet};

pub(super) struct Cells<'a, 'b> {
    pub item: Item<'a>,
    /// The layer's first cell, on the sheet's grid.
    pub corner: I64Vec2,
    pub sheet: &'a mut Sheet,
    pub definitions: &'a Definitions,
    pub plan: &'a mut Plan<'b>,
}

impl Cells<'_, '_> {
    pub fn add(mut self, mut layer: Layer) -> Result<(), Fault> {
        let tiles = self.tiles(&layer)?;
        if layer.sort != "IntGrid" && tiles.is_empty() {
            return Ok(());
        }
        let size = self.plan.reserve_cells([layer.columns, layer.rows])?;
        let count = size.element_product() as usize;
        let cells = if layer.sort == "IntGrid" { self.values(&mut layer, count)? } else { vec![0; count] };
        self.sheet.add_stacked(Block { corner: self.corner, size, cells }, tiles, self.plan.corners())
    }

    /// For each cell, its place in the sheet's contents.
    fn values(&mut self, layer: &mut Layer, count: usize) -> Result<Vec<u32>, Fault> {
        let mut cells = layer.int_grid_csv.take().unwrap_or_else(|| vec![0; count]);
        for old in layer.int_grid.iter().flatten() {
            *cells.get_mut(old.coord_id).ok_or(Fault::malformed("a cell is off its grid"))? =
                old.v.saturating_add(1).try_into().unwrap_or(0);
        }
        if cells.len() != count {
            return Err(Fault::malformed(format!("it has {} cells, and should have {count}", cells.len())));
        }
        let (cell_size, mut numbers) = (self.sheet.cell_size, BTreeMap::from([(0, 0)]));
        for cell in &mut cells {
            if !numbers.contains_key(cell) {
                let (unnamed, mut contents) =
                    (Label { number: *cell, ..Label::default() }, Contents::default());
                let value = self.definitions.values.get(&(layer.layer_def_uid, *cell)).unwrap_or(&unnamed);
                let item = Item { value: Some(value), ..self.item };
                let place = DAffine2::from_translation(cell_size * -0.5);
                self.plan.fill(&mut contents, self.sheet, &item, &Figure::Rect(cell_size), place)?;
                numbers.insert(*cell, self.sheet.number_of(contents.tiles));
            }
            *cell = numbers[cell];
        }
        Ok(cells)
    }

    /// For each tile that the rules make something of, its cell and its place in the sheet's contents.
    fn tiles(&mut self, layer: &Layer) -> Result<Vec<([i64; 2], u32)>, Fault> {
        let (unknown, cell_size) = (Tileset::default(), self.sheet.cell_size);
        let tileset =
            layer.tileset_uid.and_then(|uid| self.definitions.tilesets.get(&uid)).unwrap_or(&unknown);
        let (is_drawn, size) = (layer.sort == "Tiles", tileset.tile_size.map_or(cell_size, DVec2::splat));
        // The place of an automatic tile is given whole.
        let pivot = self.definitions.tile_pivots.get(&layer.layer_def_uid).filter(|_| is_drawn);
        let shift = pivot.copied().unwrap_or_default() * (cell_size - size);
        let last = I64Vec2::new(layer.columns.into(), layer.rows.into()) - 1;
        let given = if is_drawn { &layer.grid_tiles } else { &layer.auto_layer_tiles };
        let (mut known, mut placed) = (HashMap::<(u32, [u64; 2]), (u32, Contents)>::new(), Vec::new());
        for tile in given.iter().flatten().filter(|_| last.min_element() >= 0) {
            let Some(id) = tile.id.map(i32::cast_unsigned) else { continue };
            // On an IntGrid, a tile is the picture of a value, unless the author has said more about it.
            if layer.sort == "IntGrid" && !tileset.is_marked(id) {
                continue;
            }
            // A rule may put a tile between cells, or past the edge.
            let px = DVec2::from(tile.px.map(f64::from));
            let cell = (px / cell_size).round().as_i64vec2().clamp(I64Vec2::ZERO, last);
            let center = (cell.as_dvec2() + 0.5) * cell_size;
            let from_center = px + shift - center;
            let (number, Contents { loose, .. }) =
                match known.entry((id, from_center.to_array().map(f64::to_bits))) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let (label, mut contents) = (tileset.tile(id), Contents::default());
                        let item =
                            Item { tile: Some(&label), tileset: Some(&tileset.label), is_drawn, ..self.item };
                        let place = DAffine2::from_translation(from_center);
                        self.plan.fill(&mut contents, self.sheet, &item, &Figure::Rect(size), place)?;
                        entry.insert((self.sheet.number_of(std::mem::take(&mut contents.tiles)), contents))
                    }
                };
            self.plan.add_loose(
                &self.item,
                loose,
                self.sheet.origin + self.corner.as_dvec2() * cell_size + center,
            )?;
            if *number != 0 {
                placed.push((cell.into(), *number));
            }
        }
        Ok(placed)
    }
}
