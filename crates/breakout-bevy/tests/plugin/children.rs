//! What a child collider has from its body, and what that body hears of it.

use crate::logging::*;
use crate::support::*;

#[test]
fn a_part_has_its_bodys_material_unless_it_has_its_own() {
    let mut app = app();
    let body = app.spawn((RigidBody::Dynamic, Restitution::new(0.5), Friction::new(0.25)));
    let arm = app.spawn((Collider::circle(1.0), Friction::new(0.75), ChildOf(body)));
    let hand = app.spawn((Collider::circle(1.0), ChildOf(arm)));
    let materials =
        |app: &App| [arm, hand].map(|part| (app.body(part).restitution(), app.body(part).friction()));
    app.update();
    assert_eq!(materials(&app), [(0.5, 0.75), (0.5, 0.25)]);
    app.entity(body).remove::<Friction>().get_mut::<Restitution>().unwrap().coefficient = 1.0;
    app.update();
    assert_eq!(materials(&app), [(1.0, 0.75), (1.0, 0.0)]);
}

#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, Entity)>);

fn listener(name: &'static str) -> impl Fn(On<Hit>, ResMut<Heard>) {
    move |hit, mut heard| heard.0.push((name, hit.a.entity))
}

#[test]
fn a_hit_names_the_owner_whose_observer_hears_it() {
    for kind in [RigidBody::Static, RigidBody::Kinematic] {
        let mut app = app();
        app.record::<Hit>().init_resource::<Heard>().add_observer(listener("app"));
        let body = app.spawn(kind);
        let part = app.spawn((Collider::rectangle(2.0, 50.0), at(10.0, 0.0), ChildOf(body)));
        app.entity(body).observe(listener("body"));
        let bullet = app.spawn(ball(vec2(640.0, 0.0)));
        app.update();
        let hit = app.recorded::<Hit>()[0];
        assert_eq!([hit.a.owner, hit.b.entity, hit.b.owner], [bullet, part, body]);
        assert_eq!(
            (hit.seen_from(body).map(|hit| hit.a.entity), app.physics().owner(part)),
            (Some(part), Some(body))
        );
        assert_eq!(app.world().resource::<Heard>().0, [("app", bullet), ("app", part), ("body", part)]);

        app.entity(part).observe(listener("part"));
        app.entity(bullet).insert((at(0.0, 0.0), LinearVelocity(vec2(640.0, 0.0))));
        app.insert_resource(Heard::default()).update();
        let heard =
            app.world().resource::<Heard>().0.iter().map(|heard| heard.0).filter(|&name| name != "app");
        assert_eq!(heard.collect::<Vec<_>>(), ["part", "body"]);
    }
}

#[test]
fn a_static_body_has_any_number_of_parts_which_move_and_go_with_it() {
    let mut app = app();
    let level = app.spawn(RigidBody::Static);
    let coins: Vec<_> =
        (0..1500).map(|x| app.spawn((Collider::circle(0.4), at(x as f32, 0.0), ChildOf(level)))).collect();
    app.update();
    app.entity(level).insert(at(0.0, 50.0));
    app.update();
    assert_eq!((app.physics().core().len(), app.entities_at(1499.0, 50.0)), (1501, vec![coins[1499]]));
    app.entity(level).insert(bevy_ecs::entity_disabling::Disabled);
    assert_eq!(app.entities_at(1499.0, 50.0), []);
    app.update();
    assert!(app.physics().core().is_empty());
}

#[test]
fn the_parts_of_a_static_body_are_ignored_with_it_and_break_with_it() {
    let mut app = app();
    app.record::<Broken>();
    let turret = app.spawn((RigidBody::Static, Collider::circle(2.0), HitPoints(1)));
    let barrel = app.spawn((Collider::circle(2.0), at(20.0, 0.0), ChildOf(turret)));
    let shot = app.spawn((ball(vec2(640.0, 0.0)), Ignores(turret)));
    app.frames(5);
    assert_eq!(app.translation(shot).x, 50.0);
    let foe = app.spawn((ball(vec2(640.0, 0.0)), at(-10.0, 0.0)));
    app.update();
    let broken: Vec<_> = app.recorded::<Broken>().iter().map(|it| [it.body.entity, it.by.entity]).collect();
    assert_eq!((broken, app.entities_at(20.0, 0.0)), (vec![[turret, foe], [barrel, foe]], vec![]));
}

#[test]
fn a_body_with_only_child_colliders_tumbles_about_their_middle() {
    let mut app = logging_app();
    let body = app.spawn((RigidBody::Dynamic, Tumbles, Mass(6.0)));
    for x in [10.0, 20.0] {
        app.spawn((Collider::rectangle(10.0, 10.0), at(x, 0.0), ChildOf(body)));
    }
    app.update();
    assert_near(app.body(body).center_of_mass(), vec2(15.0, 0.0));
    assert_within(app.body(body).inertia().unwrap(), 6.0 * (400.0 + 100.0) / 12.0, 1e-2);
    assert_eq!(warnings(), [""; 0]);
}
