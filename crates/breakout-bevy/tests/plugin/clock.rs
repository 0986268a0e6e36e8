//! Pausing, slowing and stepping by hand.

use std::time::Duration;

use crate::logging::*;
use crate::playground;
use crate::support::*;

fn clock(app: &mut App) -> Mut<'_, Time<Physics>> {
    app.world_mut().resource_mut()
}

#[test]
fn the_clock_pauses_slows_and_steps_bodies_and_characters_alike() {
    let mut app = logging_app();
    let hero = app.spawn((CharacterController::top_down(), Collider::circle(1.0), at(0.0, 50.0)));
    let walk = move |mut mover: MoveAndSlide| _ = mover.move_and_slide(hero, vec2(64.0, 0.0)).unwrap();
    app.add_systems(FixedPostUpdate, walk.in_set(PhysicsSystems::MoveCharacters));
    let puck = app.spawn(ball(vec2(64.0, 0.0)));
    type Change = fn(&mut Time<Physics>);
    let changes: [(Change, f32); 6] = [
        (|_| {}, 4.0),
        (|clock| clock.pause(), 4.0),
        (|clock| clock.advance_by(Duration::from_secs_f32(3.0 * DT)), 7.0),
        (|clock| *clock = clock.with_relative_speed(0.25), 7.0),
        (|clock| clock.unpause(), 8.0),
        (|clock| clock.set_relative_speed(f32::NAN), 9.0),
    ];
    for (change, x) in changes {
        change(&mut clock(&mut app));
        app.frames(4);
        assert_eq!([app.translation(puck).x, app.translation(hero).x], [x; 2]);
    }
    assert_one_warning(&["speed", "NaN"]);
    assert_eq!(
        [clock(&mut app).elapsed(), clock(&mut app).delta()],
        [9.0 * DT, 0.25 * DT].map(Duration::from_secs_f32)
    );
}

#[test]
fn queries_follow_spawns_and_edits_during_either_sort_of_pause() {
    let pauses: [fn(&mut App); 2] =
        [|app| clock(app).pause(), |app| app.world_mut().resource_mut::<Time<Virtual>>().pause()];
    for pause in pauses {
        let mut app = app_at(64.0);
        let puck = app.spawn(ball(vec2(64.0, 0.0)));
        app.frames(3);
        pause(&mut app);
        app.update();
        let drawn = app.translation(puck);
        let lift = app.spawn((RigidBody::Kinematic, Collider::rectangle(40.0, 2.0), at(0.0, 50.0)));
        app.update();
        assert_eq!(app.entities_at(0.0, 50.0), [lift]);
        app.edit_transform(lift, |transform| transform.translation.y += 3.0);
        app.update();
        assert_eq!(
            (app.entities_at(0.0, 53.0), app.translation(puck), app.physics().core().steps()),
            (vec![lift], drawn, 3)
        );
    }
}

#[test]
fn what_is_done_while_virtual_time_is_paused_is_kept_and_reported_once() {
    let mut app = app_at(64.0);
    app.record::<Broken>();
    let [doomed, gone, moved] =
        [0.0, 20.0, 40.0].map(|x| app.spawn((ball(Vec2::ZERO), HitPoints(1), at(x, 0.0))));
    app.update();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.update();
    app.entity(doomed).insert(HitPoints(0));
    app.entity(gone).despawn();
    app.entity(moved).insert((at(40.0, 90.0), LinearVelocity(vec2(64.0, 0.0))));
    let new = app.spawn((Collider::circle(1.0), at(-50.0, 0.0)));
    app.frames(3);
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    app.frames(2);
    assert_eq!((app.recorded::<Broken>().len(), app.physics().core().len()), (1, 2));
    assert_eq!((app.body(moved).position(), app.entities_at(-50.0, 0.0)), (vec2(42.0, 90.0), vec![new]));
}

#[test]
fn pausing_virtual_time_changes_no_bit() {
    let [plain, paused] = [false, true].map(|pauses| {
        let mut app = app_at(64.0);
        playground::start(&mut app, FixedPostUpdate, 12);
        for _ in 0..120 {
            app.update();
            if pauses {
                app.world_mut().resource_mut::<Time<Virtual>>().pause();
                app.update();
                app.world_mut().resource_mut::<Time<Virtual>>().unpause();
            }
        }
        playground::checksum(app.world())
    });
    assert_eq!(paused, plain);
}
