//! Breakout as an [`App`]: keys in, pictures out.

use breakout_core::game::{self, Autoplay, Bonus, Game};

use super::source::Source;
use super::view::View;
use crate::app::{App, Settings};
use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::{Input, Key};

pub(super) struct Breakout {
    source: Source,
    player: Autoplay,
    view: View,
    /// The mouse steers from when it moves until a key does.
    mouse_steers: bool,
    /// Whether the viewer has stopped a replay, which the game in it knows nothing of.
    replay_is_paused: bool,
}

impl Breakout {
    pub fn new(source: Source, seed: u64) -> Self {
        Self {
            source,
            player: Autoplay::new(seed),
            view: View::default(),
            mouse_steers: false,
            replay_is_paused: false,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    fn game_input(&mut self, keys: &Input) -> game::Input {
        let mut input = game::Input::default();
        (input.left, input.right) = (keys.is_held(Key::Left), keys.is_held(Key::Right));
        self.mouse_steers = (self.mouse_steers || keys.pointer_moved()) && !input.left && !input.right;
        input.pointer = keys.pointer().filter(|_| self.mouse_steers).map(|pointer| pointer.x.round() as i16);
        // Holding only fires the weapon: the next life's ball must wait for a new press.
        let is_armed = matches!(self.source.game(), Game::Modern(game) if game.has(Bonus::Weapon));
        let is_active = if is_armed { Input::is_held } else { Input::is_pressed };
        input.launch = is_active(keys, Key::Space) || is_active(keys, Key::Click);
        input.pause = keys.is_pressed(Key::Pause);
        input.restart = keys.is_pressed(Key::Restart);
        input.skip = keys.is_pressed(Key::Next);
        input
    }
}

impl App for Breakout {
    fn settings(&self) -> Settings {
        let game = self.source.game();
        let size = game.size();
        Settings::new("Breakout").size(size.x as u16, size.y as u16).ticks_per_second(game.ticks_per_second())
    }

    fn tick(&mut self, keys: &Input, _dt: f32) -> Result {
        self.replay_is_paused ^= matches!(self.source, Source::Replay(_)) && keys.is_pressed(Key::Pause);
        if !self.replay_is_paused {
            let input = self.game_input(keys);
            self.source.tick(input)?;
            self.view.follow(self.source.game());
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        let wanted = self.player.input(self.source.game());
        let keys = Input::new().hold(Key::Left, wanted.left).hold(Key::Right, wanted.right);
        let keys = keys.press(Key::Space, wanted.launch);
        wanted.pointer.into_iter().fold(keys, |keys, x| keys.point_at([f32::from(x), 0.0]))
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        self.view.draw(canvas, self.source.game(), alpha, self.replay_is_paused);
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        View::draw_debug(canvas, self.source.game());
    }

    fn is_over(&self) -> bool {
        self.source.is_over()
    }
}
