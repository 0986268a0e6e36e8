//! What a game gives the loop that runs it.

use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::Input;

/// A game that [`run`](crate::run) can play, with a window or without. The [crate's page](crate) has an example.
pub trait App {
    /// Its title, size and pace. It is read once, at the start.
    fn settings(&self) -> Settings;

    /// Plays one tick, of `dt` seconds. `dt` is the same on every tick, at any frame rate.
    ///
    /// # Errors
    /// An error ends the program with its message.
    fn tick(&mut self, input: &Input, dt: f32) -> Result;

    /// Called when [`run`](crate::run) pauses the game, which will not hear of a key that is let go in the pause. A game that
    /// acts on letting go, as a sling does, gives up that act here.
    fn interrupt(&mut self) {}

    /// The input for the next tick, when the game plays itself.
    fn autoplay(&mut self) -> Input;

    /// Draws a frame on a clear canvas. `alpha` is how far the frame is from the tick before last, at 0, to the
    /// last tick, at 1.
    fn draw(&self, canvas: &mut Canvas, alpha: f32);

    /// Draws over the frame, under `--debug`. The canvas's origin is as `draw` left it.
    fn draw_debug(&self, _canvas: &mut Canvas) {}

    /// Whether it has ended. It can then no longer be paused, and a run with no window stops.
    fn is_over(&self) -> bool {
        false
    }

    /// Whether it stands still until the player acts. Its window then draws few frames. If a window loses the focus while this
    /// is false, [`Key::Pause`](crate::Key::Pause) is pressed for the player, unless [commands](Settings::commands) are off.
    fn is_paused(&self) -> bool {
        false
    }

    /// Named counts that tell how far the game got, for the line of JSON that `--headless` prints.
    fn report(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}

/// A game's title, size and pace.
///
/// ```
/// let settings = breakout_minifb::Settings::new("Snake").size(400, 400).ticks_per_second(10);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    pub(crate) title: String,
    pub(crate) size: [u16; 2],
    pub(crate) ticks_per_second: u32,
    pub(crate) commands: bool,
    pub(crate) keys: String,
}

impl Settings {
    /// A window with this title, 640 × 480, at 60 ticks a second.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: [640, 480],
            ticks_per_second: 60,
            commands: true,
            keys: String::new(),
        }
    }

    /// The canvas's size, which is the window's in pixels until it is resized.
    pub fn size(self, width: u16, height: u16) -> Self {
        Self { size: [width, height], ..self }
    }

    /// Tells the player the keys, in short lines. [`run`](crate::run) shows them, and waits for a key before the first tick. With
    /// [commands](Self::commands) off, it shows them over the first seconds of play.
    pub fn keys(self, lines: impl Into<String>) -> Self {
        Self { keys: lines.into(), ..self }
    }

    /// How many ticks make a second.
    pub fn ticks_per_second(self, ticks_per_second: u32) -> Self {
        Self { ticks_per_second, ..self }
    }

    /// Whether [`run`](crate::run) pauses the game on P and makes a new one on R, which is the default. If not, as
    /// a game on a network needs, they reach [`App::tick`] like any other key.
    pub fn commands(self, commands: bool) -> Self {
        Self { commands, ..self }
    }
}
