//! What is read of Tiled's JSON files. The editor's own documentation of its JSON format says what each field means.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::loose::{Cells, Collection, Flag, Loose};
use super::properties::{Properties, Types};
use crate::tiled::schema::Gid;

#[derive(Deserialize)]
pub struct Map {
    pub tilewidth: Loose<u32>,
    pub tileheight: Loose<u32>,
    pub orientation: Option<String>,
    #[serde(default)]
    pub class: Loose<String>,
    #[serde(default)]
    pub width: Loose<u32>,
    #[serde(default)]
    pub height: Loose<u32>,
    #[serde(default)]
    pub infinite: Loose<Flag>,
    #[serde(default)]
    pub properties: Properties,
    pub propertytypes: Option<Types>,
    pub tilesets: Option<Vec<Tileset>>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub sort: Loose<String>,
    pub id: Loose<u32>,
    pub name: Loose<String>,
    pub class: Loose<String>,
    pub x: Loose<f64>,
    pub y: Loose<f64>,
    pub width: Loose<u32>,
    pub height: Loose<u32>,
    pub offsetx: Loose<f64>,
    pub offsety: Loose<f64>,
    /// The first cell of an infinite layer that is not in chunks.
    pub startx: Loose<i32>,
    pub starty: Loose<i32>,
    pub properties: Properties,
    pub propertytypes: Option<Types>,
    pub encoding: Loose<String>,
    pub compression: Loose<String>,
    pub data: Option<Cells>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Option<Vec<Object>>,
    pub layers: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: Loose<i32>,
    pub y: Loose<i32>,
    pub width: Loose<u32>,
    pub height: Loose<u32>,
    pub data: Cells,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: Loose<u32>,
    pub source: Option<String>,
    pub name: Loose<String>,
    pub class: Loose<String>,
    pub tilewidth: Loose<f64>,
    pub tileheight: Loose<f64>,
    pub objectalignment: Loose<String>,
    pub tilerendersize: Loose<String>,
    pub fillmode: Loose<String>,
    pub tileoffset: Option<Offset>,
    pub grid: Option<Grid>,
    pub properties: Properties,
    pub propertytypes: Option<Types>,
    pub tiles: Collection<Tile, u32, Tile>,
    /// Before Tiled 1.2, the properties of tiles stood apart from them.
    pub tileproperties: Option<BTreeMap<u32, Properties>>,
    pub tilepropertytypes: Option<BTreeMap<u32, Types>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Offset {
    pub x: Loose<f64>,
    pub y: Loose<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub orientation: Loose<String>,
    pub width: Loose<f64>,
    pub height: Loose<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: Loose<u32>,
    pub class: Loose<String>,
    #[serde(rename = "type")]
    pub sort: Loose<String>,
    pub width: Loose<f64>,
    pub height: Loose<f64>,
    pub imagewidth: Loose<f64>,
    pub imageheight: Loose<f64>,
    pub properties: Properties,
    pub objectgroup: Option<Box<Layer>>,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: Loose<u32>,
    pub template: Option<String>,
    pub name: Loose<String>,
    pub class: Loose<String>,
    #[serde(rename = "type")]
    pub sort: Loose<String>,
    pub gid: Loose<Gid>,
    pub x: Loose<f64>,
    pub y: Loose<f64>,
    pub width: Loose<f64>,
    pub height: Loose<f64>,
    pub rotation: Loose<f64>,
    pub properties: Properties,
    pub propertytypes: Option<Types>,
    pub ellipse: Loose<Flag>,
    pub capsule: Loose<Flag>,
    pub point: Loose<Flag>,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: Loose<f64>,
    pub y: Loose<f64>,
}
