//! What a game sees at one frame rate and at another.

use bevy_time::{Fixed, Time};
use breakout_core::Rng;

use crate::support::*;

#[derive(Component)]
struct Sparkle;

#[derive(Resource, Default)]
struct Trace(Vec<(u64, Vec<Vec2>)>);

/// A game that spawns, steers and despawns in its fixed update, and in each frame stirs Bevy's entity numbers and archetypes.
fn play(frames_per_second: f64) -> Vec<(u64, Vec<Vec2>)> {
    const STEPS: usize = 256;
    let mut app = app_with(PhysicsPlugin::default());
    app.set_frame_time(1.0 / frames_per_second);
    app.insert_resource(Gravity(vec2(0.0, -300.0))).init_resource::<Trace>();
    app.spawn(Collider::from(Ground::arc(120.0, 0.0, std::f32::consts::TAU).unwrap()));
    let mill = app.spawn((
        RigidBody::Kinematic,
        Collider::rectangle(80.0, 4.0),
        AngularVelocity(3.0),
        at(0.0, -60.0),
    ));
    app.spawn((Collider::rectangle(4.0, 30.0), AngularVelocity(-5.0), at(40.0, 0.0), ChildOf(mill)));
    let group = app.spawn(at(5.0, 7.0).with_rotation(Quat::from_rotation_z(0.3)));

    let (mut rng, mut balls) = (Rng::new(3), Vec::new());
    let game = move |mut commands: Commands,
                     mut bodies: Query<(&mut Transform, &mut LinearVelocity)>,
                     physics: Res<PhysicsWorld>,
                     mut trace: ResMut<Trace>| {
        let places = balls.iter().filter_map(|&ball| Some(bodies.get(ball).ok()?.0.translation.truncate()));
        trace.0.push((physics.core().checksum(), places.collect()));
        for (index, &ball) in balls.iter().enumerate() {
            let Ok((mut transform, mut velocity)) = bodies.get_mut(ball) else { continue };
            match (index + trace.0.len()) % 40 {
                0 => velocity.0 -= transform.translation.truncate(),
                1 => transform.translation.x *= 0.5,
                2 => drop(commands.entity(ball).remove::<Restitution>()),
                _ => {}
            }
        }
        if trace.0.len().is_multiple_of(4) {
            let mut spawn =
                || (ball(rng.direction() * 300.0), HitPoints(6), at(rng.between(-50.0, 50.0), 40.0));
            balls.extend([commands.spawn(spawn()).id(), commands.spawn((spawn(), ChildOf(group))).id()]);
        }
    };
    let decorate = |mut commands: Commands,
                    sparkles: Query<(Entity, Has<Collider>), With<Sparkle>>,
                    bodies: Query<Entity, With<HitPoints>>| {
        for (entity, is_body) in &sparkles {
            if is_body {
                commands.entity(entity).remove::<Sparkle>();
            } else {
                commands.entity(entity).despawn();
            }
        }
        commands.spawn_batch([Sparkle, Sparkle, Sparkle]);
        bodies.iter().step_by(3).for_each(|entity| _ = commands.entity(entity).insert(Sparkle));
    };
    app.add_systems(FixedUpdate, game).add_systems(Update, decorate);
    app.add_observer(|broken: On<Broken>, mut commands: Commands| {
        commands.entity(broken.body.entity).despawn()
    });

    while app.world().resource::<Trace>().0.len() < STEPS {
        app.update();
    }
    app.world().resource::<Trace>().0[..STEPS].to_vec()
}

#[test]
fn the_outcome_is_the_same_at_30_60_and_240_frames_a_second() {
    let slow = play(30.0);
    assert!((10..120).contains(&slow.last().unwrap().1.len()), "some balls have broken, and some are left");
    for rate in [60.0, 240.0] {
        let first_difference = play(rate).iter().zip(&slow).position(|(one, other)| one != other);
        assert_eq!(first_difference, None, "at {rate} frames a second");
    }
}

/// Four frames to a step, with a body that goes a unit along each axis and turns by 0.01 in each frame.
fn gliding() -> (App, Entity) {
    let mut app = app_with(PhysicsPlugin::default());
    app.set_frame_time(1.0 / 256.0);
    let motion = (LinearVelocity(Vec2::splat(256.0)), AngularVelocity(2.56));
    let entity =
        app.spawn((RigidBody::Kinematic, Collider::circle(1.0), motion, Transform::from_xyz(0.0, 0.0, 5.0)));
    app.frames(4);
    (app, entity)
}

#[test]
fn a_transform_moves_and_turns_evenly_between_steps() {
    let (mut app, entity) = gliding();
    for frame in 1..=12 {
        app.update();
        let transform = app.get::<Transform>(entity);
        assert_eq!(transform.translation, Vec3::new(frame as f32, frame as f32, 5.0));
        assert!(transform.rotation.abs_diff_eq(Quat::from_rotation_z(0.01 * frame as f32), 1e-4));
    }
}

#[test]
fn a_body_can_go_without_interpolation() {
    let (mut app, entity) = gliding();
    app.entity(entity).insert(NoTransformEasing);
    app.frames(6);
    assert_eq!(app.translation(entity), Vec2::splat(8.0));
}

#[test]
fn a_teleport_between_steps_is_kept_and_not_smeared() {
    let (mut app, entity) = gliding();
    app.update();
    app.edit_transform(entity, |transform| transform.translation.x = 1000.0);
    for _ in 0..4 {
        app.update();
        assert!(app.translation(entity).x >= 1000.0);
    }
    // Its y went on from the step's value, and not from the one that was shown.
    assert_eq!(app.body(entity).position(), vec2(1004.0, 8.0));
}

#[test]
fn a_paused_body_holds_still() {
    use PhysicsSystems::*;
    let mut app = app_with(PhysicsPlugin::default());
    app.set_frame_time(1.0 / 256.0);
    let is_early = |time: Res<Time<Fixed>>| time.elapsed_secs() <= DT;
    app.configure_sets(
        FixedPostUpdate,
        (Prepare, StepSimulation, MoveCharacters, Writeback, Report).run_if(is_early),
    );
    let entity = app.spawn(ball(vec2(256.0, 0.0)));
    app.frames(8);
    for _ in 0..8 {
        app.update();
        assert_eq!(app.translation(entity).x, 4.0);
    }
}

#[test]
fn a_removal_is_seen_even_many_frames_before_the_next_step() {
    let mut app = app();
    let entity = app.spawn((ball(Vec2::ZERO), Sensor));
    app.update();
    app.set_frame_time(1.0 / 1024.0);
    app.entity(entity).remove::<Sensor>();
    app.frames(15);
    assert!(app.body(entity).is_sensor(), "no step has come yet");
    app.frames(2);
    assert!(!app.body(entity).is_sensor());
}
