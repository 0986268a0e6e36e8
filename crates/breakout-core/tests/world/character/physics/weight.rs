//! What a character stands on.

use std::f32::consts::{PI, TAU};

use breakout_core::{Body, BodyId, Joint, Shape, Vec2, angle};

use super::play::{Play, from_the_side};
use crate::support::assert_near;
use crate::support::rigid::{GRAVITY, tumbler};

#[test]
fn a_seesaw_tips_toward_the_greater_moment() {
    from_the_side(|play| {
        for (mass, side) in [(3.0, 1.0), (1.0, -1.0), (300.0, 1.0)] {
            play.start_over();
            let plank = play.block(tumbler, [200.0, 6.0], [0.0; 2]);
            play.join(|_| Joint::hinge(None, plank, Vec2::ZERO).limits(-0.3, 0.3));
            play.block(|shape| tumbler(shape).mass(2.0), [20.0; 2], [-60.0, -13.0]);
            let mut hero = play.standing(mass, [60.0, -13.0]);
            assert!((0..180).all(|_| play.frame(&mut hero, 0.0).floor.is_some()), "{mass}: in the air");
            assert_near(play.angle(plank), 0.3 * side, 0.01);
            assert!(play.world.body(plank).unwrap().is_resting(), "{mass}: it never rests");
        }
    });
}

#[test]
fn a_raft_sinks_by_its_weight() {
    from_the_side(|play| {
        let raft = play.block(|shape| Body::dynamic(shape).mass(10.0), [80.0, 10.0], [0.0; 2]);
        play.join(|_| Joint::slider(None, raft, Vec2::ZERO, Vec2::Y).springiness(2.0, 0.7));
        let mut hero = play.hero(5.0, [10.0, -30.0]);
        play.walk(&mut hero, 0.0, 240);
        assert_near(play.position(raft).y, 15.0 * GRAVITY / (10.0 * (4.0 * PI).powi(2)), 0.1);
    });
}

#[test]
fn a_swing_carries_its_idle_rider_and_gains_nothing() {
    from_the_side(|play| {
        for mass in [0.001, 1.0, 10.0] {
            play.start_over();
            let swing = play.block(Body::dynamic, [80.0, 10.0], [-120.0, 160.0]);
            play.join(|play| Joint::rope(None, swing, Vec2::ZERO, play.point([-120.0, 160.0])));
            let (mut hero, mut farthest) = (play.standing(mass, [-120.0, 145.0]), f32::MIN);
            for _ in 0..450 {
                assert!(play.frame(&mut hero, 0.0).floor.is_some());
                farthest = farthest.max(play.position(hero.id).x);
            }
            assert_near(farthest, 117.0, 6.0);
        }
    });
}

#[test]
fn a_blow_to_its_floor_is_shared_with_its_mass() {
    from_the_side(|play| {
        for mass in [1.0, 9.0] {
            play.start_over();
            play.block(Body::fixed, [4000.0, 100.0], [0.0, 50.0]);
            let sled = play.block(Body::dynamic, [60.0, 10.0], [0.0, -5.0]);
            let mut hero = play.standing(mass, [0.0, -20.0]);
            let shot = play.ball(|shape| Body::dynamic(shape).restitution(1.0), 4.0, [-50.0, -4.0]);
            play.steer(shot, [100.0, 0.0]);
            play.walk(&mut hero, 0.0, 60);
            let momentum = play.velocity(shot).x + (1.0 + mass) * play.velocity(sled).x;
            assert_near(momentum, 100.0, 5.0);
        }
    });
}

#[test]
fn a_landing_on_a_sled_is_shared_with_its_mass() {
    from_the_side(|play| {
        play.block(Body::fixed, [4000.0, 100.0], [0.0, 50.0]);
        let sled = play.block(Body::dynamic, [200.0, 10.0], [0.0, -5.0]);
        play.steer(sled, [100.0, 0.0]);
        let mut hero = play.hero(9.0, [0.0, -30.0]);
        play.walk(&mut hero, 0.0, 60);
        assert_near(play.velocity(sled).x, 10.0, 1.0);
    });
}

