//! The chapter's functions: motion, detection and zone bounces.

use breakout_core::bounce::{self, Latch, Zone, Zones};
use breakout_core::{Aabb, Vec2, detect, motion};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn rect(x: f32, y: f32, width: f32, height: f32) -> Aabb {
    Aabb::from_corner([x, y], [width, height])
}

fn ball(x: f32, y: f32) -> Aabb {
    rect(x, y, 20.0, 20.0)
}

fn paddle_zones() -> Zones {
    Zones::new(bounce::top_strip(rect(150.0, 380.0, 100.0, 20.0), 5.0), [14.0, 71.0, 14.0]).unwrap()
}

#[test]
fn acceleration_changes_the_velocity_before_the_position() {
    let mut state = (Vec2::ZERO, Vec2::new(2.0, 0.0));
    for _ in 0..4 {
        state = motion::accelerated(state.0, state.1, [0.0, 1.0]);
    }
    assert_eq!(state, (Vec2::new(8.0, 1.0 + 2.0 + 3.0 + 4.0), Vec2::new(2.0, 4.0)));
}

#[test]
fn touching_rectangles_do_not_collide() {
    for (x, y) in [(20.0, 0.0), (-20.0, 0.0), (0.0, 20.0), (0.0, -20.0), (20.0, 20.0)] {
        assert!(!detect::rectangles(ball(0.0, 0.0), ball(x, y)));
        assert!(detect::rectangles(ball(0.0, 0.0), ball(x * 0.99, y * 0.99)));
    }
}

#[test]
fn each_edge_of_a_field_is_told_apart() {
    let crossed = |x, y| {
        let edges = detect::edges(ball(x, y), rect(0.0, 0.0, 100.0, 100.0));
        ([edges.left, edges.right, edges.top, edges.bottom], edges.any())
    };
    assert_eq!([crossed(0.0, 0.0), crossed(80.0, 80.0)], [([false; 4], false); 2]);
    assert_eq!(crossed(-1.0, 40.0), ([true, false, false, false], true));
    assert_eq!(crossed(81.0, 40.0), ([false, true, false, false], true));
    assert_eq!(crossed(40.0, -1.0), ([false, false, true, false], true));
    assert_eq!(crossed(40.0, 81.0), ([false, false, false, true], true));
}

#[test]
fn centers_collide_only_when_nearer_than_the_distance() {
    let within = |distance| detect::within_distance([1.0, 1.0], [4.0, 5.0], distance);
    assert_eq!([5.01, 5.0, -6.0, f32::NAN].map(within), [true, false, false, false]);
}

#[test]
fn cells_go_on_evenly_past_zero() {
    assert_eq!(detect::cell([-0.5, 20.0], [10.0, 20.0]), Some([-1, 1]));
    assert!(detect::same_cell([10.0, 0.0], [19.9, 19.9], [10.0, 20.0]));
    assert!(!detect::same_cell([-0.5, 0.0], [0.5, 0.0], [10.0, 20.0]));
}

#[test]
fn a_bad_point_or_size_has_no_cell() {
    for (x, size) in [(f32::NAN, 1.0), (1e20, 1.0), (1.0, 0.0), (1.0, -1.0), (1.0, f32::INFINITY)] {
        assert_eq!(detect::cell([x, 0.0], [size, 1.0]), None);
        assert!(!detect::same_cell([x, 0.0], [x, 0.0], [size, 1.0]));
    }
}

#[test]
fn the_middle_zone_is_tested_first_and_then_the_left() {
    let zones = Zones::new(rect(100.0, 0.0, 50.0, 20.0), [5.0, 40.0, 5.0]).unwrap();
    let hits = [80.0, 81.0, 85.0, 86.0, 144.0, 145.0, 149.0, 150.0].map(|x| zones.hit(ball(x, 10.0)));
    let (left, middle, right) = (Some(Zone::Left), Some(Zone::Middle), Some(Zone::Right));
    assert_eq!(hits, [None, left, left, middle, middle, right, right, None]);

    let no_middle = Zones::new(rect(100.0, 0.0, 50.0, 20.0), [25.0, 0.0, 25.0]).unwrap();
    assert_eq!(no_middle.hit(ball(115.0, 10.0)), left);
}

