//! The components in Bevy's own scenes and world files, whose crates the plugin's tests do without.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::scene::ScenePlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::world_serialization::serde::WorldDeserializer;
use breakout_bevy::prelude::*;
use serde::de::DeserializeSeed;

/// A pendulum that swings into a tile map.
fn pendulum() -> impl SceneList {
    let map = TileMap::from_rows(["#", "#"], &[('#', Tile::full())], [20.0, 20.0]).unwrap();
    let tiles = TileCollider::new(map);
    bsn_list! {
        #Post RigidBody::Static
        --
        #Bob RigidBody::Dynamic Tumbles Collider::circle(4.0) Mass(2.0) Transform::from_xyz(50.0, 0.0, 0.0)
        --
        RevoluteJoint { body1: #Post, body2: #Bob, anchor2: JointAnchor::Local(vec2(-50.0, 0.0)) }
        --
        ~{tiles} Transform::from_xyz(-24.0, -30.0, 0.0)
    }
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), ScenePlugin, TimePlugin))
        .add_plugins(PhysicsPlugin::default().with_interpolation(false))
        .register_type::<(Transform, TransformTreeChanged, GlobalTransform, Name)>()
        .insert_resource(Gravity(vec2(0.0, -500.0)))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .update();
    app
}

/// Where the bob is after some frames.
fn play(app: &mut App, frames: usize) -> Vec2 {
    (0..frames).for_each(|_| app.update());
    let mut bobs = app.world_mut().query_filtered::<&Transform, With<Tumbles>>();
    bobs.single(app.world()).unwrap().translation.xy()
}

#[test]
fn a_scene_of_templates_has_bodies_and_a_joint() {
    let mut app = app();
    app.world_mut().spawn_scene_list(pendulum()).unwrap();
    let bob = play(&mut app, 200);
    assert!(bob.abs_diff_eq(vec2(0.0, -50.0), 0.1), "the bob is at {bob}");
}

#[test]
fn a_world_file_with_the_physics_goes_on_with_the_same_bits() {
    let mut first = app();
    let entities = first.world_mut().spawn_scene_list(pendulum()).unwrap();
    play(&mut first, 15);
    let registry = first.world().resource::<AppTypeRegistry>().clone();
    let text = DynamicWorldBuilder::from_world(first.world(), &registry.read())
        .deny_all_resources()
        .allow_resource::<PhysicsWorld>()
        .extract_entities(entities.into_iter())
        .extract_resources()
        .build()
        .serialize(&registry.read())
        .unwrap();

    let mut second = app();
    // The old numbers are now those of other entities.
    (0..9).for_each(|_| _ = second.world_mut().spawn_empty());
    let mut assets = second.world().resource::<AssetServer>().clone();
    let loaded = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut assets }
        .deserialize(&mut ron::Deserializer::from_str(&text).unwrap())
        .unwrap();
    loaded.write_to_world(second.world_mut(), &mut EntityHashMap::new()).unwrap();
    let [one, other] = [first, second]
        .map(|mut app| (play(&mut app, 15), app.world().resource::<PhysicsWorld>().checksum()));
    assert_eq!(one, other);
}
