//! The level that the command line names.

use std::path::PathBuf;

use breakout_core::World;
use breakout_maps::{Item, Level, Loader, Role};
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
        let names: Vec<&str> = level.layers.iter().map(|layer| &*layer.name).collect();
        match self.solid.iter().find(|name| !names.iter().any(|it| it.eq_ignore_ascii_case(name))) {
            Some(name) => Err(format!("--solid {name:?} names no layer. The layers are {names:?}").into()),
            None => Ok((world, level)),
        }
    }
}

/// Says on standard error what the level gave, and what it left out.
pub fn report(level: &Level) {
    let names = |has_solids: bool| -> Vec<&str> {
        level.layers.iter().filter(|layer| layer.has_solids == has_solids).map(|layer| &*layer.name).collect()
    };
    eprintln!("layers with solids: {:?}\nlayers with none: {:?}", names(true), names(false));
    level.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if names(true).is_empty() {
        eprintln!("hint: to make a layer solid in this example, add --solid and its name");
    }
}
