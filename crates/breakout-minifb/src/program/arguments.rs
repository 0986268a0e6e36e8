//! The command line.

use std::path::PathBuf;

use crate::error::Result;
use crate::files;
use crate::runner::Options;

const KEYS: &str = "Arrows, A/D or the mouse move the paddle. Space launches and fires.
P pauses, R restarts, N skips a level, and Esc quits.";

#[derive(Debug, clap::Parser)]
#[command(name = "breakout", version, about = "Breakout, on breakout-core", after_help = KEYS)]
pub(super) struct Arguments {
    /// An LBreakout2 level set to play, in place of the built-in levels
    pub file: Option<PathBuf>,
    /// Play the textbook's game
    #[arg(long, conflicts_with = "file")]
    pub classic: bool,
    /// Start at level N, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    pub level: usize,
    #[command(flatten)]
    pub options: Options,
    /// Save a replay when the program ends
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a replay, and check that it goes as it did
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "classic", "level", "seed", "autoplay", "record"])]
    pub replay: Option<PathBuf>,
    /// Print a line of JSON for each level, and play nothing
    #[arg(long, conflicts_with_all = ["classic", "level", "record", "replay", "screenshot"])]
    pub list: bool,
}

impl Arguments {
    /// Refuses to write over a file that the same command reads or writes.
    pub fn check_paths(&self) -> Result {
        let paths = [&self.file, &self.replay, &self.record, &self.options.screenshot];
        let paths: Vec<&PathBuf> = paths.into_iter().flatten().collect();
        for (index, path) in paths.iter().enumerate() {
            if paths[..index].iter().any(|earlier| files::are_the_same(earlier, path)) {
                return Err(format!("{} is named twice, and would be overwritten", path.display()).into());
            }
        }
        Ok(())
    }
}
