use crate::support::*;

#[test]
fn colliding_entities_are_what_a_body_and_its_parts_touch_now() {
    let mut app = app();
    app.insert_resource(Gravity(vec2(0.0, -500.0)));
    let floor = app.spawn((tiles(["######"]), CollidingEntities::default(), at(-30.0, 0.0)));
    let zone = app.spawn((Collider::rectangle(20.0, 20.0), Sensor, CollidingEntities::default()));
    let body = app.spawn((RigidBody::Dynamic, CollidingEntities::default(), at(0.0, 30.0)));
    let [left, right] =
        [-6.0, 6.0].map(|x| app.spawn((Collider::rectangle(12.0, 4.0), at(x, 0.0), ChildOf(body))));
    let colliding =
        |app: &App| [floor, zone, body].map(|entity| app.get::<CollidingEntities>(entity).to_vec());
    app.update();
    assert_eq!(colliding(&app), [[]; 3]);
    app.frames(60);
    assert_eq!(colliding(&app), [[left, right], [left, right], [floor, zone]]);
    app.entity(zone).insert(ColliderDisabled);
    app.entity(left).despawn();
    app.update();
    assert_eq!(colliding(&app), [vec![right], vec![], vec![floor]]);
}
