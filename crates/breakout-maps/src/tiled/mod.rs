//! Tiled maps.

mod cells;
mod drawn;
mod json;
mod library;
mod objects;
mod parse;
mod properties;
mod schema;
mod tile_layer;
mod tileset;
mod xml;

use std::path::Path;

use glam::DVec2;

use crate::error::{ErrorKind, Fault, Result};
use crate::figure::bounds;
use crate::files::{Document, Files};
use crate::item::{Item, Label};
use crate::level::{Area, Properties};
use crate::plan::Plan;
use library::{Library, Tilesets};
use properties::{overlay, properties};
use schema::{Child, Map};

struct Reader<'a, 'b, 'c> {
    path: &'a Path,
    plan: &'a mut Plan<'b>,
    library: Library<'a, 'c>,
    tilesets: Tilesets,
    size: [u32; 2],
    groups: Vec<Label>,
    /// The corners of its chunks, and the places of its objects.
    extent: Vec<DVec2>,
}

pub(crate) fn read(document: Document, files: &mut Files<'_>, plan: &mut Plan<'_>) -> Result<()> {
    let map = parse::map(&document, &mut files.elements)?;
    let path = &document.path;
    drop(document.text);
    check(&map).map_err(|fault| fault.in_file(path))?;
    let cell_size = DVec2::new(map.tile_width.into(), map.tile_height.into());
    plan.cell_size = cell_size;
    let mut library = Library::new(files, path, cell_size);
    let (mut tilesets, mut own, mut layers) = (Vec::new(), Properties::new(), Vec::new());
    for child in map.children {
        match child {
            Child::Tileset(tileset) => tilesets.push(tileset),
            Child::Properties(list) => own = overlay(own, list),
            layer => layers.push(layer),
        }
    }
    let tilesets = library.tilesets(tilesets)?;
    let size = [map.columns, map.rows];
    let mut reader = Reader { path, plan, library, tilesets, size, groups: Vec::new(), extent: Vec::new() };
    reader.add_layers(layers, DVec2::ZERO)?;

    let whole = [DVec2::ZERO, DVec2::from(size.map(f64::from)) * cell_size];
    let corners = bounds(reader.extent).filter(|_| map.is_infinite).unwrap_or(whole);
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    plan.areas.push(Area { name, class: map.class, bounds: plan.bounds(corners), depth: 0, properties: own });
    Ok(())
}

fn check(map: &Map) -> Result<(), Fault> {
    if let Some(other) = map.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        return Err(Fault(
            ErrorKind::Unsupported,
            format!("it is {other}, and only an orthogonal map loads"),
        ));
    }
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err(Fault::malformed("its tiles have no width or no height"));
    }
    Ok(())
}

impl Reader<'_, '_, '_> {
    fn add_layers(&mut self, layers: Vec<Child>, offset: DVec2) -> Result<()> {
        for any in layers {
            let is_group = matches!(any, Child::Group(_));
            let (Child::Layer(layer)
            | Child::ObjectGroup(layer)
            | Child::ImageLayer(layer)
            | Child::Group(layer)) = any
            else {
                continue;
            };
            let (name, class, number) = (layer.name, layer.class, layer.id);
            let label =
                Label { name, class, tags: Vec::new(), number, properties: properties(layer.properties) };
            let offset = offset + DVec2::new(layer.offset_x, layer.offset_y);
            if is_group {
                self.groups.push(label);
                self.add_layers(layer.layers, offset)?;
                self.groups.pop();
                continue;
            }
            let item = Item::of(&self.groups, &label, self.plan.survey.add_layer(&label.name));
            let named = |fault: Fault| fault.of(&item.describe()).in_file(self.path);
            if let Some(data) = layer.data {
                let origin = offset + DVec2::new(layer.x, layer.y) * self.plan.cell_size;
                let size = [layer.columns.unwrap_or(self.size[0]), layer.rows.unwrap_or(self.size[1])];
                let sheet =
                    tile_layer::read(&data, size, origin, &item, &self.tilesets, self.plan).map_err(named)?;
                let corners = sheet.blocks.iter().flat_map(|block| [block.corner, block.corner + block.size]);
                self.extent.extend(corners.map(|corner| origin + corner.as_dvec2() * sheet.cell_size));
                self.plan.add_sheet(sheet).map_err(|fault| fault.in_file(self.path))?;
            }
            for object in layer.objects {
                let (object, tilesets) = self.library.complete(object)?;
                self.extent
                    .extend(Some(offset + DVec2::new(object.x, object.y)).filter(|place| place.is_finite()));
                let (tilesets, bytes) =
                    (tilesets.as_deref().unwrap_or(&self.tilesets), &mut self.library.files.bytes);
                objects::add(object, offset, &item, tilesets, bytes, self.plan)
                    .map_err(|fault| fault.in_file(self.path))?;
            }
        }
        Ok(())
    }
}
