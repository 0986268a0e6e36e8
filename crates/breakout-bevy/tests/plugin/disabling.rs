use crate::logging::*;
use crate::support::*;

#[derive(Component, Default)]
struct Pooled;

#[derive(Component, Default)]
#[component(storage = "SparseSet")]
struct Stashed;

fn check_disabling<Off: Component + Default>() {
    let mut app = app();
    app.record::<SensorLeft>();
    app.spawn((Collider::circle(999.0), Sensor));
    let body = app.spawn((ball(vec2(64.0, 0.0)), HitPoints(4)));
    let part = app.spawn((Collider::circle(1.0), HitPoints(2), Unseen, at(0.0, 9.0), ChildOf(body)));
    app.update();
    app.world_mut().register_disabling_component::<Off>();
    app.update();

    app.entity(body).insert(Off::default());
    assert!(app.physics().body(body).is_none() && app.physics().body(part).is_none());
    app.entity(body).insert(Mass(3.0));
    app.frames(5);
    assert_eq!((app.physics().core().len(), app.recorded::<SensorLeft>().len()), (1, 1));

    app.entity(body).remove::<Off>();
    app.update();
    assert_eq!(
        (app.body(body).mass(), app.body(part).position(), app.body(part).hits()),
        (3.0, vec2(3.0, 9.0), Some(2))
    );
    app.entity(body).get_mut::<Mass>().unwrap().0 = 5.0;
    app.update();
    assert_eq!(app.body(body).mass(), 5.0);
}

#[test]
fn any_disabling_component_takes_a_body_out_and_puts_it_back_even_one_that_is_registered_late() {
    check_disabling::<bevy_ecs::entity_disabling::Disabled>();
    check_disabling::<Pooled>();
    check_disabling::<Stashed>();
}

#[test]
fn a_disabled_body_holds_still_meets_nothing_and_goes_on_afterwards() {
    let mut app = logging_app();
    let body = app.spawn((tumbling_box(), LinearVelocity(vec2(64.0, 0.0)), AngularVelocity(1.0)));
    let part = app.spawn((Collider::circle(2.0), at(0.0, 30.0), ChildOf(body)));
    let weight = app.spawn((ball(Vec2::ZERO), at(0.0, -300.0)));
    let rod = app.spawn(DistanceJoint::new(body, weight).with_limits(0.0, 900.0));
    app.update();
    app.entity(body).insert(RigidBodyDisabled);
    let (place, passer) = (app.translation(body), app.spawn((ball(vec2(0.0, 640.0)), at(0.0, -50.0))));
    app.frames(20);
    assert_eq!((app.translation(body), app.translation(passer)), (place, vec2(0.0, 150.0)));
    assert_eq!((app.entities_at(0.0, 0.0), app.entities_at(0.0, 30.0)), (vec![body], vec![part]));
    assert!(app.physics().joint(rod).is_none());

    app.entity(body).remove::<RigidBodyDisabled>();
    app.update();
    assert_eq!((app.body(body).velocity(), app.body(body).spin()), (vec2(64.0, 0.0), 1.0));
    assert!(app.physics().joint(rod).is_some() && warnings().is_empty());
}

#[test]
fn a_disabled_collider_is_not_met_while_its_body_and_its_other_parts_go_on() {
    let mut app = app();
    app.spawn((Collider::rectangle(2.0, 500.0), at(51.0, 0.0)));
    let floor = app.spawn((tiles(["##"]), at(0.0, 200.0), ColliderDisabled));
    let body = app.spawn((ball(vec2(640.0, 0.0)), ColliderDisabled));
    app.spawn((Collider::circle(4.0), Restitution::new(0.0), at(-20.0, 0.0), ChildOf(body)));
    app.frames(10);
    assert_near(app.translation(body), vec2(66.0, 0.0));
    assert_eq!([app.entities_at(66.0, 0.0), app.entities_at(5.0, 195.0)], [[]; 2]);
    for entity in [body, floor] {
        app.entity(entity).remove::<ColliderDisabled>();
    }
    app.update();
    assert_eq!([app.entities_at(66.0, 0.0), app.entities_at(5.0, 195.0)], [[body], [floor]]);
}

#[test]
fn a_disabled_character_stays_and_its_move_is_no_error() {
    let mut app = app();
    let hero = app.spawn((CharacterController::top_down(), Collider::circle(1.0)));
    let walk = move |mut mover: MoveAndSlide| _ = mover.move_and_slide(hero, vec2(64.0, 0.0)).unwrap();
    app.add_systems(FixedPostUpdate, walk.in_set(PhysicsSystems::MoveCharacters));
    app.frames(2);
    app.entity(hero).insert(RigidBodyDisabled);
    app.frames(5);
    app.entity(hero).remove::<RigidBodyDisabled>();
    app.frames(2);
    assert_eq!(app.translation(hero).x, 4.0);
}
