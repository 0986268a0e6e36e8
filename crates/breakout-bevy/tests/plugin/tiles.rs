use crate::support::*;

fn map(rows: [&str; 2]) -> TileCollider {
    let legend = [('#', Tile::full().user_data(7)), ('o', Tile::full().sensor(true))];
    TileCollider::new(TileMap::from_rows(rows, &legend, [10.0, 10.0]).unwrap())
}

fn cell_at(app: &App, x: f32, y: f32) -> Option<UVec2> {
    app.physics().overlap_point(vec2(x, y), Default::default()).unwrap().first()?.cell
}

#[test]
fn a_map_hangs_from_its_entity_and_its_hits_name_the_cell() {
    let mut app = app();
    app.record::<Hit>();
    let level = app.spawn((map(["...", "..#"]), at(100.0, 50.0)));
    app.spawn((ball(vec2(0.0, -6400.0)), at(125.0, 100.0)));
    app.update();
    let hit = app.recorded::<Hit>()[0];
    assert_eq!((hit.b.entity, hit.b.cell, hit.b.user_data), (level, Some(UVec2::new(2, 1)), 7));
    assert_eq!(hit.point, vec2(125.0, 40.0));
    assert_eq!(app.get::<TileCollider>(level).cell_center(UVec2::new(2, 1)), Some(vec2(25.0, -15.0)));

    app.entity(level).insert(at(0.0, 0.0));
    app.update();
    assert_eq!(cell_at(&app, 25.0, -15.0), Some(UVec2::new(2, 1)));
}

#[test]
fn setting_a_tile_disturbs_no_other_and_a_new_map_undoes_it() {
    let mut app = app();
    app.record::<SensorLeft>();
    let level = app.spawn(map(["o..", "..#"]));
    app.spawn((ball(Vec2::ZERO), at(5.0, -5.0)));
    app.update();
    app.entity(level).get_mut::<TileCollider>().unwrap().set_tile(UVec2::new(2, 1), Tile::EMPTY);
    app.update();
    assert_eq!((cell_at(&app, 25.0, -15.0), app.recorded::<SensorLeft>().len()), (None, 0));
    assert_eq!(app.get::<TileCollider>(level).tile(UVec2::new(2, 1)), Some(Tile::EMPTY));

    app.entity(level).insert(map(["o..", "..#"]));
    app.update();
    assert_eq!((cell_at(&app, 25.0, -15.0), app.physics().core().len()), (Some(UVec2::new(2, 1)), 2));
}

#[test]
fn a_kinematic_map_moves_its_entity_and_its_children() {
    let mut app = app();
    let raft = app.spawn((map(["...", "###"]), RigidBody::Kinematic, LinearVelocity(vec2(64.0, 0.0))));
    let mast = app.spawn((Collider::circle(1.0), at(3.0, 4.0), ChildOf(raft)));
    app.frames(10);
    assert_eq!((app.translation(raft), app.body(mast).position()), (vec2(10.0, 0.0), vec2(13.0, 4.0)));
    app.entity(raft).insert(MoveTo(vec2(200.0, 0.0)));
    app.update();
    assert_eq!(
        (app.translation(raft), cell_at(&app, 205.0, -15.0)),
        (vec2(200.0, 0.0), Some(UVec2::new(0, 1)))
    );
}

#[test]
fn a_map_that_is_a_sensor_is_entered_and_left_once() {
    let mut app = app();
    app.record::<SensorEntered>().record::<SensorLeft>();
    let pond = app.spawn((tiles(["####"]), Sensor));
    let swimmer = app.spawn((ball(vec2(320.0, 0.0)), at(-20.0, -5.0)));
    app.frames(20);
    let entries: Vec<_> = app.recorded::<SensorEntered>().iter().map(|entry| entry.sensor.entity).collect();
    assert_eq!(
        (entries, app.recorded::<SensorLeft>().len(), app.translation(swimmer).x),
        (vec![pond], 1, 80.0)
    );
}

#[test]
fn tiles_have_their_entitys_material_and_layers_unless_they_have_their_own() {
    let mut app = app();
    let legend = [('#', Tile::full()), ('m', Tile::full().restitution(0.25).layer(2))];
    let map = TileCollider::new(TileMap::from_rows(["#m"], &legend, [20.0, 20.0]).unwrap());
    let level = app.spawn((map, Restitution::new(1.0)));
    let drop = |app: &mut App| {
        let body = (
            RigidBody::Dynamic,
            Collider::circle(4.0),
            LinearVelocity(vec2(0.0, -640.0)),
            CollisionLayers::new(1, 3),
        );
        let balls = [10.0, 30.0].map(|x| app.spawn((body.clone(), at(x, 8.0))));
        app.update();
        balls.map(|ball| app.entity(ball).take::<(LinearVelocity, RigidBody, Collider)>().unwrap().0.y)
    };
    assert_eq!(drop(&mut app), [640.0, 160.0]);
    app.entity(level).insert(CollisionLayers::new(4, u32::MAX));
    assert_eq!(drop(&mut app), [-640.0, 160.0]);
}

#[test]
fn a_map_speeds_up_and_slows_down_as_a_plain_body_does() {
    let mut app = app();
    let motion = (
        RigidBody::Kinematic,
        ConstantLinearAcceleration(vec2(900.0, 0.0)),
        LinearDamping(2.0),
        MaxLinearSpeed(200.0),
    );
    let bodies = [app.spawn((tiles(["##"]), motion)), app.spawn((Collider::circle(1.0), motion))];
    app.frames(40);
    assert_near(app.translation(bodies[0]), app.translation(bodies[1]));
    for body in bodies {
        app.entity(body)
            .insert(MoveTo(vec2(0.0, 500.0)))
            .remove::<(ConstantLinearAcceleration, LinearDamping)>();
    }
    app.frames(10);
    assert_near(app.translation(bodies[0]), app.translation(bodies[1]));
    assert!(app.translation(bodies[0]).y > 20.0);
}

#[test]
fn a_child_map_keeps_to_its_ship_and_carries_its_cargo_however_that_is_moved() {
    let movers: [fn(&mut App, Entity, f32); 3] = [
        |app, ship, _| _ = app.entity(ship).insert(LinearVelocity(vec2(64.0, 0.0))),
        |app, ship, _| _ = app.entity(ship).insert((MoveTo(vec2(900.0, 0.0)), MaxLinearSpeed(64.0))),
        |app, ship, x| app.edit_transform(ship, |transform| transform.translation.x = x),
    ];
    for (index, steer) in movers.into_iter().enumerate() {
        let mut app = app();
        app.insert_resource(Gravity(vec2(0.0, -6400.0))).record::<Hit>();
        let ship = app.spawn((RigidBody::Kinematic, Friction::new(1.0)));
        let deck = app.spawn((tiles(["######"]), at(-30.0, 5.0), ChildOf(ship)));
        let cargo = app.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 4.0), at(0.0, 12.0)));
        app.frames(5);
        for step in 1..=100 {
            steer(&mut app, ship, step as f32);
            app.update();
            assert_near(app.body(deck).position(), app.translation(ship));
        }
        assert!(
            app.translation(cargo).abs_diff_eq(vec2(100.0, 7.0), 0.5),
            "way {index} leaves it at {}",
            app.translation(cargo)
        );
        assert_eq!((app.translation(deck), app.recorded::<Hit>()[0].b.owner), (vec2(-30.0, 5.0), ship));
    }
}
