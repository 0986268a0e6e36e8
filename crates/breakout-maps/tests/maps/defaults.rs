//! What is solid with no rules.

use breakout_maps::Role;
use serde_json::json;

use super::*;

/// Whether one cell is solid, with these attributes and insides for its tileset, its tile and its layer.
fn is_cell_solid([tileset, tile, layer]: [(&str, &str); 3]) -> bool {
    let (world, _) = tiled(&format!(
        r#"<tileset firstgid="1" {}>{}<tile id="0" {}>{}</tile></tileset>
        <layer {}>{}<data encoding="csv">1,0,0,0,0,0</data></layer>"#,
        tileset.0, tileset.1, tile.0, tile.1, layer.0, layer.1
    ));
    assert_solid(&world, &[], &[[24.0, 8.0]]);
    !found(&world, [8.0, 8.0], Filter::new()).is_empty()
}

const PLAIN: (&str, &str) = ("", "");

#[test]
fn the_tiles_of_a_layer_named_for_collision_are_solid_and_keep_their_shapes() {
    for name in ["Collision", "COLLIDERS", "collisions 2"] {
        let (world, _) = tiled(&format!("{TILES}{}", layer("4,2,0,0,0,0").replace("Ground", name)));
        assert_solid(&world, &[[8.0, 8.0], [17.0, 1.0]], &[[24.0, 12.0], [40.0, 8.0]]);
    }
    for name in ["Ground", "No collision", "Solid", "Colléé"] {
        assert!(!is_cell_solid([PLAIN, PLAIN, (&format!("name=\"{name}\""), "")]), "{name}");
    }
}

#[test]
fn a_class_or_a_true_property_marks_a_tileset_a_tile_or_a_layer() {
    for (word, place) in ["collides", "Collide", "COLLISION", "soLid"]
        .into_iter()
        .flat_map(|it| (0..3).map(move |place| (it, place)))
    {
        let is_solid = |attributes: &str, inside: &str| {
            is_cell_solid([0, 1, 2].map(|each| if each == place { (attributes, inside) } else { PLAIN }))
        };
        assert!(is_solid(&format!("class=\"{word}\""), ""), "{word} {place}");
        assert!(!is_solid(&format!("class=\"not {word}\""), ""), "{word} {place}");
        for (sort, yes, no) in
            [("bool", "true", "false"), ("string", "True", "false"), ("string", "yes", ""), ("int", "1", "0")]
        {
            assert_eq!([yes, no].map(|value| is_solid("", &property(word, sort, value))), [true, false]);
        }
    }
}

#[test]
fn the_nearest_property_decides() {
    let [yes, no] = ["true", "false"].map(|value| property("collides", "bool", value));
    assert!(!is_cell_solid([("", &yes), ("", &no), ("", &yes)]));
    assert!(is_cell_solid([("", &no), ("", &yes), ("", &no)]));
    let (world, _) = tiled(&format!(
        r#"<tileset firstgid="1"><tile id="0">{yes}</tile></tileset>
        <objectgroup><object gid="1" y="16"/><object gid="1" x="16" y="16">{no}</object></objectgroup>
        <group>{yes}<objectgroup><object x="32" width="9" height="9"/></objectgroup></group>"#
    ));
    assert_solid(&world, &[[8.0, 8.0], [36.0, 4.0]], &[[24.0, 8.0]]);
}

#[test]
fn a_marked_tile_with_only_points_fills_its_box() {
    let points = r#"<objectgroup><object x="3" y="3"><point/></object><object x="5" y="5"/></objectgroup>"#;
    assert!(is_cell_solid([PLAIN, ("type=\"solid\"", points), PLAIN]));
    assert!(!is_cell_solid([PLAIN, ("", points), PLAIN]));
}

#[test]
fn the_rules_see_a_tileset_apart_from_its_tile() {
    let tiles = TILES
        .replace("\"cave\"", "\"cave\" class=\"rock\"")
        .replace("<image", &(property("grip", "int", "7") + "<image"));
    let loader = Loader::new().rules(|item| {
        assert_eq!((&*item.tile.unwrap().class, &*item.tileset.unwrap().class), ("water", "rock"));
        Role::SOLID.user_data(item.property("grip").unwrap().number().unwrap() as u64)
    });
    let (world, _) = loaded(&loader, &[("a.tmx", &map(&(tiles + &layer("4,0,0,0,0,0"))))]);
    assert_eq!(found(&world, [8.0, 8.0], Filter::new())[0].user_data, 7);
}

#[test]
fn a_name_a_group_a_tag_or_a_field_marks_ldtk_values_and_entities() {
    let mut plain = ldtk::project("Free", vec![ldtk::level("A", [0, 0, 0])]);
    let layers = &mut plain["levels"][0]["layerInstances"];
    (layers[0]["__identifier"], layers[1]["__identifier"]) = (json!("Collision things"), json!("Cells"));
    plain["defs"]["layers"][0]["intGridValuesGroups"] = json!([{ "uid": 4, "identifier": "Collides" }]);
    let (rock, door) = ("/defs/layers/0/intGridValues/1", "/levels/0/layerInstances/0/entityInstances/0");
    let spots = [[4.0, 12.0], [9.0, 4.0]];
    for (owner, key, value, solid) in [
        (rock, "identifier", json!("Solid"), [true, false]),
        (rock, "groupUid", json!(4), [true, false]),
        (rock, "identifier", json!("stone"), [false, false]),
        (door, "__tags", json!(["heavy", "solid"]), [false, true]),
        (door, "fieldInstances", json!([{ "__identifier": "Collides", "__value": true }]), [false, true]),
    ] {
        let mut project = plain.clone();
        project.pointer_mut(owner).unwrap()[key] = value;
        let (world, _) = loaded(&Loader::new(), &[("a.ldtk", &project.to_string())]);
        assert_eq!(spots.map(|spot| !found(&world, spot, Filter::new()).is_empty()), solid, "{key}");
    }
}
