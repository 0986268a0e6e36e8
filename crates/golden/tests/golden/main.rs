//! The golden checksums, and a world stored in each version. `.ci/portability` runs these on every platform.

mod release;
mod runs;
mod seen;
mod snapshot;

#[path = "../../../../examples/platformer/autoplay.rs"]
mod autoplay;
#[path = "../../../../examples/platformer/controller.rs"]
mod controller;
#[path = "../../../breakout-core/tests/support/features.rs"]
mod features;
#[path = "../../../../examples/platformer/game.rs"]
mod game;
#[path = "../../../../examples/platformer/grapple.rs"]
mod grapple;
#[path = "../../../breakout-core/tests/support/random.rs"]
mod random;
#[allow(dead_code, reason = "the core's own tests use the rest")]
#[path = "../../../breakout-core/tests/support/rigid.rs"]
mod rigid;
#[allow(dead_code, reason = "the core's own tests use the rest")]
#[path = "../../../breakout-core/tests/support/script.rs"]
mod script;
#[path = "../../../../examples/platformer/sword.rs"]
mod sword;

#[test]
fn what_breakout_uses_keeps_its_bits_in_every_revision() {
    let (found, golden) = (runs::permanent(), include_str!("stored/permanent.txt"));
    assert!(found == golden, "the checksums are\n{found}\nand must for ever be\n{golden}");
}

#[test]
fn all_else_has_the_bits_of_this_physics_revision() {
    let (found, golden) = (runs::of_this_revision(), include_str!("stored/revision.txt"));
    assert!(found == golden, "the checksums are\n{found}\nand should be\n{golden}");
}

/// It needs the variable too, so that a run of all ignored tests cannot bless a change.
#[test]
#[ignore = "with WRITE_STORED_FILES set, replaces the files: only for a revision that was never released"]
fn write_the_stored_files() {
    let scene = snapshot::Scene::new();
    for (name, bytes) in [
        ("revision.txt", runs::of_this_revision().into_bytes()),
        ("world-3.json", serde_json::to_vec(&scene).unwrap()),
        ("world-3.postcard", postcard::to_allocvec(&scene).unwrap()),
    ] {
        let path = format!("{}/tests/golden/stored/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("WRITE_STORED_FILES").is_some() {
            std::fs::write(&path, &bytes).unwrap();
        }
        assert!(std::fs::read(&path).unwrap() == bytes, "{name} is not what this release writes");
    }
}
