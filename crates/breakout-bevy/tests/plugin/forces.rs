use std::f32::consts::FRAC_PI_2;

use bevy_ecs::system::RunSystemOnce;

use crate::logging::*;
use crate::support::*;

fn push(app: &mut App, entity: Entity, push: fn(&mut ForcesItem)) {
    app.world_mut()
        .run_system_once(move |mut bodies: Query<Forces>| push(&mut bodies.get_mut(entity).unwrap()))
        .unwrap();
}

/// Of mass 2 and inertia 4, at (100, 0), and turned to face up.
fn dart() -> impl Bundle {
    (
        tumbling_box(),
        Mass(2.0),
        AngularInertia(4.0),
        at(100.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2)),
    )
}

#[track_caller]
fn assert_motion(app: &App, entity: Entity, [x, y, spin]: [f32; 3]) {
    assert_near(app.get::<LinearVelocity>(entity).0, vec2(x, y));
    assert_within(app.get::<AngularVelocity>(entity).0, spin, 1e-3);
}

#[test]
fn each_push_acts_once_even_on_a_body_that_is_new() {
    let pushes: [(fn(&mut ForcesItem), _); 10] = [
        (|it| it.apply_force(vec2(128.0, 0.0)), [1.0, 0.0, 0.0]),
        (|it| it.apply_local_force(vec2(128.0, 0.0)), [0.0, 1.0, 0.0]),
        (|it| it.apply_force_at_point(vec2(0.0, 128.0), vec2(106.0, 9.0)), [0.0, 1.0, 3.0]),
        (|it| it.apply_torque(256.0), [0.0, 0.0, 1.0]),
        (|it| it.apply_linear_acceleration(vec2(64.0, 0.0)), [1.0, 0.0, 0.0]),
        (|it| it.apply_local_linear_acceleration(vec2(64.0, 0.0)), [0.0, 1.0, 0.0]),
        (|it| it.apply_angular_acceleration(64.0), [0.0, 0.0, 1.0]),
        (|it| it.apply_linear_impulse(vec2(2.0, 0.0)), [1.0, 0.0, 0.0]),
        (|it| it.apply_linear_impulse_at_point(vec2(2.0, 0.0), vec2(50.0, 4.0)), [1.0, 0.0, -2.0]),
        (|it| it.apply_angular_impulse(4.0), [0.0, 0.0, 1.0]),
    ];
    let mut app = app();
    for (apply, motion) in pushes {
        let entity = app.spawn(dart());
        push(&mut app, entity, apply);
        app.frames(3);
        assert_motion(&app, entity, motion);
        app.entity(entity).despawn();
    }
}

#[test]
fn each_constant_push_acts_in_every_step_until_it_is_removed() {
    fn check<C: Component>(constant: C, motion: [f32; 3]) {
        let mut app = app();
        let entity = app.spawn((dart(), constant));
        app.frames(4);
        app.entity(entity).remove::<C>();
        app.frames(2);
        assert_motion(&app, entity, motion);
    }
    check(ConstantForce::new(128.0, 0.0), [4.0, 0.0, 0.0]);
    check(ConstantLocalForce::new(128.0, 0.0), [0.0, 4.0, 0.0]);
    check(ConstantLocalLinearAcceleration(vec2(64.0, 0.0)), [0.0, 4.0, 0.0]);
    check(ConstantTorque(256.0), [0.0, 0.0, 4.0]);
    check(ConstantAngularAcceleration(64.0), [0.0, 0.0, 4.0]);
}

#[test]
fn a_box_over_an_edge_topples_only_if_it_tumbles() {
    let mut app = app();
    app.insert_resource(Gravity(vec2(0.0, -500.0)));
    app.spawn((Collider::rectangle(100.0, 10.0), Friction::new(0.5), at(0.0, -10.0)));
    let toppler = app.spawn((tumbling_box(), at(52.0, 0.0)));
    let steady = app.spawn((RigidBody::Dynamic, Collider::rectangle(10.0, 10.0), at(-52.0, 0.0)));
    let weighted =
        app.spawn((tumbling_box(), CenterOfMass(vec2(-4.0, 0.0)), at(52.0, 0.0), CollisionLayers::new(2, 1)));
    app.entity(toppler).insert(CollisionLayers::new(2, 1));
    app.frames(64);
    assert!(app.translation(toppler).y < -50.0 && app.get::<AngularVelocity>(toppler).0 < -1.0);
    assert!(
        app.get::<Transform>(toppler)
            .rotation
            .abs_diff_eq(Quat::from_rotation_z(app.body(toppler).angle()), 1e-5)
    );
    assert_near(app.translation(steady), vec2(-52.0, 0.0));
    assert!(app.translation(weighted).abs_diff_eq(vec2(52.0, 0.0), 0.2));
}

#[test]
fn a_push_that_can_do_nothing_or_is_bad_gets_a_warning() {
    let mut app = logging_app();
    let (paddle, puck) = (app.spawn(RigidBody::Kinematic), app.spawn(ball(Vec2::ZERO)));
    app.update();
    let pushes: [(_, fn(&mut ForcesItem), _); 4] = [
        (paddle, |it| it.apply_linear_impulse(Vec2::X), "dynamic"),
        (puck, |it| it.apply_torque(1.0), "Tumbles"),
        (puck, |it| it.apply_force(Vec2::NAN), "force"),
        (puck, |it| it.apply_linear_impulse(Vec2::NAN), "velocity"),
    ];
    for (entity, apply, cause) in pushes {
        push(&mut app, entity, apply);
        app.frames(2);
        assert_one_warning(&[cause]);
        assert_motion(&app, entity, [0.0; 3]);
    }
}
