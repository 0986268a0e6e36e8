//! Pairs of shapes, with no world.

use breakout_core::geometry::{distance, overlap, sweep};
use breakout_core::{Aabb, Form, Rng, Shape, Vec2};
use proptest::prelude::*;

use crate::support::{any_point, any_shape};

const ORIGIN: Vec2 = Vec2::ZERO;

#[test]
fn each_shape_has_its_area() {
    let pi = std::f32::consts::PI;
    for (shape, area) in [
        (Shape::rect([4.0, 2.0]), 8.0),
        (Shape::rect([4.0, 2.0]).shifted([9.0, 1.0]).turned(1.0), 8.0),
        (Shape::circle(2.0), 4.0 * pi),
        (Shape::capsule([1.0, 1.0], [4.0, 5.0], 1.0), 10.0 + pi),
        (Shape::segment([0.0, 0.0], [3.0, 4.0]), 0.0),
        (Shape::polygon([[5.0, 5.0], [5.0, 8.0], [9.0, 5.0]]), 6.0),
    ] {
        assert!((shape.area().unwrap() - area).abs() < 1e-4, "{shape:?}");
    }
    assert!(Shape::circle(-1.0).area().is_err());
}

#[test]
fn a_box_on_a_wider_box_touches_at_the_middle_of_their_shared_face() {
    let found = distance(&Shape::rect([4.0, 2.0]), [9.0, -5.0], &Shape::rect([20.0, 2.0]), ORIGIN).unwrap();
    assert_eq!((found.distance, found.normal), (3.0, Vec2::NEG_Y));
    assert_eq!((found.point_a, found.point_b), (Vec2::new(8.5, -4.0), Vec2::new(8.5, -1.0)));
}

#[test]
fn touching_is_not_overlapping_but_an_edge_holds_a_point() {
    let square = Shape::rect([2.0, 2.0]);
    assert_eq!(overlap(&square, [2.0, 0.5], &square, ORIGIN), Ok(None));
    let found = overlap(&square, [1.5, 0.5], &square, ORIGIN).unwrap().unwrap();
    assert_eq!((found.depth, found.normal), (0.5, Vec2::X));
    assert_eq!(
        (square.contains(ORIGIN, [1.0, 0.0]), square.contains(ORIGIN, [1.01, 0.0])),
        (Ok(true), Ok(false))
    );
}

#[test]
fn a_ray_finds_a_small_circle_from_a_million_radii_away() {
    let hit = Shape::circle(0.5).cast_ray(ORIGIN, [-500_000.0, 0.3], [1e6, 0.0]).unwrap().unwrap();
    assert!(
        hit.normal.abs_diff_eq(Vec2::new(-0.8, 0.6), 1e-6)
            && hit.point.abs_diff_eq(Vec2::new(-0.4, 0.3), 1e-6)
    );
}

#[test]
fn bounds_follow_a_shape_that_lies_off_its_position() {
    let bounds = Shape::capsule([2.0, 3.0], [6.0, 4.0], 1.0).bounds([10.0, 0.0]);
    assert_eq!(bounds, Ok(Aabb::new([11.0, 2.0], [17.0, 5.0])));
}

#[test]
fn a_polygon_may_wind_either_way_and_repeat_itself() {
    let untidy = Shape::polygon([[0.0, 0.0], [0.0, 4.0], [2.0, 2.0], [4.0, 0.0], [4.0, 0.0], [0.0, 0.0]]);
    let Form::Polygon { corners, .. } = untidy.form() else { panic!("{untidy:?}") };
    assert_eq!(corners, [[4.0, 0.0], [0.0, 4.0], [0.0, 0.0]].map(Vec2::from));
    assert_eq!(Shape::polygon(corners.iter().copied()), untidy);
}

#[test]
fn a_bad_shape_is_refused_with_its_cause() {
    let star = (0..5u8).map(|point| breakout_core::angle::direction(f32::from(point) * 144f32.to_radians()));
    for (shape, cause) in [
        (Shape::circle(-1.0), "radius is -1.0"),
        (Shape::circle(f32::NAN), "radius must be finite, but is NaN"),
        (Shape::rect([4.0, 3e7]), "size (height) is 30000000.0"),
        (Shape::capsule([0.0, f32::INFINITY], ORIGIN, 1.0), "a point of a shape must be finite"),
        (Shape::polygon([[0.0, 0.0], [10.0, 0.0], [2.0, 2.0], [0.0, 10.0]]), "convex"),
        (Shape::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "area"),
        (Shape::polygon(star), "convex"),
        (Shape::polygon([[0.0, 0.0], [1.0, 0.0]]), "corners of a polygon is 2"),
        (Shape::polygon(std::iter::repeat(ORIGIN)), "corners of a polygon"),
    ] {
        let error = sweep(&Shape::circle(1.0), ORIGIN, Vec2::X, &shape, ORIGIN).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(3000))]

    #[test]
    fn distance_is_symmetric_and_its_points_lie_on_the_shapes(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (a, b, at) = (any_shape(rng, 10.0), any_shape(rng, 10.0), any_point(rng, 15.0));
        let (found, back) = (distance(&a, at, &b, ORIGIN)?, distance(&b, ORIGIN, &a, at)?);
        prop_assert!((found.distance - back.distance).abs() < 1e-5 && found.normal.abs_diff_eq(-back.normal, 1e-5));
        prop_assert_eq!(overlap(&a, at, &b, ORIGIN)?.map(|overlap| -overlap.depth), Some(found.distance).filter(|&gap| gap < 0.0));
        prop_assert!(distance(&a, at - found.normal * found.distance, &b, ORIGIN)?.distance.abs() < 1e-4);
        let dot = Shape::circle(0.0);
        prop_assert!(distance(&dot, found.point_a, &a, at)?.distance.abs() < 1e-4);
        prop_assert!(distance(&dot, found.point_b, &b, ORIGIN)?.distance.abs() < 1e-4);
    }

    #[test]
    fn a_sweep_agrees_with_creeping_up_by_distance(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (a, b, from) = (any_shape(rng, 10.0), any_shape(rng, 10.0), rng.direction() * 25.0);
        let by = any_point(rng, 15.0) - from * 1.3;
        let gap = |fraction: f32| distance(&a, from + by * fraction, &b, ORIGIN).unwrap();
        let hit = sweep(&a, from, by, &b, ORIGIN)?;
        let end = hit.map_or(1.0, |hit| hit.fraction);
        let mut fraction = 0.0;
        while fraction < end {
            prop_assert!(gap(fraction).distance > -1e-4);
            fraction += gap(fraction).distance.max(1e-2) / by.length();
        }
        if let Some(hit) = hit {
            prop_assert!(gap(end).distance.abs() < 1e-4 && hit.normal.dot(by) < 0.0);
            let before = distance(&a, from + by * end + hit.normal * 0.1, &b, ORIGIN)?;
            prop_assert!(before.normal.abs_diff_eq(hit.normal, 1e-3) && before.point_b.abs_diff_eq(hit.point, 1e-2));
        }
    }
}
