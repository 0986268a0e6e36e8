//! Gives the front page the README's code, which the tests compile.

use anyhow::{Context, Result};

use crate::sources::escaped;

pub fn fill(page: &str, readme: &str) -> Result<String> {
    let install = readme.lines().find(|line| line.starts_with("cargo add breakout-core"));
    let install = install.context("the README has no line that adds the library")?;
    let sample =
        readme.split_once("```rust").and_then(|(_, rest)| rest.split_once('\n')?.1.split_once("```"));
    let (sample, _) = sample.context("the README has no Rust")?;
    Ok(page.replace("<!-- install -->", &escaped(install)).replace("<!-- sample -->", &escaped(sample)))
}
