//! A body is where it is drawn, and of that shape.

use std::f32::consts::{FRAC_PI_2, PI};

use breakout_core::Rng;

use crate::logging::*;
use crate::support::*;

fn scaled(x: f32, y: f32) -> Transform {
    Transform::from_scale(Vec3::new(x, y, 1.0))
}

fn random_transform(rng: &mut Rng) -> Transform {
    let mut pick = |count| rng.below(count) as usize;
    let scale =
        [[1.0, 1.0], [2.0, 2.0], [-1.0, 1.0], [1.0, -1.0], [-0.5, -0.5], [2.0, 1.0], [-1.0, 1.2]][pick(7)];
    let tilt =
        [Quat::IDENTITY, Quat::IDENTITY, Quat::from_rotation_y(PI), Quat::from_rotation_x(PI)][pick(4)];
    let turn = Quat::from_rotation_z([0.0, FRAC_PI_2, PI, 0.6, -2.0][pick(5)]);
    at(rng.between(-20.0, 20.0), rng.between(-20.0, 20.0))
        .with_rotation(turn * tilt)
        .with_scale(Vec2::from(scale).extend(1.0))
}

/// Probes just inside and outside the edge of the shape as Bevy draws it.
#[track_caller]
fn assert_felt_as_drawn(app: &App, entity: Entity, shape: Shape, slack: f32) {
    let drawn = app.get::<GlobalTransform>(entity);
    for turn in 0..16 {
        let way = Vec2::from_angle(0.4 * turn as f32);
        let edge = (0..)
            .map(|count| way * 0.05 * count as f32)
            .find(|&point| !shape.contains(Vec2::ZERO, point).unwrap())
            .unwrap();
        for (share, is_inside) in [(1.0 - slack, true), (1.0 + slack, false)] {
            let point = drawn.transform_point((edge * share).extend(0.0));
            assert_eq!(
                app.entities_at(point.x, point.y).contains(&entity),
                is_inside,
                "{shape:?} at {point} under {drawn:?}"
            );
        }
    }
}

#[test]
fn every_shape_is_felt_where_it_is_drawn_under_any_two_transforms() {
    let shapes = [
        (Shape::rect([12.0, 6.0]), 0.03),
        (Shape::polygon([[-3.0, -3.0], [12.0, 0.0], [-3.0, 5.0]]), 0.03),
        (Shape::circle(6.0), 0.12),
        (Shape::capsule([0.0, 0.0], [9.0, 3.0], 4.0), 0.2),
    ];
    let (mut app, mut rng) = (app(), Rng::new(5));
    app.add_plugins(TransformPlugin);
    for round in 0..120 {
        let (shape, slack) = shapes[round % 4];
        let parent = app.spawn(random_transform(&mut rng));
        let child = app.spawn((Collider::from(shape), Sensor, random_transform(&mut rng), ChildOf(parent)));
        match round % 3 {
            0 => {}
            1 => _ = app.entity(parent).insert((RigidBody::Kinematic, Teleports, AngularVelocity(3.0))),
            _ => _ = app.entity(child).insert((RigidBody::Dynamic, LinearVelocity(vec2(64.0, 0.0)))),
        }
        for changed in [parent, child] {
            app.frames(2);
            assert_felt_as_drawn(&app, child, shape, if round % 3 == 0 { 0.03 } else { slack });
            app.entity(changed).insert(random_transform(&mut rng));
        }
        app.entity(parent).despawn();
    }
}

#[test]
fn a_body_that_shows_its_back_goes_on_doing_so_as_it_turns() {
    let mut app = app();
    app.add_plugins(TransformPlugin);
    let blade = Shape::polygon([[-2.0, -2.0], [20.0, 0.0], [-2.0, 6.0]]);
    let facing_left = Transform::from_rotation(Quat::from_rotation_y(PI));
    let entity = app.spawn((RigidBody::Kinematic, Collider::from(blade), AngularVelocity(1.0), facing_left));
    app.frames(64);
    assert!(
        app.get::<Transform>(entity)
            .rotation
            .abs_diff_eq(Quat::from_rotation_z(1.0) * facing_left.rotation, 1e-5)
    );
    assert_felt_as_drawn(&app, entity, blade, 0.03);
}

#[test]
fn a_body_that_turns_under_a_stretched_parent_is_sheared_as_it_is_drawn() {
    let mut app = app();
    app.add_plugins(TransformPlugin);
    let (parent, shape) = (app.spawn(scaled(3.0, 1.0)), Shape::rect([10.0, 10.0]));
    let entity =
        app.spawn((RigidBody::Kinematic, Collider::from(shape), AngularVelocity(0.5), ChildOf(parent)));
    app.frames(100);
    assert_felt_as_drawn(&app, entity, shape, 0.05);
}

