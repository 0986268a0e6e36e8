//! A whole program around a small game.

use std::process::ExitCode;

use clap::Parser;

use super::session::{Options, Session};
use crate::app::{App, Settings};
use crate::canvas::Canvas;
use crate::error::{Result, exit_code};
use crate::input::{Input, Key};
use crate::output::{json_line, print_lines};

const HEADLESS_TICKS: u64 = 3_600;

/// A small game on breakout-core. P pauses, R restarts and Esc quits.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
}

/// Runs the game that `new` makes, as the whole of a program's `main`.
///
/// In the window, P pauses, R calls `new` again, and Esc quits. It reads these flags:
///
/// | Flag | Effect |
/// |---|---|
/// | `--autoplay` | The input comes from [`App::autoplay`]. |
/// | `--headless` | Autoplay, flat out, with no window. It prints `ticks` and [`App::report`] as a line of JSON. |
/// | `--ticks N` | Stops after N ticks. With no window, the default is 3,600. |
/// | `--screenshot FILE.png` | Saves the last frame. |
/// | `--debug` | Calls [`App::draw_debug`] on every frame. |
///
/// A failure is printed, and gives a failing exit code.
pub fn run<A: App>(new: impl FnMut() -> Result<A>) -> ExitCode {
    exit_code(play(new, Arguments::parse().options))
}

fn play<A: App>(mut new: impl FnMut() -> Result<A>, mut options: Options) -> Result {
    if options.headless {
        options.autoplay = true;
        options.ticks.get_or_insert(HEADLESS_TICKS);
    }
    let mut game = WithCommands { app: new()?, new, paused: false };
    let ticks = Session::open(&game, &options)?.play(&mut game)?;
    let counts = [("ticks", ticks)].into_iter().chain(game.app.report());
    print_lines(options.headless.then(|| json_line(counts.map(|(name, count)| (name, count.into())))))
}

/// Adds pausing and restarting to a game.
struct WithCommands<A, F> {
    app: A,
    new: F,
    paused: bool,
}

impl<A: App, F: FnMut() -> Result<A>> App for WithCommands<A, F> {
    fn settings(&self) -> Settings {
        self.app.settings()
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        self.paused ^= input.is_pressed(Key::Pause);
        if input.is_pressed(Key::Restart) {
            (self.app, self.paused) = ((self.new)()?, false);
        } else if !self.paused {
            self.app.tick(input, dt)?;
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        if self.paused { Input::new() } else { self.app.autoplay() }
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        self.app.draw(canvas, if self.paused { 1.0 } else { alpha });
        if self.paused {
            canvas.banner("PAUSED", "P resumes");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        self.app.draw_debug(canvas);
    }

    fn is_over(&self) -> bool {
        self.app.is_over()
    }
}
