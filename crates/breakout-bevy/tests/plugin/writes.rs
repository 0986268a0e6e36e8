//! The game's own writes, wherever in the frame they are made.

use bevy_ecs::schedule::{IntoScheduleConfigs, ScheduleConfigs};
use bevy_ecs::system::ScheduleSystem;

use crate::support::*;

type Systems = ScheduleConfigs<ScheduleSystem>;

/// Each adds a system at another point of the fixed update.
const PLACES: [fn(&mut App, Systems); 7] = {
    use PhysicsSystems::*;
    [
        |app, system| _ = app.add_systems(FixedFirst, system),
        |app, system| _ = app.add_systems(FixedUpdate, system),
        |app, system| _ = app.add_systems(FixedPostUpdate, system.after(Prepare).before(StepSimulation)),
        |app, system| _ = app.add_systems(FixedPostUpdate, system.in_set(MoveCharacters)),
        |app, system| _ = app.add_systems(FixedPostUpdate, system.after(Writeback).before(Report)),
        |app, system| _ = app.add_systems(FixedPostUpdate, system.after(Report)),
        |app, system| _ = app.add_systems(FixedLast, system),
    ]
};

#[test]
fn every_fixed_system_sees_exact_values_and_its_writes_add_up() {
    fn meddle(
        body: Single<(Entity, &mut Transform, &mut LinearVelocity, &mut HitPoints)>,
        physics: Res<PhysicsWorld>,
    ) {
        let (entity, mut transform, mut velocity, mut points) = body.into_inner();
        if let Some(body) = physics.body(entity) {
            assert_eq!((transform.translation.truncate(), velocity.0), (body.position(), body.velocity()));
        }
        (transform.translation.x, velocity.y, points.0) =
            (transform.translation.x + 30.0, velocity.y + 2.0, points.0 - 1);
    }
    for (index, add) in PLACES.into_iter().enumerate() {
        let mut app = app_at(256.0);
        app.insert_resource(Gravity(vec2(0.0, -64.0)));
        add(&mut app, meddle.into_configs());
        let entity = app.spawn((ball(vec2(640.0, 0.0)), HitPoints(100), NoTransformEasing));
        app.frames(20);
        app.entity(entity).remove::<NoTransformEasing>();
        app.frames(20);
        app.entity(entity).insert(NoTransformEasing);
        app.frames(4);
        let found =
            (app.translation(entity).x, app.get::<LinearVelocity>(entity).y, app.get::<HitPoints>(entity).0);
        assert_eq!(found, (11.0 * 40.0, 11.0, 89), "at place {index}");
    }
}

#[test]
fn nudges_and_turns_in_update_add_to_a_bodys_motion_at_any_frame_rate() {
    for rate in [20, 30, 60, 64, 144, 500] {
        for (wind, every) in [(10.0, 1), (-3000.0, 1), (100.0, 4)] {
            let mut app = app_at(rate.into());
            let entity = app.spawn((ball(vec2(640.0, 320.0)), AngularVelocity(1.0)));
            let share = every as f32 / rate as f32;
            for frame in 0..rate {
                if frame % every == 0 {
                    app.edit_transform(entity, |transform| {
                        transform.translation.x += wind * share;
                        transform.rotate_z(0.5 * share);
                    });
                }
                app.update();
            }
            app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
            let time = app.physics().core().steps() as f32 * DT;
            let pushed = (rate as u32).div_ceil(every as u32) as f32 * share;
            // The first long move is a teleport, which loses less than a step's motion.
            assert_within(
                app.body(entity).position().x,
                640.0 * time + wind * pushed,
                if wind == 10.0 { 0.01 } else { 10.01 },
            );
            assert_within(app.body(entity).position().y, 320.0 * time, 0.01);
            assert_within(app.body(entity).angle(), time + 0.5 * pushed, 1.01 * DT);
        }
    }
}

#[test]
fn a_shake_in_update_does_not_slow_a_body_or_its_spin() {
    for rate in [5, 144] {
        let mut app = app_at(rate.into());
        let entity = app.spawn((ball(vec2(64.0, 0.0)), AngularVelocity(1.0)));
        for side in [1.0, -1.0].into_iter().cycle().take(2 * rate as usize) {
            app.update();
            app.edit_transform(entity, |transform| {
                transform.translation.x += 3.0 * side;
                transform.rotate_z(0.1 * side);
            });
        }
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
        let time = app.physics().core().steps() as f32 * DT;
        assert_within(app.body(entity).position().x, 64.0 * time, 1.01);
        assert_within(app.body(entity).angle(), time, 1.01 * DT);
    }
}

#[test]
fn a_coordinate_that_is_set_in_each_frame_is_held_while_the_other_goes_on() {
    let mut app = app_at(256.0);
    let entity = app.spawn(ball(vec2(64.0, 64.0)));
    for _ in 0..40 {
        app.edit_transform(entity, |transform| transform.translation.x = 0.5);
        app.update();
    }
    assert_eq!(app.body(entity).position(), vec2(1.5, 10.0));
}

#[test]
fn one_small_nudge_is_exact_and_is_drawn_with_no_jerk() {
    let mut app = app_at(256.0);
    let entity = app.spawn(ball(vec2(640.0, 0.0)));
    app.frames(9);
    let before = app.translation(entity).x;
    app.edit_transform(entity, |transform| transform.translation.x += 1.0);
    for frame in 1..=7 {
        app.update();
        assert_eq!(app.translation(entity).x, before + 1.0 + 2.5 * frame as f32);
    }
    assert_eq!(app.body(entity).position().x, 41.0);
}

#[test]
fn a_fast_ball_that_is_served_again_starts_exactly_there() {
    let mut app = app_at(256.0);
    let entity = app.spawn((ball(vec2(64_000.0, 6400.0)), AngularVelocity(1.0)));
    app.frames(5);
    app.entity(entity).insert((
        Transform::from_rotation(Quat::from_rotation_z(2.0)),
        LinearVelocity::default(),
        AngularVelocity(0.0),
    ));
    app.frames(3);
    assert_eq!(app.body(entity).position(), Vec2::ZERO);
    assert_within(app.body(entity).angle(), 2.0, 1e-6);
}

#[test]
fn a_body_whose_points_the_game_takes_breaks_once_with_its_parts() {
    for kind in [RigidBody::Dynamic, RigidBody::Static] {
        for add in PLACES {
            let mut app = app();
            app.record::<Broken>();
            let kill = |mut body: Single<&mut HitPoints, With<RigidBody>>, mut steps: Local<u32>| {
                *steps += 1;
                body.0 = if *steps == 2 { 0 } else { body.0 };
            };
            add(&mut app, kill.into_configs());
            let body = app.spawn((kind, Collider::circle(1.0), HitPoints(3), UserData(7), at(5.0, 0.0)));
            let part = app.spawn((Collider::circle(1.0), HitPoints(9), at(0.0, 3.0), ChildOf(body)));
            app.frames(6);
            let broken: Vec<_> = app
                .recorded::<Broken>()
                .iter()
                .map(|it| (it.body.entity, it.by.user_data, it.position))
                .collect();
            assert_eq!(broken, [(body, 7, vec2(5.0, 0.0)), (part, 7, vec2(5.0, 3.0))]);
            assert_eq!((app.physics().core().len(), app.get::<HitPoints>(part)), (0, HitPoints(0)));
        }
    }
}