#[test]
fn grounds_one_way_faces_and_belts_follow_a_mirror() {
    let mut app = app();
    app.spawn((Collider::from(Ground::arc(10.0, 0.0, 1.0).unwrap()), scaled(-2.0, 2.0)));
    app.spawn((Collider::from(Ground::chain([[0.0, -5.0], [10.0, -5.0]]).unwrap()), scaled(-3.0, 2.0)));
    let belt = (Collider::rectangle(4.0, 4.0), OneWay(Vec2::X), SurfaceSpeed(5.0));
    let belt = app.spawn((belt, scaled(-1.0, 1.0).with_translation(Vec3::X * 99.0)));
    app.update();
    let cast = |from, by| app.physics().cast_ray(from, by, Default::default()).unwrap().unwrap();
    let outward = Vec2::from_angle(PI - 0.5);
    assert_near(cast(Vec2::ZERO, outward * 50.0).point, outward * 20.0);
    assert_near(cast(vec2(-28.0, 0.0), vec2(0.0, -50.0)).point, vec2(-28.0, -10.0));
    assert_eq!((app.body(belt).one_way(), app.body(belt).surface_speed()), (Some(Vec2::NEG_X), -5.0));
}

#[test]
fn a_body_may_grow_from_nothing_and_be_squashed_with_no_warning() {
    let mut app = logging_app();
    let triangle = Collider::triangle(vec2(-4.0, -4.0), vec2(4.0, -4.0), vec2(0.0, 4.0));
    let bodies = [
        app.spawn((RigidBody::Dynamic, Collider::circle(4.0), Rolling::default())),
        app.spawn((RigidBody::Dynamic, Tumbles, triangle, at(0.0, 100.0))),
    ];
    for (x, y, is_felt) in
        [(0.0, 0.0, false), (0.0, 1.0, true), (1.2, 0.9, true), (4.0, 1.0, true), (1.0, 1.0, true)]
    {
        for (entity, height) in bodies.into_iter().zip([0.0, 100.0]) {
            app.entity(entity).insert(scaled(x, y).with_translation(Vec3::Y * height));
            app.update();
            let ray =
                app.physics().cast_ray(vec2(-50.0, height), vec2(100.0, 0.0), Default::default()).unwrap();
            assert_eq!(ray.is_some(), is_felt, "at {x} by {y}");
        }
    }
    assert_eq!((warnings(), app.body(bodies[0]).rolls()), (vec![], Some(0.5)));
    app.entity(bodies[0]).insert(scaled(f32::NAN, 1.0));
    app.frames(2);
    assert_one_warning(&["scale"]);
    assert_eq!(app.get::<Transform>(bodies[0]).scale, Vec3::ONE);
}

#[test]
fn a_tile_map_is_scaled_and_mirrored_and_keeps_its_cells_and_materials() {
    let wedge = Tile::shaped(Shape::polygon([[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0]]))
        .friction(0.3)
        .layer(6)
        .user_data(u64::MAX);
    let legend = [('/', Tile::slope(0.0, 1.0).user_data(u64::MAX)), ('w', wedge)];
    let map = TileCollider::new(TileMap::from_rows(["/w.", "..."], &legend, [10.0, 10.0]).unwrap());
    let half_turn = Transform::from_rotation(Quat::from_rotation_z(PI));
    let mut app = app();
    let level = app.spawn(map);
    for transform in [scaled(-1.0, 1.0), scaled(1.0, -1.0), scaled(2.0, 3.0), scaled(-2.0, -0.5), half_turn] {
        let transform = transform.with_translation(Vec3::new(7.0, 9.0, 0.0));
        app.entity(level).insert(transform);
        app.entity(level).get_mut::<TileCollider>().unwrap().set_tile(UVec2::new(2, 1), wedge);
        app.update();
        for cell in [UVec2::new(0, 0), UVec2::new(1, 0), UVec2::new(2, 1)] {
            let center = app.get::<TileCollider>(level).cell_center(cell).unwrap();
            let found = |offset: Vec2| {
                let point = transform.transform_point((center + offset).extend(0.0)).truncate();
                let found = app.physics().overlap_point(point, Default::default()).unwrap();
                found.first().map(|party| (party.cell, party.user_data))
            };
            let corners = [vec2(4.0, -4.0), vec2(4.5, 3.5), vec2(-3.5, -4.5), vec2(-1.0, 1.0)].map(found);
            let solid = Some((Some(cell), u64::MAX));
            assert_eq!(corners, [solid, solid, solid, None], "{cell} under {transform:?}");
        }
    }
}
