//! A character's turn needs room.

use breakout_core::{Body, BodyId, Event, Filter, Shape};

use super::play::{Form, Hero, Play, from_above, from_the_side};
use crate::support::assert_near;

/// One that is 40 tall, and narrower. A circle has a nose for that.
fn tank(play: &mut Play, x: f32) -> Hero {
    if play.form != Form::Circle {
        return play.hero_of(play.figure(20.0), 1.0, [x, 0.0]);
    }
    let (hero, offset) = (play.hero_of(play.circle(14.0), 1.0, [x, 0.0]), play.point([0.0, 14.0]));
    let nose = play.ball(Body::kinematic, 6.0, [0.0; 2]);
    play.world.attach(nose, hero.id, offset, 0.0).unwrap();
    hero
}

fn add_corridor(play: &mut Play, half_width: f32) {
    for side in [-1.0, 1.0] {
        play.block(Body::fixed, [2.0, 400.0], [side * (half_width + 1.0), 0.0]);
    }
}

fn stopped_turns(play: &Play, id: BodyId) -> usize {
    play.events.iter().filter(|event| matches!(event, Event::Wedged(it) if it.body.id == id)).count()
}

#[test]
fn a_turn_between_a_wall_and_another_stops_short_and_is_reported() {
    from_above(|play| {
        for is_first in [true, false] {
            play.start_over();
            play.block(Body::fixed, [10.0, 400.0], [19.5, 0.0]);
            let (mut hero, mut other) =
                (tank(play, 0.0), play.hero_of(play.rect([28.0, 80.0]), 1.0, [-28.5, 0.0]));
            play.slide(&mut other, 0.0, Filter::new());
            play.world.set_spin(hero.id, 2.0).unwrap();
            for _ in 0..60 {
                play.tick();
                let order = if is_first { [&mut hero, &mut other] } else { [&mut other, &mut hero] };
                order.into_iter().for_each(|it| _ = play.slide(it, 0.0, Filter::new()));
            }
            assert!(play.position(hero.id).length() < 2.0, "{}", play.position(hero.id));
            assert!(play.angle(hero.id).abs() < 0.7, "{}", play.angle(hero.id));
            assert!(stopped_turns(play, hero.id) > 30 && stopped_turns(play, other.id) == 0);
        }
    });
}

#[test]
fn a_half_turn_needs_room_all_the_way_round() {
    from_above(|play| {
        for (half_gap, has_room) in [(15.0, false), (26.0, true)] {
            play.start_over();
            add_corridor(play, half_gap);
            let mut hero = tank(play, 0.0);
            play.frame(&mut hero, 0.0);
            play.world.turn_to(hero.id, 3.125).unwrap();
            play.walk(&mut hero, 0.0, 3);
            let turn = play.angle(hero.id).abs();
            assert!(if has_room { turn == 3.125 } else { turn < 1.0 }, "it has turned by {turn}");
            assert_eq!(stopped_turns(play, hero.id), usize::from(!has_room));
        }
    });
}

#[test]
fn a_turn_beside_one_wall_eases_it_off_that() {
    from_above(|play| {
        play.block(Body::fixed, [10.0, 400.0], [19.0, 0.0]);
        let mut hero = tank(play, 0.0);
        play.world.set_spin(hero.id, -3.0).unwrap();
        play.walk(&mut hero, 0.0, 120);
        assert_near(play.angle(hero.id).abs(), core::f32::consts::TAU - 6.0, 0.01);
        assert!((-11.0..-5.9).contains(&play.position(hero.id).x), "{}", play.position(hero.id));
        assert_eq!(stopped_turns(play, hero.id), 0);
    });
}

#[test]
fn a_turn_stops_short_in_a_move_that_another_brings_forward() {
    from_the_side(|play| {
        play.add_floor();
        for x in [-9.2, 9.2] {
            play.block(Body::fixed, [10.0, 18.0], [x, -9.0]);
        }
        let mut hero = play.hero_of(play.rect([8.0, 20.0]), 1.0, [0.0, -10.0]);
        play.frame(&mut hero, 0.0);
        let mut rider = play.standing(1.0, [0.0, -30.0]);
        play.world.set_spin(hero.id, 12.0).unwrap();
        for _ in 0..5 {
            play.frame(&mut rider, 0.0);
            play.slide(&mut hero, 0.0, Filter::new());
        }
        assert!(play.position(hero.id).y > -11.0, "{}", play.position(hero.id));
        assert_eq!(stopped_turns(play, hero.id), 4);
    });
}

#[test]
fn a_sensor_that_it_swings_needs_no_room() {
    from_above(|play| {
        add_corridor(play, 14.0);
        let mut hero = tank(play, 0.0);
        let sword = play.block(|shape: Shape| Body::kinematic(shape).sensor(true), [60.0, 2.0], [0.0; 2]);
        play.world.attach(sword, hero.id, [0.0; 2], 0.0).unwrap();
        [hero.id, sword].into_iter().for_each(|id| play.world.set_spin(id, 6.0).unwrap());
        play.walk(&mut hero, 0.0, 20);
        assert_near(play.world.body(sword).unwrap().local_angle(), 2.0, 0.001);
        assert!(stopped_turns(play, hero.id) > 0 && stopped_turns(play, sword) == 0);
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_snapshot_keeps_the_report_of_a_turn() {
    from_above(|play| {
        add_corridor(play, 14.0);
        let mut hero = tank(play, 0.0);
        play.world.turn_to(hero.id, 1.5).unwrap();
        play.frame(&mut hero, 0.0);
        let mut original = play.world.clone();
        play.world = breakout_core::World::from_snapshot(&original.snapshot()).unwrap();
        assert_eq!(play.world.checksum(), original.checksum());
        play.tick();
        original.step(play.dt).unwrap();
        assert_eq!(play.world.checksum(), original.checksum());
        assert_eq!(stopped_turns(play, hero.id), 1);
    });
}
