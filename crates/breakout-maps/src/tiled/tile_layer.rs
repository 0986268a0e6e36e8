//! A tile layer as a sheet.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{DVec2, I64Vec2};

use super::cells::unpack;
use super::library::Tilesets;
use super::schema::Data;
use super::tileset::ID_BITS;
use crate::error::Fault;
use crate::figure::Figure;
use crate::item::Item;
use crate::plan::{Contents, Plan};
use crate::sheet::{Block, Sheet};

/// `size` is the layer's, which a layer of chunks does not use.
pub(super) fn read(
    data: &Data,
    size: [u32; 2],
    origin: DVec2,
    layer: &Item<'_>,
    tilesets: &Tilesets,
    plan: &mut Plan<'_>,
) -> Result<Sheet, Fault> {
    let mut sheet = Sheet::new(layer.layer_index, origin, plan.cell_size);
    // An infinite layer with no tiles has no chunks.
    let whole = (!data.text.trim().is_empty() || !data.cells.is_empty()).then_some((data, size));
    let mut known: HashMap<u32, (u32, Contents)> = HashMap::new();
    // The editor puts chunks in order whenever it saves, which must not change the world.
    let mut chunks: Vec<&Data> = data.chunks.iter().collect();
    chunks.sort_by_key(|chunk| (chunk.y, chunk.x));
    for (part, size) in
        whole.into_iter().chain(chunks.into_iter().map(|chunk| (chunk, [chunk.columns, chunk.rows])))
    {
        let (corner, size) = (I64Vec2::new(part.x.into(), part.y.into()), plan.reserve_cells(size)?);
        let mut cells = unpack(part, data, size.element_product() as usize)?;
        for (index, cell) in (0i64..).zip(&mut cells).filter(|(_, cell)| **cell != 0) {
            let (number, Contents { loose, .. }) = match known.entry(*cell) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let mut contents = contents_of(*cell, &sheet, layer, tilesets, plan)?;
                    entry.insert((sheet.number_of(std::mem::take(&mut contents.tiles)), contents))
                }
            };
            if !loose.is_empty() {
                let place = corner + I64Vec2::new(index % size.x, index / size.x);
                plan.add_loose(layer, loose, origin + (place.as_dvec2() + 0.5) * sheet.cell_size)?;
            }
            *cell = *number;
        }
        sheet.blocks.push(Block { corner, size, cells });
    }
    Ok(sheet)
}

fn contents_of(
    gid: u32,
    sheet: &Sheet,
    layer: &Item<'_>,
    tilesets: &Tilesets,
    plan: &mut Plan<'_>,
) -> Result<Contents, Fault> {
    let (mut contents, mut plain) = (Contents::default(), None);
    let Some((tileset, id)) = tilesets.find(gid) else {
        return plan.skip_unknown_tile(layer, gid & ID_BITS).map(|()| contents);
    };
    let tile = tileset.tile(id, &mut plain);
    let (item, place) = (
        Item { tile: Some(&tile.label), tileset: Some(&tileset.label), ..*layer },
        tileset.place_in_cell(tile, gid, sheet.cell_size),
    );
    if tile.fills_box() {
        plan.fill(&mut contents, sheet, &item, &Figure::Rect(tile.size), place)?;
    }
    for shape in &tile.shapes {
        let item = Item { shape: Some(&shape.label), ..item };
        plan.warn(&item, shape.note.clone());
        plan.fill(&mut contents, sheet, &item, &shape.figure, place * shape.place)?;
    }
    Ok(contents)
}
