//! The fast paths against the general case.

use glam::{DVec2, Vec2};

use super::{Collider, Meeting, Pair};
use crate::math::Rng;
use crate::shape::Shape;

#[test]
fn rectangles_and_circles_agree_with_the_general_sweep() {
    let (rng, mut hits) = (&mut Rng::new(1), 0);
    for case in 0..40_000 {
        // Half of the cases are whole numbers, which touch, graze and meet corner to corner.
        let mut number = |low: f32, high: f32| {
            if case % 2 == 0 { rng.between(low, high).round() } else { rng.between(low, high) }
        };
        let mut shape = |is_round: bool| {
            if is_round {
                Shape::circle(number(1.0, 4.0))
            } else {
                Shape::rect([2.0 * number(0.0, 4.0), 2.0 * number(1.0, 4.0)])
            }
        };
        let (a, b) = (shape(case % 3 == 0), shape(case % 5 < 2));
        let [at, by] =
            [10.0, 20.0].map(|range| Vec2::new(number(-range, range), number(-range, range)).as_dvec2());
        let (a, b) = (Collider::new(&a, at), Collider::new(&b, DVec2::ZERO));
        let pair = Pair::new(&a, &b);
        let (fast, general) = (pair.separation(), pair.general_separation());
        assert!((fast.gap - general.gap).abs() < 1e-9, "{a:?} {b:?}");
        assert!(case % 2 == 0 || fast.normal.abs_diff_eq(general.normal, 1e-5), "{a:?} {b:?}");
        match (pair.sweep(by, 1.0 + 1e-7), pair.general_sweep(by, 1.0 + 1e-7)) {
            (Meeting::Hit(fast), Meeting::Hit(general)) => {
                assert!((fast.time - general.time).abs() < 1e-7, "{a:?} {b:?} {by}");
                assert!((fast.normal - general.normal).dot(by).abs() < 1e-5, "{a:?} {b:?} {by}");
                hits += 1;
            }
            (Meeting::Inside(_), Meeting::Inside(_))
            | (Meeting::Miss | Meeting::Graze { .. }, Meeting::Miss | Meeting::Graze { .. }) => {}
            other => panic!("{a:?} {b:?} {by}: {other:?}"),
        }
    }
    assert!(hits > 4000);
}
