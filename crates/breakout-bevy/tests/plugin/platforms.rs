//! A kinematic body whose `Transform` the game moves.

use bevy_ecs::schedule::ScheduleLabel;

use crate::support::*;

#[derive(Component)]
struct Tweened;

/// Where a character and a crate are, from a platform that has been tweened for two seconds.
fn ride(rate: u32, schedule: impl ScheduleLabel, moves_parent: bool, extra: impl Bundle) -> [Vec2; 2] {
    let mut app = app_at(rate.into());
    app.insert_resource(Gravity(vec2(0.0, -2000.0)));
    let parent = app.spawn(Transform::IDENTITY);
    let platform = app.spawn((
        RigidBody::Kinematic,
        Collider::rectangle(400.0, 10.0),
        Friction::new(1.0),
        ChildOf(parent),
        extra,
    ));
    app.entity(if moves_parent { parent } else { platform }).insert(Tweened);
    let hero = app.spawn((CharacterController::default(), Collider::rectangle(10.0, 10.0), at(-20.0, 10.0)));
    let cargo = app.spawn((RigidBody::Dynamic, Collider::rectangle(10.0, 10.0), at(20.0, 10.0)));
    let stand = move |mut mover: MoveAndSlide| _ = mover.move_and_slide(hero, vec2(0.0, -30.0)).unwrap();
    let tween = |mut tweened: Single<&mut Transform, With<Tweened>>, time: Res<Time>| {
        tweened.translation = Vec3::new(60.0, 10.0, 0.0) * (time.elapsed_secs() - 0.25).max(0.0);
    };
    app.add_systems(FixedPostUpdate, stand.in_set(PhysicsSystems::MoveCharacters))
        .add_systems(schedule, tween);
    app.frames(rate as usize * 9 / 4);
    assert_within(app.body(platform).position().x, 120.0, 4.0);
    [hero, cargo].map(|rider| app.body(rider).position() - app.body(platform).position())
}

#[test]
fn a_tweened_platform_carries_its_riders_at_any_frame_rate() {
    for rate in [20, 60, 144] {
        for [hero, cargo] in
            [ride(rate, Update, false, ()), ride(rate, Update, true, ()), ride(rate, FixedUpdate, false, ())]
        {
            assert!(
                hero.abs_diff_eq(vec2(-20.0, 10.0), 0.01),
                "the hero is at {hero} at {rate} frames a second"
            );
            assert!(
                cargo.abs_diff_eq(vec2(20.0, 10.0), 8.0),
                "the crate is at {cargo} at {rate} frames a second"
            );
        }
    }
}

#[test]
fn a_platform_that_teleports_leaves_its_riders_behind() {
    let [hero, cargo] = ride(60, Update, false, Teleports);
    assert!(hero.x < -130.0 && cargo.x < -90.0, "they are at {hero} and {cargo}");
}

#[test]
fn a_short_move_or_turn_strikes_what_is_in_its_way_and_a_long_one_does_not() {
    let turned = Transform::from_rotation(Quat::from_rotation_z(0.3));
    for (transform, strikes) in [(at(0.0, 8.0), true), (turned, true), (at(0.0, 50.0), false)] {
        let mut app = app();
        let bat = app.spawn((RigidBody::Kinematic, Collider::rectangle(80.0, 2.0)));
        let puck = app.spawn((ball(Vec2::ZERO), at(30.0, 7.0)));
        app.update();
        app.entity(bat).insert(transform);
        app.frames(2);
        assert_eq!(app.get::<LinearVelocity>(puck).y > 100.0, strikes);
        assert_eq!(app.translation(bat), transform.translation.truncate());
        assert!(app.get::<Transform>(bat).rotation.abs_diff_eq(transform.rotation, 1e-6));
    }
}

#[test]
fn a_tween_in_the_fixed_update_is_interpolated() {
    let mut app = app_at(256.0);
    let lift = app.spawn((RigidBody::Kinematic, Collider::rectangle(80.0, 2.0)));
    app.add_systems(FixedUpdate, |mut lift: Single<&mut Transform>| lift.translation.x += 4.0);
    app.frames(8);
    for frame in 1..9 {
        app.update();
        assert_eq!(app.translation(lift).x, 4.0 + frame as f32);
    }
}
