//! Builds the static site: the page, the manual, and each game's module, picture and source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::sources::{files_in, read};
use crate::{front, manual};

const TARGET: &str = "wasm32-unknown-unknown";
/// The programs of the package `breakout-web` begin so.
const PREFIX: &str = "web-";

pub fn build() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent folder")?;
    let (target, site) = (root.join("target"), root.join("target/web"));
    add_target()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--package",
        "breakout-web",
        "--features",
        "games",
        "--profile",
        "wasm",
        "--target",
        TARGET,
    ]);
    run(cargo.arg("--target-dir").arg(&target).current_dir(root))?;

    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    for folder in ["games", "images", "source"] {
        fs::create_dir_all(site.join(folder))?;
    }
    for file in files_in(&root.join("web/page"))? {
        fs::copy(&file, site.join(file.file_name().unwrap_or_default()))?;
    }
    let index = site.join("index.html");
    fs::write(&index, front::fill(&read(&index)?, &read(&root.join("README.md"))?)?)?;
    manual::build(root, &site.join("manual"))?;
    for module in files_in(&target.join(TARGET).join("wasm"))? {
        let name =
            module.file_name().and_then(|name| name.to_str()?.strip_prefix(PREFIX)?.strip_suffix(".wasm"));
        if let Some(game) = name {
            add_game(root, &site, game, &module).with_context(|| format!("cannot add {game} to the site"))?;
        }
    }
    Ok(site)
}

fn add_game(root: &Path, site: &Path, game: &str, module: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(game).web(true)?.typescript(false).omit_default_module_path(false);
    bindgen.remove_name_section(true).generate(site.join("games"))?;
    fs::copy(root.join(format!("docs/images/{game}.png")), site.join(format!("images/{game}.png")))?;

    let (folder, single) = (root.join("examples").join(game), root.join(format!("examples/{game}.rs")));
    let sources = match game {
        "breakout" => files_in(&root.join("crates/breakout-core/src/game/modern"))?,
        _ if folder.is_dir() => files_in(&folder)?,
        _ => vec![single],
    };
    let entry = |file: &PathBuf| Ok((file.strip_prefix(root)?.to_owned(), read(file)?));
    let entries: Vec<_> = sources.iter().map(entry).collect::<Result<_>>()?;
    Ok(fs::write(site.join(format!("source/{game}.json")), serde_json::to_vec(&entries)?)?)
}

fn add_target() -> Result<()> {
    let output = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if Path::new(String::from_utf8(output.stdout)?.trim()).exists() {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", TARGET]))
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
