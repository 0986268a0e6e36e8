//! The flags of this example, picked out from those that every example has.

use std::ffi::OsString;
use std::path::PathBuf;

use breakout_minifb::Result;

pub const HELP: &str = "Usage: map [FILE] [--solid LAYER]... [--probe | OPTIONS]

  FILE           A Tiled map in XML or JSON, or an LDtk project
  --solid LAYER  Make all in the layer of this name solid, in any case
  --probe        For each line `x y` of standard input, print 1 if that is in a solid, or else 0
";

#[derive(Default)]
pub struct Arguments {
    pub file: Option<PathBuf>,
    pub solid: Vec<String>,
    pub probes: bool,
    /// The program's name, and the flags that are left for the window.
    pub rest: Vec<OsString>,
}

impl Arguments {
    pub fn parse() -> Result<Self> {
        let mut given = std::env::args_os();
        let mut arguments = Self { rest: given.next().into_iter().collect(), ..Self::default() };
        while let Some(word) = given.next() {
            let text = word.to_string_lossy();
            if text == "--probe" {
                arguments.probes = true;
            } else if text == "--solid" {
                let name = given.next().ok_or("--solid needs the name of a layer")?;
                arguments.solid.push(name.to_string_lossy().into());
            } else if let Some(name) = text.strip_prefix("--solid=") {
                arguments.solid.push(name.into());
            } else if !text.starts_with('-') && arguments.file.is_none() && arguments.rest.len() == 1 {
                arguments.file = Some(word.into());
            } else {
                arguments.rest.push(word);
            }
        }
        match arguments.rest.get(1) {
            Some(other) if arguments.probes => Err(format!("--probe does not go with {other:?}").into()),
            _ => Ok(arguments),
        }
    }
}
