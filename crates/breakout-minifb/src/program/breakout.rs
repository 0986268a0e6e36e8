//! Breakout as an [`App`]: keys in, pictures out.

use breakout_core::game::{self, Autoplay, Bonus, Game, Outcome};

use super::source::Source;
use super::view::View;
use crate::app::{App, Settings};
use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::{Input, Key};
use crate::output::json_line;
use crate::runner::Summary;

const KEYS: &str = "The arrows or the mouse move the paddle.\nSpace or a click launches the ball.\nP pauses, and R restarts.";
const MODERN_KEYS: &str = " N skips a level.";

pub(super) struct Breakout {
    source: Source,
    player: Autoplay,
    view: View,
    /// The mouse steers from when it moves until a key does.
    mouse_steers: bool,
    /// Whether the viewer has stopped a replay, which the game in it knows nothing of.
    replay_is_paused: bool,
    /// The keys are shown until the first launch.
    shows_keys: bool,
}

impl Breakout {
    pub fn new(source: Source, seed: u64, is_only_watched: bool) -> Self {
        Self {
            source,
            player: Autoplay::new(seed),
            view: View::default(),
            mouse_steers: false,
            replay_is_paused: false,
            shows_keys: !is_only_watched,
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn source(&mut self) -> &mut Source {
        &mut self.source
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
        let (size, more) = (game.size(), if matches!(game, Game::Modern(_)) { MODERN_KEYS } else { "" });
        Settings::new("Breakout")
            .size(size.x as u16, size.y as u16)
            .ticks_per_second(game.ticks_per_second())
            .keys([KEYS, more].concat())
    }

    fn tick(&mut self, keys: &Input, _dt: f32) -> Result {
        self.replay_is_paused ^= matches!(self.source, Source::Replay(_)) && keys.is_pressed(Key::Pause);
        if !self.replay_is_paused {
            let input = self.game_input(keys);
            self.shows_keys &= !input.launch;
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
        if self.shows_keys && !self.is_paused() {
            canvas.key_card(&self.settings().keys, 0.66);
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        View::draw_debug(canvas, self.source.game());
    }

    fn is_over(&self) -> bool {
        self.source.is_over()
    }

    fn is_paused(&self) -> bool {
        match &self.source {
            Source::Replay(_) => self.replay_is_paused,
            played => played.game().is_paused() || played.is_over(),
        }
    }
}

impl Summary for Breakout {
    const HEADLESS_TICKS: u64 = 1_000_000;

    fn summary(&self, ticks: u64) -> String {
        let game = self.source.game();
        let outcome = match game.outcome() {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Finished => "finished",
            _ => "playing",
        };
        json_line([
            ("ticks", ticks.into()),
            ("outcome", outcome.into()),
            ("score", game.score().into()),
            ("bricks_left", game.bricks_left().into()),
            ("hash", format!("{:016x}", game.checksum()).into()),
        ])
    }
}
