//! A character through serde. Users have files in version 1, so its layout may not change.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Character;
use crate::body::BodyId;
use crate::character_table::CharacterOptions;
use crate::versioned::{Layout, Versioned};
use crate::world::StoredSettings;

#[derive(Deserialize)]
struct Version1 {
    body: BodyId,
    up: Option<[f32; 2]>,
    max_slope: f32,
    snap: Option<f32>,
    step_height: f32,
    on_floor: bool,
    dropping: bool,
    ridden_step: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Version2 {
    body: BodyId,
    settings: StoredSettings,
    on_floor: bool,
    dropping: bool,
    ridden_step: Option<u64>,
}

impl Layout for Version2 {
    const VERSION: u32 = 2;

    fn read<'de, D: Deserializer<'de>>(version: u32, data: D) -> Result<Self, D::Error> {
        if version > 1 {
            return Self::deserialize(data);
        }
        let Version1 { body, up, max_slope, snap, step_height, on_floor, dropping, ridden_step } =
            Version1::deserialize(data)?;
        let settings =
            StoredSettings { up, max_slope, snap, step_height, options: CharacterOptions::default() };
        Ok(Self { body, settings, on_floor, dropping, ridden_step })
    }
}

impl Serialize for Character {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Version2 {
            body: self.body,
            settings: StoredSettings::from(&self.settings),
            on_floor: self.is_on_floor,
            dropping: self.is_dropping,
            ridden_step: self.ridden_step,
        };
        Versioned::Known(stored).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Character {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Versioned::<Version2>::deserialize(deserializer)?;
        let stored = stored.known("character").map_err(de::Error::custom)?;
        Ok(Self {
            body: stored.body,
            settings: stored.settings.load().map_err(de::Error::custom)?,
            is_on_floor: stored.on_floor,
            is_dropping: stored.dropping,
            ridden_step: stored.ridden_step,
        })
    }
}
