//! The level that the command line names.

use std::path::PathBuf;

use breakout_core::World;
use breakout_maps::{Item, Layer, Level, Loader, Role};
use breakout_minifb::Result;

pub struct Source {
    pub file: Option<PathBuf>,
    /// The names of more layers to make solid.
    pub solid: Vec<String>,
}

impl Source {
    /// The default rules, with those layers.
    pub fn role(&self, item: &Item<'_>) -> Role {
        let is_named = self.solid.iter().any(|name| name.eq_ignore_ascii_case(&item.layer.name));
        if is_named { Role::SOLID } else { item.by_default() }
    }

    pub fn load(&self, loader: &Loader<'_>) -> Result<(World, Level)> {
        let mut world = World::new();
        let level = match &self.file {
            Some(file) => loader.load(&mut world, file),
            None => loader.load_with(&mut world, "level.tmx", |_| Ok(include_bytes!("level.tmx").to_vec())),
        }?;
        let is_known = |name: &String| level.layers.iter().any(|layer| layer.name.eq_ignore_ascii_case(name));
        match self.solid.iter().find(|name| !is_known(name)) {
            Some(name) => {
                Err(format!("--solid {name:?} names no layer. It has {}", names(&level.layers)).into())
            }
            None => Ok((world, level)),
        }
    }
}

/// Says on standard error what the level gave, and what it left out.
pub fn report(level: &Level) {
    let (solid, other): (Vec<&Layer>, Vec<&Layer>) = level.layers.iter().partition(|layer| layer.has_solids);
    let is_empty = solid.is_empty();
    eprintln!("layers with solids: {}\nlayers with no solids: {}", names(solid), names(other));
    level.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if is_empty {
        eprintln!("hint: to make a layer solid in this example, add --solid and its name");
    }
}

/// They are quoted, so that none can command the terminal, and cut short, so that they cannot fill it.
fn names<'a>(layers: impl IntoIterator<Item = &'a Layer>) -> String {
    let mut layers = layers.into_iter();
    let quote = |layer: &Layer| format!("{:?}", &layer.name[..layer.name.floor_char_boundary(200)]);
    let first: Vec<String> = layers.by_ref().take(100).map(quote).collect();
    match layers.count() {
        0 if first.is_empty() => "none".into(),
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
