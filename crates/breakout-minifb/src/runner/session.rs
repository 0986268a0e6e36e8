//! One run of a game, from its first tick to its screenshot.

use std::path::PathBuf;
use std::time::Instant;

use breakout_core::{Clock, Vec2};

use super::window::Window;
use crate::app::App;
use crate::canvas::Canvas;
use crate::color::Color;
use crate::error::Result;
use crate::files;
use crate::input::{Input, Key};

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
}

pub(crate) struct Session<'a> {
    options: &'a Options,
    clock: Clock,
    window: Option<Window>,
    ticks: u64,
    /// Whether the window closes once the game is over, as a run with no window ends.
    pub closes_when_over: bool,
}

impl<'a> Session<'a> {
    /// Does all that can fail before the first tick.
    pub fn open(app: &impl App, options: &'a Options) -> Result<Self> {
        let settings = app.settings();
        let clock = Clock::new(settings.ticks_per_second)?;
        options.screenshot.as_deref().map(files::check_writable).transpose()?;
        let window = if options.headless { None } else { Some(Window::open(&settings)?) };
        Ok(Self { options, clock, window, ticks: 0, closes_when_over: false })
    }

    /// Plays to the end, saves the screenshot, and tells how many ticks were played.
    pub fn play(mut self, app: &mut impl App) -> Result<u64> {
        match self.window.take() {
            Some(window) => self.play_in(window, app)?,
            None => {
                while !self.is_done(app) {
                    self.tick(app, Input::new())?;
                }
            }
        }
        if let Some(path) = &self.options.screenshot {
            let [width, height] = app.settings().size;
            let mut canvas = Canvas::new(width, height);
            self.draw(app, &mut canvas, 1.0);
            canvas.save_png(path)?;
        }
        Ok(self.ticks)
    }

    fn play_in(&mut self, mut window: Window, app: &mut impl App) -> Result {
        let mut last_frame = Instant::now();
        while window.is_open() && !self.is_done(app) {
            let now = Instant::now();
            for _ in 0..self.clock.advance(now - last_frame) {
                if !self.is_done(app) {
                    self.tick(app, window.take_input())?;
                }
            }
            last_frame = now;
            window.show(|canvas| self.draw(app, canvas, self.clock.alpha()))?;
        }
        Ok(())
    }

    fn is_done(&self, app: &impl App) -> bool {
        Some(self.ticks) == self.options.ticks
            || ((self.options.headless || self.closes_when_over) && app.is_over())
    }

    fn tick(&mut self, app: &mut impl App, person: Input) -> Result {
        let input = if self.options.autoplay {
            let commands = [Key::Pause, Key::Restart, Key::Next];
            commands.into_iter().fold(app.autoplay(), |input, key| input.press(key, person.is_pressed(key)))
        } else {
            person
        };
        self.ticks += 1;
        app.tick(&input, self.clock.dt())
    }

    fn draw(&self, app: &impl App, canvas: &mut Canvas, alpha: f32) {
        canvas.set_origin(Vec2::ZERO);
        canvas.clear(Color::BACKGROUND);
        app.draw(canvas, alpha);
        if self.options.debug {
            app.draw_debug(canvas);
        }
    }
}
