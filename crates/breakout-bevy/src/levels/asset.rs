use bevy_asset::Asset;
use bevy_math::Rect;
use bevy_reflect::TypePath;
use breakout_core::World;
use breakout_maps::Level;

/// A Tiled map or an LDtk project, for a [`LevelRoot`](crate::LevelRoot) to spawn.
#[derive(Asset, TypePath, Debug)]
pub struct LevelAsset {
    pub(super) level: Level,
    /// A world that holds only the level, from which its colliders are copied.
    pub(super) world: World,
}

impl LevelAsset {
    /// What `breakout-maps` read: its areas, layers, objects and warnings. Its handles are not those of the app's bodies.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The box that holds it, from its root's origin. A Tiled map hangs below that, as y is up.
    pub fn bounds(&self) -> Rect {
        Rect::from_corners(self.level.bounds.min, self.level.bounds.max)
    }
}
