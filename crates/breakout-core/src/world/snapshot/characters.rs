//! What a world knows of its characters, since version 2.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::version_1::StoredParty;
use crate::body::{BodyId, Flags, Key, Party};
use crate::character_table::{
    CharacterOptions, CharacterSettings, CharacterState, Characters, Gait, LastFilter, Ride,
};
use crate::error::{Result, check_range, check_vector};
use crate::event::Hit;
use crate::math::limits::MAX_SPEED;

type Pair = [f32; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredSettings {
    pub up: Option<Pair>,
    pub max_slope: f32,
    pub snap: Option<f32>,
    pub step_height: f32,
    pub(crate) options: CharacterOptions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCharacter {
    pub slot: u32,
    settings: StoredSettings,
    ridden_step: Option<u64>,
    floor: Option<Key>,
    dropping: Option<(Key, Pair)>,
    velocity: Pair,
    slide: Pair,
    knockback: Pair,
    pub(super) crushed_by: Option<StoredParty>,
    pressed: [bool; 2],
}

/// What version 3 adds to a character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StoredGait {
    /// Its own velocity, its floor's, and the speed of its landing.
    gait: Option<(Pair, Pair, f32)>,
    foreseen: Pair,
    kept: Pair,
    /// The velocity that it has from its floor, and whether a step has shared that.
    ride: (Pair, bool),
    filter: Option<StoredFilter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredFilter {
    mask: u32,
    /// One for each of the `CLASSES`.
    unseen: [bool; 4],
    solids: Vec<StoredParty>,
}

const CLASSES: [Flags; 4] = [Flags::FIXED, Flags::KINEMATIC, Flags::DYNAMIC, Flags::ONE_WAY];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredHit {
    pub(super) a: StoredParty,
    pub(super) b: StoredParty,
    point: Pair,
    normal: Pair,
    speed: f32,
    impulse: f32,
}

impl From<Party> for StoredParty {
    fn from(party @ Party { id, user_data, .. }: Party) -> Self {
        Self { slot: id.slot, generation: id.generation, cell: party.stored_cell(), user_data }
    }
}

impl From<&StoredParty> for Party {
    fn from(&StoredParty { slot, generation, cell, user_data }: &StoredParty) -> Self {
        Self::from_stored(BodyId { slot, generation }, cell, user_data)
    }
}

impl From<&CharacterSettings> for StoredSettings {
    fn from(
        &CharacterSettings { given_up, max_slope, snap, step_height, options, .. }: &CharacterSettings,
    ) -> Self {
        Self { up: given_up.map(Into::into), max_slope, snap, step_height, options }
    }
}

impl StoredSettings {
    pub(crate) fn load(&self) -> Result<CharacterSettings> {
        let Self { up, max_slope, snap, step_height, options } = *self;
        let settings = CharacterSettings { snap, step_height, options, ..Default::default() };
        let settings = settings.with_up(up.map(Into::into)).with_max_slope(max_slope);
        settings.validate().map(|()| settings)
    }
}

impl StoredCharacter {
    pub(super) fn new(slot: u32, state: &CharacterState) -> Self {
        Self {
            slot,
            settings: (&state.settings).into(),
            ridden_step: state.ridden_step,
            floor: state.floor,
            dropping: state.dropping.map(|(key, normal)| (key, normal.into())),
            velocity: state.velocity.into(),
            slide: state.slide.into(),
            knockback: state.knockback.into(),
            crushed_by: state.crushed_by.map(Into::into),
            pressed: state.pressed,
        }
    }

    pub(super) fn load(&self) -> Result<CharacterState> {
        let dropping =
            |(key, normal): (Key, Pair)| Ok((key, check_vector("a floor's normal", normal.into(), 1.0)?));
        Ok(CharacterState {
            ridden_step: self.ridden_step,
            floor: self.floor,
            dropping: self.dropping.map(dropping).transpose()?,
            velocity: check_vector("a character's velocity", self.velocity.into(), 4.0 * MAX_SPEED)?,
            slide: check_vector("a character's slide", self.slide.into(), MAX_SPEED)?,
            knockback: check_vector("a character's knockback", self.knockback.into(), MAX_SPEED)?,
            crushed_by: self.crushed_by.as_ref().map(Into::into),
            pressed: self.pressed,
            ..CharacterState::new(self.settings.load()?)
        })
    }
}

impl StoredGait {
    pub(super) fn new(characters: &Characters, slot: u32) -> Option<Self> {
        let state = characters.states.get(slot)?;
        Some(Self {
            gait: state.gait.map(|it| (it.own.into(), it.carried.into(), it.landing)),
            foreseen: state.foreseen.into(),
            kept: state.kept.into(),
            ride: (state.ride.velocity.into(), state.ride.is_shared),
            filter: (state.filter != LastFilter::NONE).then(|| StoredFilter {
                mask: state.filter.mask,
                unseen: CLASSES.map(|class| state.filter.unseen.contains(class)),
                solids: characters.unseen_by(slot).map(Into::into).collect(),
            }),
        })
    }

    pub(super) fn unseen_solids(&self) -> Vec<Party> {
        self.filter.iter().flat_map(|filter| &filter.solids).map(Into::into).collect()
    }

    pub(super) fn load(&self, state: CharacterState) -> Result<CharacterState> {
        let velocity = |pair: Pair| check_vector("a character's gait", pair.into(), MAX_SPEED);
        let gait = |(own, carried, landing): (Pair, Pair, f32)| {
            let landing = check_range("a character's landing", landing, 0.0, MAX_SPEED)?;
            Ok(Gait { own: velocity(own)?, carried: velocity(carried)?, landing })
        };
        Ok(CharacterState {
            gait: self.gait.map(gait).transpose()?,
            foreseen: velocity(self.foreseen)?,
            kept: velocity(self.kept)?,
            ride: Ride { velocity: velocity(self.ride.0)?, is_shared: self.ride.1 },
            filter: self.filter.as_ref().map_or(LastFilter::NONE, |filter| LastFilter {
                mask: filter.mask,
                unseen: CLASSES.into_iter().zip(filter.unseen).map(|(class, is)| class.when(is)).collect(),
                has_list: !filter.solids.is_empty(),
            }),
            ..state
        })
    }
}

impl StoredHit {
    pub(super) fn new(hit: &Hit) -> Self {
        Self {
            a: hit.a.into(),
            b: hit.b.into(),
            point: hit.point.into(),
            normal: hit.normal.into(),
            impulse: hit.impulse,
            speed: hit.speed,
        }
    }

    pub(super) fn load(&self) -> Result<Hit> {
        Ok(Hit {
            time: 0.0,
            a: (&self.a).into(),
            b: (&self.b).into(),
            point: check_vector("a hit's point", self.point.into(), f32::MAX)?,
            normal: check_vector("a hit's normal", self.normal.into(), 1.0)?,
            impulse: check_range("a hit's impulse", self.impulse, 0.0, f32::MAX)?,
            speed: check_range("a hit's speed", self.speed, f32::MIN, f32::MAX)?,
        })
    }
}
