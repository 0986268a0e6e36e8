//! One run of a game, from its first tick to its screenshot.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::controls::Controls;
use super::player::Player;
use super::window::Window;
use crate::app::App;
use crate::canvas::Canvas;
use crate::error::Result;
use crate::files;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The flags that every game takes.
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Let the game play itself
    #[arg(long)]
    pub autoplay: bool,
    /// Open no window, run flat out, and print one line of JSON
    #[arg(long)]
    pub headless: bool,
    /// Stop after N ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Draw outlines, contacts and normals
    #[arg(long)]
    pub debug: bool,
    /// Decide all that is left to chance [default: at random, or 1 with --headless]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Options {
    /// Each game in a window differs. One with none can be repeated.
    pub fn choose_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| if self.headless { 1 } else { RandomState::new().hash_one(()) })
    }
}

pub(crate) struct Session<'a> {
    options: &'a Options,
    player: Player,
    window: Option<Window>,
    /// Whether the window closes once the game is over, as a run with no window ends.
    pub closes_when_over: bool,
}

impl<'a> Session<'a> {
    /// Does all that can fail before the first tick.
    pub fn open(app: &impl App, options: &'a Options) -> Result<Self> {
        let player = Player::new(app, options.autoplay, options.debug)?;
        options
            .screenshot
            .as_deref()
            .map(|path| files::check_writable(path, files::Kind::Picture))
            .transpose()?;
        let window = if options.headless { None } else { Some(Window::open(&app.settings())?) };
        Ok(Self { options, player, window, closes_when_over: false })
    }

    /// Has Ctrl-C and SIGTERM end the game as Esc does, and not the process.
    pub fn catch_interrupts() -> Result {
        Ok(ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?)
    }

    /// Plays to the end, saves the screenshot, and tells how many ticks were played.
    pub fn play(mut self, app: &mut impl App) -> Result<u64> {
        match self.window.take() {
            Some(window) => self.play_in(window, app)?,
            None => {
                while !self.is_done(app) {
                    self.player.tick(app, &mut Controls::default())?;
                }
            }
        }
        if let Some(path) = &self.options.screenshot {
            let [width, height] = app.settings().size;
            let mut canvas = Canvas::new(width, height);
            self.player.draw(app, &mut canvas, 1.0);
            canvas.save_png(path)?;
        }
        Ok(self.player.ticks)
    }

    fn play_in(&mut self, mut window: Window, app: &mut impl App) -> Result {
        let mut last_frame = Instant::now();
        while window.is_open() && !self.is_done(app) {
            let now = Instant::now();
            for _ in 0..self.player.clock.advance(now - last_frame) {
                if !self.is_done(app) {
                    self.player.tick(app, &mut window.controls())?;
                }
            }
            last_frame = now;
            window
                .show(app.is_paused(), |canvas| self.player.draw(app, canvas, self.player.clock.alpha()))?;
        }
        Ok(())
    }

    fn is_done(&self, app: &impl App) -> bool {
        Some(self.player.ticks) == self.options.ticks
            || ((self.options.headless || self.closes_when_over) && app.is_over())
            || IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}
