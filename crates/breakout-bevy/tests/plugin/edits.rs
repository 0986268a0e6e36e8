use crate::support::*;

#[test]
fn an_angle_goes_both_ways_and_leaves_depth_and_scale_alone() {
    let mut app = app();
    let start = Transform::from_xyz(0.0, 0.0, 3.0)
        .with_rotation(Quat::from_rotation_z(0.5))
        .with_scale(Vec3::splat(2.0));
    let blade = app.spawn((RigidBody::Kinematic, Collider::rectangle(9.0, 1.0), AngularVelocity(1.0), start));
    app.frames(32);
    let transform = app.get::<Transform>(blade);
    assert!(transform.rotation.abs_diff_eq(Quat::from_rotation_z(1.0), 1e-6));
    assert_eq!((transform.translation, transform.scale), (start.translation, start.scale));

    app.entity(blade).insert(AngularVelocity(0.0));
    app.edit_transform(blade, |transform| transform.rotation = Quat::from_rotation_z(-2.5));
    app.update();
    assert!((app.body(blade).angle() + 2.5).abs() < 1e-6);
    assert_eq!(app.body(blade).shape(), Shape::rect([18.0, 2.0]));
}

#[test]
fn a_body_at_rest_marks_no_component_as_changed() {
    let mut app = app_with(PhysicsPlugin::default());
    app.insert_resource(Gravity(vec2(0.0, -100.0)));
    app.spawn((Collider::rectangle(50.0, 2.0), at(0.0, -10.0)));
    let crate_ = app.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 4.0), HitPoints(9)));
    app.frames(100);
    let ticks = |app: &mut App| {
        let entity = app.entity(crate_);
        [
            entity.get_change_ticks::<Transform>(),
            entity.get_change_ticks::<LinearVelocity>(),
            entity.get_change_ticks::<HitPoints>(),
        ]
        .map(|ticks| ticks.unwrap().changed)
    };
    let before = ticks(&mut app);
    app.frames(5);
    assert_eq!(ticks(&mut app), before);
    assert_near(app.translation(crate_), vec2(0.0, -7.0));
}

#[test]
fn a_body_that_was_static_for_a_while_goes_on_at_its_velocity() {
    let mut app = app();
    let entity = app.spawn(ball(vec2(64.0, 0.0)));
    for (kind, x) in [(RigidBody::Dynamic, 2.0), (RigidBody::Static, 2.0), (RigidBody::Kinematic, 4.0)] {
        app.entity(entity).insert(kind);
        app.frames(2);
        assert_eq!(app.translation(entity).x, x, "as {kind:?}");
    }
}

#[test]
fn an_edit_in_the_middle_of_a_step_is_not_overwritten() {
    let mut app = app();
    let entity = app.spawn((ball(vec2(64.0, 0.0)), LinearDamping(1.0)));
    let edit = |mut body: Single<(&mut Transform, &mut LinearVelocity)>| {
        (body.0.translation.x, body.1.0) = (500.0, Vec2::ZERO);
    };
    app.add_systems(FixedPostUpdate, edit.run_if(run_once).in_set(PhysicsSystems::MoveCharacters));
    app.frames(2);
    assert_eq!(app.body(entity).position().x, 500.0);
}

#[test]
fn targets_are_reached_at_the_top_speed_and_push_what_is_in_the_way() {
    let mut app = app();
    let targets = (MoveTo(vec2(20.0, 0.0)), MaxLinearSpeed(64.0), TurnTo(1.0));
    let paddle = app.spawn((RigidBody::Kinematic, Collider::circle(2.0), targets));
    let pushed = app.spawn((ball(Vec2::ZERO), at(10.0, 0.0)));
    app.frames(10);
    assert_near(app.translation(paddle), vec2(10.0, 0.0));
    app.frames(20);
    assert_eq!(app.translation(paddle), vec2(20.0, 0.0));
    assert!(app.get::<Transform>(paddle).rotation.abs_diff_eq(Quat::from_rotation_z(1.0), 1e-6));
    assert_near(app.get::<LinearVelocity>(pushed).0, vec2(128.0, 0.0));
}

#[test]
fn a_tether_and_a_body_to_ignore_may_be_named_before_they_exist() {
    let mut app = app();
    let post = app.spawn(at(10.0, 0.0));
    let entity = app.spawn((ball(vec2(64.0, 0.0)), Tether::to_body(post, 30.0), Ignores(post)));
    app.update();
    app.entity(post).insert(Collider::circle(1.0));
    app.frames(100);
    assert_near(app.translation(entity), vec2(40.0, 0.0));

    app.entity(entity).remove::<(Tether, Ignores)>().insert(LinearVelocity(vec2(-640.0, 0.0)));
    app.frames(20);
    assert!(app.translation(entity).x > 100.0, "it has bounced off the post, and no rope held it");
}

#[test]
fn a_collider_may_change_between_a_shape_and_a_ground() {
    let mut app = app();
    let floor = app.spawn(Collider::rectangle(10.0, 2.0));
    let line = |y: f32| Collider::from(Ground::chain([[-5.0, y], [5.0, y]]).unwrap());
    for (collider, top) in [(line(3.0), 3.0), (line(4.0), 4.0), (Collider::capsule(1.0, 10.0), 6.0)] {
        app.entity(floor).insert(collider);
        app.update();
        let hit =
            app.physics().cast_ray(vec2(0.0, 10.0), vec2(0.0, -20.0), Default::default()).unwrap().unwrap();
        assert_near(hit.point, vec2(0.0, top));
        assert_eq!((hit.body.entity, app.physics().core().len()), (floor, 1));
    }
}
