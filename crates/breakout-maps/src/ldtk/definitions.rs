//! What a project says once about its layers, entities and tilesets.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::DVec2;

use super::fields::custom_data;
use super::schema::{self, EntityDefinition, LayerDefinition, TilesetDefinition};
use crate::error::Fault;
use crate::files::Files;
use crate::item::Label;

/// Each is found by its `uid`.
pub(super) struct Definitions {
    /// By a layer's definition and an IntGrid value.
    pub values: BTreeMap<(i64, u32), Label>,
    /// By a layer's definition, the point that a tile shares with its cell, in shares from the top left.
    pub tile_pivots: BTreeMap<i64, DVec2>,
    pub entities: BTreeMap<i64, EntityDefinition>,
    pub tilesets: BTreeMap<i64, Tileset>,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub label: Label,
    pub tile_size: Option<f64>,
    /// Those that have a tag or custom data.
    marked: BTreeMap<u32, Label>,
}

impl Definitions {
    pub fn new(given: schema::Definitions, files: &mut Files<'_>) -> Result<Self, Fault> {
        let pivot = |layer: &LayerDefinition| (layer.uid, DVec2::new(layer.tile_pivot_x, layer.tile_pivot_y));
        let mut values = BTreeMap::new();
        for (key, label) in given.layers.iter().flat_map(value_labels) {
            files.bytes.spend(label.class.len() as u64)?;
            values.insert(key, label);
        }
        let tilesets =
            given.tilesets.into_iter().map(|tileset| Ok((tileset.uid, Tileset::new(tileset, files)?)));
        Ok(Self {
            values,
            tile_pivots: given.layers.iter().map(pivot).collect(),
            entities: given.entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
            tilesets: tilesets.collect::<Result<_, Fault>>()?,
        })
    }
}

impl Tileset {
    fn new(given: TilesetDefinition, files: &mut Files<'_>) -> Result<Self, Fault> {
        let label =
            Label { name: given.identifier, tags: given.tags.unwrap_or_default(), ..Label::default() };
        let mut tileset = Self { label, tile_size: given.tile_grid_size, marked: BTreeMap::new() };
        for tag in given.enum_tags.into_iter().flatten() {
            for id in tag.tile_ids {
                files.bytes.spend(tag.enum_value_id.len() as u64)?;
                tileset.mark(id, files)?.tags.push(tag.enum_value_id.clone());
            }
        }
        for custom in given.custom_data.into_iter().flatten() {
            tileset.mark(custom.tile_id, files)?.properties = custom_data(custom.data, &mut files.elements)?;
        }
        Ok(tileset)
    }

    fn mark(&mut self, id: i32, files: &mut Files<'_>) -> Result<&mut Label, Fault> {
        files.elements.spend(1)?;
        files.bytes.spend(self.label.name.len() as u64)?;
        let number = id.cast_unsigned();
        Ok(self.marked.entry(number).or_insert_with(|| plain_tile(&self.label, number)))
    }

    pub fn is_marked(&self, id: u32) -> bool {
        self.marked.contains_key(&id)
    }

    pub fn tile(&self, id: u32) -> Cow<'_, Label> {
        self.marked.get(&id).map_or_else(|| Cow::Owned(plain_tile(&self.label, id)), Cow::Borrowed)
    }
}

fn plain_tile(tileset: &Label, number: u32) -> Label {
    Label { name: tileset.name.clone(), number, ..Label::default() }
}

fn value_labels(layer: &LayerDefinition) -> impl Iterator<Item = ((i64, u32), Label)> {
    let groups: BTreeMap<i64, &str> = layer
        .int_grid_values_groups
        .iter()
        .filter_map(|group| Some((group.uid, group.identifier.as_deref()?)))
        .collect();
    (1..).zip(&layer.int_grid_values).map(move |(place, value)| {
        let (name, number) = (value.identifier.clone().unwrap_or_default(), value.value.unwrap_or(place));
        let class = groups.get(&value.group_uid).copied().unwrap_or_default().into();
        ((layer.uid, number), Label { name, class, number, ..Label::default() })
    })
}
