//! The ticks and frames of a game, wherever it is shown.

use breakout_core::{Clock, Vec2};

use super::controls::Controls;
use crate::app::App;
use crate::canvas::Canvas;
use crate::color::Color;
use crate::error::Result;
use crate::input::{Input, Key};

/// A game that can tell how far it got with no window.
pub(crate) trait Summary: App {
    /// How long it plays if it is not told.
    const HEADLESS_TICKS: u64;

    /// One line of JSON.
    fn summary(&self, ticks: u64) -> String;
}

pub(super) struct Player {
    pub clock: Clock,
    pub ticks: u64,
    pub autoplay: bool,
    pub debug: bool,
    may_pause: bool,
}

impl Player {
    pub fn new(app: &dyn App, autoplay: bool, debug: bool) -> Result<Self> {
        let settings = app.settings();
        let (clock, may_pause) = (Clock::new(settings.ticks_per_second)?, settings.commands && !autoplay);
        Ok(Self { clock, ticks: 0, autoplay, debug, may_pause })
    }

    pub fn tick(&mut self, app: &mut dyn App, controls: &mut Controls) -> Result {
        let is_away = controls.take_loss_of_focus() && self.may_pause && !app.is_paused();
        let person = controls.take().press(Key::Pause, is_away);
        let input = if self.autoplay {
            let commands = [Key::Pause, Key::Restart, Key::Next];
            commands
                .into_iter()
                .fold(app.autoplay(), |input: Input, key| input.press(key, person.is_pressed(key)))
        } else {
            person
        };
        self.ticks += 1;
        app.tick(&input, self.clock.dt())
    }

    pub fn draw(&self, app: &dyn App, canvas: &mut Canvas, alpha: f32) {
        canvas.set_origin(Vec2::ZERO);
        canvas.clear(Color::BACKGROUND);
        app.draw(canvas, alpha);
        if self.debug {
            app.draw_debug(canvas);
        }
    }
}
