//! A few bodies in lasting contact: what loses energy comes to rest, what can slide does, and neither is a hit.

use breakout_core::{Body, BodyId, Filter, Vec2, angle};
use proptest::prelude::*;

use crate::support::one_of;
use crate::support::stage::{Stage, hits};

proptest! {
    #![proptest_config(crate::support::seeded(60))]

    #[test]
    fn every_lossy_ball_comes_to_rest(seed: u64, restitution in 0.0..0.97f32, height in 1.0..300f32) {
        let mut stage = Stage::new(seed);
        stage.add_bin(100.0);
        stage.add(Body::dynamic(stage.solid(seed, 4.0)).restitution(restitution), [50.0, -4.0 - height]);
        // A true ball is still after this long, and ours may lose only half as much at each bounce.
        let ideal = (height / 500.0).sqrt() * (1.0 + restitution) / (1.0 - restitution);
        prop_assert!(stage.settles_within(2.0 * ideal + 0.5));
    }

    #[test]
    fn bodies_come_to_rest_in_a_groove(seed: u64, count in 1..6u32, depth in 40.0..600f32) {
        let mut stage = Stage::new(seed);
        let (friction, restitution) = (one_of(&mut stage.rng, &[0.0, 0.5]), one_of(&mut stage.rng, &[0.0, 0.0, 0.5]));
        for x in [-200.0, 200.0] {
            stage.add(Body::fixed(stage.segment([x, -depth], [0.0, 0.0])), Vec2::ZERO);
        }
        for place in 0..count {
            let at = [stage.rng.between(-8.0, 8.0), -40.0 - 20.0 * place as f32];
            stage.add(Body::dynamic(stage.solid(seed, 8.0)).friction(friction).restitution(restitution), at);
        }
        // With no friction, two that lean on each other across the bottom may go on swaying by a hair,
        // more slowly than one step of gravity moves them.
        let may_sway = friction == 0.0 && count > 1;
        let is_still = stage.settles_within(30.0);
        let top_speed = stage.world.bodies().map(|body| body.velocity().length()).fold(0.0, f32::max) / stage.unit;
        prop_assert!(is_still || (may_sway && top_speed < 1000.0 * stage.dt), "{top_speed}");
    }

    #[test]
    fn a_few_bodies_come_to_rest_in_a_box_and_touch_something(seed: u64, count in 2..14u32, width in 40.0..120f32) {
        let mut stage = Stage::new(seed);
        stage.add_bin(width);
        let drop = |place: u32| {
            let (radius, x) = (stage.rng.between(6.0, 12.0), stage.rng.between(12.0, width - 12.0));
            stage.add(Body::dynamic(stage.solid(seed, radius)), [x, -30.0 - 25.0 * place as f32])
        };
        let ids: Vec<BodyId> = (0..count).map(drop).collect();
        // One may go on sliding about the floor, as nothing slows it.
        stage.settles_within(30.0);
        let mut touches = Vec::new();
        for id in ids {
            stage.world.touching(id, Filter::new(), &mut touches)?;
            prop_assert!(!touches.is_empty());
        }
        stage.settles_within(300.0);
        prop_assert_eq!(hits(&stage.run(1.0)), 0);
    }

    #[test]
    fn any_number_of_balls_slide_down_a_ramp_when_its_gate_opens(seed: u64, count in 1..40u32, degrees in 2.0..40f32) {
        let mut stage = Stage::new(seed);
        let down = angle::direction(degrees.to_radians());
        stage.add(Body::fixed(stage.segment(down * -1000.0, down * 1000.0)), Vec2::ZERO);
        let gate = stage.add(Body::fixed(stage.segment(Vec2::ZERO, down.perp() * -200.0)), Vec2::ZERO);
        let ball = |place: u32| {
            stage.add(Body::dynamic(stage.circle(8.0)), down * (-10.0 - 17.0 * place as f32) - down.perp() * 8.0)
        };
        let balls: Vec<BodyId> = (0..count).map(ball).collect();
        stage.run(4.0);
        let starts: Vec<Vec2> = balls.iter().map(|&ball| stage.position(ball)).collect();
        stage.world.remove(gate)?;
        stage.run(0.5);
        for (ball, start) in balls.into_iter().zip(starts) {
            let slid = (stage.position(ball) - start).dot(down);
            prop_assert!(slid > 0.7 * 125.0 * down.y, "{slid}");
        }
    }

    #[test]
    fn a_smooth_ball_slides_off_a_round_top_with_one_hit(seed: u64, degrees in 0.5..20f32, rows in 0..4u32) {
        let mut stage = Stage::new(seed);
        stage.add_bin(270.0);
        let ball = Body::dynamic(stage.circle(30.0));
        let in_heap = |place: u32| [30.0 + 60.0 * (place % 4) as f32 + 30.0 * (place / 4 % 2) as f32, -30.0 - 51.97 * (place / 4) as f32];
        let heap: Vec<BodyId> = (0..4 * rows).map(|place| stage.add(ball, in_heap(place))).collect();
        let top = match rows {
            0 => stage.add(Body::fixed(stage.circle(30.0)), [135.0, -300.0]),
            _ => heap[heap.len() - 3],
        };
        stage.run(2.0);
        let at = stage.position(top) + angle::direction((degrees - 90.0).to_radians()) * 40.0;
        let (slider, mut events) = (stage.add(Body::dynamic(stage.circle(10.0)).mass(0.1), at), Vec::new());
        let has_slid = (0..stage.steps(3.0)).any(|_| {
            events.extend(stage.step());
            (stage.position(slider) - stage.position(top)).x > 20.0
        });
        prop_assert!(has_slid && hits(&events) <= 1, "{} hits", hits(&events));
    }

    #[test]
    fn a_stack_that_rides_or_is_woken_is_not_hit(seed: u64, count in 2..12u32, speed in prop::sample::select(vec![0.0, 30.0f32])) {
        let mut stage = Stage::new(seed);
        let velocity = stage.point([speed, 0.0]);
        stage.add(Body::kinematic(stage.rect([2000.0, 20.0])).velocity(velocity), [0.0, 10.0]);
        let add = |level: u32| {
            let block = Body::dynamic(stage.rect([16.0, 16.0])).friction(0.5).velocity(velocity).hits(1);
            let block = block.drag(one_of(&mut stage.rng, &[0.0, 1.0])).mass(one_of(&mut stage.rng, &[1.0, 20.0]));
            stage.add(block, [0.0, -8.0 - 16.0 * level as f32])
        };
        let stack: Vec<BodyId> = (0..count).map(add).collect();
        for id in stack {
            prop_assert_eq!(stage.run(0.2), []);
            stage.world.edit(id, |body| body.user_data(7))?;
        }
    }
}
