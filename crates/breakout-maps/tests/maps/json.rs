//! Tiled's JSON gives what its XML gives.

use breakout_maps::{Property, Role};
use serde_json::{Value, json};

use super::*;

pub fn points(points: &[[i32; 2]]) -> Value {
    points.iter().map(|[x, y]| json!({ "x": x, "y": y })).collect()
}

/// As [`super::map`] with the first two of [`TILES`].
pub fn map(layers: Value) -> Value {
    let tile = |id: u32, width: u32, height: u32| json!({ "id": id, "objectgroup": { "objects": [{ "width": width, "height": height }] } });
    json!({
        "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers,
        "tilesets": [{ "firstgid": 1, "name": "cave", "tilewidth": 16, "tileheight": 16, "tiles": [tile(0, 16, 16), tile(1, 8, 4)] }],
    })
}

/// The level, the world, and all that the rules were shown.
fn outcome(files: &[(&str, &str)]) -> (Level, u64, Vec<String>) {
    let items = std::sync::Mutex::new(Vec::new());
    let loader = Loader::new().rules(|item| {
        items.lock().unwrap().push(format!("{item:?}"));
        Role::SOLID
    });
    let (world, level) = loaded(&loader, files);
    assert!(level.warnings.is_empty() && !level.bodies.is_empty(), "{level:?}");
    (level, world.checksum(), items.lock().unwrap().clone())
}

#[track_caller]
fn assert_alike(json: &Value, xml: &str) {
    assert_eq!(outcome(&[("a.json", &json.to_string())]), outcome(&[("a.tmx", xml)]));
}

