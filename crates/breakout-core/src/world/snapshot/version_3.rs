//! The layout of version 3: that of version 2, with bodies that tumble, contacts that have two points, and joints.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::characters::{StoredCharacter, StoredGait, StoredHit};
use super::frames::{StoredFrame, StoredGround};
use super::joints::StoredJoints;
use super::version_1::{ExactPair, StoredBody, StoredCrossing, StoredMap, StoredParty, StoredTile};
use super::version_2::{StoredTileExtras, StoredVisit};
use crate::body::{Key, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredWorld {
    pub gravity: [f32; 2],
    pub steps: u64,
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    pub bodies: Vec<StoredBody>,
    /// For the bodies that have any, sorted by slot.
    pub extras: Vec<StoredExtras>,
    pub maps: Vec<StoredMap>,
    /// For each kinematic map, the body that covers it, sorted by slot.
    pub moving_maps: Vec<StoredBody>,
    pub visits: Vec<StoredVisit>,
    pub crossings: Vec<StoredCrossing>,
    /// One for each crossing.
    pub crossing_points: Vec<[f32; 2]>,
    /// Sorted by body, and then by the other.
    pub contacts: Vec<StoredContact>,
    /// Each dynamic body's slot with a solid that it is passing through, sorted.
    pub(crate) passing: Vec<(u32, Key)>,
    pub touches: Vec<StoredTouch>,
    pub joints: StoredJoints,
    /// Sorted by slot.
    pub characters: Vec<StoredCharacter>,
    /// One for each character.
    pub gaits: Vec<StoredGait>,
    pub character_hits: Vec<StoredHit>,
    pub stopped_turns: Vec<StoredParty>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredExtras {
    pub slot: u32,
    pub max_push_speed: Option<f32>,
    pub steered: bool,
    pub calm_steps: u8,
    pub crushed: bool,
    /// The force and the torque for the next step.
    pub load: Option<(ExactPair, i64)>,
    pub frame: Option<StoredFrame>,
    pub(crate) rules: Option<Rules>,
    pub ground: Option<StoredGround>,
    /// For a map: one for each of its tiles, unless none has any.
    pub tiles: Vec<StoredTileExtras>,
    /// For a map: the tiles that share a cell with a first one, each after the number of that one.
    pub more_tiles: Vec<(u16, StoredTile, StoredTileExtras)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredContact {
    pub body: u32,
    pub other: u32,
    /// The number of a ground's piece, or of a map's tile: 64 times its cell's index, plus its place in the cell.
    pub piece: Option<u32>,
    pub state: StoredState,
    pub normal: [f32; 2],
    /// At its two points, along its tangent, and against rolling.
    pub forces: [f32; 4],
    /// What a hook has set it to.
    pub friction: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredState {
    Lasting,
    Bounced,
    Overlapping,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredTouch {
    /// The body that reports it, and what that touches.
    pub pair: [StoredParty; 2],
    pub normal: [f32; 2],
}
