//! Bad components get one warning each, and no panic.

use crate::logging::*;
use crate::support::*;

fn map() -> TileCollider {
    TileCollider::new(TileMap::from_rows(["#"], &[('#', Tile::full())], [8.0, 8.0]).unwrap())
}

/// Gives a ball the components in every step, at its spawning and then to another one later on.
#[track_caller]
fn check(components: impl Bundle + Clone, cause: &str) {
    for steps_before in [0, 2] {
        let mut app = logging_app();
        let entity = app.spawn((ball(Vec2::X), Name::new("Ball")));
        app.frames(steps_before);
        for _ in 0..4 {
            app.entity(entity).insert(components.clone());
            app.update();
        }
        assert_one_warning(&[&entity.to_string(), "Ball", cause]);
    }
}

#[test]
fn each_bad_component_gets_one_warning_with_its_entity_and_cause() {
    check(Mass(-1.0), "mass");
    check(Restitution::new(2.0), "restitution");
    check(Collider::circle(f32::NAN), "radius");
    check(Collider::polygon([[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]), "convex");
    check(Collider::from(Ground::arc(5.0, 0.0, 1.0).unwrap()), "ground");
    check((Collider::rectangle(1.0, 1.0), Rolling::new(0.5)), "circle");
    check(LinearVelocity(Vec2::NAN), "velocity");
    check(AngularVelocity(f32::INFINITY), "spin");
    check(ConstantLinearAcceleration(Vec2::NAN), "acceleration");
    check(at(f32::NAN, 0.0), "position");
    check(at(1e30, 0.0), "position");
    check(Transform::from_rotation(Quat::NAN), "angle");
    check(OneWay(Vec2::ZERO), "one_way");
    check(MoveTo(Vec2::ONE), "kinematic");
    check(TurnTo(f32::NAN), "angle");
    check(Tether::to_point(Vec2::ZERO, -1.0), "tether");
    check(CharacterController::default(), "CharacterController");
    check((RigidBody::Kinematic, CharacterController::default().with(|it| it.max_slope = 3.0)), "max_slope");
    check(map(), "TileCollider");
}

#[test]
fn a_bad_value_that_keeps_changing_is_one_cause_and_the_body_keeps_its_last_good_one() {
    let mut app = logging_app();
    let entity = app.spawn((ball(vec2(64.0, 0.0)), Mass(3.0)));
    app.update();
    for step in 1..10 {
        app.entity(entity).insert(Mass(-step as f32));
        app.update();
    }
    assert_one_warning(&["mass"]);
    assert_eq!((app.body(entity).mass(), app.translation(entity).x), (3.0, 10.0));
}

#[test]
fn a_refused_transform_or_velocity_is_put_back() {
    let mut app = logging_app();
    let entity = app.spawn(ball(vec2(64.0, 0.0)));
    app.update();
    app.entity(entity).insert((at(f32::NAN, 0.0), LinearVelocity(Vec2::NAN)));
    app.update();
    assert_eq!(warnings().len(), 2);
    assert_eq!(
        (app.translation(entity), app.get::<LinearVelocity>(entity).0),
        (vec2(2.0, 0.0), vec2(64.0, 0.0))
    );
}

#[test]
fn an_entity_gets_its_body_once_it_is_mended() {
    let mut app = logging_app();
    let parent = app.spawn((ball(Vec2::ZERO), at(f32::NAN, 0.0)));
    let child = app.spawn((Collider::circle(1.0), ChildOf(parent)));
    app.frames(3);
    assert_one_warning(&["position"]);
    assert!(app.physics().core().is_empty());
    app.entity(parent).insert(at(0.0, 0.0));
    app.update();
    assert_eq!(app.body(child).parent(), Some(app.body(parent).id()));
}

#[test]
fn a_child_that_cannot_be_attached_has_no_body() {
    let mut app = logging_app();
    // Eight attachments are the most.
    let top = app.spawn(ball(Vec2::ZERO));
    let parent = (0..8).fold(top, |above, _| app.spawn((Collider::circle(1.0), ChildOf(above))));
    let child = app.spawn((Collider::circle(1.0), ChildOf(parent)));
    app.frames(3);
    assert_one_warning(&[&child.to_string(), "attachments"]);
    assert_eq!(app.physics().core().len(), 9);
    let parent = top;
    app.entity(child).insert(ChildOf(parent));
    app.update();
    assert_eq!(app.body(child).parent(), Some(app.body(parent).id()));
}

#[test]
fn bad_gravity_and_bad_maps_are_warned_of() {
    let mut app = logging_app();
    app.insert_resource(Gravity(Vec2::NAN)).frames(3);
    assert_one_warning(&["gravity"]);
    app.spawn((too_many_tiles(), RigidBody::Dynamic));
    app.frames(3);
    assert_one_warning(&["static or kinematic"]);
    app.spawn((too_many_tiles(), Transform::from_rotation(Quat::from_rotation_z(1.0))));
    app.frames(3);
    assert_one_warning(&["turned"]);
    let mut tiles = map();
    tiles.set_tile(UVec2::new(9, 9), Tile::EMPTY);
    let level = app.spawn(tiles);
    app.frames(3);
    assert_one_warning(&[&level.to_string(), "9"]);
}

#[test]
fn a_hierarchy_that_is_a_circle_ends_its_step() {
    let mut app = logging_app();
    let one = app.spawn(ball(Vec2::ZERO));
    let other = app.spawn((Collider::circle(1.0), ChildOf(one)));
    app.entity(one).insert(ChildOf(other));
    app.frames(3);
    assert_eq!(app.physics().core().steps(), 3);
}
