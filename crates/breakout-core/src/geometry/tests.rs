//! The fast paths against the general case.

use alloc::format;

use glam::{DVec2, Vec2};

use super::rounded_box::{Disc, RoundedBox};
use super::{Meeting, Pair, PlacedShape, obstacle, shortcuts, swept_box};
use crate::math::Rng;
use crate::math::tuning::TOUCH;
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
        let (a, b) = (PlacedShape::new(&a, at), PlacedShape::new(&b, DVec2::ZERO));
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

#[test]
fn a_circle_beside_a_turned_solid_agrees_with_the_general_separation() {
    let rng = &mut Rng::new(7);
    for case in 0..20_000 {
        let size = Vec2::new(rng.between(1.0, 9.0), rng.between(1.0, 9.0));
        let solid = [
            Shape::rect(size),
            Shape::rect([size.x, 0.0]),
            Shape::rect([0.0, size.y]),
            Shape::rect([0.0, 0.0]),
            Shape::segment(-size, [1.0, 0.0]),
            Shape::capsule(size, [0.0, 1.0], 2.0),
            Shape::polygon([[0.0, 0.0], [size.x, 0.0], [1.0, size.y]]),
        ][case % 7];
        let (circle, at) = (Shape::circle(rng.between(0.5, 3.0)), rng.direction() * rng.between(0.1, 12.0));
        let circle = PlacedShape::new(&circle, at.as_dvec2());
        let solid = solid.with_corners();
        let solid = PlacedShape::new(&solid, DVec2::ZERO).turned(rng.direction().as_dvec2().normalize());
        let pair = Pair::new(&circle, &solid);
        let (fast, general) = (pair.separation(), pair.general_separation());
        assert!((fast.gap - general.gap).abs() < 1e-9, "{circle:?} {solid:?}");
        assert!(fast.normal.abs_diff_eq(general.normal, 1e-6), "{circle:?} {solid:?}");
    }
}

#[test]
fn the_shortcuts_give_the_bits_of_the_full_sweep() {
    let (rng, mut hits) = (&mut Rng::new(2), 0);
    for case in 0..200_000 {
        // Whole numbers touch and graze, and a nudge puts them on either side of the tolerance.
        let origin = DVec2::splat([0.0, 1e3, 1e6][case % 3]);
        let nudge = (origin.x + 10.0) * TOUCH * [0.0, 0.3, 3.0, 30.0, 1e5][case % 5];
        let mut number = |range: f32| {
            f64::from(rng.between(-range, range).round()) + nudge * f64::from(rng.between(-1.0, 1.0))
        };
        let [at, by] = [8.0, 12.0].map(|range| DVec2::new(number(range), number(range)));
        let [a, b] = [0.0, 1.0].map(|least| {
            let size = Vec2::new(rng.between(least, 4.0), rng.between(least, 4.0)).round();
            if rng.below(2) == 0 { Shape::circle(size.x) } else { Shape::rect(size * 2.0) }
        });
        let (a, b) = (PlacedShape::new(&a, origin + at), PlacedShape::new(&b, origin));
        let (pair, horizon) = (Pair::new(&a, &b), [0.25, 1.0, f64::INFINITY][case / 3 % 3]);
        let (half, radius, from) = (a.half + b.half, a.radius + b.radius, a.at - b.at);
        let full = if half == DVec2::ZERO {
            obstacle::sweep(Disc { radius }, from, by, horizon, pair.tolerance())
        } else {
            obstacle::sweep(
                RoundedBox { half, radius, is_thin: a.thickness == 0.0 },
                from,
                by,
                horizon,
                pair.tolerance(),
            )
        };
        let quick = pair.sweep(by, horizon);
        hits += u32::from(matches!(full, Meeting::Hit(_)));
        // A graze that is out of reach is as good as a miss.
        assert!(
            format!("{quick:?}") == format!("{full:?}")
                || matches!((quick, full), (Meeting::Miss, Meeting::Graze { .. })),
            "{a:?} {b:?} {by} {horizon}: {quick:?} {full:?}"
        );
    }
    assert!(hits > 15_000);
}

#[test]
fn no_pair_that_meets_is_taken_to_pass_clear() {
    let (rng, mut clear) = (&mut Rng::new(3), 0);
    for case in 0..100_000 {
        let scale = libm::powf(10.0, rng.between(-6.0, 5.0));
        let mut vector =
            |range: f32| Vec2::new(rng.between(-range, range), rng.between(-range, range)).round() * scale;
        let (at, by) = (vector([5.0, 90.0][case % 2]), vector([0.0, 9.0, 3000.0][case % 3]));
        let (from, a, b) =
            (at + vector(6.0), Shape::rect(vector(3.0).abs() * 2.0), Shape::rect(vector(3.0).abs() * 2.0));
        if shortcuts::passes_clear(from, by, at, a.half() + b.half()) {
            let (a, b) = (PlacedShape::new(&a, from.as_dvec2()), PlacedShape::new(&b, at.as_dvec2()));
            let meeting = Pair::new(&a, &b).general_sweep(by.as_dvec2(), 1.0);
            assert!(matches!(meeting, Meeting::Miss | Meeting::Graze { .. }), "{a:?} {b:?} {by}");
            clear += 1;
        }
    }
    assert!(clear > 30_000);
}

#[test]
fn a_box_that_jumps_from_a_seam_does_not_catch_on_the_next_tile() {
    let (hero, tile) = (Shape::rect([2.0, 2.0]), Shape::rect([16.0, 16.0]));
    let tile = PlacedShape::new(&tile, DVec2::splat(1000.0));
    // It is nearly a tolerance deep in the tile's top, and a little less in its side.
    let depths = DVec2::new(0.8, 0.9) * 2000.0 * TOUCH;
    let hero = PlacedShape::new(&hero, tile.at - 9.0 + depths);
    assert!(matches!(Pair::new(&hero, &tile).sweep(DVec2::new(1.0, -1.0), 1.0), Meeting::Miss));
}

#[test]
fn the_boxes_of_shapes_that_touch_meet() {
    let rng = &mut Rng::new(4);
    for _ in 0..100_000 {
        let mut size = || libm::powf(10.0, rng.between(-3.0, 7.0));
        let [half, other_half, at] = [(); 3].map(|()| Vec2::new(size(), size()));
        let one = PlacedShape::rect(at.as_dvec2() * rng.direction().as_dvec2(), half.as_dvec2());
        let axis = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y][rng.below(4) as usize];
        let other =
            PlacedShape::rect(one.at + axis * (one.half + other_half.as_dvec2()), other_half.as_dvec2());
        let other = other.moved(axis * one.tolerance(&other));
        let bounds = swept_box(one.at, one.at, half);
        assert!(
            bounds.meets(&swept_box(other.at, other.at, other_half)) && bounds.meets(&other.bounds()),
            "{one:?} {other:?}"
        );
    }
}
