//! A world stored through serde: a version, and the logical state in that version's layout.

mod characters;
mod exact;
mod frames;
mod joints;
mod load;
mod load_pairs;
mod migrate;
mod require;
mod save;
mod version_1;
mod version_2;
mod version_3;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::World;
use crate::error::Result;
use crate::versioned::{Layout, Versioned};
pub(crate) use characters::StoredSettings;
use version_3::StoredWorld;

/// The whole state of a [`World`], for serde. JSON and postcard are tested. Every later release opens it.
///
/// A world is stored and read as its snapshot, so most programs never name this type. Read a `Snapshot` first
/// where the format drops the text of errors, as postcard does: [`World::from_snapshot`] then says what is wrong.
///
/// ```
/// use breakout_core::{Body, Shape, Snapshot, World};
///
/// let mut world = World::new();
/// let ball = world.add(Body::dynamic(Shape::circle(5.0)).velocity([60.0, 0.0]))?;
/// let bytes = postcard::to_allocvec(&world)?;
///
/// let restored = World::from_snapshot(&postcard::from_bytes::<Snapshot>(&bytes)?)?;
/// assert!(restored.contains(ball));
/// assert_eq!(restored.checksum(), world.checksum());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(Versioned<StoredWorld>);

impl Layout for StoredWorld {
    const VERSION: u32 = 3;

    fn read<'de, D: Deserializer<'de>>(version: u32, data: D) -> Result<Self, D::Error> {
        match version {
            1 => version_1::StoredWorld::deserialize(data).map(version_2::StoredWorld::from).map(Self::from),
            2 => version_2::StoredWorld::deserialize(data).map(Self::from),
            _ => Self::deserialize(data),
        }
    }
}

impl World {
    /// Its state, for storing. To save and restore in memory, a clone is much quicker.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(Versioned::Known(save::save(self)))
    }

    /// The world that a snapshot holds. It has the same handles, and within one
    /// [physics revision](crate::PHYSICS_REVISION) goes on bit for bit.
    ///
    /// A snapshot that is inconsistent, past the [limits](crate::limits) or from a newer release is refused.
    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        load::load(snapshot.0.known("snapshot")?)
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.snapshot().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_snapshot(&Snapshot::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