#[test]
fn every_encoding_of_a_finite_or_an_infinite_layer_loads() {
    let cells = [0, 2, 0x8000_0002, 1, 0, 1];
    let packed = ["", "gzip", "zlib", "zstd"]
        .map(|it| json!({ "encoding": "base64", "compression": it, "data": tiled::base64(&cells, it) }));
    let listed =
        [json!({ "data": cells }), json!({ "encoding": "csv", "data": [0, 2.0, -2147483646, "1", null, 1] })];
    let finite = super::map(&format!("{TILES}{}", layer("0,2,2147483650,1,0,1")));
    let infinite = finite
        .replace("<map ", "<map infinite=\"1\" ")
        .replace("csv\">", r#"csv"><chunk x="-3" y="4" width="3" height="2">"#)
        .replace("</data>", "</chunk></data>");
    for mut layer in packed.into_iter().chain(listed) {
        (layer["type"], layer["name"]) = (json!("tilelayer"), json!("Ground"));
        assert_alike(&map(json!([layer])), &finite);
        (layer["startx"], layer["starty"]) = (json!(-3), json!(4));
        let mut whole = map(json!([layer]));
        whole["infinite"] = json!(true);
        assert_alike(&whole, &infinite);
        whole["layers"][0]["chunks"] =
            json!([{ "x": -3, "y": 4, "width": 3, "height": 2, "data": whole["layers"][0]["data"].take() }]);
        assert_alike(&whole, &infinite);
    }
}

fn map_forms() -> [String; 2] {
    let xml = r#"<map orientation="orthogonal" class="cave" width="3" height="2" tilewidth="16" tileheight="8">
      <properties><property name="at" type="class"><properties><property name="x" type="float" value="1.5"/>
        <property name="n" type="int" value="2"/><property name="on" type="bool" value="true"/></properties></property>
        <property name="all" type="list"><item type="float" value="2"/><item type="object" value="0"/><item value="a"/></property></properties>
      <tileset firstgid="3" source="art/TILESET"/>
      <group id="1" name="Near" class="part" offsetx="0.1" offsety="7">
        <properties><property name="says">two
 lines </property><property name="tint" type="color" value="&#35;ff102030"/></properties>
        <layer id="2" name="Ground" class="rock" x="1" offsety="3"><data encoding="csv">3,4,536870916,5,0,0</data></layer>
        <imagelayer id="3" name="Sky"><image source="sky.png"/></imagelayer></group>
      <objectgroup id="4" name="Things">
        <object id="1" name="box" type="crate" x="110.00000000000001" y="2" width="9" height="5" rotation="30">
          <properties><property name="to" type="object" value="2"/><property name="far" type="float" value="123456789.12345679"/></properties></object>
        <object id="2" class="egg" width="9" height="5"><ellipse/></object><object id="3" width="9" height="5"><capsule/></object>
        <object id="4" x="4"><point/></object><object id="5" width="9" height="5"><text>Hi</text></object>
        <object id="6"><polygon points="0,0 9,0 4,3 9,9"/></object><object id="7"><polyline points="0,0 9,0 4,3"/></object>
        <object id="8" gid="2147483652" x="50" y="50" width="40" height="20"/>
        <object id="9" template="kinds/TEMPLATE" x="70" y="70" rotation="0"/></objectgroup></map>"#;
    let json = json!({
        "type": "map", "orientation": "orthogonal", "class": "cave", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 8, "infinite": false,
        "properties": [
            { "name": "at", "type": "class", "propertytype": "Spot", "value": { "x": 1.5, "n": 2, "on": true } },
            { "name": "all", "type": "list", "value": [{ "type": "float", "value": 2 }, { "type": "object", "value": 0 }, { "type": "string", "value": "a" }] },
        ],
        "tilesets": [{ "firstgid": 3, "source": "art/TILESET" }],
        "layers": [
            { "type": "group", "id": 1, "name": "Near", "class": "part", "offsetx": 0.1, "offsety": 7,
              "properties": [{ "name": "says", "type": "string", "value": "two\n lines " }, { "name": "tint", "type": "color", "value": "#ff102030" }],
              "layers": [
                { "type": "tilelayer", "id": 2, "name": "Ground", "class": "rock", "x": 1, "offsety": 3, "data": [3, 4, 536870916, 5, 0, 0] },
                { "type": "imagelayer", "id": 3, "name": "Sky", "image": "sky.png" },
            ] },
            { "type": "objectgroup", "id": 4, "name": "Things", "objects": [
                { "id": 1, "name": "box", "type": "crate", "x": 110.00000000000001, "y": 2, "width": 9, "height": 5, "rotation": 30, "ellipse": false,
                  "properties": [{ "name": "to", "type": "object", "value": 2 }, { "name": "far", "type": "float", "value": 123456789.12345679 }] },
                { "id": 2, "class": "egg", "width": 9, "height": 5, "ellipse": true },
                { "id": 3, "width": 9, "height": 5, "capsule": true },
                { "id": 4, "x": 4, "point": true },
                { "id": 5, "width": 9, "height": 5, "text": { "text": "Hi" } },
                { "id": 6, "polygon": points(&[[0, 0], [9, 0], [4, 3], [9, 9]]) },
                { "id": 7, "polyline": [{ "x": 0, "y": 0 }, { "x": "9", "y": 0.0 }, { "x": 4, "y": 3 }] },
                { "id": 8, "gid": 2147483652u32, "x": 50, "y": 50, "width": 40, "height": 20 },
                { "id": 9, "template": "kinds/TEMPLATE", "x": 70, "y": 70, "rotation": 0 },
            ] },
        ],
    });
    [xml.into(), json.to_string()]
}

fn tileset_forms() -> [String; 2] {
    let xml = r#"<tileset name="cave" class="stone" tilewidth="32" tileheight="16" objectalignment="top" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <tileoffset x="2" y="-3"/><grid orientation="isometric" width="24" height="12"/>
      <properties><property name="sound" type="file" value="step.ogg"/></properties>
      <tile id="0" type="wall"><image width="20" height="30"/></tile>
      <tile id="1" class="step" width="10" height="12"><properties><property name="hp" type="int" value="3"/></properties><image width="20" height="30"/>
        <objectgroup><object id="1" x="1" y="2" width="8" height="4"/></objectgroup></tile></tileset>"#;
    let json = json!({
        "type": "tileset", "name": "cave", "class": "stone", "tilewidth": 32, "tileheight": 16,
        "objectalignment": "top", "tilerendersize": "grid", "fillmode": "preserve-aspect-fit",
        "tileoffset": { "x": 2, "y": -3 }, "grid": { "orientation": "isometric", "width": 24, "height": 12 },
        "properties": [{ "name": "sound", "type": "file", "value": "step.ogg" }],
        "tiles": [
            { "id": 0, "type": "wall", "imagewidth": 20, "imageheight": 30 },
            { "id": 1, "class": "step", "width": 10, "height": 12, "imagewidth": 20, "imageheight": 30,
              "properties": [{ "name": "hp", "type": "int", "value": 3 }],
              "objectgroup": { "type": "objectgroup", "objects": [{ "id": 1, "x": 1, "y": 2, "width": 8, "height": 4 }] } },
        ],
    });
    [xml.into(), json.to_string()]
}

fn template_forms() -> [String; 2] {
    let xml = format!(
        r#"<template><tileset firstgid="1" source="../art/TILESET"/><object name="door" gid="2" rotation="45">{}</object></template>"#,
        property("script", "file", "open.lua")
    );
    let json = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "../art/TILESET" },
        "object": { "name": "door", "gid": 2, "rotation": 45, "properties": [{ "name": "script", "type": "file", "value": "open.lua" }] },
    });
    [xml, json.to_string()]
}

