//! Tiled's custom properties, and what an object has from its template and its tile.

use breakout_maps::{Property, Role};

use super::*;

#[test]
fn a_file_property_leads_from_the_map_wherever_it_is_written() {
    let level = map(&format!(
        r#"<tileset firstgid="1" source="..\art\cave.tsx"/><objectgroup>
        <object template="kinds/door.tx">{}</object><object gid="1"/></objectgroup>"#,
        property("own", "file", "lua/own.lua")
    ));
    let template = r#"<template><tileset firstgid="1" source="../../art/cave.tsx"/><object gid="1"><properties>
        <property name="near" type="file" value="open.lua"/><property name="up" type="file" value="../shut.lua"/>
        <property name="none" type="file" value=""/><property name="root" type="file" value="/lua/a.lua"/>
        <property name="drive" type="file" value="C:/lua/a.lua"/><property name="words" value="open.lua"/>
        <property name="list" type="list"><item type="class"><properties><property name="in" type="file" value="b.lua"/></properties></item></property>
        </properties></object></template>"#;
    let tileset = format!(
        r#"<tileset>{}<tile id="0">{}<objectgroup><object template="shapes/box.tx"/></objectgroup></tile></tileset>"#,
        property("of tileset", "file", "a.ogg"),
        property("of tile", "file", "../b.ogg")
    );
    let shape = format!(
        r#"<template><object width="9" height="9">{}</object></template>"#,
        property("of shape", "file", "c.ogg")
    );
    let loader = Loader::new().rules(|item| {
        let paths =
            ["of tileset", "of tile", "of shape"].map(|name| item.property(name).unwrap().text().unwrap());
        assert_eq!(paths, ["../art/a.ogg", "../b.ogg", "../art/shapes/c.ogg"]);
        Role::SOLID
    });
    let files = [
        ("maps/a.tmx", &*level),
        ("maps/kinds/door.tx", template),
        ("art/cave.tsx", &tileset),
        ("art/shapes/box.tx", &shape),
    ];
    let (_, level) = loaded(&loader, &files);
    let door = &level.objects[0].properties;
    assert_eq!(
        ["own", "near", "up", "none", "root", "drive", "words"].map(|name| door[name].text().unwrap()),
        ["lua/own.lua", "kinds/open.lua", "shut.lua", "", "/lua/a.lua", "C:/lua/a.lua", "open.lua"]
    );
    let inner = Property::Class([("in".into(), Property::Text("kinds/b.lua".into()))].into());
    assert_eq!((&door["list"], level.bodies.len()), (&Property::List(vec![inner]), 2));
}

#[test]
fn what_an_object_leaves_empty_comes_from_its_template_but_a_reference_to_nothing_clears_it() {
    let template = format!(
        r#"<template><object name="door" type="gate" width="8" height="6">{}</object></template>"#,
        property("key", "object", "4")
    );
    let text = map(&format!(
        r#"<objectgroup><object template="a.tx" name="" type="" gid="0" width="0" height="0">{}</object><object template="a.tx"/></objectgroup>"#,
        property("key", "object", "0")
    ));
    let (_, level) = loaded(&Loader::new(), &[("a.tmx", &text), ("a.tx", &template)]);
    let [cleared, plain] = &level.objects[..] else { panic!("{level:?}") };
    assert_eq!((&*cleared.name, &*cleared.class, cleared.size), ("door", "gate", Vec2::new(8.0, 6.0)));
    assert_eq!(
        [cleared, plain].map(|it| it.properties.get("key")),
        [None, Some(&Property::Reference("4".into()))]
    );
}

#[test]
fn a_map_has_a_class_and_a_property_with_no_value_has_the_default_of_its_type() {
    let text = map(
        r#"<properties><property name="a" type="bool"/><property name="b" type="int"/><property name="c" type="float"/>
        <property name="d"/><property name="e" type="object"/></properties>"#,
    );
    let (_, level) = loaded(&Loader::new(), &[("a.tmx", &text.replace("<map ", "<map class=\"cave\" "))]);
    let values: Vec<Property> = level.areas[0].properties.values().cloned().collect();
    assert_eq!(
        values,
        [Property::Bool(false), Property::Int(0), Property::Float(0.0), Property::Text("".into())]
    );
    assert_eq!(level.areas[0].class, "cave");
}

#[test]
fn a_tile_has_the_properties_of_its_group_of_shapes_under_its_own() {
    let (_, level) = tiled(&format!(
        r#"<tileset firstgid="1"><tile id="0">{}<objectgroup><properties><property name="a" value="group"/>
        <property name="b" value="group"/></properties></objectgroup></tile></tileset><objectgroup><object gid="1"/></objectgroup>"#,
        property("a", "string", "tile")
    ));
    assert_eq!(["a", "b"].map(|name| level.objects[0].properties[name].text().unwrap()), ["tile", "group"]);
}
