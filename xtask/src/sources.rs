//! Finds the files that the site shows.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pulldown_cmark_escape::escape_html;

/// A folder's own files by name, but with the one that a reader starts at first.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|path| path.is_file());
    files.sort_by_key(|path| (!path.ends_with("main.rs"), !path.ends_with("game.rs"), path.clone()));
    Ok(files)
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The HTML that shows a text as it is.
pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    escape_html(&mut html, text).expect("a string takes any text");
    html
}
