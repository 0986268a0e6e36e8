//! A world that is saved and restored goes on bit for bit, and a broken snapshot is refused.

#![cfg(feature = "serde")]

use breakout_core::{Body, Character, Ground, Kind, Rng, Shape, Snapshot, World};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::script::Script;

fn played(seed: u64, ticks: u32) -> Script {
    let mut script = Script::any(seed);
    (0..ticks).for_each(|_| _ = script.tick());
    let _ = script.edit();
    script
}

fn refusal(change: impl FnOnce(&mut Value)) -> String {
    let mut stored = serde_json::to_value(played(3, 20).world).unwrap();
    change(&mut stored);
    serde_json::from_value::<World>(stored).unwrap_err().to_string()
}

#[test]
fn a_newer_snapshot_is_named_whatever_its_layout() {
    assert!(
        refusal(|stored| *stored = json!({ "version": 4, "with": [1, "x"] })).contains("format version 4")
    );
    let snapshot: Snapshot = postcard::from_bytes(&[7, 255, 255]).unwrap();
    assert!(World::from_snapshot(&snapshot).unwrap_err().to_string().contains("format version 7"));
    assert!(
        serde_json::from_value::<Character>(json!({ "version": 3 }))
            .unwrap_err()
            .to_string()
            .contains("character has format version 3")
    );
}

#[test]
fn an_inconsistent_snapshot_is_refused_with_its_cause() {
    let extras = |slot: u32, speed: f32| json!({ "slot": slot, "max_push_speed": speed, "steered": false, "calm_steps": 0, "crushed": false, "tiles": [], "more_tiles": [] });
    let contact = |other: u32, force: f32| json!({ "body": 5, "other": other, "piece": null, "state": "lasting", "normal": [0, 1], "forces": [force, 0, 0, 0] });
    for (path, value, cause) in [
        ("/free", json!([0]), "listed twice"),
        ("/free", json!([4_000_000_000u32]), "no such slot"),
        ("/bodies", json!([]), "listed or worn out"),
        ("/generations/0", json!(u32::MAX), "listed or worn out"),
        ("/bodies/0/mass", json!(-1), "mass is -1.0"),
        ("/bodies/0/position/0", json!(f64::NAN.to_bits() as i64), "position must be finite"),
        ("/bodies/0/drag", json!(1e39), "drag must be finite"),
        ("/bodies/0/velocity/0", json!(1f64.to_bits()), "a fixed body moves"),
        ("/bodies/0/driven", json!(true), "only a kinematic body"),
        ("/bodies/0/shape", json!({ "polygon": [] }), "corners of a polygon is 0"),
        ("/maps/0/columns", json!(4), "ragged"),
        ("/maps/0/cells/0", json!(999), "unknown tile number 999"),
        ("/visits", json!([{ "body": 5, "sensor": 9999, "piece": null }]), "no sensor"),
        ("/visits", json!([{ "body": 5, "sensor": 4, "piece": 99 * 64 }]), "off the map"),
        ("/extras", json!([extras(5, -1.0)]), "max_push_speed is -1.0"),
        ("/extras", json!([extras(5, 1.0), extras(5, 1.0)]), "extras repeat"),
        ("/extras", json!([extras(9999, 1.0)]), "is no body"),
        ("/contacts", json!([contact(9999, 1.0)]), "no other slot"),
        ("/contacts", json!([contact(0, 1.0), contact(0, 1.0)]), "contacts repeat"),
        ("/contacts", json!([contact(0, -1.0)]), "normal force is -1.0"),
        ("/generations", json!(vec![0; breakout_core::limits::MAX_BODIES + 1]), "slots in a snapshot"),
    ] {
        let error = refusal(|stored| *stored["with"].pointer_mut(path).unwrap() = value);
        assert!(error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn a_cut_snapshot_is_refused_and_a_damaged_one_never_panics() {
    let (bytes, rng) = (postcard::to_allocvec(&played(5, 30).world).unwrap(), &mut Rng::new(0));
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<World>(&bytes[..end]).is_err()));
    let mut opened = 0;
    for _ in 0..1500 {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len() as u32) as usize] = rng.below(256) as u8;
        if let Ok(mut world) = postcard::from_bytes::<World>(&damaged) {
            world.step(crate::support::DT).unwrap();
            assert!(world.bodies().all(|body| body.position().is_finite() && body.velocity().is_finite()));
            opened += 1;
        }
    }
    assert!((100..1400).contains(&opened), "{opened}");
}

#[test]
fn a_slot_whose_generations_run_out_is_not_used_again() {
    let mut stored = serde_json::to_value(Script::new(0).world).unwrap();
    stored["with"]["generations"][0] = json!(u32::MAX - 1);
    let mut world: World = serde_json::from_value(stored).unwrap();
    let (last, body) = world.bodies().next().map(|body| (body.id(), body.to_body())).unwrap();
    world.remove(last).unwrap();
    assert_ne!(world.add(body).unwrap().to_bits() as u32, 0);
    assert_eq!(World::from_snapshot(&world.snapshot()).unwrap().checksum(), world.checksum());
}

proptest! {
    #![proptest_config(crate::support::seeded(45))]

    #[test]
    fn a_restored_world_goes_on_as_if_it_had_never_stopped(seed: u64, ticks in 0..120u32, way in 0..4) {
        let mut unbroken = played(seed, ticks);
        let mut restored = unbroken.clone();
        match way {
            0 => (restored.world, restored.hero) = serde_json::from_str(&serde_json::to_string(&(&unbroken.world, &unbroken.hero))?)?,
            1 | 2 => (restored.world, restored.hero) = postcard::from_bytes(&postcard::to_allocvec(&(&unbroken.world, &unbroken.hero))?)?,
            _ => {
                restored.world = played(seed ^ 1, 9).world;
                restored.world.clone_from(&unbroken.world);
            }
        }
        prop_assert_eq!(restored.world.checksum(), unbroken.world.checksum());
        for tick in 0..60 {
            prop_assert_eq!(restored.tick(), unbroken.tick(), "tick {}", tick);
        }
    }
}

/// The release `ae09958` could write one so.
#[test]
fn a_snapshot_with_a_moving_ground_in_a_sensor_opens() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::circle(20.0)).sensor(true)).unwrap();
    world.add_ground(&Ground::arc(9.0, 0.0, 3.0).unwrap(), |ground| ground.kind(Kind::Kinematic)).unwrap();
    let mut stored = serde_json::to_value(&world).unwrap();
    stored["with"]["visits"] = json!([{"body": 1, "sensor": 0, "piece": null}]);
    let mut loaded: World = serde_json::from_value(stored).unwrap();
    loaded.step(1.0 / 60.0).unwrap();
    assert_eq!(loaded.len(), 2);
}
