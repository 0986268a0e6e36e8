//! A whole program around a small game.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use super::session::{Options, Session};
use crate::app::{App, Settings};
use crate::canvas::Canvas;
use crate::error::{Result, exit_code};
use crate::input::{Input, Key};
use crate::output::{json_line, print_lines};

const HEADLESS_TICKS: u64 = 3_600;

/// A small game on breakout-core.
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
    run_from(std::env::args_os(), new)
}

/// [`run`], for a program that has flags of its own: it reads `arguments` in place of the command line. The first
/// is the program's name.
pub fn run_from<A: App>(
    arguments: impl IntoIterator<Item: Into<OsString>>,
    new: impl FnMut() -> Result<A>,
) -> ExitCode {
    exit_code(play(new, Arguments::parse_from(arguments.into_iter().map(Into::into)).options))
}

fn play<A: App>(new: impl FnMut() -> Result<A>, mut options: Options) -> Result {
    if options.headless {
        options.autoplay = true;
        options.ticks.get_or_insert(HEADLESS_TICKS);
    }
    let mut game = WithCommands::new(new)?;
    let ticks = Session::open(&game, &options)?.play(&mut game)?;
    let counts = [("ticks", ticks)].into_iter().chain(game.app.report());
    print_lines(options.headless.then(|| json_line(counts.map(|(name, count)| (name, count.into())))))
}

/// Adds pausing and restarting to a game.
struct WithCommands<A, F> {
    app: A,
    new: F,
    is_on: bool,
    paused: bool,
}

impl<A: App, F: FnMut() -> Result<A>> WithCommands<A, F> {
    fn new(mut new: F) -> Result<Self> {
        let app = new()?;
        Ok(Self { is_on: app.settings().commands, app, new, paused: false })
    }
}

impl<A: App, F: FnMut() -> Result<A>> App for WithCommands<A, F> {
    fn settings(&self) -> Settings {
        self.app.settings()
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        self.paused ^= self.is_on && input.is_pressed(Key::Pause);
        if self.is_on && input.is_pressed(Key::Restart) {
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Counts its ticks, from 0 when it is made.
    struct Counter<'a>(&'a Cell<u32>, bool);

    impl App for Counter<'_> {
        fn settings(&self) -> Settings {
            Settings::new("Counter").commands(self.1)
        }

        fn tick(&mut self, _: &Input, _: f32) -> Result {
            self.0.update(|ticks| ticks + 1);
            Ok(())
        }

        fn autoplay(&mut self) -> Input {
            Input::new()
        }

        fn draw(&self, _: &mut Canvas, _: f32) {}
    }

    #[test]
    fn p_pauses_and_r_restarts_unless_commands_are_off() {
        for (commands, expected) in [(true, [1, 1, 1, 0, 1]), (false, [1, 2, 3, 4, 5])] {
            let ticks = Cell::new(0);
            let new = || {
                ticks.set(0);
                Ok(Counter(&ticks, commands))
            };
            let mut game = WithCommands::new(new).unwrap();
            let counts = [Key::Space, Key::Pause, Key::Space, Key::Restart, Key::Space].map(|key| {
                game.tick(&Input::new().press(key, true), 0.1).unwrap();
                ticks.get()
            });
            assert_eq!(counts, expected);
        }
    }

    #[test]
    fn the_given_arguments_are_read() {
        let ticks = Cell::new(0);
        let code = run_from(["counter", "--headless", "--ticks", "7"], || Ok(Counter(&ticks, true)));
        assert_eq!((code, ticks.get()), (ExitCode::SUCCESS, 7));
    }
}
