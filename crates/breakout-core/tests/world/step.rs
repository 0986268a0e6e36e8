//! The contract of a step, one behaviour at a time. y points down.

use breakout_core::limits::{MAX_CONTACTS, MAX_COORDINATE, MAX_SPEED};
use breakout_core::{Body, BodyId, Event, Hit, Kind, Shape, Vec2, World};

use crate::support::{DT, assert_state, run};

fn ball(at: [f32; 2], velocity: [f32; 2]) -> Body {
    Body::dynamic(Shape::circle(4.0)).at(at).velocity(velocity).restitution(1.0)
}

fn block(size: [f32; 2], at: [f32; 2]) -> Body {
    Body::fixed(Shape::rect(size)).at(at)
}

fn world_of<const COUNT: usize>(bodies: [Body; COUNT]) -> (World, [BodyId; COUNT]) {
    let mut world = World::new();
    let ids = bodies.map(|body| world.add(body).unwrap());
    (world, ids)
}

fn hits(events: &[Event]) -> Vec<Hit> {
    events.iter().filter_map(|event| if let Event::Hit(hit) = event { Some(*hit) } else { None }).collect()
}

fn names(events: &[Event]) -> Vec<String> {
    events.iter().map(|event| format!("{event:?}").split('(').next().unwrap().to_owned()).collect()
}

#[test]
fn velocity_takes_acceleration_then_drag_then_top_speed() {
    let falling = ball([0.0, 0.0], [0.0, 10.0]).acceleration([0.0, 10.0]).gravity_scale(2.0).drag(3.0);
    let lift = Body::kinematic(Shape::circle(1.0)).at([-50.0, 0.0]).acceleration([1.0, 0.0]);
    let (mut world, [slow, capped, lift]) = world_of([falling, falling.at([50.0, 0.0]).max_speed(4.0), lift]);
    world.set_gravity([0.0, 30.0]).unwrap();
    world.step(1.0).unwrap();
    assert_state(&world, slow, [0.0, 20.0], [0.0, 20.0]);
    assert_state(&world, capped, [50.0, 4.0], [0.0, 4.0]);
    assert_state(&world, lift, [-49.0, 0.0], [1.0, 0.0]);
}

#[test]
fn a_hit_tells_when_where_and_how_hard() {
    let (mut world, [ball, wall]) =
        world_of([ball([0.0, 0.0], [40.0, 8.0]).user_data(1), block([2.0, 99.0], [15.0, 0.0]).user_data(2)]);
    world.step(1.0).unwrap();
    let hit = hits(&world.events().collect::<Vec<_>>())[0];
    assert_eq!((hit.time, hit.point, hit.normal, hit.speed), (0.25, Vec2::new(14.0, 2.0), Vec2::NEG_X, 40.0));
    assert_eq!((hit.a.id, hit.a.user_data, hit.b.id, hit.b.user_data), (ball, 1, wall, 2));
    assert_eq!(hit.seen_from(wall).map(|hit| (hit.a.id, hit.normal)), Some((wall, Vec2::X)));
    assert_state(&world, ball, [-20.0, 8.0], [-40.0, 8.0]);
}

#[test]
fn two_bricks_reflect_a_ball_once_and_both_break() {
    let brick = |x: f32| block([30.0, 10.0], [x, -15.0]).hits(1).user_data(9);
    let (mut world, [ball, left, right]) =
        world_of([ball([0.0, 0.0], [0.0, -600.0]), brick(-15.0), brick(15.0)]);
    let events = run(&mut world, 1);
    assert_eq!(names(&events), ["Hit", "Hit", "Broken", "Broken"]);
    assert!(
        matches!(events[2], Event::Broken(broken) if (broken.body.id, broken.body.user_data, broken.by.id) == (left, 9, ball))
    );
    assert!(!world.contains(left) && !world.contains(right));
    assert_state(&world, ball, [0.0, -2.0], [0.0, 600.0]);
}

#[test]
fn two_balls_at_one_instant_both_bounce_off_a_brick_that_breaks_once() {
    let (mut world, [left, right, _]) = world_of([
        ball([-14.0, 0.0], [600.0, 0.0]),
        ball([14.0, 0.0], [-600.0, 0.0]),
        block([10.0, 10.0], [0.0, 0.0]).hits(1),
    ]);
    assert_eq!(names(&run(&mut world, 1)), ["Hit", "Broken", "Hit"]);
    assert_state(&world, left, [-14.0, 0.0], [-600.0, 0.0]);
    assert_state(&world, right, [14.0, 0.0], [600.0, 0.0]);
}

