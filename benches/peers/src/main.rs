//! Times breakout-core beside its peers, on one thread, and checks that all did the same work.

mod chart;
mod check;
mod engines;
mod measure;
mod report;
mod targets;
#[path = "../../workloads/mod.rs"]
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use engines::{ENGINES, Role};
use measure::{Plan, Row};
use workloads::{COMPARED, VARIANTS};

/// Times breakout-core beside its peers, and prints a Markdown table.
#[derive(Parser)]
struct Arguments {
    /// The workloads to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(COMPARED.iter().chain(VARIANTS).map(|load| load.name)))]
    names: Vec<String>,
    /// Print a line of JSON for each workload and engine instead, at the setting to beat
    #[arg(long)]
    json: bool,
    /// The engines to run, with commas between [default: all]
    #[arg(long, value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(ENGINES.iter().map(|engine| engine.name)))]
    engines: Vec<String>,
    /// The fewest samples that a median is taken from. Quick workloads get more
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    samples: u32,
    /// For a profiler: take just this many steps (or passes of 10,000 queries), once, with no warm-up
    #[arg(long, conflicts_with = "samples", value_parser = clap::value_parser!(u64).range(1..))]
    passes: Option<u64>,
    /// Also draw the ratios as a bar chart, in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), String> {
    let is_chosen = |chosen: &[String], name: &str| chosen.is_empty() || chosen.iter().any(|it| it == name);
    let engines = ENGINES.iter().filter(|engine| is_chosen(&arguments.engines, engine.name));
    let engines = engines.filter(|engine| !(arguments.json && engine.role == Role::Defaults));
    let plan = Plan { engines: engines.collect(), samples: arguments.samples, passes: arguments.passes };
    let is_wanted = |name: &str| is_chosen(&arguments.names, name);
    // A variant means little without the plain scene beside it, except to a profiler.
    let is_base = |name: &str| {
        let mut variants = VARIANTS.iter().filter(|variant| plan.passes.is_none() && is_wanted(variant.name));
        variants.any(|variant| targets::base_of(variant.name) == Some(name))
    };
    let mut rows = Vec::new();
    for family in measure::families(|name| is_wanted(name) || is_base(name)) {
        let measured = plan.measure(&family);
        if arguments.json {
            measured.iter().for_each(|row| println!("{}", report::json(row)));
        }
        rows.extend(measured);
    }
    if !arguments.json {
        print!("{}", report::markdown(&rows));
    }
    if let Some(path) = &arguments.svg {
        let svg =
            chart::svg(&report::ratios(&rows)).ok_or("a chart needs breakout and a peer on one workload")?;
        std::fs::write(path, svg).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    let failures: Vec<_> = rows.iter().filter_map(Row::failure).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\nerror: ")) }
}
