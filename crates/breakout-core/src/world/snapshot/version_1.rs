//! The layout of version 1. Users have files in it, so nothing here may change: add a version instead.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

type Pair = [f32; 2];

/// The bits of two `f64`, as signed integers: text formats do not all read such numbers back exactly.
pub type ExactPair = [i64; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredWorld {
    pub gravity: Pair,
    pub steps: u64,
    /// One for each slot.
    pub generations: Vec<u32>,
    /// The vacant slots. The last is used next.
    pub free: Vec<u32>,
    pub bodies: Vec<StoredBody>,
    pub maps: Vec<StoredMap>,
    /// Who is inside which sensor, sorted.
    pub visits: Vec<StoredVisit>,
    /// The entries and exits that the next step reports.
    pub crossings: Vec<StoredCrossing>,
    /// What the contacts of moving piles bore in the last step, sorted.
    pub loads: Vec<StoredLoad>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredLoad {
    /// Two slots, each with a cell if it is a map.
    pub between: [(u32, Option<[u16; 2]>); 2],
    pub force: Pair,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredBody {
    pub slot: u32,
    pub kind: StoredKind,
    pub shape: StoredShape,
    pub position: ExactPair,
    pub velocity: ExactPair,
    pub target: Option<Pair>,
    pub moved: Pair,
    pub acceleration: Pair,
    pub gravity_scale: f32,
    pub drag: f32,
    pub max_speed: Option<f32>,
    pub mass: f32,
    pub restitution: f32,
    pub friction: f32,
    pub layer: u32,
    pub mask: u32,
    pub sensor: bool,
    pub one_way: Option<Pair>,
    pub hits: Option<u32>,
    pub user_data: u64,
    pub resting: bool,
    pub unsettled: bool,
    pub driven: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredKind {
    Fixed,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredShape {
    Rect(Pair),
    Circle(f32),
    Capsule(Pair, Pair, f32),
    Polygon(Vec<Pair>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredMap {
    pub slot: u32,
    pub columns: u32,
    pub cell_size: Pair,
    pub corner: Pair,
    pub y_up: bool,
    pub tiles: Vec<StoredTile>,
    pub cells: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredTile {
    pub form: StoredTileForm,
    pub one_way: bool,
    pub sensor: bool,
    pub restitution: f32,
    pub friction: f32,
    pub layer: u32,
    pub mask: u32,
    pub user_data: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredTileForm {
    Empty,
    Full,
    Slope(Pair),
    CeilingSlope(Pair),
    Shaped(StoredShape),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredVisit {
    pub body: u32,
    pub sensor: u32,
    pub cell: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCrossing {
    pub entered: bool,
    pub sensor: StoredParty,
    pub body: StoredParty,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredParty {
    pub slot: u32,
    pub generation: u32,
    pub cell: Option<[u32; 2]>,
    pub user_data: u64,
}
