//! The layout of version 2: that of version 1, with cached contacts in place of its loads, and more about some bodies. Users have
//! files in it, so nothing here may change.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::characters::{StoredCharacter, StoredHit};
use super::frames::StoredGround;
use super::version_1::{
    self, ExactPair, StoredBody, StoredCrossing, StoredKind, StoredLoad, StoredMap, StoredParty, StoredTile,
};
use crate::body::{BodyId, Combine, Key, Rules};
use crate::math::limits::MAX_MAP_CELLS;
use crate::tiles::{TilePose, tile_number};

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
    /// Sorted by body, and then by the other.
    pub contacts: Vec<StoredContact>,
    /// Sorted by slot.
    pub characters: Vec<StoredCharacter>,
    pub character_hits: Vec<StoredHit>,
    /// One for each crossing.
    pub crossing_points: Vec<[f32; 2]>,
    /// Each dynamic body's slot with a solid that it is passing through, sorted.
    pub(crate) passing: Vec<(u32, Key)>,
    /// Each body that reports touches with what it touches, sorted.
    pub touches: Vec<[StoredParty; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredExtras {
    pub slot: u32,
    pub max_push_speed: Option<f32>,
    pub steered: bool,
    pub calm_steps: u8,
    pub rig: Option<StoredRig>,
    pub(crate) rules: Option<Rules>,
    pub ground: Option<StoredGround>,
    /// For a map: one for each of its tiles, unless none has any.
    pub tiles: Vec<StoredTileExtras>,
    /// For a map: the tiles that share a cell with a first one, each after the number of that one.
    pub more_tiles: Vec<(u16, StoredTile, StoredTileExtras)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRig {
    pub angle_and_spin: ExactPair,
    pub rolls: Option<f32>,
    pub rolling_resistance: f32,
    pub surface_speed: f32,
    pub target: Option<f32>,
    pub turned: f32,
    /// Its parent's slot, and its offset.
    pub parent: Option<(u32, [f32; 2])>,
    pub rope: Option<StoredRope>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRope {
    pub anchor: StoredAnchor,
    pub length: f32,
    pub force: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredAnchor {
    Point([f32; 2]),
    Body(BodyId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredTileExtras {
    pub surface_speed: f32,
    /// For its restitution and its friction.
    pub combines: [Combine; 2],
    pub pooled: bool,
    pub(crate) pose: TilePose,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredVisit {
    pub body: u32,
    pub sensor: u32,
    pub piece: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredContact {
    pub body: u32,
    pub other: u32,
    /// The number of a ground's piece, or of a map's tile: 64 times its cell's index, plus its place in the cell.
    pub piece: Option<u32>,
    pub bond: StoredBond,
    pub force: [f32; 2],
    /// What a hook has set it to.
    pub friction: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredBond {
    Lasting,
    Driven,
    Overlap,
}

impl From<version_1::StoredWorld> for StoredWorld {
    fn from(old: version_1::StoredWorld) -> Self {
        let version_1::StoredWorld {
            gravity,
            steps,
            generations,
            free,
            bodies,
            maps,
            visits,
            crossings,
            loads,
        } = old;
        let dynamic = bodies.iter().filter(|body| matches!(body.kind, StoredKind::Dynamic));
        let mut dynamic: Vec<u32> = dynamic.map(|body| body.slot).collect();
        dynamic.sort_unstable();
        let columns: BTreeMap<u32, u32> = maps.iter().map(|map| (map.slot, map.columns)).collect();
        let piece = |slot: u32, cell @ [column, row]: [u32; 2]| {
            let columns = *columns.get(&slot)?;
            let fits = column < columns
                && u64::from(row) * u64::from(columns) + u64::from(column) < MAX_MAP_CELLS as u64;
            fits.then(|| tile_number(cell, columns))
        };
        // A cell that no map has gets a number that is refused.
        let visits = visits.into_iter().map(|version_1::StoredVisit { body, sensor, cell }| StoredVisit {
            body,
            sensor,
            piece: cell.map(|cell| piece(sensor, cell).unwrap_or(u32::MAX)),
        });
        let visits = visits.collect();
        // A load is only a first guess, and may have outlived its dynamic body.
        let contact = |StoredLoad { between: [one, other], force }: StoredLoad| {
            let is_dynamic = |slot: u32| dynamic.binary_search(&slot).is_ok();
            let ((body, _), (other, cell)) = if is_dynamic(one.0) { (one, other) } else { (other, one) };
            let piece = match cell {
                Some(cell) => Some(piece(other, cell.map(u32::from))?),
                None => None,
            };
            let bond = StoredBond::Lasting;
            is_dynamic(body).then_some(StoredContact { body, other, piece, bond, force, friction: None })
        };
        let mut contacts: Vec<StoredContact> = loads.into_iter().filter_map(contact).collect();
        contacts.sort_by_key(|it| (it.body, it.other, it.piece.is_none(), it.piece));
        let crossing_points = alloc::vec![[0.0; 2]; crossings.len()];
        Self {
            gravity,
            steps,
            generations,
            free,
            bodies,
            extras: Vec::new(),
            maps,
            moving_maps: Vec::new(),
            visits,
            crossings,
            contacts,
            characters: Vec::new(),
            character_hits: Vec::new(),
            crossing_points,
            passing: Vec::new(),
            touches: Vec::new(),
        }
    }
}
