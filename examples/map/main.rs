//! Opens a level from Tiled or LDtk, draws its collision shapes, and drops the platformer's hero into it.
//!
//! `cargo run --release --example map -- FILE` opens a `.tmx` or `.ldtk` file, and with no file it opens `level.tmx`. The keys
//! are the platformer's. With `--probe` after the file, it reads a point `x y` in the editor's pixels from each line of standard
//! input, and prints 1 if that is in a solid by the default rules, or else 0.

#[allow(dead_code, reason = "the platformer uses the rest")]
#[path = "../platformer/controller.rs"]
mod controller;
mod probe;
mod visit;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use breakout_core::World;
use breakout_maps::{Level, Loader};

fn load(loader: &Loader<'_>, file: Option<&Path>) -> breakout_maps::Result<(World, Level)> {
    let mut world = World::new();
    let level = match file {
        Some(file) => loader.load(&mut world, file),
        None => loader.load_with(&mut world, "level.tmx", |_| Ok(include_bytes!("level.tmx").to_vec())),
    }?;
    Ok((world, level))
}

fn main() -> ExitCode {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let has_file = arguments.get(1).is_some_and(|first| !first.as_encoded_bytes().starts_with(b"-"));
    let file: Option<PathBuf> = has_file.then(|| arguments.remove(1).into());
    if arguments.get(1..) != Some(&["--probe".into()]) {
        return breakout_minifb::run_from(arguments, || {
            visit::Visit::new(|loader| load(loader, file.as_deref()))
        });
    }
    let answered = load(&Loader::new(), file.as_deref()).map_err(Into::into).and_then(|(world, level)| {
        level.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        probe::answer(&world)
    });
    answered
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