#[test]
fn a_bullet_with_one_hit_gives_its_blow_and_is_gone() {
    let (mut world, [bullet, target]) =
        world_of([ball([0.0, 0.0], [600.0, 0.0]).hits(1), ball([13.0, 0.0], [0.0, 0.0])]);
    assert!(matches!(run(&mut world, 1)[1], Event::Broken(broken) if broken.position == Vec2::new(5.0, 0.0)));
    assert!(!world.contains(bullet));
    assert_state(&world, target, [18.0, 0.0], [600.0, 0.0]);
}

#[test]
fn a_game_may_edit_the_world_while_it_reads_the_events() {
    let (mut world, [_, wall]) = world_of([ball([0.0, 0.0], [600.0, 0.0]), block([2.0, 99.0], [10.0, 0.0])]);
    world.step(DT).unwrap();
    for event in world.events() {
        if let Event::Hit(hit) = event {
            world.remove(hit.b.id).unwrap();
            world.add(block([1.0, 1.0], hit.point.into())).unwrap();
            world.step(DT).unwrap();
        }
    }
    assert!(!world.contains(wall) && world.len() == 2 && world.events().len() == 0);
}

#[test]
fn two_falling_balls_bounce_off_each_other_however_slowly() {
    let (mut world, [upper, lower]) = world_of([ball([0.0, 0.0], [0.0, 1.0]), ball([0.0, 8.5], [0.0, 0.0])]);
    world.set_gravity([0.0, 900.0]).unwrap();
    assert_eq!(hits(&run(&mut world, 60)).len(), 1);
    assert!(
        (world.body(lower).unwrap().velocity().y - world.body(upper).unwrap().velocity().y - 1.0).abs()
            < 1e-3
    );
}

#[test]
fn a_body_begun_in_a_corner_or_buried_in_tiles_leaves_the_shortest_way() {
    let square = |at: [f32; 2]| Body::dynamic(Shape::rect([8.0, 8.0])).at(at);
    let (mut world, [body, ..]) =
        world_of([square([3.0, -2.0]), block([99.0, 20.0], [0.0, 10.0]), block([20.0, 99.0], [-10.0, 0.0])]);
    run(&mut world, 1);
    assert_state(&world, body, [4.0, -4.0], [0.0, 0.0]);

    let (mut world, [body]) = world_of([square([48.0, 16.0])]);
    (0..49).for_each(|tile| {
        _ = world.add(block([16.0, 16.0], [16.0 * (tile % 7) as f32, 16.0 * (tile / 7) as f32])).unwrap()
    });
    run(&mut world, 1);
    assert_state(&world, body, [48.0, -12.0], [0.0, 0.0]);
}

#[test]
fn a_body_that_a_new_wall_lands_on_is_moved_out() {
    let (mut world, [ball]) = world_of([ball([0.0, 0.0], [0.0, 0.0])]);
    run(&mut world, 3);
    world.add(block([10.0, 99.0], [3.0, 0.0])).unwrap();
    run(&mut world, 1);
    assert_state(&world, ball, [-6.0, 0.0], [0.0, 0.0]);
}

#[test]
fn a_mouse_paddle_reaches_its_target_strikes_on_the_way_and_stops() {
    let (mut world, [paddle, ball]) =
        world_of([Body::kinematic(Shape::rect([12.0, 40.0])), ball([60.0, 0.0], [0.0, 0.0])]);
    world.move_to(paddle, [100.0, 0.0]).unwrap();
    world.step(1.0).unwrap();
    assert_state(&world, ball, [160.0, 0.0], [200.0, 0.0]);
    world.step(1.0).unwrap();
    assert_state(&world, paddle, [100.0, 0.0], [0.0, 0.0]);
}

#[test]
fn a_press_overlaps_its_victim_and_says_so() {
    for restitution in [0.0, 1.0] {
        let press = Body::kinematic(Shape::rect([200.0, 20.0])).at([0.0, -20.5]).velocity([0.0, 180.0]);
        let victim = ball([0.0, -4.0], [0.0, 0.0]).restitution(restitution);
        let (mut world, [press, victim, _]) =
            world_of([press, victim, Body::fixed(Shape::segment([-999.0, 0.0], [999.0, 0.0]))]);
        let events = run(&mut world, 1);
        assert!(
            matches!(events.last(), Some(Event::Crushed(crush)) if (crush.body.id, crush.by.id) == (victim, press)),
            "{events:?}"
        );
        assert!(world.body(victim).unwrap().position().abs_diff_eq(Vec2::new(0.0, -4.0), 1e-3));
        assert_state(&world, press, [0.0, -17.5], [0.0, 180.0]);
    }
}

