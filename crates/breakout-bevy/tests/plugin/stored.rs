//! Snapshots and colliders in files.

use bevy_ecs::entity::{EntityHashMap, MapEntities};

use crate::playground::{self, Game};
use crate::support::*;

#[test]
fn a_game_that_is_saved_to_a_file_goes_on_in_a_new_app_with_the_same_bits() {
    let mut app = app_at(64.0);
    playground::start(&mut app, FixedPostUpdate, 20);
    app.frames(135);
    let (snapshot, game) = (PhysicsSnapshot::save(app.world()), app.world().resource::<Game>().clone());
    let (json, bytes) =
        (serde_json::to_string(&snapshot).unwrap(), postcard::to_allocvec(&snapshot).unwrap());
    app.frames(100);
    for loaded in
        [serde_json::from_str::<PhysicsSnapshot>(&json).unwrap(), postcard::from_bytes(&bytes).unwrap()]
    {
        let (mut other, mut entities, mut game) = (app_at(64.0), EntityHashMap::new(), game.clone());
        // The old numbers are now those of other entities.
        let bystanders: Vec<_> = (0..300).map(|_| other.spawn(at(1.0, 2.0))).collect();
        playground::add_systems(&mut other, FixedPostUpdate);
        loaded.restore_with(other.world_mut(), &mut entities);
        MapEntities::map_entities(&mut game, &mut entities);
        other.insert_resource(game).frames(100);
        assert_eq!(playground::checksum(other.world()), playground::checksum(app.world()));
        assert!(bystanders.iter().all(|&entity| other.get::<Transform>(entity) == at(1.0, 2.0)));
    }
}

pub fn colliders() -> Vec<Collider> {
    let corners = [[0.0, 0.0], [9.0, 0.0], [3.0, 3.0], [0.0, 9.0]];
    let grounds = [Ground::chain(corners), Ground::outline(corners), Ground::arc(7.0, 0.3, -2.0)];
    let shapes = [
        Collider::rectangle(2.0, 3.0),
        Collider::circle(0.1),
        Collider::capsule(1.0, 4.0),
        Collider::triangle(Vec2::X, Vec2::Y, Vec2::ONE),
    ];
    shapes.into_iter().chain(grounds.map(|ground| ground.unwrap().into())).collect()
}

pub fn edited_tiles() -> TileCollider {
    let mut map = tiles(["#/.", "###"]);
    map.set_compound(
        UVec2::new(2, 0),
        &[Tile::shaped(Shape::circle(2.0)).sensor(true), Tile::slope(0.0, 0.5).friction(0.3)],
    );
    map.set_compound(UVec2::new(0, 1), &[]);
    map
}

/// Every component, and every sort of record that the world keeps.
pub fn museum() -> App {
    let mut app = app_at(256.0);
    app.insert_resource(Gravity(vec2(0.0, -100.0)));
    let post = app.spawn((RigidBody::Static, Name::new("Post")));
    for (index, collider) in colliders().into_iter().enumerate() {
        app.spawn((collider, at(30.0 * index as f32, -200.0), ChildOf(post)));
    }
    let ship = app.spawn((
        RigidBody::Kinematic,
        MoveTo(vec2(900.0, 0.0)),
        MaxLinearSpeed(64.0),
        TurnTo(0.0),
        Teleports,
        NoTransformEasing,
    ));
    app.spawn((edited_tiles(), Transform::from_scale(Vec3::new(-2.0, 1.0, 1.0)), ChildOf(ship)));
    app.spawn((Collider::circle(3.0), Sensor, SeesStatic, Unseen, ColliderDisabled, ChildOf(ship)));
    app.spawn((ball(Vec2::X), RigidBodyDisabled, Rolling::default(), bevy_ecs::entity_disabling::Disabled));
    app.spawn((
        CharacterController::default(),
        Collider::capsule(2.0, 4.0),
        CollidingEntities::default(),
        at(0.0, 300.0),
    ));
    let lift = app.spawn((
        RigidBody::Kinematic,
        Collider::rectangle(90.0, 2.0),
        OneWay::default(),
        SurfaceSpeed(2.0),
        at(0.0, -90.0),
    ));
    let weight = (
        Mass(2.0),
        AngularInertia(9.0),
        CenterOfMass(Vec2::X),
        AngularDamping(0.1),
        LinearDamping(0.1),
        GravityScale(0.5),
    );
    let pushes = (
        ConstantForce(Vec2::X),
        ConstantLocalForce(Vec2::X),
        ConstantTorque(1.0),
        ConstantAngularAcceleration(1.0),
    );
    let speeds = (
        ConstantLinearAcceleration(Vec2::X),
        ConstantLocalLinearAcceleration(Vec2::X),
        MaxPushSpeed(50.0),
        StopSpeed(0.1),
    );
    let rules = (
        CollisionLayers::new(2, 3),
        Pierces(4),
        Mutes(4),
        Ignores(post),
        HitPoints(5),
        WornBy(1),
        ReportsTouches,
        UserData(7),
    );
    let surface = (Friction::new(0.5), Restitution::new(0.5), Tether::to_body(post, 500.0));
    let load = app.spawn((tumbling_box(), weight, pushes, speeds, rules, surface, at(200.0, 0.0)));
    app.spawn((
        RevoluteJoint::new(post, load).with_anchor(vec2(190.0, 0.0)),
        JointCollisionDisabled,
        JointForces::new(),
        JointStrength::new(1e9),
    ));
    app.spawn((FixedJoint::new(post, load), JointDisabled));
    app.spawn((PrismaticJoint::new(post, load).with_limits(0.0, 1.0), JointDisabled));
    app.spawn((WheelJoint::new(post, load), JointDisabled));
    app.spawn(DistanceJoint::new(post, load).with_limits(0.0, 400.0));
    app.spawn(SpringJoint::new(post, load).with_rest_length(200.0));
    app.spawn(DragJoint::new(load, vec2(200.0, 0.0), 1.0));
    let puck = app.spawn((ball(vec2(640.0, 0.0)), at(0.0, 600.0)));
    for _ in 0..9 {
        app.edit_transform(lift, |transform| transform.translation.x += 0.5);
        app.edit_transform(puck, |transform| transform.translation.y += 0.5);
        app.update();
    }
    app
}

