//! Opens a level from Tiled or LDtk, draws its collision shapes, and drops the platformer's hero into it.
//!
//! `cargo run --release --example map -- FILE` opens a Tiled map or an LDtk project, and with no file it opens `level.tmx`. It
//! prints which layers gave solids, and `--solid LAYER` makes one more solid. The keys are the platformer's. With `--probe`, it reads
//! a point `x y` in the editor's pixels from each line of standard input, and prints 1 if that is in a solid, or else 0.

mod arguments;
#[allow(dead_code, reason = "the platformer uses the rest")]
#[path = "../platformer/controller.rs"]
mod controller;
mod probe;
mod source;
mod visit;

use std::process::ExitCode;

use arguments::{Arguments, HELP};
use breakout_maps::Loader;
use breakout_minifb::Result;
use source::Source;

fn run() -> Result<ExitCode> {
    let Arguments { file, solid, probes, rest } = Arguments::parse()?;
    let source = Source { file, solid };
    if probes {
        let (world, level) = source.load(&Loader::new().rules(|item| source.role(item)))?;
        source::report(&level);
        return probe::answer(&world).map(|()| ExitCode::SUCCESS);
    }
    if rest.iter().any(|flag| flag == "--help" || flag == "-h") {
        println!("{HELP}");
    }
    Ok(breakout_minifb::run_from(rest, || visit::Visit::new(&source)))
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).unwrap_or(ExitCode::FAILURE)
}
