//! What is read of Tiled's files, under the names that XML has. The editor's own documentation of the TMX format says what each
//! field means.

use std::str::FromStr;

use glam::DVec2;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Map {
    #[serde(rename = "@orientation")]
    pub orientation: Option<String>,
    #[serde(default, rename = "@class")]
    pub class: String,
    #[serde(default, rename = "@width")]
    pub columns: u32,
    #[serde(default, rename = "@height")]
    pub rows: u32,
    #[serde(rename = "@tilewidth")]
    pub tile_width: u32,
    #[serde(rename = "@tileheight")]
    pub tile_height: u32,
    #[serde(default, rename = "@infinite")]
    pub is_infinite: bool,
    #[serde(default, rename = "$value")]
    pub children: Vec<Child>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Child {
    Tileset(Tileset),
    Properties(PropertyList),
    Layer(Layer),
    ObjectGroup(Layer),
    ImageLayer(Layer),
    Group(Layer),
    #[serde(other)]
    Other,
}

/// A tile layer has data, an object layer objects, and a group layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "@id")]
    pub id: u32,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@class")]
    pub class: String,
    /// In cells. Only old versions of the editor set these two.
    #[serde(rename = "@x")]
    pub x: f64,
    #[serde(rename = "@y")]
    pub y: f64,
    #[serde(rename = "@width")]
    pub columns: Option<u32>,
    #[serde(rename = "@height")]
    pub rows: Option<u32>,
    #[serde(rename = "@offsetx")]
    pub offset_x: f64,
    #[serde(rename = "@offsety")]
    pub offset_y: f64,
    pub properties: PropertyList,
    pub data: Option<Data>,
    #[serde(rename = "object")]
    pub objects: Vec<Object>,
    #[serde(rename = "$value")]
    pub layers: Vec<Child>,
}

/// A layer's data, or one chunk of it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Data {
    #[serde(rename = "@encoding")]
    pub encoding: String,
    #[serde(rename = "@compression")]
    pub compression: String,
    #[serde(rename = "@x")]
    pub x: i32,
    #[serde(rename = "@y")]
    pub y: i32,
    #[serde(rename = "@width")]
    pub columns: u32,
    #[serde(rename = "@height")]
    pub rows: u32,
    #[serde(rename = "$text")]
    pub text: String,
    #[serde(rename = "tile")]
    pub cells: Vec<Cell>,
    #[serde(rename = "chunk")]
    pub chunks: Vec<Data>,
}

#[derive(Deserialize)]
pub struct Cell {
    #[serde(default, rename = "@gid")]
    pub gid: Gid,
}

/// A global tile id, with its flags.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i64")]
pub struct Gid(pub u32);

impl TryFrom<i64> for Gid {
    type Error = String;

    /// Old versions of the editor wrote a flipped tile as a negative number.
    fn try_from(number: i64) -> Result<Self, String> {
        let gid = u32::try_from(number).or_else(|_| i32::try_from(number).map(i32::cast_unsigned));
        gid.map(Self).map_err(|_| format!("{number} is no tile"))
    }
}

impl FromStr for Gid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let gid = text.parse::<i64>().ok().and_then(|number| number.try_into().ok());
        gid.ok_or_else(|| format!("{text:?} is no tile"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    #[serde(rename = "@firstgid")]
    pub first_gid: u32,
    #[serde(rename = "@source")]
    pub source: Option<String>,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@class")]
    pub class: String,
    #[serde(rename = "@tilewidth")]
    pub tile_width: Option<f64>,
    #[serde(rename = "@tileheight")]
    pub tile_height: Option<f64>,
    #[serde(rename = "@objectalignment")]
    pub alignment: String,
    #[serde(rename = "@tilerendersize")]
    pub render_size: String,
    #[serde(rename = "@fillmode")]
    pub fill_mode: String,
    #[serde(rename = "tileoffset")]
    pub offset: Offset,
    pub grid: Grid,
    pub properties: PropertyList,
    #[serde(rename = "tile")]
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Offset {
    #[serde(rename = "@x")]
    pub x: f64,
    #[serde(rename = "@y")]
    pub y: f64,
}

/// What a tileset's collision shapes are drawn on.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grid {
    #[serde(rename = "@orientation")]
    pub orientation: String,
    #[serde(rename = "@width")]
    pub width: f64,
    #[serde(rename = "@height")]
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    #[serde(rename = "@id")]
    pub id: u32,
    #[serde(rename = "@class")]
    pub class: String,
    #[serde(rename = "@type")]
    pub sort: String,
    #[serde(rename = "@width")]
    pub width: Option<f64>,
    #[serde(rename = "@height")]
    pub height: Option<f64>,
    pub image: Image,
    pub properties: PropertyList,
    #[serde(rename = "objectgroup")]
    pub shapes: Layer,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Image {
    #[serde(rename = "@width")]
    pub width: Option<f64>,
    #[serde(rename = "@height")]
    pub height: Option<f64>,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// What it lacks, it has from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    #[serde(rename = "@id")]
    pub id: u32,
    #[serde(rename = "@template")]
    pub template: Option<String>,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@class")]
    pub class: String,
    #[serde(rename = "@type")]
    pub sort: String,
    #[serde(rename = "@gid")]
    pub gid: Gid,
    #[serde(rename = "@x")]
    pub x: f64,
    #[serde(rename = "@y")]
    pub y: f64,
    #[serde(rename = "@width")]
    pub width: f64,
    #[serde(rename = "@height")]
    pub height: f64,
    #[serde(rename = "@rotation")]
    pub rotation: Option<f64>,
    pub properties: PropertyList,
    pub ellipse: Option<Mark>,
    pub capsule: Option<Mark>,
    pub point: Option<Mark>,
    pub text: Option<Mark>,
    pub polygon: Option<Points>,
    pub polyline: Option<Points>,
}

#[derive(Clone, Deserialize)]
pub struct Mark {}

/// It has none if they are not pairs of numbers.
#[derive(Clone, Deserialize)]
#[serde(from = "PointsText")]
pub struct Points(pub Option<Vec<DVec2>>);

#[derive(Deserialize)]
struct PointsText {
    #[serde(default, rename = "@points")]
    points: String,
}

impl From<PointsText> for Points {
    fn from(text: PointsText) -> Self {
        let point = |pair: &str| {
            pair.split_once(',').and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)))
        };
        Self(text.points.split_whitespace().map(point).collect())
    }
}

#[derive(Clone, Default, Deserialize)]
pub struct PropertyList {
    #[serde(default, rename = "property")]
    pub items: Vec<Property>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Property {
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@type")]
    pub sort: String,
    #[serde(rename = "@value")]
    pub value: Option<String>,
    /// A value of several lines is here.
    #[serde(rename = "$text")]
    pub text: String,
    #[serde(rename = "properties")]
    pub members: PropertyList,
    #[serde(rename = "item")]
    pub items: Vec<Property>,
}