const VERSION_1: [&str; 2] =
    ["tests/plugin/stored/snapshot-1.json", "tests/plugin/stored/snapshot-1.postcard"];

#[test]
#[ignore = "writes files that stay as they are once they are released"]
fn write_the_stored_files() {
    if std::env::var_os("WRITE_STORED_FILES").is_some() {
        let snapshot = PhysicsSnapshot::save(museum().world());
        std::fs::write(VERSION_1[0], serde_json::to_string(&snapshot).unwrap()).unwrap();
        std::fs::write(VERSION_1[1], postcard::to_allocvec(&snapshot).unwrap()).unwrap();
    }
}

#[test]
fn the_snapshots_of_version_1_open_whole_and_go_on() {
    let [json, bytes] = VERSION_1.map(|path| std::fs::read(path).unwrap());
    for snapshot in
        [serde_json::from_slice::<PhysicsSnapshot>(&json).unwrap(), postcard::from_bytes(&bytes).unwrap()]
    {
        let mut app = app();
        snapshot.restore_with(app.world_mut(), &mut EntityHashMap::new());
        app.update();
        let core = app.physics().core();
        assert_eq!((core.len(), core.joints().count(), core.steps(), core.gravity().y), (15, 5, 3, -100.0));
        let world = app.world_mut();
        let found: Vec<_> = world.query::<&Collider>().iter(world).cloned().collect();
        assert!(colliders().iter().all(|collider| found.contains(collider)));
        assert_eq!(world.query::<&TileCollider>().single(world).unwrap(), &edited_tiles());
        let (load, &mass, &Ignores(post)) = world.query::<(Entity, &Mass, &Ignores)>().single(world).unwrap();
        assert_eq!((mass, app.body(load).ignores()), (Mass(2.0), Some(app.body(post).id())));
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let error = serde_json::from_str::<PhysicsSnapshot>(r#"{"Version2": {}}"#).unwrap_err();
    assert!(error.to_string().contains("Version2"), "{error}");
}

#[test]
fn a_damaged_file_is_refused_or_plays_with_no_panic() {
    let (bytes, mut rng) = (std::fs::read(VERSION_1[1]).unwrap(), breakout_core::Rng::new(1));
    let (mut app, mut opened) = (app_at(128.0), 0);
    let rounds = std::env::var("CASES_TIMES").map_or(1, |times| times.parse().unwrap()) * 300;
    for _ in 0..rounds {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len() as u32) as usize] = [0, 1, 2, 0x7f, 0xff][rng.below(5) as usize];
        let Ok(snapshot) = postcard::from_bytes::<PhysicsSnapshot>(&damaged) else { continue };
        let restored = snapshot.restore_with(app.world_mut(), &mut EntityHashMap::new());
        app.frames(4);
        restored.spawned.values().for_each(|&entity| _ = app.world_mut().try_despawn(entity));
        opened += 1;
    }
    assert!(opened > rounds / 10 && opened < rounds, "{opened} of {rounds} opened");
}
