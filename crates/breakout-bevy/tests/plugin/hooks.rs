//! Hooks that do more than answer, and steps that are skipped.

use bevy_ecs::system::SystemParam;

use crate::support::*;

#[derive(Resource)]
struct Deed(fn(&Contact, &mut Commands));

#[derive(SystemParam)]
struct Commanding<'w, 's>(Res<'w, Deed>, Commands<'w, 's>);

impl CollisionHooks for Commanding<'_, '_> {
    fn respond(&mut self, contact: &Contact) -> Response {
        self.0.0(contact, &mut self.1);
        Response::BOUNCE
    }
}

/// A ball that meets a brick in the first step, and would end it at x = 0.
fn ball_and_brick(deed: fn(&Contact, &mut Commands)) -> (App, Entity, Entity) {
    let mut app =
        app_with(PhysicsPlugin::default().with_interpolation(false).with_collision_hooks::<Commanding>());
    app.insert_resource(Deed(deed));
    let brick = app.spawn((Collider::rectangle(2.0, 50.0), HitPoints(5), at(10.0, 0.0)));
    let ball = app.spawn((ball(vec2(640.0, 0.0)), ReportsTouches));
    (app, ball, brick)
}

#[test]
fn a_hook_may_despawn_or_disable_either_body_and_each_entry_gets_its_exit() {
    let deeds: [fn(&Contact, &mut Commands); 3] = [
        |contact, commands| [contact.a, contact.b].iter().for_each(|it| commands.entity(it.entity).despawn()),
        |contact, commands| {
            _ = commands.entity(contact.a.entity).insert(bevy_ecs::entity_disabling::Disabled)
        },
        |contact, commands| {
            _ = commands.entity(contact.a.entity).remove_with_requires::<(RigidBody, Collider)>()
        },
    ];
    for deed in deeds {
        let (mut app, ball, brick) = ball_and_brick(deed);
        app.record::<Hit>().record::<SensorLeft>().record::<Parted>();
        let room = app.spawn((Collider::circle(99.0), Sensor));
        app.frames(4);
        let hits: Vec<_> = app.recorded::<Hit>().iter().map(|hit| [hit.a.entity, hit.b.entity]).collect();
        let exits: Vec<_> =
            app.recorded::<SensorLeft>().iter().map(|it| [it.sensor.entity, it.body.entity]).collect();
        assert_eq!(
            (hits, exits, app.recorded::<Parted>().len()),
            (vec![[ball, brick]], vec![[room, ball]], 1)
        );
    }
}

#[test]
fn what_a_hook_writes_holds_from_the_end_of_its_step() {
    let (mut app, ball, brick) = ball_and_brick(|contact, commands| {
        commands.entity(contact.a.entity).insert((at(0.0, 500.0), LinearVelocity(vec2(0.0, 64.0))));
        commands.entity(contact.b.entity).entry::<HitPoints>().and_modify(|mut points| points.0 -= 2);
    });
    app.frames(2);
    assert_eq!(app.body(ball).position(), vec2(0.0, 501.0));
    assert_eq!((app.get::<HitPoints>(brick), app.body(brick).hits()), (HitPoints(2), Some(2)));
}

#[derive(SystemParam)]
struct Greedy<'w, 's>(
    Query<'w, 's, (&'static mut Name, &'static mut Transform, &'static mut HitPoints)>,
    ResMut<'w, Time>,
);

impl CollisionHooks for Greedy<'_, '_> {
    fn respond(&mut self, contact: &Contact) -> Response {
        let (mut name, mut transform, mut points) = self.0.get_mut(contact.a.entity).unwrap();
        name.set(format!("hit after {}", self.1.delta_secs()));
        (transform.translation.y, points.0) = (transform.translation.y + 1.0, points.0 + 10);
        Response::BOUNCE
    }
}

#[test]
fn a_hook_may_borrow_any_component_and_its_nudge_keeps_the_steps_motion() {
    let mut app =
        app_with(PhysicsPlugin::default().with_interpolation(false).with_collision_hooks::<Greedy>());
    app.spawn((Collider::rectangle(2.0, 50.0), at(14.0, 0.0)));
    let entity = app.spawn((ball(vec2(640.0, 0.0)), Name::new(""), HitPoints(2)));
    app.frames(2);
    assert_eq!((app.body(entity).position(), app.get::<HitPoints>(entity)), (vec2(-2.0, 1.0), HitPoints(11)));
}

#[derive(Component)]
struct Player;

#[derive(SystemParam)]
struct NeedsPlayer<'w, 's> {
    _player: Single<'w, 's, (), With<Player>>,
}

impl CollisionHooks for NeedsPlayer<'_, '_> {
    fn respond(&mut self, _: &Contact) -> Response {
        Response::BOUNCE
    }
}

#[test]
fn skipped_steps_repeat_no_event_move_nothing_and_pile_up_no_force() {
    let mut app = app_with(PhysicsPlugin::default().with_collision_hooks::<NeedsPlayer>());
    app.record::<Hit>().record::<Broken>().set_frame_time(1.0 / 256.0);
    app.spawn((Collider::rectangle(2.0, 50.0), HitPoints(1), at(12.0, 0.0)));
    let entity = app.spawn((Player, ball(vec2(640.0, 0.0))));
    app.frames(4);
    app.entity(entity).remove::<Player>().insert(ConstantLocalForce(vec2(0.0, 64.0)));
    app.frames(4);
    for _ in 0..12 {
        app.update();
        assert_eq!(app.translation(entity), vec2(4.0, 0.0));
    }
    assert_eq!((app.recorded::<Hit>().len(), app.recorded::<Broken>().len()), (1, 1));
    app.entity(entity).insert(Player);
    app.frames(4);
    assert_eq!(app.get::<LinearVelocity>(entity).y, 1.0);
}
