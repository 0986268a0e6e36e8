//! A character through serde. Users have files in version 1, so its layout may not change.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Character;
use crate::body::BodyId;
use crate::versioned::Versioned;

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

impl Serialize for Character {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { body, up, max_slope, snap, step_height, is_on_floor, is_dropping, ridden_step } = *self;
        let up = up.map(Into::into);
        let stored = Version1 {
            body,
            up,
            max_slope,
            snap,
            step_height,
            on_floor: is_on_floor,
            dropping: is_dropping,
            ridden_step,
        };
        Versioned::<_, 1>::Known(stored).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Character {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Versioned::<Version1, 1>::deserialize(deserializer)?;
        let &Version1 { body, up, max_slope, snap, step_height, on_floor, dropping, ridden_step } =
            stored.known("character").map_err(de::Error::custom)?;
        let up = up.map(Into::into);
        let character = Self {
            body,
            up,
            max_slope,
            snap,
            step_height,
            is_on_floor: on_floor,
            is_dropping: dropping,
            ridden_step,
        };
        character.gait().map_err(de::Error::custom)?;
        Ok(character)
    }
}
