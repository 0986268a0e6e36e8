//! Turns a caller's corners into a strictly convex polygon of one winding.

use glam::{DVec2, Vec2};

use crate::error::{Error, Result};
use crate::math::limits::MAX_CORNERS;
use crate::math::tuning::{ROUNDING, TOUCH};
use crate::math::{max, max_norm, min};

/// The corners that turn, wound from +x toward +y, and how many there are. Tidy corners come back unchanged.
pub(super) fn tidy(given: &[Vec2]) -> Result<([Vec2; MAX_CORNERS], usize)> {
    let mut corners = [Vec2::ZERO; MAX_CORNERS];
    let mut count = given.len();
    corners[..count].copy_from_slice(given);
    let first = given[0].as_dvec2();
    if sides(given).map(|(start, side)| (start - first).perp_dot(side)).sum::<f64>() < 0.0 {
        corners[..count].reverse();
    }
    let slack = TOUCH * given.iter().map(|corner| max_norm(corner.as_dvec2())).fold(0.0, max);
    while let Some(index) = (0..count).find(|&index| count > 3 && is_idle(&corners[..count], index, slack)) {
        corners.copy_within(index + 1..count, index);
        count -= 1;
    }
    corners[count..].fill(Vec2::ZERO);
    // Every corner lies inside every side but its own two, which also rules out a star and a line.
    for (index, (start, side)) in sides(&corners[..count]).enumerate() {
        let mut others = (2..count).map(|step| corners[(index + step) % count].as_dvec2() - start);
        if others.any(|other| side.perp_dot(other) <= ROUNDING * max_norm(side) * max_norm(other)) {
            return Err(Error::NotConvex { corner: corners[(index + 1) % count] });
        }
    }
    Ok((corners, count))
}

/// Whether a corner repeats its neighbor or lies on the side between its neighbors, but for rounding.
fn is_idle(corners: &[Vec2], index: usize, slack: f64) -> bool {
    let corner = |step: usize| corners[(index + step) % corners.len()].as_dvec2();
    let (before, after) = (corner(0) - corner(corners.len() - 1), corner(1) - corner(0));
    let turn = before.perp_dot(after);
    before.dot(after) >= 0.0
        && turn <= ROUNDING * max_norm(before) * max_norm(after)
        && turn >= -slack * max_norm(before + after)
}

/// A third of the polygon's least width, which is the radius of a circle that surely fits inside.
pub(super) fn thickness(corners: &[Vec2]) -> f32 {
    let width = |(start, side): (DVec2, DVec2)| {
        corners.iter().map(|corner| side.perp_dot(corner.as_dvec2() - start)).fold(0.0, max) / side.length()
    };
    (sides(corners).map(width).fold(f64::INFINITY, min) / 3.0) as f32
}

/// Each side's start and vector.
fn sides(corners: &[Vec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let ends = corners.iter().cycle().skip(1);
    corners.iter().zip(ends).map(|(start, end)| (start.as_dvec2(), end.as_dvec2() - start.as_dvec2()))
}
