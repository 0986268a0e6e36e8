//! The paddle and its weapon.

use core::ops::RangeInclusive;

use super::bodies::{self, FIELD, PADDLE_TOP, PADDLE_Y};
use super::table::Table;
use crate::Result;
use crate::game::input::Input;
use crate::game::levels::Bonus;

pub(super) const USUAL_WIDTH: u32 = 80;
pub(super) const WIDTHS: RangeInclusive<u32> = 40..=160;
pub(super) const WIDTH_STEP: u32 = 20;
/// Pixels per tick.
const KEY_STEP: f32 = 9.0;
/// The most pixels per tick toward the pointer.
pub(in crate::game) const POINTER_STEP: f32 = 30.0;
pub(super) const RELOAD_TICKS: u32 = 15;
/// How long a ghost paddle stays after it has moved: 200 ms.
pub(super) const PRESENCE_TICKS: u32 = 12;
/// From the paddle's end to its gun.
const GUN_INSET: f32 = 5.0;

impl Table {
    pub(super) fn paddle_x(&self) -> Result<f32> {
        Ok(self.world.body(self.state.paddle)?.position().x)
    }

    pub(super) fn half_paddle(&self) -> f32 {
        self.state.paddle_width as f32 / 2.0
    }

    fn between_the_walls(&self, x: f32) -> f32 {
        x.clamp(FIELD.min.x + self.half_paddle(), FIELD.max.x - self.half_paddle())
    }

    /// Tells the x that the coming step takes the paddle to.
    pub(super) fn steer_paddle(&mut self, input: Input) -> Result<f32> {
        let x = self.paddle_x()?;
        let step = match input.steering_pointer() {
            Some(pointer) => (pointer - x).clamp(-POINTER_STEP, POINTER_STEP),
            None => (f32::from(input.right) - f32::from(input.left)) * KEY_STEP,
        };
        let target = if self.state.has(Bonus::Frozen) { x } else { self.between_the_walls(x + step) };
        self.fade_paddle(target != x)?;
        self.world.move_to(self.state.paddle, [target, PADDLE_Y])?;
        Ok(target)
    }

    fn fade_paddle(&mut self, moves: bool) -> Result<()> {
        let Some(later) = &mut self.state.later else { return Ok(()) };
        later.presence = if moves { PRESENCE_TICKS } else { later.presence.saturating_sub(1) };
        let mask = if self.state.has_vanished() { 0 } else { u32::MAX };
        if self.world.body(self.state.paddle)?.mask() == mask {
            return Ok(());
        }
        self.world.edit(self.state.paddle, |paddle| paddle.mask(mask))
    }

    pub(super) fn place_paddle(&mut self, width: u32, x: f32) -> Result<()> {
        self.state.paddle_width = width.clamp(*WIDTHS.start(), *WIDTHS.end());
        let paddle = bodies::paddle(self.state.paddle_width as f32, self.between_the_walls(x));
        self.world.edit(self.state.paddle, |_| paddle)
    }

    pub(super) fn work_weapon(&mut self, is_firing: bool) -> Result<()> {
        self.state.reload = self.state.reload.saturating_sub(1);
        if is_firing && self.state.reload == 0 && self.state.has(Bonus::Weapon) {
            self.state.reload = RELOAD_TICKS;
            for side in [-1.0, 1.0] {
                let x = self.paddle_x()? + side * (self.half_paddle() - GUN_INSET);
                self.world.add(bodies::shot().at([x, PADDLE_TOP]))?;
            }
        }
        Ok(())
    }
}
