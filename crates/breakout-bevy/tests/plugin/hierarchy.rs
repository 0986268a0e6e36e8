use std::f32::consts::FRAC_PI_2;

use crate::support::*;

fn quarter_turn() -> Quat {
    Quat::from_rotation_z(FRAC_PI_2)
}

#[test]
fn child_colliders_make_a_compound_of_a_body_with_no_shape() {
    let mut app = app();
    app.record::<Hit>();
    app.spawn((Collider::rectangle(2.0, 50.0), at(31.0, 0.0)));
    let body = app.spawn((RigidBody::Dynamic, LinearVelocity(vec2(640.0, 0.0))));
    let nose = app.spawn((Collider::circle(2.0), at(10.0, 0.0), ChildOf(body)));
    app.frames(10);
    assert_near(app.translation(body), vec2(18.0, 0.0));
    assert_eq!((app.translation(nose), app.recorded::<Hit>()[0].a.entity), (vec2(10.0, 0.0), nose));
    assert_eq!(app.physics().overlap_point(app.body(body).position(), Default::default()), Ok(Vec::new()));
}

#[test]
fn every_body_is_where_bevy_draws_it() {
    let mut app = app();
    app.add_plugins(TransformPlugin);
    let level = app.spawn(at(100.0, 50.0).with_rotation(quarter_turn()).with_scale(Vec3::splat(2.0)));
    let wall = app.spawn((Collider::circle(1.0), at(-90.0, 4.0), ChildOf(level)));
    let motion = (LinearVelocity(vec2(64.0, 0.0)), AngularVelocity(1.0));
    let tank = app.spawn((RigidBody::Kinematic, Collider::circle(1.0), motion, at(5.0, 0.0), ChildOf(level)));
    let mount = app.spawn((at(0.0, 3.0).with_rotation(quarter_turn()), ChildOf(tank)));
    let turret = app.spawn((Collider::circle(1.0), AngularVelocity(-3.0), at(2.0, 0.0), ChildOf(mount)));
    let muzzle = app.spawn((Collider::circle(1.0), Sensor, at(6.0, 0.0), ChildOf(turret)));
    let drone = app.spawn((ball(vec2(0.0, 64.0)), at(40.0, 0.0), ChildOf(tank)));
    for step in 0..60 {
        match step {
            20 => app.edit_transform(tank, |transform| transform.scale.x = -1.0),
            30 => app.edit_transform(level, |transform| transform.translation.x = 0.0),
            40 => app.edit_transform(mount, |transform| transform.translation.y = 9.0),
            _ => {}
        }
        app.update();
        for entity in [wall, tank, turret, muzzle, drone] {
            assert_near(
                app.body(entity).position(),
                app.get::<GlobalTransform>(entity).translation().truncate(),
            );
        }
        if step == 19 {
            // A child with a `RigidBody` goes its own way, whatever its parent does.
            assert_near(app.body(drone).position(), vec2(100.0, 160.0));
        }
    }
}

#[test]
fn a_reparented_child_keeps_its_body_and_its_transform() {
    let mut app = app();
    let [one, other] = [0.0, 100.0].map(|x| app.spawn((RigidBody::Kinematic, at(x, 0.0))));
    let child = app.spawn((Collider::circle(1.0), at(0.0, 5.0), ChildOf(one)));
    app.update();
    let id = app.body(child).id();
    app.entity(child).insert(ChildOf(other));
    app.update();
    assert_eq!(app.body(child).position(), vec2(100.0, 5.0));
    app.entity(child).remove::<ChildOf>();
    app.update();
    let body = app.body(child);
    assert_eq!((body.id(), body.position(), body.parent()), (id, vec2(0.0, 5.0), None));
}

#[test]
fn a_child_that_is_set_free_takes_its_own_velocity_or_else_its_parents() {
    for (own, expected) in [(Vec2::ZERO, vec2(64.0, 0.0)), (vec2(0.0, 64.0), vec2(0.0, 64.0))] {
        let mut app = app();
        let carrier = app.spawn((RigidBody::Kinematic, LinearVelocity(vec2(64.0, 0.0))));
        let cargo = app.spawn((Collider::circle(1.0), at(0.0, 5.0), ChildOf(carrier)));
        app.frames(3);
        app.entity(cargo).insert((RigidBody::Dynamic, LinearVelocity(own)));
        app.update();
        assert_eq!(app.get::<LinearVelocity>(cargo).0, expected);
        assert_eq!(app.body(cargo).position(), vec2(3.0, 5.0) + expected * DT);
    }
}

#[test]
fn more_static_children_than_the_core_attaches_may_share_a_parent() {
    let mut app = app();
    let level = app.spawn(Collider::circle(1.0));
    for index in 0..2000 {
        app.spawn((Collider::circle(1.0), at(3.0 * index as f32, 9.0), ChildOf(level)));
    }
    app.update();
    assert_eq!(app.physics().core().len(), 2001);
}
