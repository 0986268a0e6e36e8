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
