//! LDtk's tile layers and auto-layers.

use breakout_maps::{Property, Role};
use serde_json::{Value, json};

use super::*;

/// One layer of two cells of 8 by two, in a level at (100, 0). Tile 0 is plain, 1 is solid, 2 hurts, and 3 and 4 have custom data.
fn project(name: &str, sort: &str, tiles: &[[i32; 3]]) -> Value {
    let mut project = ldtk::project("Free", vec![ldtk::level("A", [100, 0, 0])]);
    project["defs"]["tilesets"] = json!([{
        "uid": 7, "identifier": "Cave", "tileGridSize": 8, "tags": ["indoors"],
        "enumTags": [{ "enumValueId": "Solid", "tileIds": [1] }, { "enumValueId": "Hurts", "tileIds": [2] }],
        "customData": [{ "tileId": 3, "data": "{ \"collides\": true, \"grip\": 0.5 }" }, { "tileId": 4, "data": "{ mossy" }],
    }]);
    let mut layer = project["levels"][0]["layerInstances"][1].take();
    (layer["__identifier"], layer["__type"], layer["__tilesetDefUid"]) = (json!(name), json!(sort), json!(7));
    layer["intGridCsv"] = if sort == "IntGrid" { json!([0, 0, 1, 1]) } else { json!([]) };
    layer[if sort == "Tiles" { "gridTiles" } else { "autoLayerTiles" }] =
        tiles.iter().map(|[x, y, id]| json!({ "px": [x, y], "src": [0, 0], "f": 0, "t": id })).collect();
    project["levels"][0]["layerInstances"] = json!([layer]);
    project
}

fn load(loader: &Loader, project: &Value) -> (World, Level) {
    loaded(loader, &[("a.ldtk", &project.to_string())])
}

#[test]
fn a_tag_or_custom_data_makes_a_tile_solid_in_each_sort_of_layer() {
    for sort in ["Tiles", "AutoLayer", "IntGrid"] {
        let (world, _) =
            load(&Loader::new(), &project("Terrain", sort, &[[0, 0, 0], [8, 0, 1], [0, 8, 3], [8, 8, 4]]));
        assert_solid(&world, &[[112.0, 4.0], [104.0, 12.0]], &[[104.0, 4.0], [112.0, 12.0]]);
    }
}

#[test]
fn the_rules_see_a_tile_with_its_tileset_and_its_custom_data() {
    let loader = Loader::new().rules(|item| {
        let tile = item.tile.unwrap();
        assert!(item.is("cave") && item.is("indoors") && item.is("hurts") == (tile.number == 2));
        assert_eq!(item.property("grip"), (tile.number == 3).then_some(&Property::Float(0.5)));
        assert_eq!(item.property("customData").and_then(Property::text) == Some("{ mossy"), tile.number == 4);
        Role::SOLID.user_data(tile.number.into())
    });
    let (world, _) =
        load(&loader, &project("Terrain", "Tiles", &[[0, 0, 0], [8, 0, 2], [0, 8, 3], [8, 8, 4]]));
    let spots = [[104.0, 4.0], [112.0, 4.0], [104.0, 12.0], [112.0, 12.0]];
    assert_eq!(spots.map(|spot| found(&world, spot, Filter::new())[0].user_data), [0, 2, 3, 4]);
}

#[test]
fn in_a_collision_layer_only_what_the_author_painted_is_solid() {
    let grass = |sort: &str| project("Collisions", sort, &[[0, 0, 0]]);
    assert_solid(&load(&Loader::new(), &grass("Tiles")).0, &[[104.0, 4.0]], &[[112.0, 4.0]]);
    assert_solid(&load(&Loader::new(), &grass("AutoLayer")).0, &[], &[[104.0, 4.0]]);
    for loader in [Loader::new(), Loader::new().rules(|_| Role::SOLID)] {
        assert_solid(&load(&loader, &grass("IntGrid")).0, &[[104.0, 12.0]], &[[104.0, 4.0]]);
    }
}

#[test]
fn a_tile_is_solid_where_it_is_drawn_on_the_grid_or_off_it() {
    let (world, _) = load(&Loader::new(), &project("Terrain", "AutoLayer", &[[3, -5, 1], [200, 8, 1]]));
    let solid = [[103.1, -4.9], [110.9, 2.9], [300.1, 8.1], [307.9, 15.9]];
    assert_solid(&world, &solid, &[[102.9, 0.0], [111.1, 0.0], [105.0, 3.1], [299.9, 12.0]]);

    // It is twice as large as its cell, and stands on the middle of the cell's bottom.
    let mut large = project("Terrain", "Tiles", &[[8, 8, 1]]);
    large["defs"]["tilesets"][0]["tileGridSize"] = json!(16);
    large["defs"]["layers"][0] = json!({ "uid": 1, "tilePivotX": 0.5, "tilePivotY": 1 });
    large["levels"][0]["layerInstances"][0]["__pxTotalOffsetY"] = json!(3);
    let (world, _) = load(&Loader::new(), &large);
    assert_solid(
        &world,
        &[[104.1, 3.1], [119.9, 18.9]],
        &[[103.9, 9.0], [120.1, 9.0], [110.0, 2.9], [110.0, 19.1]],
    );
}

#[test]
fn a_cell_keeps_its_value_and_all_of_its_stacked_tiles() {
    let loader = Loader::new().rules(|item| if item.is("hurts") { Role::SENSOR } else { item.by_default() });
    let (world, level) =
        load(&loader, &project("Collisions", "IntGrid", &[[0, 8, 2], [0, 8, 1], [0, 8, 2], [8, 8, 1]]));
    let map = world.map(level.bodies[0]).unwrap();
    assert_eq!(
        (level.bodies.len(), [[0, 1], [1, 1]].map(|cell| map.compound(cell).unwrap().len())),
        (1, [2, 1])
    );

    let tall: Vec<[i32; 3]> = (0..100).map(|id| [0, 0, id]).collect();
    let loader = Loader::new().rules(|item| Role::SOLID.user_data(item.tile.unwrap().number.into()));
    let (world, level) = load(&loader, &project("Terrain", "Tiles", &tall));
    let counts = level.bodies.iter().map(|&map| world.map(map).unwrap().compound([0, 0]).unwrap().len());
    assert_eq!(counts.sum::<usize>(), 100);
}