#[test]
fn maps_tilesets_and_templates_mix_in_either_form_under_any_of_their_names() {
    let mix = |names: [&str; 3], forms: [usize; 3]| {
        let named = |text: &str| text.replace("TILESET", names[1]).replace("TEMPLATE", names[2]);
        outcome(&[
            (names[0], &named(&map_forms()[forms[0]])),
            (&named("art/TILESET"), &tileset_forms()[forms[1]]),
            (&named("kinds/TEMPLATE"), &named(&template_forms()[forms[2]])),
        ])
    };
    let expected = mix(["a.tmx", "b.tsx", "c.tx"], [0; 3]);
    assert_eq!(expected.0.object("door").unwrap().properties["script"].text(), Some("kinds/open.lua"));
    assert_eq!(
        expected.0.areas[0].properties["all"],
        Property::List(vec![Property::Float(2.0), Property::Text("a".into())])
    );
    for forms in (0..8).map(|bits| [bits & 1, bits >> 1 & 1, bits >> 2]) {
        let usual = [["a.tmx", "a.tmj"][forms[0]], ["b.tsx", "b.tsj"][forms[1]], ["c.tx", "c.tj"][forms[2]]];
        let plain =
            [["a.xml", "a.json"][forms[0]], ["b.xml", "b.JSON"][forms[1]], ["c.xml", "c.json"][forms[2]]];
        assert_eq!([mix(usual, forms), mix(plain, forms)], [expected.clone(), expected.clone()], "{forms:?}");
    }
}

#[test]
fn the_form_from_before_tiled_1_2_loads() {
    let mut old = map(json!([{
        "type": "tilelayer", "name": "Ground", "width": "3", "height": 2.0, "data": [1, 2, 11, 0, 0, 0], "compression": null,
        "properties": { "jsonVersion": "7", "grip": 2 }, "propertytypes": { "grip": "float" },
    }]));
    old["properties"] = Value::Null;
    old["tilesets"] = json!([{
        "firstgid": 1, "tilewidth": 16, "tileheight": 16,
        "tiles": { "10": { "type": "ice" }, "1": { "objectgroup": { "objects": [{ "width": 8, "height": 4, "properties": {} }] } } },
        "tileproperties": { "0": { "collides": true }, "1": { "hp": "3" } }, "tilepropertytypes": { "1": { "hp": "int" } },
    }]);
    let xml = super::map(&format!(
        r#"<tileset firstgid="1"><tile id="0">{}</tile><tile id="1">{}<objectgroup><object width="8" height="4"/></objectgroup></tile>
        <tile id="10" type="ice"/></tileset><layer name="Ground"><properties><property name="jsonVersion" value="7"/>
        <property name="grip" type="float" value="2"/></properties><data encoding="csv">1,2,11,0,0,0</data></layer>"#,
        property("collides", "bool", "true"),
        property("hp", "int", "3")
    ));
    assert_alike(&old, &xml);
}

#[test]
fn groups_nest_as_deeply_as_in_xml() {
    let ground = json!({ "name": "Ground", "data": [1, 0, 0, 0, 0, 0] });
    let json = map(json!([(0..61).fold(ground, |inner, _| json!({ "type": "group", "layers": [inner] }))]));
    let inside = [TILES, &"<group>".repeat(61), &layer("1,0,0,0,0,0"), &"</group>".repeat(61)].concat();
    assert_alike(&json, &super::map(&inside));
}
