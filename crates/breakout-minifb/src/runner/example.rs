//! A whole program around a small game.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use super::commands::WithCommands;
use super::player::Summary;
use super::session::{Options, Session};
use crate::app::App;
use crate::error::{Result, exit_code};
use crate::output::print_lines;

/// A small game on breakout-core.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
}

/// Runs the game that `new` makes, as the whole of a program's `main`.
///
/// In the window, P pauses, R calls `new` again, and Esc quits. Losing the focus releases every key, and pauses. It reads these flags:
///
/// | Flag | Effect |
/// |---|---|
/// | `--autoplay` | The input comes from [`App::autoplay`]. |
/// | `--headless` | Autoplay, flat out, with no window. It prints `ticks` and [`App::report`] as a line of JSON. |
/// | `--ticks N` | Stops after N ticks. With no window, the default is 3,600. |
/// | `--screenshot FILE.png` | Saves the last frame. |
/// | `--debug` | Calls [`App::draw_debug`] on every frame. |
/// | `--seed N` | The seed that [`run_seeded`] gives the first game. |
///
/// A failure is printed, and gives a failing exit code.
pub fn run<A: App>(new: impl FnMut() -> Result<A>) -> ExitCode {
    run_from(std::env::args_os(), new)
}

/// [`run`], for a game of chance: `new` is given another seed for each game. The first is random, or 1 with `--headless`.
pub fn run_seeded<A: App>(new: impl FnMut(u64) -> Result<A>) -> ExitCode {
    exit_code(play(new, Arguments::parse().options))
}

/// [`run`], for a program that has flags of its own: it reads `arguments` in place of the command line. The first
/// is the program's name.
pub fn run_from<A: App>(
    arguments: impl IntoIterator<Item: Into<OsString>>,
    mut new: impl FnMut() -> Result<A>,
) -> ExitCode {
    exit_code(play(|_| new(), Arguments::parse_from(arguments.into_iter().map(Into::into)).options))
}

fn play<A: App, F: FnMut(u64) -> Result<A>>(new: F, mut options: Options) -> Result {
    if options.headless {
        options.autoplay = true;
        options.ticks.get_or_insert(WithCommands::<A, F>::HEADLESS_TICKS);
    }
    let mut game = WithCommands::new(new, options.autoplay, options.choose_seed())?;
    let ticks = Session::open(&game, &options)?.play(&mut game)?;
    print_lines(options.headless.then(|| game.summary(ticks)))
}
