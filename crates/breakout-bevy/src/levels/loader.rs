//! Reads a level through Bevy's asset server.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_reflect::TypePath;
use breakout_core::World;
use breakout_maps::Loader;
use serde::{Deserialize, Serialize};

use super::asset::LevelAsset;

/// What to read of one file, and at what size. Give them to the asset server with the path, or put them in a `.meta` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The length of one of the editor's pixels. Default: that of the plugin's loader.
    pub scale: Option<f32>,
    /// Only the LDtk level or world with this identifier or `iid`. Default: all the levels of the first world.
    pub level: Option<String>,
    /// Only the LDtk levels at this depth. Default: every depth.
    pub depth: Option<i32>,
}

#[derive(TypePath)]
pub(super) struct LevelLoader(pub Loader<'static>);

/// What has been fetched, or why it could not be.
type Files = BTreeMap<PathBuf, Result<Vec<u8>, String>>;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = bevy_ecs::error::BevyError;

    /// `breakout-maps` cannot wait for a file, so it is run again after each one that it lacked.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, Self::Error> {
        let (loader, path, mut bytes) =
            (self.loader_for(settings), context.path().path().to_owned(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let mut files = Files::from([(path.clone(), Ok(bytes))]);
        loop {
            let (mut world, mut wanted) = (World::new(), Vec::new());
            let result = loader.load_with(&mut world, &path, |path| resolve(&files, path, &mut wanted));
            if wanted.is_empty() {
                let level = result?;
                level.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", path.display()));
                return Ok(LevelAsset { level, world });
            }
            for path in wanted {
                let bytes = fetch(&path, context).await;
                files.insert(path, bytes);
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk"]
    }
}

impl LevelLoader {
    fn loader_for(&self, settings: &LevelSettings) -> Loader<'static> {
        let loader = settings.scale.into_iter().fold(self.0.clone().y_up(true), Loader::scale);
        settings.depth.into_iter().fold(settings.level.iter().fold(loader, Loader::level), Loader::depth)
    }
}

/// An LDtk project may have hundreds of files. An empty level stands in for each that is lacking, so that one run finds them all.
fn resolve(files: &Files, path: &Path, wanted: &mut Vec<PathBuf>) -> io::Result<Vec<u8>> {
    const EMPTY_LEVEL: &[u8] = br#"{"identifier": "", "pxWid": 1, "pxHei": 1, "layerInstances": []}"#;
    if let Some(file) = files.get(path) {
        return file.clone().map_err(io::Error::other);
    }
    wanted.push(path.into());
    let is_level = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtkl"));
    if is_level { Ok(EMPTY_LEVEL.into()) } else { Err(io::ErrorKind::WouldBlock.into()) }
}

/// The asset server then reloads the level when this file changes.
async fn fetch(path: &Path, context: &mut LoadContext<'_>) -> Result<Vec<u8>, String> {
    let path = AssetPath::from_path(path).with_source(context.path().source().clone_owned());
    if path.is_unapproved() {
        return Err("it is outside the folder of the assets".into());
    }
    context.read_asset_bytes(path).await.map_err(|error| error.to_string())
}
