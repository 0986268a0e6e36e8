//! A level from a stranger learns nothing of the player's other files.

use breakout_maps::ErrorKind;
use serde_json::{Value, json};

use super::*;

/// A level of each sort that refers to a file, with an extension that suits.
fn referring_to(path: &str) -> [(String, &'static str); 4] {
    let mut stub = ldtk::level("A", [0, 0, 0]);
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!(path));
    let shape = format!(r#"<objectgroup><object template="{path}"/></objectgroup>"#);
    [
        (map(&format!(r#"<tileset firstgid="1" source="{path}"/>"#)), "json"),
        (map(&shape), "xml"),
        (map(&format!(r#"<tileset firstgid="1"><tile id="0">{shape}</tile></tileset>"#)), "json"),
        (ldtk::project("Free", vec![stub]).to_string(), "ldtkl"),
    ]
}

#[test]
fn a_file_of_another_kind_is_never_asked_for() {
    let paths = [
        "../keys/id",
        "/notes.txt",
        ".env",
        "a.tsx.bak",
        "a.tsx/..",
        "",
        "//share/a.json",
        r"\\share\a.ldtkl",
        r"\??\UNC\share\a.xml",
    ];
    for (text, _) in paths.into_iter().flat_map(referring_to) {
        let refusal = Loader::new().load_with(&mut World::new(), "maps/level", |path| {
            assert_eq!(path, "maps/level");
            Ok(text.clone().into())
        });
        let error = refusal.unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.to_string().contains("not opened"),
            "{error}"
        );
    }
}

#[test]
fn an_error_quotes_nothing_from_a_file_that_is_something_else() {
    let secrets = [
        "sesame",
        "\"sesame\"",
        "[\"sesame\"]",
        "{sesame}",
        r#"{"name": "sesame"}"#,
        r#"{"type": "sesame", "tilewidth": 1, "object": {}}"#,
        r#"{"identifier": "a", "pxWid": "sesame", "tilewidth": "sesame", "object": "sesame"}"#,
        "<sesame/>",
        "</sesame>",
        "<!sesame>",
        "&sesame",
        "<tileset tilewidth=\"a, expected sesame\"/>",
        "<template><sesame></template>",
        "<template><object name=\"&sesame;\"/></template>",
    ];
    for (place, (_, extension)) in referring_to("").into_iter().enumerate() {
        let other = format!("other.{extension}");
        for secret in secrets {
            let files = [("level", &*referring_to(&other)[place].0), (&other, secret)];
            let error = load_into(&mut World::new(), &Loader::new(), &files).unwrap_err();
            assert!(error.file() == Path::new(&other) && !format!("{error:?}").contains("sesame"), "{error}");
        }
    }
    let files =
        [("level", &*referring_to("a.tsj")[0].0), ("a.tsj", "{\n\"tilewidth\": \"a, expected sesame\"}")];
    let error = load_into(&mut World::new(), &Loader::new(), &files).unwrap_err().to_string();
    assert!(
        error.starts_with("a.tsj: at line 2") && error.ends_with("as Tiled writes it: expected a number"),
        "{error}"
    );
    for secret in &secrets[..11] {
        let error = load_into(&mut World::new(), &Loader::new(), &[("level", secret)]).unwrap_err();
        assert!(!error.to_string().contains("sesame"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn on_a_disk_a_link_is_followed_only_to_a_regular_file_of_the_right_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["maps", "tilesets", "folder.tsx"].into_iter().for_each(|name| std::fs::create_dir(path(name)).unwrap());
    ["tilesets/a.tsx", "notes.txt"].into_iter().for_each(|name| std::fs::write(path(name), TILES).unwrap());
    for (target, link) in
        [("tilesets/a.tsx", "good.tsx"), ("notes.txt", "notes.tsx"), ("/dev/null", "device.tsx")]
    {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    let load = |source: &str| {
        let text = map(&format!(r#"<tileset firstgid="1" source="../{source}"/>{}"#, layer("1,0,0,0,0,0")));
        std::fs::write(path("maps/a.tmx"), text).unwrap();
        breakout_maps::load(&mut World::new(), path("maps/a.tmx"))
    };
    assert_eq!(["tilesets/a.tsx", "good.tsx"].map(|source| load(source).unwrap().bodies.len()), [1, 1]);
    for (source, cause) in
        [("notes.tsx", "it is a link"), ("device.tsx", "not a file"), ("folder.tsx", "not a file")]
    {
        let error = load(source).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
