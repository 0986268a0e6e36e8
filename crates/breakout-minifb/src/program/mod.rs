//! The `breakout` program.

#[cfg(not(target_family = "wasm"))]
mod arguments;
mod breakout;
#[cfg(not(target_family = "wasm"))]
mod recording;
mod source;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod view;

#[cfg(not(target_family = "wasm"))]
pub use terminal::run_breakout;

/// Leaves Breakout for the web page to run, as the whole of a program's `main`.
#[cfg(target_family = "wasm")]
pub fn run_breakout() -> std::process::ExitCode {
    use breakout_core::game::{LevelSet, Setup};

    crate::runner::offer(|plays_itself, seed| {
        let game = Setup::modern(LevelSet::built_in()).seed(seed).start()?;
        Ok(breakout::Breakout::new(source::Source::Live(game), seed, plays_itself))
    })
}
