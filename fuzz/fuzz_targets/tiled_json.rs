//! Loads a Tiled map in JSON, with its tileset and its template.
#![no_main]

use breakout_fuzz::maps::{input, load};
use breakout_fuzz::seed;

const LAYERS: [&str; 7] = [
    r#"{"type":"tilelayer","name":"Collision","x":1,"offsety":3,"startx":2,"data":[1,2,0,3221225474,536870915,4]},{"type":"imagelayer"}"#,
    r#"{"encoding":"base64","compression":"zlib","data":"eJxjZGBgYGKAACDdwAykGYEYAAUMAIo="}"#,
    r#"{"encoding":"base64","compression":"gzip","data":"H4sIAAAAAAACA2NkYGBgYoAAIN3ADKQZgRgA3Sd3VBgAAAA="}"#,
    r#"{"encoding":"base64","compression":"zstd","data":"KLUv/SAYwQAAAQAAAAIAAAAAAAAAAgAAgAMAAAABAAAA"}"#,
    r#"{"type":"group","class":"solid","offsetx":5,"layers":[{"chunks":[{"x":-16,"y":0,"width":2,"height":1,"data":[1,2]},
    {"x":9000,"y":700,"width":1,"height":2,"data":[2,3]}]}]}"#,
    r#"{"type":"objectgroup","name":"Collision","objects":[{"id":1,"x":3,"y":4,"width":20,"height":9,"rotation":30,"ellipse":true},
    {"width":8,"height":20,"capsule":true},{"polygon":[{"x":0,"y":0},{"x":40,"y":40},{"x":40,"y":0},{"x":0,"y":40}]},
    {"polyline":[{"x":0,"y":0},{"x":9,"y":9},{"x":20,"y":0}]},{"point":true},{"width":9,"text":{"text":"Hi"}}]}"#,
    r#"{"properties":{"grip":2},"propertytypes":{"grip":"float"},"objects":[{"gid":2147483650,"width":30,"height":9,"rotation":12},
    {"template":"kinds/2.tj","x":9,"properties":[{"name":"to","type":"object","value":0},
    {"name":"all","type":"list","value":[{"type":"float","value":1.5}]},{"name":"at","type":"class","value":{"n":2,"on":true}}]}]}"#,
];

/// Today's form, and that from before Tiled 1.2.
const TILESETS: [&str; 2] = [
    r#"{"type":"tileset","name":"t","tilewidth":16,"tileheight":24,"objectalignment":"top","tilerendersize":"grid",
    "fillmode":"preserve-aspect-fit","tileoffset":{"x":2,"y":-3},"grid":{"orientation":"isometric","width":16,"height":8},"tiles":[
    {"id":0,"imagewidth":20,"imageheight":30,"properties":[{"name":"collides","type":"bool","value":true}]},
    {"id":1,"type":"step","objectgroup":{"objects":[{"width":8,"height":4},{"template":"2.tj"}]}}]}"#,
    r#"{"tilewidth":16,"tiles":{"1":{"objectgroup":{"objects":[{"width":8,"height":4}]}}},
    "tileproperties":{"0":{"solid":"true"},"2":{"isSolid":1}},"tilepropertytypes":{"0":{"solid":"bool"}}}"#,
];

const TEMPLATE: &str = r#"{"type":"template","tileset":{"firstgid":1,"source":"../1.tsj"},"object":{"name":"door","gid":2,
"width":9,"height":9,"properties":[{"name":"script","type":"file","value":"../open.lua"}]}}"#;

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let start =
        r#""orientation":"orthogonal","infinite":true,"width":3,"height":2,"tilewidth":16,"tileheight":16"#;
    let map = move |layers| {
        format!(r#"{{{start},"tilesets":[{{"firstgid":1,"source":"1.tsj"}}],"layers":[{layers}]}}"#)
    };
    LAYERS
        .into_iter()
        .flat_map(move |layers| TILESETS.map(|tileset| input(&[&map(layers), tileset, TEMPLATE])))
}

libfuzzer_sys::fuzz_target!(init: seed("tiled_json", seeds()), |bytes: &[u8]| load("map.tmj", b'{', bytes));
