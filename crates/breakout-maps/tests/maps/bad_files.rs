use breakout_core::{Body, Rng, Shape};
use breakout_maps::ErrorKind::*;
use breakout_maps::Role;
use serde_json::json;

use super::tiled::packed;
use super::*;

fn good() -> String {
    let objects = r#"<objectgroup name="Collision"><object gid="3" x="5" y="9" width="20" height="30" rotation="12"/>
        <object x="1" y="2"><polygon points="0,0 9,0 4,3 9,9 0,9"/></object><object width="30" height="12"><ellipse/></object></objectgroup>"#;
    map(&format!(
        "{TILES}{}{objects}<layer>{}</layer>",
        layer("1,2,3,4,5,1"),
        packed(&[1, 2, 3, 4, 5, 0], "zlib")
    ))
}

#[test]
fn a_refusal_names_the_file_and_the_cause_and_leaves_the_world_as_it_was() {
    let after_good = |bad: &str| good().replace("</map>", &format!("{bad}</map>"));
    let bomb = |compression| {
        after_good(&format!("<layer name=\"Bomb\">{}</layer>", packed(&vec![0; 1 << 20], compression)))
    };
    let big = r#"<layer width="60000" height="60000"><data encoding="csv">1</data></layer>"#;
    let in_json = |layers: &str| {
        json::map(json!([])).to_string().replace("\"layers\":[", &format!("\"layers\":[{layers}"))
    };
    let cases = [
        (good().replace("orthogonal", "isometric"), Unsupported, "a.tmx: it is isometric"),
        (good().replace("orthogonal", "hexagonal"), Unsupported, "hexagonal"),
        (good().replace("orthogonal", "&#27;[2J"), Unsupported, "it is \\u{1b}[2J"),
        (
            after_good(r#"<tileset firstgid="9" source="gone.tsx"/>"#),
            Unreadable,
            "gone.tsx: cannot read a tileset of a.tmx",
        ),
        (
            after_good(r#"<objectgroup><object template="gone.tx"/></objectgroup>"#),
            Unreadable,
            "gone.tx: cannot read a template",
        ),
        (after_good(r#"<tileset firstgid="9" source="b.tsx"/>"#), Malformed, "b.tsx: it is no Tiled tileset"),
        (after_good(r#"<tileset firstgid="9" source="&#x202e;.tsx"/>"#), Unreadable, "\\u{202e}.tsx"),
        (after_good("\n<layer width=\"wide\"/>"), Malformed, "near line 15, it is not as Tiled writes it"),
        (after_good(&layer("1,2")), Malformed, "layer \"Ground\": it has only 2 of its 6 cells"),
        (after_good(&layer("1,2,x,4,5,6")), Malformed, "\"x\" is no tile"),
        (after_good(&layer("1,2,4294967297,4,5,6")), Malformed, "\"4294967297\" is no tile"),
        (after_good(big), TooLarge, "more than 16777216 cells"),
        (bomb("gzip"), TooLarge, "layer \"Bomb\": it unpacks to more than its 6 cells"),
        (bomb("zlib"), TooLarge, "unpacks"),
        (bomb("zstd"), TooLarge, "unpacks"),
        (
            after_good(&("<group>".repeat(100_000) + &"</group>".repeat(100_000))),
            TooLarge,
            "64 elements inside each other",
        ),
        (good().replace("<layer>", "<layer offsetx=\"1e9\">"), Unsuited, "corner of a tile map"),
        (good().replace("tilewidth=\"16\"", "tilewidth=\"0\""), Malformed, "no width"),
        (r#"{ "type": "map", "tiledversion": "1.10" }"#.into(), Malformed, "missing field `tilewidth`"),
        (r#"{ "type": "world", "maps": [] }"#.into(), Unsupported, "it is a Tiled world"),
        (r#"{ "layerInstances": [] }"#.into(), Unsupported, "Load the `.ldtk` file"),
        (r#"{ "layers": [] }"#.into(), Unsupported, "JSON, but neither"),
        (in_json("").replace("orthogonal", "isometric"), Unsupported, "a.tmx: it is isometric"),
        (
            in_json(r#"{"name": "Ground", "data": [1, 2]}"#),
            Malformed,
            "layer \"Ground\": it has only 2 of its 6 cells",
        ),
        (in_json(r#"{"data": [1, 2, 3, 4, 5, 6, 7]}"#), TooLarge, "more than its 6 cells"),
        (
            in_json("\n{\"data\": [1.5]}"),
            Malformed,
            "at line 2, column 13, it is not as Tiled writes it: invalid value: floating point `1.5`, expected a tile",
        ),
        (in_json(r#"{"data": [4294967297]}"#), Malformed, "expected a tile"),
        (in_json(r#"{"data": "AAAA", "encoding": "base32"}"#), Unsupported, "its encoding is \"base32\""),
        (in_json(r#"{"data": [1], "width": 60000, "height": 60000}"#), TooLarge, "more than 16777216 cells"),
        (in_json("{},"), Malformed, "it is damaged: trailing comma at line 1"),
        (
            in_json(&(r#"{"layers":["#.repeat(100_000) + &"]}".repeat(100_000))),
            TooLarge,
            "126 arrays and objects inside each other",
        ),
        (TILES.into(), Malformed, "no Tiled map"),
        (" \n".into(), Malformed, "empty"),
        ("\u{89}PNG".into(), Malformed, "neither"),
    ];
    let mut world = World::new();
    world.add(Body::fixed(Shape::circle(1.0))).unwrap();
    let before = world.checksum();
    let mut refusal = |loader: &Loader, text: &str| {
        let error = load_into(&mut world, loader, &[("a.tmx", text), ("b.tsx", "<map/>")]).unwrap_err();
        assert_eq!(world.checksum(), before);
        error
    };
    for (text, kind, cause) in cases {
        let error = refusal(&Loader::new(), &text);
        assert!(error.kind() == kind && error.to_string().contains(cause), "{cause}: {error}");
    }
    assert!(refusal(&Loader::new().scale(-1.0), &good()).to_string().contains("the scale is -1"));
    let error = refusal(&Loader::new().rules(|_| Role::SOLID.friction(f32::NAN)), &good()).to_string();
    assert!(
        error.contains("the rules' answer for layer \"Ground\", tile 0") && error.contains("friction"),
        "{error}"
    );
    assert!(breakout_maps::load(&mut world, ".").unwrap_err().to_string().contains("not a file"));
}

#[test]
fn a_cut_file_is_refused_and_a_damaged_one_never_panics() {
    let project =
        ldtk::project("Free", vec![ldtk::level("A", [0, 0, 0]), ldtk::level("B", [16, 0, 0])]).to_string();
    let numbers = [
        "0",
        "-1",
        "1e38",
        "NaN",
        "4294967295",
        "2147483647",
        "-2147483648",
        "1e-30",
        "65535",
        "0.5",
        "\"",
        "<",
    ];
    let in_json = json::map(json!([
        { "data": [1, 2, 0, 0, 1, 1], "offsetx": 3 },
        { "name": "Collision", "objects": [{ "gid": 1, "x": 5, "width": 20, "rotation": 12 }, { "polygon": json::points(&[[0, 0], [9, 0], [4, 3], [9, 9]]) }] },
    ]));
    for (name, text) in
        [("a.tmx", good().trim_end().to_owned()), ("a.tmj", in_json.to_string()), ("a.ldtk", project)]
    {
        for end in 1..text.len() {
            let error = load_into(&mut World::new(), &Loader::new(), &[(name, &text[..end])]).unwrap_err();
            assert!(error.to_string().contains("cut short"), "{end}: {error}");
        }
        let (rng, mut opened) = (&mut Rng::new(1), 0);
        for _ in 0..1500 {
            let mut damaged = text.clone();
            for _ in 0..=rng.below(3) {
                let digits: Vec<usize> =
                    damaged.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0).collect();
                let start = digits[rng.below(digits.len() as u32) as usize];
                let end = start + damaged[start..].find(|it: char| !it.is_ascii_digit()).unwrap_or(0);
                damaged.replace_range(start..end, numbers[rng.below(numbers.len() as u32) as usize]);
            }
            let mut world = World::new();
            let is_loaded = load_into(&mut world, &Loader::new(), &[(name, &damaged)]).is_ok();
            assert!(is_loaded || world.checksum() == World::new().checksum(), "{damaged}");
            opened += u32::from(is_loaded);
        }
        assert!((150..1350).contains(&opened), "{name}: {opened}");
    }
}
