use std::f32::consts::PI;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::Character;

use super::body::RigidBody;
use super::declare::*;

component! {
    /// Makes a kinematic body a character, for [`MoveAndSlide`](crate::MoveAndSlide). [`Character`] explains each setting.
    #[derive(Copy)]
    #[require(RigidBody::Kinematic)]
    #[non_exhaustive]
    pub struct CharacterController {
        /// The direction that is up. With none, it is seen from above and slides along every surface alike. Default: +y.
        pub up: Option<Vec2>,
        /// The steepest slope that it stands and walks on, in radians, up to 89°. Default: 50°.
        pub max_slope: f32,
        /// How far it is drawn down to a floor that falls away. Default: as far as its steepest slope and step height ask.
        pub snap: Option<f32>,
        /// The highest ledge that it walks up. Default: 0.
        pub step_height: f32,
        /// How far one move may shift it sideways, past an edge that it only clips. Default: 0.
        pub corner_correction: f32,
        /// Whether its speed counts along a slope, and not on the level. Default: `false`.
        pub constant_speed: bool,
        /// Whether a slanted ceiling turns its jump aside, and does not end it. Default: `true`.
        pub slides_on_ceilings: bool,
        /// Whether leaving a platform adds that platform's velocity, and landing takes it off. Default: `true`.
        pub inherits_velocity: bool,
        /// The layers whose bodies take it along. The default, `None`, is all, but none if it has no `up`.
        pub carried_by: Option<u32>,
        /// The layers whose moving bodies push and crush it. Default: all.
        pub pushed_by: u32,
        /// The layers whose dynamic bodies knock it back. Default: none.
        pub knocked_back_by: u32,
        /// The layers on which its landings and bumps count as [hits](crate::Hit). Default: none.
        pub strikes: u32,
    }
}

impl Default for CharacterController {
    fn default() -> Self {
        Self {
            up: Some(Vec2::Y),
            max_slope: PI * 50.0 / 180.0,
            snap: None,
            step_height: 0.0,
            corner_correction: 0.0,
            constant_speed: false,
            slides_on_ceilings: true,
            inherits_velocity: true,
            carried_by: None,
            pushed_by: u32::MAX,
            knocked_back_by: 0,
            strikes: 0,
        }
    }
}

impl CharacterController {
    /// A character seen from above.
    pub fn top_down() -> Self {
        Self { up: None, ..Self::default() }
    }

    /// The same with other settings.
    ///
    /// ```
    /// # use breakout_bevy::CharacterController;
    /// let hero = CharacterController::default().with(|hero| hero.step_height = 4.0);
    /// assert_eq!(hero.step_height, 4.0);
    /// ```
    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(crate) fn configure(&self, character: Character) -> Character {
        let character = match self.up {
            Some(up) => character.up(up),
            None => character.without_up(),
        };
        character
            .max_slope(self.max_slope)
            .snap(self.snap)
            .step_height(self.step_height)
            .corner_correction(self.corner_correction)
            .constant_speed(self.constant_speed)
            .slides_on_ceilings(self.slides_on_ceilings)
            .inherits_velocity(self.inherits_velocity)
            .carried_by(self.carried_by)
            .pushed_by(self.pushed_by)
            .knocked_back_by(self.knocked_back_by)
            .strikes(self.strikes)
    }
}