/// Ten hinged planks of 24 that hang between x = 0 and 234.
fn add_bridge(play: &mut Play, change: impl Fn(Body) -> Body) -> Vec<BodyId> {
    let (end, mut planks) = (play.point([12.0, 0.0]), Vec::new());
    let plank = change(tumbler(Shape::capsule(-end, end, 4.0 * play.unit)).drag(1.0));
    for x in (0..10u8).map(|index| 24.0 * f32::from(index)) {
        let (last, plank) = (planks.last().copied(), play.add(plank, [x + 12.0, 0.0]));
        play.join(|play| Joint::hinge(last, plank, play.point([x, 0.0])));
        planks.push(plank);
    }
    play.join(|play| Joint::hinge(None, planks[9], Vec2::ZERO).local_anchors(play.point([234.0, 0.0]), end));
    play.run(3.0);
    planks
}

#[test]
fn it_crosses_a_bridge_that_sags_under_it() {
    from_the_side(|play| {
        for (mass, is_one_way) in [(1.0, false), (40.0, false), (3.0, true)] {
            play.start_over();
            let up = play.point(Vec2::NEG_Y);
            add_bridge(play, |plank| if is_one_way { plank.one_way(up) } else { plank });
            let mut hero = play.standing(mass, [20.0, -12.0]);
            for _ in 0..150 {
                let from = play.position(hero.id);
                assert!(play.frame(&mut hero, 60.0).floor.is_some(), "{mass}: in the air at {from}");
                let to = play.position(hero.id);
                assert!(to.distance(from) < 4.0, "{mass}: thrown from {from} to {to}");
            }
            assert!(play.position(hero.id).x > 165.0, "{mass}: it is at {}", play.position(hero.id));
        }
    });
}

#[test]
fn it_stands_still_on_a_stack_of_tumbling_crates_and_jumps_from_it() {
    from_the_side(|play| {
        for mass in [0.1, 30.0] {
            play.start_over();
            play.add_floor();
            let stack = [-12.0, -36.0].map(|y| play.block(tumbler, [24.0; 2], [0.0, y]));
            let mut hero = play.hero(mass, [3.0, -70.0]);
            play.walk(&mut hero, 0.0, 90);
            let (rest, mut top) = (play.position(hero.id), 0f32);
            assert!(rest.distance(Vec2::new(3.0, -58.0)) < 1.0, "{mass}: {rest}");
            assert!(stack.iter().all(|&id| play.world.body(id).unwrap().is_resting()), "{mass}: it jitters");
            hero.velocity.y = -300.0;
            for _ in 0..60 {
                play.frame(&mut hero, 0.0);
                top = top.min(play.position(hero.id).y);
            }
            assert_near(rest.y - top, 42.5, 1.0);
            assert!(play.position(hero.id).distance(rest) < 1.5, "{mass}: {}", play.position(hero.id));
        }
    });
}

#[test]
fn a_heavy_lift_does_not_press_it_into_a_ceiling() {
    from_the_side(|play| {
        play.block(Body::fixed, [200.0, 10.0], [0.0, -85.0]);
        let lift = play.block(|shape| Body::dynamic(shape).mass(1000.0), [80.0, 10.0], [0.0; 2]);
        play.join(|play| {
            let slider = Joint::slider(None, lift, Vec2::ZERO, play.point(Vec2::NEG_Y));
            slider.motor(60.0 * play.unit, 2e6 * play.unit)
        });
        let mut hero = play.hero(1.0, [0.0, -15.0]);
        play.walk(&mut hero, 0.0, 120);
        assert_near(play.position(hero.id).y, -68.0, 2.001);
    });
}

#[test]
fn it_does_not_creep_along_a_plank_that_rocks() {
    from_the_side(|play| {
        let plank = play.block(Body::kinematic, [260.0, 8.0], [0.0; 2]);
        let mut hero = play.standing(1.0, [-70.0, -14.0]);
        for frame in 1..=900u16 {
            let tilt = 0.5 * angle::direction(f32::from(frame % 90) * TAU / 90.0).y;
            play.world.turn_to(plank, tilt).unwrap();
            assert!(play.frame(&mut hero, 0.0).floor.is_some());
        }
        assert_near(play.position(hero.id).x, -70.0, 0.5);
    });
}
