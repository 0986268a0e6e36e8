use crate::logging::*;
use crate::support::*;

/// With gravity, a static post at the origin and a box at (20, 0).
fn post_and_box() -> (App, Entity, Entity) {
    let mut app = logging_app();
    app.insert_resource(Gravity(vec2(0.0, -500.0)));
    let (post, load) =
        (app.spawn(RigidBody::Static), app.spawn((tumbling_box(), LinearDamping(3.0), at(20.0, 0.0))));
    (app, post, load)
}

#[track_caller]
fn assert_settles_at<J: Bundle>(joint: impl Fn(Entity, Entity) -> J, place: Vec2) {
    let (mut app, post, load) = post_and_box();
    app.spawn(joint(post, load));
    app.frames(400);
    // The core puts a swing to sleep where it is, once that is within half a degree.
    assert!(app.translation(load).abs_diff_eq(place, 0.2), "{} is not {place}", app.translation(load));
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn each_kind_holds_its_load_where_it_should() {
    let hinge = |post, load| RevoluteJoint::new(post, load).with_anchor(Vec2::ZERO);
    assert_settles_at(
        |post, load| FixedJoint::new(post, load).with_local_anchor1(vec2(20.0, 0.0)),
        vec2(20.0, 0.0),
    );
    assert_settles_at(hinge, vec2(0.0, -20.0));
    assert_settles_at(
        |post, load| hinge(post, load).with_angle_limits(-0.5, 0.5),
        Vec2::from_angle(-0.5) * 20.0,
    );
    let rail = |post, load| {
        PrismaticJoint::new(post, load).with_slider_axis(vec2(3.0, 4.0)).with_limits(-10.0, 30.0)
    };
    assert_settles_at(rail, vec2(-6.0, -8.0));
    assert_settles_at(|post, load| rail(post, load).with_motor(LinearMotor::new(50.0)), vec2(18.0, 24.0));
    for [min, max] in [[0.0, 40.0], [40.0, 40.0], [10.0, 40.0]] {
        assert_settles_at(
            |post, load| DistanceJoint::new(post, load).with_limits(min, max),
            vec2(0.0, -40.0),
        );
    }
    let sag = |frequency: f32| 500.0 / (std::f32::consts::TAU * frequency).powi(2);
    assert_settles_at(
        |post, load| SpringJoint::new(post, load).with_rest_length(20.0),
        vec2(0.0, -20.0 - sag(2.0)),
    );
    assert_settles_at(
        |post, load| WheelJoint::new(post, load).with_anchor(vec2(20.0, 0.0)),
        vec2(20.0, -sag(6.0)),
    );
    let drag = |_, load| {
        let mut drag = DragJoint::new(load, vec2(20.0, 4.0), 1e5);
        drag.target = vec2(-30.0, 54.0);
        drag
    };
    assert_settles_at(drag, vec2(-30.0, 50.0));
}

#[test]
fn a_hinges_limits_count_from_equal_angles_even_when_it_is_made_again() {
    let (mut app, post, load) = post_and_box();
    app.entity(load).insert(Transform::from_rotation(Quat::from_rotation_z(0.3)));
    let hinge =
        RevoluteJoint::new(post, load).with_angle_limits(-1.0, 0.5).with_motor(AngularMotor::new(4.0));
    let joint = app.spawn(hinge);
    app.frames(30);
    assert_within(app.body(load).angle(), 0.5, 1e-2);
    app.entity(joint).insert(JointDisabled);
    app.update();
    assert!(app.physics().joint(joint).is_none());
    app.entity(joint)
        .remove::<JointDisabled>()
        .insert(hinge.with_motor(AngularMotor::new(-4.0)).with_local_basis1(0.25));
    app.frames(60);
    assert_within(app.body(load).angle(), -0.75, 1e-2);
}

#[test]
fn an_edit_keeps_the_joint_and_an_anchor_in_the_world_becomes_local() {
    let (mut app, post, load) = post_and_box();
    let joint = app.spawn(RevoluteJoint::new(post, load).with_anchor(vec2(5.0, 0.0)));
    app.update();
    let (made, id) = (app.get::<RevoluteJoint>(joint), app.physics().joint(joint).unwrap().id());
    assert_eq!([made.anchor1, made.anchor2], [vec2(5.0, 0.0), vec2(-15.0, 0.0)].map(JointAnchor::Local));
    app.entity(joint).insert(made.with_spring(JointSpring::new(30.0, 1.0).with_target(1.0)));
    app.frames(100);
    assert_within(app.body(load).angle(), 1.0, 0.02);
    assert_eq!(app.physics().joint(joint).unwrap().id(), id);
}

#[test]
fn joined_bodies_meet_unless_that_is_disabled() {
    for meets in [true, false] {
        let (mut app, post, load) = post_and_box();
        app.entity(post).insert(Collider::rectangle(10.0, 10.0));
        app.entity(load).insert(at(0.0, 20.0));
        let joint = app.spawn(PrismaticJoint::new(post, load).with_slider_axis(Vec2::Y));
        if !meets {
            app.entity(joint).insert(JointCollisionDisabled);
        }
        app.frames(60);
        assert_eq!(app.translation(load).y > 9.0, meets);
    }
}

#[test]
fn a_joint_shows_its_load_and_breaks_past_its_strength() {
    let (mut app, post, load) = post_and_box();
    app.record::<JointBroken>();
    app.entity(load).insert(at(0.0, -20.0));
    let joint = app.spawn((
        DistanceJoint::new(post, load).with_limits(0.0, 20.0),
        JointForces::new(),
        JointStrength::new(800.0),
    ));
    app.frames(10);
    assert_within(app.get::<JointForces>(joint).force().y, 500.0, 25.0);
    app.entity(load).insert(Mass(2.0));
    app.frames(30);
    let &[broken] = app.recorded::<JointBroken>() else { panic!("it breaks once") };
    assert_eq!((broken.joint, app.get::<JointForces>(joint).force()), (joint, Vec2::ZERO));
    assert!(app.translation(load).y < -40.0 && app.entity(joint).contains::<JointDisabled>());
}

#[test]
fn a_joint_waits_for_its_bodies_and_goes_with_its_entity() {
    let (mut app, post, load) = post_and_box();
    let rope = app.spawn(DistanceJoint::new(post, load).with_limits(0.0, 30.0));
    let tied = app.spawn((ball(Vec2::ZERO), Tether::to_point(vec2(90.0, 0.0), 30.0), at(90.0, -30.0)));
    app.entity(load).insert((bevy_ecs::entity_disabling::Disabled, at(0.0, -30.0)));
    app.frames(2);
    let cut = |app: &App| -> Vec<_> {
        app.physics()
            .cast_ropes(vec2(-50.0, -15.0), vec2(200.0, 0.0))
            .unwrap()
            .iter()
            .map(|hit| hit.joint)
            .collect()
    };
    assert_eq!(cut(&app), [tied]);
    app.entity(load).remove::<bevy_ecs::entity_disabling::Disabled>();
    app.update();
    assert_eq!(cut(&app), [rope, tied]);
    app.entity(rope).despawn();
    assert_eq!((cut(&app), app.physics().core().joints().count(), warnings()), (vec![tied], 1, vec![]));
}

#[test]
fn a_joint_that_is_bad_or_can_do_nothing_gets_one_warning() {
    fn check<J: Bundle>(joint: impl Fn(Entity, Entity, Entity) -> J, cause: &str) {
        let (mut app, post, load) = post_and_box();
        let stiff = app.spawn((ball(Vec2::ZERO), at(-20.0, 0.0)));
        let joint = app.spawn(joint(post, load, stiff));
        app.frames(3);
        assert_one_warning(&[&joint.to_string(), cause]);
    }
    check(|post, load, _| DistanceJoint::new(post, load).with_limits(9.0, 3.0), "limit");
    check(|post, load, _| PrismaticJoint::new(post, load).with_slider_axis(Vec2::ZERO), "axis");
    check(|post, load, _| FixedJoint::new(post, load).with_anchor(Vec2::NAN), "anchor");
    check(|_, load, _| FixedJoint::new(load, load), "cycle");
    check(|post, _, _| DragJoint::new(post, Vec2::ZERO, 1.0), "dynamic");
    check(|post, _, stiff| WheelJoint::new(post, stiff), "Tumbles");
    check(|post, _, stiff| RevoluteJoint::new(post, stiff).with_anchor(Vec2::ZERO), "Tumbles");
    check(|post, load, _| (FixedJoint::new(post, load), SpringJoint::new(post, load)), "several");
}
