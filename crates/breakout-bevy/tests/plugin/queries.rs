use bevy_ecs::system::RunSystemOnce;
use bevy_math::Rect;

use crate::support::*;

/// A kinematic guard, a sensor, a one-way wall and a wall on layer 2, along the x axis.
fn corridor() -> (App, [Entity; 4]) {
    let mut app = app();
    let entities = [
        app.spawn((RigidBody::Kinematic, Collider::circle(5.0))),
        app.spawn((Collider::circle(5.0), Sensor, at(20.0, 0.0))),
        app.spawn((Collider::rectangle(10.0, 10.0), OneWay(Vec2::NEG_X), at(40.0, 0.0))),
        app.spawn((Collider::rectangle(10.0, 10.0), CollisionLayers::new(2, !0), at(60.0, 0.0))),
    ];
    app.update();
    (app, entities)
}

#[test]
fn a_filter_picks_what_a_ray_sees() {
    let (app, [guard, sensor, gate, wall]) = corridor();
    let seen = |filter| {
        let hits = app.physics().cast_ray_all(Vec2::ZERO, vec2(100.0, 0.0), filter).unwrap();
        hits.iter().map(|hit| hit.body.entity).collect::<Vec<_>>()
    };
    let all = SpatialQueryFilter::default();
    let (excluded, is_not_gate) = ([guard], |party: Party| party.entity != gate);
    assert_eq!(seen(all), [guard, gate, wall]);
    assert_eq!(seen(all.with_mask(2)), [wall]);
    assert_eq!(seen(all.with_sensors(true).with_solids(false)), [sensor]);
    assert_eq!(seen(all.with_one_way(false)), [guard, wall]);
    assert_eq!(seen(all.with_hits_from_inside(false)), [gate, wall]);
    assert_eq!(seen(all.with_kinds(&[RigidBody::Kinematic])), [guard]);
    assert_eq!(seen(all.with_excluded_entities(&excluded).with_predicate(&is_not_gate)), [wall]);
}

#[test]
fn each_query_names_entities() {
    let (mut app, [guard, _, gate, wall]) = corridor();
    let leaner = app.spawn((ball(Vec2::ZERO), at(0.0, 9.0)));
    app.update();
    let ask = move |query: SpatialQuery| -> Result<(), PhysicsError> {
        let (all, disc, above) = (SpatialQueryFilter::default(), Shape::circle(5.0), vec2(60.0, 30.0));
        let names = |found: Vec<Party>| found.iter().map(|party| party.entity).collect::<Vec<_>>();
        let hit = query.cast_shape(&disc, above, vec2(0.0, -40.0), all)?.unwrap();
        assert_eq!((hit.body.entity, hit.fraction, hit.normal), (wall, 0.5, Vec2::Y));
        assert_eq!(query.cast_shape_all(&disc, above, vec2(0.0, -40.0), all)?, [hit]);
        assert_eq!(names(query.overlap_aabb(Rect::new(30.0, -1.0, 70.0, 1.0), all)?), [gate, wall]);
        assert_eq!(names(query.overlap_shape(&disc, vec2(68.0, 0.0), all)?), [wall]);
        assert_eq!(
            query.nearest(above, 99.0, all)?.map(|it| (it.body.entity, it.distance)),
            Some((wall, 25.0))
        );
        assert_eq!(query.touching(leaner, all)?[0].body.entity, guard);
        Ok(())
    };
    let result: Result<(), PhysicsError> = app.world_mut().run_system_once(ask).unwrap();
    assert_eq!(result, Ok(()));
}

#[test]
fn a_despawned_entity_is_gone_at_once_and_bad_input_is_an_error() {
    let (mut app, [guard, ..]) = corridor();
    app.entity(guard).despawn();
    let (physics, all) = (app.physics(), SpatialQueryFilter::default());
    assert_eq!(physics.overlap_point(Vec2::ZERO, all), Ok(Vec::new()));
    assert_eq!(physics.touching(guard, all), Err(PhysicsError::NoBody(guard)));
    assert!(matches!(physics.cast_ray(Vec2::NAN, Vec2::X, all), Err(PhysicsError::Refused(_))));
}