#[test]
fn bad_zones_are_refused_by_name() {
    let refusal = |target, width| Zones::new(target, [1.0, width, 1.0]).unwrap_err().to_string();
    assert!(refusal(ball(0.0, 0.0), -1.0).starts_with("zone width is -1.0"));
    assert!(refusal(ball(0.0, 0.0), f32::NAN).starts_with("zone width must be finite"));
    assert!(refusal(ball(f32::NAN, 0.0), 1.0).starts_with("target must be finite"));
    assert!(refusal(rect(0.0, 0.0, 1.0, -1.0), 1.0).starts_with("target height is -1.0"));
}

#[test]
fn every_zone_bounces_a_ball_from_both_directions() {
    // The zone and dx, then the velocity off a brick and off a paddle, of a ball that descends at 3.
    for (zone, dx, off_brick, off_paddle) in [
        (Zone::Left, 5.0, [-5.0, 3.0], [-5.0, -3.0]),
        (Zone::Left, -5.0, [-5.0, -3.0], [-5.0, -3.0]),
        (Zone::Middle, 5.0, [5.0, -3.0], [5.0, -3.0]),
        (Zone::Middle, -5.0, [-5.0, -3.0], [-5.0, -3.0]),
        (Zone::Right, 5.0, [5.0, -3.0], [5.0, -3.0]),
        (Zone::Right, -5.0, [5.0, 3.0], [5.0, -3.0]),
    ] {
        assert_eq!(bounce::off_brick(zone, [dx, 3.0]).to_array(), off_brick, "{zone:?} {dx}");
        assert_eq!(bounce::off_brick(zone, [dx, -3.0]).to_array(), [off_brick[0], -off_brick[1]]);
        assert_eq!(bounce::off_paddle(zone, [dx, 3.0]).to_array(), off_paddle, "{zone:?} {dx}");
        assert_eq!(bounce::off_paddle(zone, [dx, -3.0]).to_array(), [dx, -3.0], "it is rising");
    }
}

#[test]
fn a_wall_reflects_only_a_ball_that_heads_outward() {
    let field = rect(0.0, 0.0, 100.0, 100.0);
    for (corner, inward) in [(-5.0, Vec2::splat(5.0)), (85.0, Vec2::splat(-5.0))] {
        let edges = detect::edges(ball(corner, corner), field);
        assert_eq!([bounce::off_walls(edges, -inward), bounce::off_walls(edges, inward)], [inward; 2]);
    }
}

#[test]
fn the_side_of_a_paddle_does_not_rescue_a_ball() {
    let below_the_top = ball(135.0, 385.0);
    assert!(detect::rectangles(below_the_top, rect(150.0, 380.0, 100.0, 20.0)));
    assert_eq!(paddle_zones().hit(below_the_top), None);
    assert_eq!(paddle_zones().hit(ball(135.0, 384.0)), Some(Zone::Left));
}

#[test]
fn a_latch_bounces_a_ball_once_until_it_is_armed_again() {
    let (down, up) = (Vec2::new(5.0, 5.0), Vec2::new(5.0, -5.0));
    let mut latch = Latch::new(true);
    assert_eq!(latch.bounce(paddle_zones(), ball(190.0, 300.0), down), down, "a miss");
    assert_eq!(latch.bounce(paddle_zones(), ball(190.0, 370.0), up), up, "a rising ball");
    assert_eq!(latch.bounce(paddle_zones(), ball(190.0, 370.0), down), up);
    assert_eq!(latch.bounce(paddle_zones(), ball(190.0, 370.0), down), down);
    latch.arm();
    assert_eq!(latch.bounce(paddle_zones(), ball(190.0, 370.0), down), up);
}

/// Quarters are exact in `f32`, and a small range makes edges often touch.
fn any_rect() -> impl Strategy<Value = Aabb> {
    [-12..12i8, -12..12i8, 0..16i8, 0..16i8].prop_map(|quarters| {
        let [x, y, width, height] = quarters.map(|count| f32::from(count) / 4.0);
        rect(x, y, width, height)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4096,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn overlap_is_symmetric_and_agrees_with_the_expanded_rectangle(a in any_rect(), b in any_rect()) {
        prop_assert_eq!(detect::rectangles(a, b), detect::rectangles(b, a));
        prop_assert_eq!(detect::rectangles(a, b), detect::in_expanded(a.min, a.size(), b));
    }
}
