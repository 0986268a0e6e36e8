//! Shapes and grounds under a linear map.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy_math::{Mat2, Vec2, vec2};
use breakout_core::{Form, Ground, Result, Shape, angle};

/// The core has no ellipse. Up to this ratio of its axes, a capsule is nearer to one than a polygon of eight corners is.
const MILD_STRETCH: f32 = 1.35;
/// The corners at each end of a static oval, which keep it within 0.13% of its curve.
const OUTLINE_CORNERS: u32 = 32;

/// -1 if it mirrors, and otherwise 1.
pub(crate) fn handedness(linear: Mat2) -> f32 {
    if linear.determinant() < 0.0 { -1.0 } else { 1.0 }
}

/// Whether it keeps circles round.
pub(crate) fn is_conformal(linear: Mat2) -> bool {
    let slack = 1e-5 * (linear.x_axis.x.abs() + linear.x_axis.y.abs());
    (linear.x_axis.perp() * handedness(linear)).abs_diff_eq(linear.y_axis, slack)
}

/// The ends and the radius of a circle or a capsule.
fn round_parts(shape: &Shape) -> Option<(Vec2, Vec2, f32)> {
    match shape.form() {
        Form::Circle { radius, .. } => Some((Vec2::ZERO, Vec2::ZERO, radius)),
        Form::Capsule { start, end, radius, .. } => Some((start, end, radius)),
        _ => None,
    }
}

/// Whether the map gives the shape a curve that is no circle's, and an area that an outline can hold.
pub(super) fn is_oval(shape: &Shape, linear: Mat2) -> bool {
    let size = linear.x_axis.length_squared() + linear.y_axis.length_squared();
    round_parts(shape).is_some_and(|(.., radius)| radius > 0.0)
        && !is_conformal(linear)
        && linear.determinant().abs() > 1e-3 * size
        && shape.validate().is_ok()
}

/// A shape that is not valid stays as it is, so that its fault is still named.
pub(crate) fn stretch_shape(shape: &Shape, linear: Mat2) -> Shape {
    if linear == Mat2::IDENTITY || shape.validate().is_err() {
        return *shape;
    }
    let [[xx, xy], [yx, yy]] = linear.to_cols_array_2d();
    match (shape.form(), round_parts(shape)) {
        (Form::Circle { radius, .. }, _) if is_conformal(linear) => {
            Shape::circle(radius * linear.x_axis.length())
        }
        (Form::Rect { size, .. }, _) if [xy, yx] == [0.0; 2] || [xx, yy] == [0.0; 2] => {
            Shape::rect((linear * size).abs())
        }
        (Form::Rect { size, .. }, _) => {
            let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
            polygon_or_segment(corners.map(|corner| linear * (corner * size)).into())
        }
        (Form::Polygon { corners, .. }, _) => {
            polygon_or_segment(corners.iter().map(|&corner| linear * corner).collect())
        }
        (_, Some((start, end, radius))) => stretch_round(start, end, radius, linear),
        _ => *shape,
    }
}

fn stretch_round(start: Vec2, end: Vec2, radius: f32, linear: Mat2) -> Shape {
    if radius == 0.0 || is_conformal(linear) {
        return Shape::capsule(linear * start, linear * end, radius * linear.x_axis.length());
    }
    let longest = longest_direction(linear);
    let axis = (end - start).try_normalize().unwrap_or(longest);
    let (along, most) = ((linear * axis).length(), (linear * longest).length());
    let area = linear.determinant().abs();
    if most * most <= MILD_STRETCH * area {
        let across = area / along;
        let extra = linear * axis * (radius * (1.0 - across / along));
        if (linear * (end - start) + 2.0 * extra).dot(linear * axis) >= 0.0 {
            return Shape::capsule(linear * start - extra, linear * end + extra, radius * across);
        }
    }
    polygon_or_segment(corners_around(start, end, radius, linear, 4))
}

pub(super) fn oval_outline(shape: &Shape, linear: Mat2) -> Result<Ground> {
    let (start, end, radius) = round_parts(shape).unwrap_or_default();
    Ground::outline(corners_around(start, end, radius, linear, OUTLINE_CORNERS))
}

/// The corners of the polygon that just holds a stretched capsule, with `count` at each end.
fn corners_around(start: Vec2, end: Vec2, radius: f32, linear: Mat2, count: u32) -> Vec<Vec2> {
    let axis = (end - start).try_normalize().unwrap_or_else(|| longest_direction(linear));
    let step = PI / count as f32;
    let reach = radius / angle::direction(0.5 * step).x;
    let cap = (0..count).map(|index| angle::rotate(axis, (index as f32 + 0.5) * step - FRAC_PI_2) * reach);
    cap.clone().map(|arm| end + arm).chain(cap.map(|arm| start - arm)).map(|corner| linear * corner).collect()
}

/// The unit vector that the map makes longest.
fn longest_direction(linear: Mat2) -> Vec2 {
    let (x, y) = (linear.x_axis, linear.y_axis);
    match vec2(x.length_squared() - y.length_squared(), 2.0 * x.dot(y)) {
        doubled if doubled.y != 0.0 => angle::direction(0.5 * angle::of(doubled)),
        doubled if doubled.x < 0.0 => Vec2::Y,
        _ => Vec2::X,
    }
}

/// A scale of 0 along one axis leaves a polygon no area.
fn polygon_or_segment(corners: Vec<Vec2>) -> Shape {
    let polygon = Shape::polygon(corners.iter().copied());
    if !matches!(polygon.validate(), Err(breakout_core::Error::NotConvex { .. })) {
        return polygon;
    }
    let farthest_from = |point: Vec2| {
        let by_distance =
            |one: &Vec2, other: &Vec2| one.distance_squared(point).total_cmp(&other.distance_squared(point));
        corners.iter().copied().max_by(by_distance).unwrap_or(point)
    };
    let start = farthest_from(corners[0]);
    Shape::segment(start, farthest_from(start))
}

pub(super) fn stretch_ground(ground: &Ground, linear: Mat2) -> Result<Ground> {
    let points = ground.points().iter().map(|&point| linear * point);
    if linear == Mat2::IDENTITY {
        Ok(ground.clone())
    } else if ground.is_outline() {
        Ground::outline(points)
    } else if let Some([radius, start, sweep]) = ground.arc_measures().filter(|_| is_conformal(linear)) {
        let hand = handedness(linear);
        Ground::arc(radius * linear.x_axis.length(), angle::of(linear.x_axis) + start * hand, sweep * hand)
    } else {
        Ground::chain(points)
    }
}
