//! The golden checksums, and a world stored in each version. `.ci/portability` runs these on every platform.

mod runs;
mod snapshot;

#[path = "../../../../examples/platformer/autoplay.rs"]
mod autoplay;
#[path = "../../../../examples/platformer/game.rs"]
mod game;
#[path = "../../../breakout-core/tests/support/random.rs"]
mod random;
#[path = "../../../breakout-core/tests/support/script.rs"]
mod script;

#[test]
fn every_run_ends_with_its_golden_checksum() {
    let (found, golden) = (runs::checksums(), include_str!("stored/checksums.txt"));
    assert!(found == golden, "the checksums are\n{found}\nand should be\n{golden}");
}

/// It needs the variable too, so that a run of all ignored tests cannot bless a change.
#[test]
#[ignore = "with WRITE_STORED_FILES set, replaces the files: only for a version that was never released"]
fn write_the_stored_files() {
    let scene = snapshot::Scene::new();
    for (name, bytes) in [
        ("checksums.txt", runs::checksums().into_bytes()),
        ("world-1.json", serde_json::to_vec(&scene).unwrap()),
        ("world-1.postcard", postcard::to_allocvec(&scene).unwrap()),
    ] {
        let path = format!("{}/tests/golden/stored/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("WRITE_STORED_FILES").is_some() {
            std::fs::write(&path, &bytes).unwrap();
        }
        assert!(std::fs::read(&path).unwrap() == bytes, "{name} is not what this release writes");
    }
}
