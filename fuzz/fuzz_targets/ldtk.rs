//! Loads an LDtk project, with a level in a file of its own.
#![no_main]

use breakout_fuzz::maps::{input, load};
use breakout_fuzz::seed;

const DEFINITIONS: &str = r#"{"layers":[{"uid":1,"tilePivotX":0.5,"tilePivotY":1,"intGridValues":[{"value":1,"identifier":"rock","groupUid":4}],
"intGridValuesGroups":[{"uid":4,"identifier":"solid"}]}],"entities":[{"uid":5,"tags":["solid"],"width":6,"height":4,"pivotX":0.5}],
"tilesets":[{"uid":7,"identifier":"Cave","tileGridSize":8,"tags":["a"],"enumTags":[{"enumValueId":"Solid","tileIds":[1,2]}],
"customData":[{"tileId":3,"data":"{\"collides\":true}"}]}]}"#;

const LAYERS: [&str; 5] = [
    r#""__type":"IntGrid","intGridCsv":[1,0,2,1],"autoLayerTiles":[{"px":[0,0],"t":1},{"px":[3,-5],"t":3}]"#,
    r#""__type":"IntGrid","intGrid":[{"coordId":1,"v":0},{"coordId":2,"v":-1}]"#,
    r#""__type":"Tiles","gridTiles":[{"px":[8,8],"t":1},{"px":[8,8],"t":2},{"px":[0,8],"t":0}]"#,
    r#""__type":"AutoLayer","autoLayerTiles":[{"px":[200,8],"t":1},{"px":[1,2],"t":3}]"#,
    r#""__type":"Entities","entityInstances":[{"__identifier":"Crate","defUid":5,"px":[7,4]},{"__identifier":"Door","iid":"a",
    "__pivot":[0.5,1],"__tags":["collider"],"px":[8,8],"width":4,"height":6,"fieldInstances":[
    {"__identifier":"path","__value":[{"cx":1,"cy":0},null]},{"__identifier":"to","__value":{"entityIid":"a"}},
    {"__identifier":"speed","__type":"Float","__value":2}]}]"#,
];

fn level(layer: &str) -> String {
    format!(
        r#"{{"identifier":"A","worldX":16,"worldY":-8,"worldDepth":0,"pxWid":16,"pxHei":16,"layerInstances":[{{"__identifier":"Collisions",
        "__cWid":2,"__cHei":2,"__gridSize":8,"__pxTotalOffsetX":3,"layerDefUid":1,"__tilesetDefUid":7,{layer}}}]}}"#
    )
}

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    LAYERS.map(level).into_iter().flat_map(|level| {
        let levels = format!(
            r#""levels":[{level},{{"identifier":"B","pxWid":16,"pxHei":16,"externalRelPath":"w/1.ldtkl"}}]"#
        );
        let worlds =
            format!(r#""levels":[],"worlds":[{{"identifier":"W","worldLayout":"LinearVertical",{levels}}}]"#);
        [levels, worlds]
            .map(|rest| input(&[&format!(r#"{{"defaultGridSize":8,"defs":{DEFINITIONS},{rest}}}"#), &level]))
    })
}

libfuzzer_sys::fuzz_target!(init: seed("ldtk", seeds()), |bytes: &[u8]| load("project.ldtk", b'{', bytes));
