//! Colliders through serde. Each is wrapped in its version, and a layout that has been released never changes.

use bevy_math::Vec2;
use breakout_core::{Form, Ground, Shape, TileMap, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::geometry::Geometry;
use super::tile_grid::TileGrid;

#[derive(Serialize, Deserialize)]
enum StoredCollider {
    Version1(StoredGeometry),
}

#[derive(Serialize, Deserialize)]
enum StoredGeometry {
    Rectangle { size: Vec2 },
    Circle { radius: f32 },
    Capsule { start: Vec2, end: Vec2, radius: f32 },
    Polygon { corners: Vec<Vec2> },
    Chain { points: Vec<Vec2> },
    Outline { corners: Vec<Vec2> },
    Arc { radius: f32, start: f32, sweep: f32 },
}

impl Serialize for Geometry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match self {
            Self::Shape(shape) => match shape.form() {
                Form::Rect { size, .. } => StoredGeometry::Rectangle { size },
                Form::Circle { radius, .. } => StoredGeometry::Circle { radius },
                Form::Capsule { start, end, radius, .. } => StoredGeometry::Capsule { start, end, radius },
                Form::Polygon { corners, .. } => {
                    // It would come back without the corners that are too many.
                    shape.validate().map_err(ser::Error::custom)?;
                    StoredGeometry::Polygon { corners: corners.into() }
                }
                form => return Err(ser::Error::custom(format!("a collider of {form:?} cannot be stored"))),
            },
            Self::Ground(ground) if ground.is_outline() => {
                StoredGeometry::Outline { corners: ground.points().into() }
            }
            Self::Ground(ground) => match ground.arc_measures() {
                Some([radius, start, sweep]) => StoredGeometry::Arc { radius, start, sweep },
                None => StoredGeometry::Chain { points: ground.points().into() },
            },
        };
        StoredCollider::Version1(stored).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Geometry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredCollider::Version1(stored) = StoredCollider::deserialize(deserializer)?;
        let ground = match stored {
            StoredGeometry::Rectangle { size } => return Ok(Self::Shape(Shape::rect(size))),
            StoredGeometry::Circle { radius } => return Ok(Self::Shape(Shape::circle(radius))),
            StoredGeometry::Capsule { start, end, radius } => {
                return Ok(Self::Shape(Shape::capsule(start, end, radius)));
            }
            StoredGeometry::Polygon { corners } => return Ok(Self::Shape(Shape::polygon(corners))),
            StoredGeometry::Chain { points } => Ground::chain(points),
            StoredGeometry::Outline { corners } => Ground::outline(corners),
            StoredGeometry::Arc { radius, start, sweep } => Ground::arc(radius, start, sweep),
        };
        ground.map(Self::Ground).map_err(de::Error::custom)
    }
}

/// The core stores tiles only in a world. This one has the map, and then a map of one cell for each compound that `changes`
/// names by its place.
#[derive(Serialize, Deserialize)]
enum StoredTiles {
    Version1 { maps: World, changes: Vec<([u32; 2], u32)> },
}

impl TileGrid {
    fn stored(&self) -> breakout_core::Result<StoredTiles> {
        let (mut maps, mut compounds, mut changes) = (World::new(), Vec::new(), Vec::new());
        maps.add_map(self.map.clone())?;
        for (&cell, tiles) in &self.changes {
            let place = compounds.iter().position(|&known| known == tiles).unwrap_or(compounds.len());
            if place == compounds.len() {
                maps.add_map(TileMap::from_compounds(&[0u8], 1, &[tiles], self.map.cell_size())?)?;
                compounds.push(tiles);
            }
            changes.push((cell, place as u32));
        }
        Ok(StoredTiles::Version1 { maps, changes })
    }
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stored().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTiles::Version1 { maps, changes } = StoredTiles::deserialize(deserializer)?;
        let maps: Vec<&TileMap> = maps.bodies().filter_map(|body| maps.map(body.id()).ok()).collect();
        let (&map, compounds) =
            maps.split_first().ok_or_else(|| de::Error::custom("stored tiles have no map"))?;
        let mut grid = Self::new(map.clone());
        for (cell, place) in changes {
            let tiles = compounds.get(place as usize).and_then(|map| map.compound([0, 0]).ok());
            let missing = || de::Error::custom(format!("the stored tiles of cell {cell:?} are missing"));
            grid.changes.insert(cell, tiles.ok_or_else(missing)?.into());
        }
        Ok(grid)
    }
}
