use bevy_ecs::system::SystemState;

use crate::support::*;

/// Moves each character at its `LinearVelocity` along x, under gravity.
fn walk(
    mut mover: MoveAndSlide,
    mut heroes: Query<(Entity, &mut LinearVelocity), With<CharacterController>>,
) {
    for (hero, mut velocity) in &mut heroes {
        velocity.y = mover.move_and_slide(hero, velocity.0 - vec2(0.0, 16.0)).unwrap().velocity.y;
    }
}

/// A character that stands on a floor whose top is at y = 0.
fn standing(floor: impl Bundle) -> (App, Entity, Entity) {
    let mut app = app();
    app.add_systems(FixedPostUpdate, walk.in_set(PhysicsSystems::MoveCharacters));
    let floor = app.spawn((Collider::rectangle(400.0, 2.0), at(0.0, -1.0), floor));
    let hero = app.spawn((CharacterController::default(), Collider::rectangle(8.0, 16.0), at(0.0, 8.0)));
    app.update();
    (app, hero, floor)
}

fn with_mover<T>(app: &mut App, call: impl FnOnce(&mut MoveAndSlide) -> T) -> T {
    let mut state = SystemState::<MoveAndSlide>::new(app.world_mut());
    call(&mut state.get_mut(app.world_mut()).unwrap())
}

#[test]
fn a_character_rides_a_platform_with_its_hitbox() {
    let (mut app, hero, lift) = standing(RigidBody::Kinematic);
    let sword = app.spawn((Collider::circle(2.0), Sensor, at(10.0, 0.0), ChildOf(hero)));
    app.entity(lift).insert(LinearVelocity(vec2(64.0, 32.0)));
    app.frames(20);
    assert_near(app.translation(hero), vec2(20.0, 18.0));
    assert_near(app.body(sword).position(), vec2(30.0, 18.0));
    assert!(with_mover(&mut app, |mover| mover.is_on_floor(hero)));
}

#[test]
fn a_changed_setting_reaches_the_next_move() {
    let (mut app, hero, _) = standing(());
    app.spawn((Collider::rectangle(100.0, 6.0), at(60.0, 0.0)));
    app.entity(hero).insert(LinearVelocity(vec2(64.0, 0.0)));
    app.frames(20);
    assert_near(app.translation(hero), vec2(6.0, 8.0));
    app.entity(hero).get_mut::<CharacterController>().unwrap().step_height = 4.0;
    app.frames(20);
    assert_near(app.translation(hero), vec2(26.0, 11.0));
}

#[test]
fn a_character_drops_through_snaps_and_asks_for_room() {
    let (mut app, hero, _) = standing(OneWay::default());
    let cellar = app.spawn((Collider::rectangle(400.0, 2.0), at(0.0, -501.0)));
    with_mover(&mut app, |mover| mover.drop_through(hero)).unwrap();
    app.frames(20);
    with_mover(&mut app, |mover| {
        assert!(!mover.is_on_floor(hero));
        assert_eq!(mover.snap_to_floor(hero, 999.0).unwrap().unwrap().body.entity, cellar);
        let at = mover.world().body(hero).unwrap().position();
        let fits = [10.0, 30.0].map(|height| mover.fits(hero, &Shape::rect([8.0, height]), at));
        assert_eq!(fits, [Ok(true), Ok(false)]);
    });
    app.update();
    assert_near(app.translation(hero), vec2(0.0, -492.0));
}

#[test]
fn a_filtered_move_lists_its_contacts_and_other_entities_are_errors() {
    let (mut app, hero, floor) = standing(());
    let [near, far] = [20.0, 40.0].map(|x| app.spawn((Collider::rectangle(2.0, 99.0), at(x, 0.0))));
    app.update();
    let nothing = app.spawn(());
    with_mover(&mut app, |mover| {
        let excluded = [near];
        let filter = SpatialQueryFilter::default().with_excluded_entities(&excluded);
        let (movement, hits) = mover.move_and_slide_with(hero, vec2(6400.0, 0.0), filter).unwrap();
        assert_eq!(movement.wall.map(|wall| wall.body.entity), Some(far));
        assert_eq!(hits.iter().map(|hit| (hit.a.entity, hit.b.entity)).collect::<Vec<_>>(), [(hero, far)]);
        assert_eq!(mover.move_and_slide(floor, Vec2::X), Err(PhysicsError::NoCharacter(floor)));
        assert_eq!(mover.move_and_slide(nothing, Vec2::X), Err(PhysicsError::NoBody(nothing)));
    });
}
