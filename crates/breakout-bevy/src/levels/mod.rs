//! Levels from Tiled and LDtk, as assets.

mod asset;
mod components;
mod loader;
mod plugin;
mod spawn;

pub use asset::LevelAsset;
pub use components::{
    LevelLayer, LevelObject, LevelProperty, LevelReady, LevelRoot, LevelRootTemplate, LevelSpawned,
};
pub use loader::LevelSettings;
pub use plugin::LevelPlugin;
