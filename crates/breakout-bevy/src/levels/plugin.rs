use bevy_app::SpawnScene;
use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer};
use breakout_maps::Loader;

use super::asset::LevelAsset;
use super::components::{LevelLayer, LevelObject, LevelReady, LevelRoot, LevelSpawned};
use super::loader::LevelLoader;
use super::spawn::spawn_levels;

/// Makes assets of Tiled's `.tmx` and `.tmj` maps and of LDtk's `.ldtk` projects, and spawns each [`LevelRoot`]'s.
///
/// It needs the feature `levels`, and Bevy's `AssetPlugin`, which `DefaultPlugins` has.
#[derive(Debug, Default)]
#[must_use]
pub struct LevelPlugin {
    loader: Loader<'static>,
}

impl LevelPlugin {
    /// Reads every level with this loader's rules and scale. Its y is always up.
    pub fn new(loader: Loader<'static>) -> Self {
        Self { loader }
    }

    fn add_to(&self, app: &mut App) {
        app.init_asset::<LevelAsset>()
            .register_asset_loader(LevelLoader(self.loader.clone()))
            .register_type::<(LevelRoot, LevelReady, LevelLayer, LevelObject)>()
            .register_type_data::<bevy_asset::Handle<LevelAsset>, bevy_asset::ReflectHandle>()
            .add_message::<LevelSpawned>()
            .add_systems(SpawnScene, spawn_levels);
    }
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<AssetServer>() {
            self.add_to(app);
        }
    }

    /// It may have been added before `AssetPlugin`.
    fn finish(&self, app: &mut App) {
        if !app.world().contains_resource::<AssetServer>() {
            log::error!("LevelPlugin can load no level, as the app has no AssetPlugin");
        } else if !app.world().contains_resource::<bevy_asset::Assets<LevelAsset>>() {
            self.add_to(app);
        }
    }
}
