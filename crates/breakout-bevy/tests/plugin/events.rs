use crate::support::*;

#[derive(Resource, Default)]
struct Seen(Vec<(Entity, Vec2)>);

#[test]
fn a_hit_is_one_message_and_reaches_the_observers_of_both() {
    let mut app = app();
    app.record::<Hit>().init_resource::<Seen>();
    let wall = app.spawn((Collider::rectangle(2.0, 50.0), at(10.0, 0.0)));
    let entity = app.spawn(ball(vec2(640.0, 0.0)));
    for watched in [wall, entity] {
        app.entity(watched)
            .observe(|hit: On<Hit>, mut seen: ResMut<Seen>| seen.0.push((hit.a.entity, hit.normal)));
    }
    app.update();
    let &[hit] = app.recorded::<Hit>() else { panic!("there is one hit") };
    assert_eq!((hit.a.entity, hit.b.entity, hit.point, hit.speed), (entity, wall, vec2(9.0, 0.0), 640.0));
    assert_eq!(hit.seen_from(wall).map(|hit| hit.normal), Some(Vec2::X));
    assert_eq!(app.world().resource::<Seen>().0, [(entity, Vec2::NEG_X), (wall, Vec2::X)]);
}

#[test]
fn hit_points_count_down_and_a_broken_entity_can_be_mended() {
    let mut app = app();
    app.record::<Broken>();
    let brick = app.spawn((Collider::rectangle(2.0, 50.0), HitPoints(2), at(10.0, 0.0)));
    app.spawn((Collider::rectangle(2.0, 50.0), at(-10.0, 0.0)));
    let entity = app.spawn(ball(vec2(640.0, 0.0)));
    app.update();
    assert_eq!(app.get::<HitPoints>(brick), HitPoints(1));
    app.frames(3);
    assert_eq!((app.get::<HitPoints>(brick), app.physics().body(brick).is_some()), (HitPoints(0), false));
    let &[broken] = app.recorded::<Broken>() else { panic!("there is one break") };
    assert_eq!((broken.body.entity, broken.by.entity), (brick, entity));

    app.entity(entity).despawn();
    app.entity(brick).insert(HitPoints(5));
    app.update();
    assert_eq!(app.body(brick).hits(), Some(5));
}

#[test]
fn an_exit_names_entities_that_are_despawned_even_if_their_slots_are_taken() {
    let mut app = app();
    app.record::<SensorLeft>().init_resource::<Seen>();
    app.add_observer(|left: On<SensorLeft>, mut seen: ResMut<Seen>| {
        seen.0.push((left.sensor.entity, left.point))
    });
    let coin = app.spawn((Collider::circle(10.0), Sensor, UserData(50)));
    let entity = app.spawn(ball(Vec2::ZERO));
    app.entity(coin).observe(|entered: On<SensorEntered>, mut commands: Commands| {
        commands.entity(entered.sensor.entity).despawn();
        commands.entity(entered.body.entity).despawn();
        commands.spawn_batch([0.0, 9.0].map(|x| (Collider::circle(1.0), at(x, 99.0))));
    });
    app.frames(2);
    let &[left] = app.recorded::<SensorLeft>() else { panic!("there is one exit") };
    assert_eq!((left.sensor.entity, left.sensor.user_data, left.body.entity), (coin, 50, entity));
    assert_eq!(app.world().resource::<Seen>().0, [(coin, left.point)]);
}

#[test]
fn crushes_wedges_and_limits_name_their_bodies() {
    let mut app = app();
    app.record::<Crushed>().record::<Wedged>().record::<Limited>();
    for (x, y) in [(10.0, 0.0), (-4.0, 1000.0), (4.0, 1000.0)] {
        app.spawn((Collider::rectangle(2.0, 500.0), at(x, y)));
    }
    let press = (RigidBody::Kinematic, Collider::rectangle(2.0, 500.0), LinearVelocity(vec2(64.0, 0.0)));
    let press = app.spawn((press, at(-10.0, 0.0)));
    let victim = app.spawn((RigidBody::Dynamic, Collider::rectangle(8.0, 8.0)));
    let wedged = app.spawn((ball(Vec2::ZERO), at(0.0, 1000.0)));
    let runaway = app.spawn((ball(vec2(0.0, -1e9)), at(0.0, -5000.0)));
    app.frames(14);
    let crush = app.recorded::<Crushed>()[0];
    assert_eq!((crush.body.entity, crush.by.entity), (victim, press));
    assert_eq!(app.recorded::<Wedged>()[0].body.entity, wedged);
    assert_eq!(app.recorded::<Limited>()[0].body.entity, runaway);
}
