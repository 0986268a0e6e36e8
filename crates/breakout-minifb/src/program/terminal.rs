//! Breakout as a program with flags and files.

use std::path::Path;
use std::process::ExitCode;

use breakout_core::game::{LevelSet, Playback, Setup};
use clap::Parser;

use super::arguments::Arguments;
use super::breakout::Breakout;
use super::recording::Recording;
use super::source::Source;
use crate::error::{Result, exit_code};
use crate::files;
use crate::output::{json_line, print_lines};
use crate::runner::{Session, Summary};

/// Runs Breakout with the flags on the command line, as the whole of a program's `main`.
///
/// `breakout --help` lists the flags. A failure is printed, and gives a failing exit code.
pub fn run_breakout() -> ExitCode {
    let arguments = Arguments::parse();
    exit_code(if arguments.list { list(&arguments) } else { play(arguments) })
}

fn list(arguments: &Arguments) -> Result {
    let set = levels(arguments)?;
    print_lines(set.levels().iter().zip(1u64..).map(|(level, number)| {
        json_line([
            ("number", number.into()),
            ("title", level.title().into()),
            ("author", level.author().into()),
            ("bricks", level.bricks_to_break().into()),
        ])
    }))
}

fn play(mut arguments: Arguments) -> Result {
    arguments.check_paths()?;
    let is_replay = arguments.replay.is_some();
    if arguments.options.headless && !is_replay {
        arguments.options.ticks.get_or_insert(Breakout::HEADLESS_TICKS);
    }
    let seed = arguments.options.choose_seed();
    let is_watched = arguments.options.autoplay || arguments.options.headless || is_replay;
    let mut breakout = Breakout::new(source(&arguments, seed)?, seed, is_watched);
    if arguments.record.is_some() {
        Session::catch_interrupts()?;
    }
    let mut session = Session::open(&breakout, &arguments.options)?;
    session.closes_when_over = is_replay;
    let played = session.play(&mut breakout);
    // Whatever ended the game, what was played is worth keeping.
    if let Source::Recording(recording) = breakout.source() {
        recording.finish()?;
    }
    let ticks = played?;
    print_lines(arguments.options.headless.then(|| breakout.summary(ticks)))
}

fn source(arguments: &Arguments, seed: u64) -> Result<Source> {
    if let Some(path) = &arguments.replay {
        return Ok(Source::Replay(load(path, Playback::MAX_BYTES, Playback::from_bytes)?));
    }
    let setup = if arguments.classic { Setup::classic() } else { Setup::modern(levels(arguments)?) };
    let setup = setup.level(arguments.level).seed(seed);
    let Some(path) = &arguments.record else { return Ok(Source::Live(setup.start()?)) };
    Ok(Source::Recording(Recording::new(setup, path.clone())?))
}

fn levels(arguments: &Arguments) -> Result<LevelSet> {
    let Some(path) = &arguments.file else { return Ok(LevelSet::built_in()) };
    load(path, LevelSet::MAX_BYTES, LevelSet::from_bytes)
}

fn load<T, E: std::error::Error>(
    path: &Path,
    limit: usize,
    parse: fn(&[u8]) -> std::result::Result<T, E>,
) -> Result<T> {
    Ok(parse(&files::read(path, limit)?).map_err(|error| format!("{}: {error}", path.display()))?)
}