#[test]
fn a_body_past_its_budget_stalls_alone_and_keeps_its_speed() {
    let walls = [-5.01, 5.01].map(|x| block([2.0, 99.0], [x, 0.0]));
    let (mut world, [trapped, free, ..]) =
        world_of([ball([0.0, 0.0], [MAX_SPEED, 0.0]), ball([50.0, 0.0], [60.0, 0.0]), walls[0], walls[1]]);
    let events = run(&mut world, 1);
    assert_eq!(hits(&events).len(), MAX_CONTACTS as usize);
    assert!(matches!(events.last(), Some(Event::Stalled(stall)) if stall.body.id == trapped));
    assert_eq!(world.body(trapped).unwrap().velocity().length(), MAX_SPEED);
    assert_state(&world, free, [51.0, 0.0], [60.0, 0.0]);
}

#[test]
fn a_body_is_held_at_the_limits_and_reported() {
    for (kind, is_sensor) in [(Kind::Dynamic, false), (Kind::Kinematic, false), (Kind::Dynamic, true)] {
        let (mut world, [body]) = world_of([ball([0.0, 0.0], [MAX_SPEED, 0.0]).kind(kind).sensor(is_sensor)]);
        assert!(matches!(run(&mut world, 1)[..], [Event::Limited(notice)] if notice.body.id == body));
        run(&mut world, 2);
        assert_state(&world, body, [MAX_COORDINATE, 0.0], [0.0, 0.0]);
    }
    let (mut world, [body]) = world_of([ball([0.0, 0.0], [MAX_SPEED, 0.0]).acceleration([1e12, 0.0])]);
    world.step(1e-3).unwrap();
    assert_eq!(names(&world.events().collect::<Vec<_>>()), ["Limited"]);
    assert_eq!(world.body(body).unwrap().velocity().x, MAX_SPEED);
}

#[test]
fn a_point_rests_on_a_segment_and_does_not_slip_through_a_joint() {
    let sides =
        [-70.3, 90.7].map(|x| Body::fixed(Shape::segment([0.0, 0.0], [-x, 50.1])).at([x + 300.3, 0.0]));
    let (mut world, [point, ..]) =
        world_of([Body::dynamic(Shape::circle(0.0)).at([280.0, 0.0]), sides[0], sides[1]]);
    world.set_gravity([0.0, 900.0]).unwrap();

    run(&mut world, 600);
    assert_state(&world, point, [300.3, 50.1], [0.0, 0.0]);
}

#[test]
fn a_sensor_reports_each_entry_and_exit_at_its_time() {
    let gate = block([12.0, 99.0], [20.0, 0.0]).sensor(true);
    let (mut world, _) = world_of([ball([0.0, 0.0], [100.0, 0.0]), gate, block([2.0, 99.0], [45.0, 0.0])]);
    world.step(1.0).unwrap();
    let events: Vec<Event> = world.events().collect();
    assert_eq!(names(&events), ["Entered", "Left", "Hit", "Entered", "Left"]);
    assert!(
        events.iter().zip([0.1, 0.3, 0.4, 0.5, 0.7]).all(|(event, time)| (event.time() - time).abs() < 1e-5)
    );
}

#[test]
fn removing_or_moving_either_side_counts_as_leaving() {
    type Edit = fn(&mut World, [BodyId; 2]) -> breakout_core::Result<()>;
    let edits: [Edit; 6] = [
        |world, [body, _]| world.remove(body),
        |world, [_, sensor]| world.remove(sensor),
        |world, [_, sensor]| world.teleport(sensor, [500.0, 0.0]),
        |world, [_, sensor]| world.edit(sensor, |body| body.mask(0)),
        |world, [_, sensor]| world.edit(sensor, |body| body.sensor(false)),
        |world, [body, _]| world.edit(body, |body| body.kind(Kind::Fixed)),
    ];
    for edit in edits {
        let (mut world, ids) = world_of([
            ball([0.0, 0.0], [0.0, 0.0]).user_data(5),
            block([20.0, 20.0], [0.0, 0.0]).sensor(true),
        ]);
        assert_eq!(names(&run(&mut world, 5)), ["Entered"]);
        edit(&mut world, ids).unwrap();
        assert!(
            matches!(run(&mut world, 5)[..], [Event::Left(left)] if [left.body.id, left.sensor.id] == ids && left.body.user_data == 5)
        );
    }
}

#[test]
fn a_teleport_is_not_smeared() {
    let (mut world, [ball]) = world_of([ball([0.0, 0.0], [60.0, 0.0])]);
    run(&mut world, 1);
    world.teleport(ball, [500.0, 0.0]).unwrap();
    assert_eq!(world.body(ball).unwrap().interpolated(0.0), Vec2::new(500.0, 0.0));
    run(&mut world, 1);
    assert_eq!(world.body(ball).unwrap().interpolated(0.5), Vec2::new(500.5, 0.0));
}
