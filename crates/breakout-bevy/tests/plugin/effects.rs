//! A component that can have no effect gets a warning, and one that can gets none.

use crate::logging::*;
use crate::support::*;

#[track_caller]
fn check(bundle: impl Bundle, words: &[&str]) {
    let mut app = logging_app();
    app.spawn(bundle);
    app.frames(3);
    assert_one_warning(words);
}

#[track_caller]
fn check_part(bundle: impl Bundle, words: &[&str]) {
    let mut app = logging_app();
    let body = app.spawn(RigidBody::Dynamic);
    app.spawn((bundle, ChildOf(body)));
    app.frames(3);
    assert_one_warning(words);
}

#[test]
fn each_component_that_can_do_nothing_where_it_is_gets_one_warning() {
    let (disc, still) = (|| Collider::circle(1.0), || ball(Vec2::ZERO));
    check(Sensor, &["Sensor", "Collider"]);
    check(Mass(2.0), &["Mass"]);
    check(LinearVelocity(Vec2::X), &["LinearVelocity", "RigidBody"]);
    check((disc(), LinearVelocity(Vec2::X)), &["LinearVelocity"]);
    check((disc(), RigidBody::Static, AngularVelocity(1.0)), &["AngularVelocity"]);
    check((disc(), RigidBody::Kinematic, GravityScale(2.0)), &["GravityScale", "dynamic"]);
    check((disc(), MoveTo(Vec2::ONE)), &["kinematic"]);
    check((disc(), Sensor, Restitution::new(1.0)), &["Restitution"]);
    check((disc(), Sensor, SeesStatic), &["SeesStatic"]);
    check((disc(), WornBy(1)), &["WornBy", "HitPoints"]);
    check((disc(), RigidBodyDisabled), &["RigidBodyDisabled"]);
    check((RigidBody::Dynamic, CollisionLayers::new(2, 2)), &["CollisionLayers", "Collider"]);
    check((RigidBody::Dynamic, HitPoints(2)), &["HitPoints", "Collider"]);
    check(CharacterController::default(), &["CharacterController", "Collider"]);
    check((CharacterController::default(), disc(), MaxLinearSpeed(1.0)), &["MaxLinearSpeed"]);
    check((still(), AngularDamping(1.0)), &["AngularDamping", "Tumbles"]);
    check((still(), ConstantTorque(1.0)), &["ConstantTorque", "Tumbles"]);
    check((still(), JointDisabled), &["JointDisabled", "joint"]);
    check((still(), Ignores(Entity::PLACEHOLDER)), &["Ignores"]);
    check((tiles(["#"]), HitPoints(1)), &["HitPoints"]);
    check((tiles(["#"]), OneWay(Vec2::X)), &["OneWay", "up"]);
    check((tiles(["#"]), RigidBody::Kinematic, MaxLinearSpeed(-1.0)), &["top speed"]);
    check(FixedJoint::new(Entity::PLACEHOLDER, Entity::PLACEHOLDER), &["joint", "no RigidBody"]);
    check_part((disc(), Mass(2.0)), &["Mass"]);
    check_part((disc(), LinearVelocity(Vec2::X)), &["LinearVelocity"]);
    check_part((disc(), Tumbles), &["Tumbles"]);
    check_part(too_many_tiles(), &["TileCollider", "1,024", "kinematic"]);
}

#[test]
fn a_velocity_that_is_later_given_to_a_static_body_is_warned_of() {
    let mut app = logging_app();
    let wall = app.spawn((RigidBody::Static, Collider::circle(1.0)));
    app.frames(2);
    assert_eq!(warnings(), [""; 0]);
    app.entity(wall).get_mut::<LinearVelocity>().unwrap().x = 1.0;
    app.frames(2);
    assert_one_warning(&["LinearVelocity"]);
}

#[test]
fn a_body_that_is_made_static_for_a_while_gets_none() {
    let mut app = logging_app();
    let body = app.spawn((tumbling_box(), LinearVelocity(Vec2::X), Mass(2.0), AngularDamping(1.0)));
    app.update();
    app.entity(body).insert(RigidBody::Static);
    app.frames(2);
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn a_component_that_loses_what_it_requires_gets_that_back() {
    let mut app = logging_app();
    let body = app.spawn(ball(Vec2::ZERO));
    app.update();
    app.entity(body).remove_with_requires::<RigidBody>();
    app.update();
    assert_eq!(app.entities_at(0.0, 0.0), [body]);
}
