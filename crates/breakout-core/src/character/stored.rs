//! A character through serde. Users have files in version 1, so its layout may not change.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Character;
use crate::body::BodyId;
use crate::versioned::{Layout, Versioned};

#[derive(Serialize, Deserialize)]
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

impl Layout for Version1 {
    const VERSION: u32 = 1;

    fn read<'de, D: Deserializer<'de>>(_: u32, data: D) -> Result<Self, D::Error> {
        Self::deserialize(data)
    }
}

impl Serialize for Character {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Version1 {
            body: self.body,
            up: self.up.map(Into::into),
            max_slope: self.max_slope,
            snap: self.snap,
            step_height: self.step_height,
            on_floor: self.is_on_floor,
            dropping: self.is_dropping,
            ridden_step: self.ridden_step,
        };
        Versioned::Known(stored).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Character {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Versioned::<Version1>::deserialize(deserializer)?;
        let stored = stored.known("character").map_err(de::Error::custom)?;
        let character = Self {
            up: stored.up.map(Into::into),
            is_on_floor: stored.on_floor,
            is_dropping: stored.dropping,
            ridden_step: stored.ridden_step,
            ..Self::top_down(stored.body)
                .max_slope(stored.max_slope)
                .snap(stored.snap)
                .step_height(stored.step_height)
        };
        character.settings().map_err(de::Error::custom)?;
        Ok(character)
    }
}
