//! The version at the head of a game's snapshot.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const CURRENT: u32 = 1;

/// Fails to load unless it is one that this release reads, before any field after it is misread.
pub(super) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CURRENT.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            CURRENT => Ok(Self),
            other => Err(D::Error::custom(format_args!(
                "the game snapshot has version {other}, but this release reads only version {CURRENT}"
            ))),
        }
    }
}
