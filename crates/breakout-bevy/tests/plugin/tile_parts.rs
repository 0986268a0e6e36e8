//! Tile maps that turn or are dynamic.

use std::f32::consts::FRAC_PI_2;

use crate::logging::*;
use crate::support::*;

fn cells_at(app: &App, point: Vec2) -> Vec<(Entity, UVec2)> {
    let found = app.physics().overlap_point(point, Default::default()).unwrap();
    found.iter().filter_map(|party| Some((party.entity, party.cell?))).collect()
}

#[track_caller]
fn assert_felt_where_drawn(app: &App, map: Entity, drawn: impl Fn(Vec3) -> Vec3) {
    let tiles = app.get::<TileCollider>(map);
    for cell in (0..tiles.size().x).flat_map(|x| (0..tiles.size().y).map(move |y| UVec2::new(x, y))) {
        let tile = tiles.tile(cell).unwrap();
        for (offset, is_solid) in
            [(vec2(4.0, -3.0), tile != Tile::EMPTY), (vec2(-4.0, 3.0), tile == Tile::full())]
        {
            let point = drawn((tiles.cell_center(cell).unwrap() + offset).extend(0.0)).truncate();
            assert_eq!(
                cells_at(app, point),
                Vec::from_iter(is_solid.then_some((map, cell))),
                "{cell} at {offset}"
            );
        }
    }
}

#[test]
fn a_map_is_felt_where_it_is_drawn_as_it_is_turned_sheared_and_edited() {
    let mut app = logging_app();
    let group = app.spawn(Transform::IDENTITY);
    let map = app.spawn((tiles(["#/.", ".##"]), at(7.0, 9.0), ChildOf(group)));
    for (angle, scale, tile) in
        [(0.0, 1.0, Tile::EMPTY), (0.4, 1.0, Tile::EMPTY), (0.4, 1.0, Tile::full()), (2.0, -2.0, Tile::EMPTY)]
    {
        app.edit_transform(group, |transform| transform.scale.x = scale);
        app.edit_transform(map, |transform| transform.rotation = Quat::from_rotation_z(angle));
        app.entity(map).get_mut::<TileCollider>().unwrap().set_tile(UVec2::new(2, 0), tile);
        app.update();
        let [outer, inner] = [group, map].map(|entity| app.get::<Transform>(entity));
        assert_felt_where_drawn(&app, map, |point| outer * (inner * point));
    }
    assert_eq!(warnings(), [""; 0]);
    app.entity(map).remove::<TileCollider>().insert(Collider::circle(1.0));
    app.update();
    assert_eq!(app.physics().core().len(), 1);
}

#[test]
fn a_map_that_begins_to_spin_strikes_as_a_plain_body_does_by_itself_or_as_a_child() {
    let plank = Collider::from(Shape::polygon([[0.0, 0.0], [40.0, 0.0], [40.0, -10.0], [0.0, -10.0]]));
    let [plain, own, child] = [0, 1, 2].map(|way| {
        let mut app = logging_app();
        app.record::<Hit>();
        let bat = app.spawn(RigidBody::Kinematic);
        let blade = if way == 2 { app.spawn(ChildOf(bat)) } else { bat };
        match way {
            0 => _ = app.entity(blade).insert(plank.clone()),
            _ => _ = app.entity(blade).insert(tiles(["####"])),
        }
        let ball = app.spawn((ball(Vec2::ZERO), at(35.0, 5.0)));
        app.frames(2);
        app.entity(bat).get_mut::<AngularVelocity>().unwrap().0 = 8.0;
        app.update();
        let hit = app.recorded::<Hit>()[0];
        assert_eq!(
            (hit.b.entity, hit.b.owner, hit.b.cell),
            (blade, bat, (way > 0).then_some(UVec2::new(3, 0)))
        );
        assert_eq!(warnings(), [""; 0]);
        app.get::<LinearVelocity>(ball).0
    });
    assert!(
        plain.y > 500.0 && own.abs_diff_eq(plain, 0.1) && child.abs_diff_eq(plain, 0.1),
        "{plain} {own} {child}"
    );
}

