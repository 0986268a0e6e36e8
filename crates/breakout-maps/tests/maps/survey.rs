//! A level says what it left out.

use breakout_maps::Role;
use serde_json::json;

use super::*;

fn warnings(level: &Level) -> Vec<String> {
    level.warnings.iter().map(ToString::to_string).collect()
}

fn layers(level: &Level) -> Vec<(&str, bool, usize)> {
    level.layers.iter().map(|layer| (&*layer.name, layer.has_solids, layer.bodies.len())).collect()
}

#[test]
fn each_layer_tells_whether_it_gave_solids() {
    let text = map(&format!(
        r#"{TILES}<imagelayer name="Sky"/><group name="Near">{}{}</group>
        <objectgroup name="Collision"><object width="4" height="4"/><object x="9" width="4" height="4"/></objectgroup>
        <objectgroup name="Collision"><object><point/></object></objectgroup>"#,
        layer("1,0,0,0,0,0"),
        layer("0,4,0,0,0,0").replace("Ground", "Pond")
    ));
    let loader = Loader::new().rules(|item| if item.is("water") { Role::SENSOR } else { item.by_default() });
    let (_, level) = loaded(&loader, &[("a.tmx", &text)]);
    let expected = [
        ("Sky", false, 0),
        ("Ground", true, 1),
        ("Pond", false, 1),
        ("Collision", true, 2),
        ("Collision", false, 0),
    ];
    assert_eq!((layers(&level), warnings(&level)), (expected.into(), vec![]));

    let project = ldtk::project("Free", vec![ldtk::level("A", [0, 0, 0]), ldtk::level("B", [0, 0, 1])]);
    let (_, level) = loaded(&Loader::new(), &[("a.ldtk", &project.to_string())]);
    assert_eq!(layers(&level), [("Things", false, 0), ("Collisions", true, 2)]);
}

#[test]
fn with_nothing_solid_the_warning_names_what_there_is_and_a_line_that_works() {
    let background = layer("4,4,4,4,4,4").replace("Ground", "Background");
    let text = map(&format!(r#"{TILES}{background}<objectgroup name="Walls"/>{}"#, layer("0,0,0,4,4,4")));
    assert_eq!(
        warnings(&loaded(&Loader::new(), &[("a.tmx", &text)]).1),
        [concat!(
            r#"nothing in it is solid. Layers: "Background", "Ground", "Walls". Properties: "depth". Classes and tags: "water". "#,
            r#"To make a layer solid, load with `Loader::new().rules(|item| if item.layer.name == "Ground" { Role::SOLID } else { item.by_default() })`"#
        )]
    );
    let advised =
        Loader::new().rules(|item| if item.layer.name == "Ground" { Role::SOLID } else { item.by_default() });
    let (world, level) = loaded(&advised, &[("a.tmx", &text)]);
    assert_solid(&world, &[[8.0, 24.0]], &[[8.0, 8.0]]);
    assert_eq!(level.warnings, []);

    let mut project = ldtk::project("Free", vec![ldtk::level("A", [0, 0, 0])]);
    let cells = &mut project["levels"][0]["layerInstances"][1];
    (cells["__identifier"], cells["intGridCsv"][0]) = (json!("Cells"), json!(3));
    let warning = &warnings(&loaded(&Loader::new(), &[("a.ldtk", &project.to_string())]).1)[0];
    assert!(
        warning.contains(r#"IntGrid values: "3", "rock", "water"."#) && warning.contains(r#"== "Cells""#),
        "{warning}"
    );
    assert!(warnings(&tiled("").1)[0].ends_with("No layer has a tile, a cell or a shape to make solid"));
}

#[test]
fn that_warning_stays_short_and_plain_and_keeps_its_advice() {
    let named =
        |number: u32| layer("4,0,0,0,0,0").replace("Ground", &format!("&#27;[2J{number}{}", "é".repeat(100)));
    let warning = &warnings(&tiled(&(TILES.to_owned() + &(0..200).map(named).collect::<String>())).1)[0];
    assert!(warning.len() < 5000 && warning.contains("and more") && warning.ends_with("})`"), "{warning}");
    assert!(!warning.contains(char::is_control));
}

#[test]
fn what_looks_meant_to_be_solid_is_not_left_out_in_silence() {
    let with_tile = |inside: &str| {
        let tiles = TILES.replace(
            "</tileset>",
            &format!(r#"<tile id="8">{inside}</tile><tile id="9">{inside}</tile></tileset>"#),
        );
        warnings(&tiled(&(tiles + &layer("1,9,10,0,0,0"))).1)
    };
    for (name, value, word) in [
        ("isSolid", "true", "isSolid"),
        ("Collidable", "1", "Collidable"),
        ("solid", "", "solid"),
        ("type", "solid", "solid"),
    ] {
        let found = with_tile(&property(name, "string", value));
        assert!(
            matches!(&found[..], [one] if one.contains(&format!(r#"tile 8 ("cave"): it has "{word}""#))),
            "{found:?}"
        );
    }
    for (name, value) in
        [("solid", "false"), ("has_collision", "0"), ("solidColor", "red"), ("collides", "true")]
    {
        assert_eq!(with_tile(&property(name, "string", value)), [""; 0], "{name}");
    }
    let (_, level) = tiled(&format!(r#"{TILES}<group name="Collision">{}</group>"#, layer("1,4,0,0,0,0")));
    assert!(warnings(&level)[0].contains(r#"it has "Collision""#));
}
