use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};

use crate::support::*;

#[test]
fn another_schedule_steps_once_a_frame_with_no_interpolation() {
    let mut app = app_with(PhysicsPlugin::new(PostUpdate));
    app.add_plugins(TransformPlugin).set_frame_time(0.1);
    let entity = app.spawn(ball(vec2(10.0, 0.0)));
    app.frames(3);
    assert_eq!(app.physics().core().steps(), 3);
    assert_near(app.get::<GlobalTransform>(entity).translation().truncate(), vec2(3.0, 0.0));
}

#[test]
fn no_two_systems_of_the_plugin_race() {
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, PhysicsPlugin::new(FixedUpdate)));
    let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
    app.world_mut().schedule_scope(FixedUpdate, |world, schedule| {
        assert!(schedule.set_build_settings(strict).initialize(world).is_ok());
    });
}
