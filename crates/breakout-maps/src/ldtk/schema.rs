//! What is read of an LDtk project. The editor's own documentation of its JSON says what each field means.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub default_grid_size: u32,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
    /// In a project of several worlds, these have the levels.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    #[serde(default)]
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub tile_grid_size: Option<f64>,
    pub tags: Option<Vec<String>>,
    pub enum_tags: Option<Vec<EnumTag>>,
    pub custom_data: Option<Vec<CustomData>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: i32,
    pub data: String,
}

/// Old projects do not repeat all of this in each entity.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub tags: Vec<String>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IntGridValue {
    /// In old projects, the values are numbered by their order.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub sort: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    pub layer_def_uid: i64,
    pub int_grid_csv: Option<Vec<u32>>,
    /// What old projects have in its place.
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub grid_tiles: Option<Vec<Tile>>,
    pub auto_layer_tiles: Option<Vec<Tile>>,
}

/// Before LDtk 0.6, it had no id.
#[derive(Deserialize)]
pub struct Tile {
    #[serde(default)]
    pub px: [f32; 2],
    #[serde(rename = "t")]
    pub id: Option<i32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: usize,
    /// It counts from 0, and an empty cell may be listed with -1.
    pub v: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub def_uid: Option<i64>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    #[serde(default)]
    pub iid: String,
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default, rename = "__type")]
    pub sort: String,
    #[serde(default, rename = "__value")]
    pub value: Value,
}
