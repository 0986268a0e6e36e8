//! What a world knows of its characters, so that one's move can carry or push another.

use core::f32::consts::PI;

use glam::{DVec2, Vec2};

use super::filters::LastFilter;
use super::gait::{Gait, Ride};
use crate::body::{Key, Party};
use crate::error::{Result, check_direction, check_range};
use crate::math::limits::MAX_SIZE;
use crate::math::{Checksum, angle, max};

/// The steepest slope that can be made walkable: 89°.
const STEEPEST: f32 = PI * 89.0 / 180.0;

/// [`Character`](crate::Character) says what each means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CharacterSettings {
    /// As it was given, and with length 1. That is zero for top-down.
    pub given_up: Option<Vec2>,
    pub up: DVec2,
    /// The steepest slope, its cosine and its tangent.
    pub max_slope: f32,
    pub level: f64,
    pub fall: f64,
    pub snap: Option<f32>,
    pub step_height: f32,
    pub options: CharacterOptions,
}

/// The settings that version 1 of a stored character does not have. It is also their layout in version 2.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct CharacterOptions {
    pub corner_correction: f32,
    pub carried_by: Option<u32>,
    pub pushed_by: u32,
    pub knocked_back_by: u32,
    pub strikes: u32,
    pub constant_speed: bool,
    pub slides_on_ceilings: bool,
    pub inherits_velocity: bool,
}

/// What a character's last move has left for its next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CharacterState {
    pub settings: CharacterSettings,
    /// The world's step whose platform moves it has ridden.
    pub ridden_step: Option<u64>,
    pub floor: Option<Key>,
    /// The one-way floor that it is dropping through, with that floor's normal.
    pub dropping: Option<(Key, Vec2)>,
    /// Its level velocity with that of its floor, which those who stand on it inherit.
    pub velocity: Vec2,
    /// The level velocity that a steep slope has given it.
    pub slide: Vec2,
    /// The velocity that blows have given it since.
    pub knockback: Vec2,
    /// What has crushed it since, in another character's move.
    pub crushed_by: Option<Party>,
    /// Whether it ran into a wall, and into a ceiling. To do so again at once is no new hit.
    pub pressed: [bool; 2],
    /// How it means to go on, until a step has seen that, and its own velocity as the last step saw it.
    pub gait: Option<Gait>,
    pub foreseen: Vec2,
    /// The velocity that its last move returned.
    pub kept: Vec2,
    pub ride: Ride,
    pub filter: LastFilter,
}

impl Default for CharacterOptions {
    fn default() -> Self {
        Self {
            corner_correction: 0.0,
            carried_by: None,
            pushed_by: u32::MAX,
            knocked_back_by: 0,
            strikes: 0,
            constant_speed: false,
            slides_on_ceilings: true,
            inherits_velocity: true,
        }
    }
}

impl Default for CharacterSettings {
    fn default() -> Self {
        let (up, options) = (DVec2::ZERO, CharacterOptions::default());
        Self {
            given_up: None,
            up,
            max_slope: 0.0,
            level: 1.0,
            fall: 0.0,
            snap: None,
            step_height: 0.0,
            options,
        }
        .with_max_slope(PI * 50.0 / 180.0)
    }
}

impl CharacterSettings {
    pub fn with_up(self, given_up: Option<Vec2>) -> Self {
        Self { given_up, up: given_up.map_or(DVec2::ZERO, |up| up.as_dvec2().normalize_or_zero()), ..self }
    }

    pub fn with_max_slope(self, max_slope: f32) -> Self {
        let slope = angle::direction(max_slope).as_dvec2();
        Self { max_slope, level: slope.x, fall: slope.y / slope.x, ..self }
    }

    #[inline]
    pub fn validate(&self) -> Result<()> {
        check_direction("up", self.given_up.unwrap_or(Vec2::Y))?;
        check_range("max_slope", self.max_slope, 0.0, STEEPEST * (1.0 + 1e-6))?;
        check_range("snap", self.snap.unwrap_or(0.0), 0.0, MAX_SIZE)?;
        check_range("step_height", self.step_height, 0.0, MAX_SIZE)?;
        check_range("corner_correction", self.options.corner_correction, 0.0, MAX_SIZE).map(drop)
    }

    /// How far down it is drawn to a floor, after it has walked so far on the level.
    #[inline]
    pub fn snap_after(&self, walked: f64) -> f64 {
        self.snap.map_or(walked * self.fall + f64::from(self.step_height), f64::from)
    }

    /// The friction of its feet.
    pub fn grip(&self) -> f64 {
        max(self.fall, 1.0)
    }

    /// The layers that carry it.
    #[inline]
    pub fn carriers(&self) -> u32 {
        self.options.carried_by.unwrap_or(if self.given_up.is_some() { u32::MAX } else { 0 })
    }

    /// Those of version 1 come first, as stored checksums have them.
    pub fn add_to(&self, sum: Checksum) -> Checksum {
        let sum = sum.vec2(self.given_up.unwrap_or_default());
        let sum = sum.f32(self.max_slope).f32(self.snap.unwrap_or(-1.0)).f32(self.step_height);
        if self.options == CharacterOptions::default() {
            return sum;
        }
        let CharacterOptions { corner_correction, carried_by, pushed_by, knocked_back_by, strikes, .. } =
            self.options;
        let switches =
            [self.options.constant_speed, self.options.slides_on_ceilings, self.options.inherits_velocity];
        let sum = sum.f32(corner_correction).u64(carried_by.map_or(u64::MAX, u64::from));
        [pushed_by, knocked_back_by, strikes]
            .into_iter()
            .chain(switches.map(u32::from))
            .map(u64::from)
            .fold(sum, Checksum::u64)
    }
}

impl CharacterState {
    pub fn new(settings: CharacterSettings) -> Self {
        Self {
            settings,
            ridden_step: None,
            floor: None,
            dropping: None,
            velocity: Vec2::ZERO,
            slide: Vec2::ZERO,
            knockback: Vec2::ZERO,
            crushed_by: None,
            pressed: [false; 2],
            gait: None,
            foreseen: Vec2::ZERO,
            kept: Vec2::ZERO,
            ride: Ride::default(),
            filter: LastFilter::NONE,
        }
    }
}