#[test]
fn a_dynamic_map_falls_topples_and_says_what_it_touches() {
    for is_child in [false, true] {
        let mut app = logging_app();
        app.insert_resource(Gravity(vec2(0.0, -500.0)));
        let floor =
            app.spawn((Collider::rectangle(400.0, 10.0), CollidingEntities::default(), at(0.0, -5.0)));
        let place = at(0.0, 40.0).with_rotation(Quat::from_rotation_z(0.7));
        let body =
            app.spawn((RigidBody::Dynamic, Tumbles, Friction::new(0.5), CollidingEntities::default(), place));
        let map = if is_child { app.spawn(ChildOf(body)) } else { body };
        app.entity(map).insert(tiles(["#", "#", "#"]));
        app.frames(120);
        assert_within(app.body(body).angle(), FRAC_PI_2, 0.01);
        assert_within(app.translation(body).y, 0.0, 0.1);
        assert_felt_where_drawn(&app, map, |point| app.get::<Transform>(body) * point);
        assert_eq!(
            [floor, body].map(|entity| app.get::<CollidingEntities>(entity).to_vec()),
            [[map], [floor]]
        );
        app.entity(body).despawn();
        app.update();
        assert_eq!((app.physics().core().len(), warnings()), (1, vec![]));
    }
}

#[test]
fn a_turned_sensor_is_entered_and_left_once_even_after_a_rollback() {
    let mut app = app();
    app.record::<SensorEntered>().record::<SensorLeft>();
    let pond =
        app.spawn((tiles(["#"; 4]), Sensor, Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2))));
    app.spawn((ball(vec2(320.0, 0.0)), at(-20.0, 5.0)));
    app.frames(6);
    let snapshot = PhysicsSnapshot::save(app.world());
    #[cfg(feature = "serialize")]
    let snapshot: PhysicsSnapshot = serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap();
    app.frames(1);
    snapshot.restore(app.world_mut());
    app.frames(14);
    let ([entry], [exit]) = (app.recorded::<SensorEntered>(), app.recorded::<SensorLeft>()) else {
        panic!("once each")
    };
    assert_eq!((entry.sensor.entity, exit.sensor), (pond, entry.sensor));
    assert!(exit.point.x >= 39.0, "it left at {}", exit.point);
}

#[test]
fn a_map_on_a_body_that_breaks_is_reported_once() {
    let mut app = app();
    app.record::<Broken>();
    app.spawn((Collider::rectangle(2.0, 8.0), at(10.0, 0.0)));
    let body = app.spawn((ball(vec2(640.0, 0.0)), HitPoints(1)));
    let map = app.spawn((tiles(["##"]), at(-40.0, 0.0), ChildOf(body)));
    app.frames(2);
    let broken: Vec<_> = app.recorded::<Broken>().iter().map(|broken| broken.body.entity).collect();
    assert_eq!((broken, app.physics().core().len()), (vec![body, map], 1));
}

#[test]
fn what_a_map_that_turns_cannot_have_gets_a_warning() {
    let mut app = logging_app();
    let ice = TileMap::from_rows(["#"], &[('#', Tile::full().friction(0.1))], [8.0, 8.0]).unwrap();
    let map = app.spawn((TileCollider::new(ice), RigidBody::Dynamic));
    app.frames(2);
    assert_one_warning(&[&map.to_string(), "material"]);
    app.entity(map).get_mut::<TileCollider>().unwrap().set_tile(UVec2::new(9, 0), Tile::EMPTY);
    app.frames(2);
    assert_one_warning(&[&map.to_string(), "9"]);
    let ship = app.spawn(RigidBody::Kinematic);
    app.spawn((too_many_tiles(), AngularVelocity(1.0), at(0.0, 99.0), ChildOf(ship)));
    app.frames(2);
    assert_one_warning(&["AngularVelocity", "1,024"]);
}
