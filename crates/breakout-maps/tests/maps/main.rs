//! Levels of our own making, loaded as a game would.

mod bad_files;
mod defaults;
mod json;
mod large;
mod ldtk;
mod ldtk_tiles;
mod properties;
mod real;
mod strangers;
mod survey;
mod tiled;

use std::path::Path;

use breakout_core::{Filter, Party, Vec2, World};
use breakout_maps::{Level, Loader, Result};

/// Tile 0 is full, 1 has a block in its top left, 2 is an L, 3 has no shapes, and 4 overhangs a little.
const TILES: &str = r#"<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16">
 <image source="cave.png"/>
 <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="1"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile>
 <tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,0 4,0 4,12 16,12 16,16 0,16"/></object></objectgroup></tile>
 <tile id="3" type="water"><properties><property name="depth" type="int" value="3"/></properties></tile>
 <tile id="4"><objectgroup><object x="-0.4" y="-0.4" width="16.8" height="16.8"/></objectgroup></tile>
</tileset>"#;

fn map(inside: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
{inside}
</map>
"#
    )
}

fn layer(cells: &str) -> String {
    format!(r#"<layer name="Ground" width="3" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn property(name: &str, sort: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{sort}" value="{value}"/></properties>"#)
}

/// The first file is the level.
fn load_into(world: &mut World, loader: &Loader, files: &[(&str, &str)]) -> Result<Level> {
    loader.load_with(world, files[0].0, |path| {
        let file = files.iter().find(|file| Path::new(file.0) == path);
        file.map(|file| file.1.as_bytes().to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

fn loaded(loader: &Loader, files: &[(&str, &str)]) -> (World, Level) {
    let mut world = World::new();
    let level = load_into(&mut world, loader, files).unwrap();
    (world, level)
}

fn tiled(inside: &str) -> (World, Level) {
    loaded(&Loader::new(), &[("level.tmx", &map(inside))])
}

fn found(world: &World, point: impl Into<Vec2>, filter: Filter) -> Vec<Party> {
    let mut found = Vec::new();
    world.overlap_point(point, filter, &mut found).unwrap();
    found
}

/// The first points are in a solid, and the others are not.
#[track_caller]
fn assert_solid(world: &World, solid: &[[f32; 2]], clear: &[[f32; 2]]) {
    for (points, is_solid) in [(solid, true), (clear, false)] {
        for &point in points {
            assert_eq!(!found(world, point, Filter::new()).is_empty(), is_solid, "{point:?}");
        }
    }
}
