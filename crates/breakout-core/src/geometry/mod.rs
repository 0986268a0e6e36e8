//! Overlap, distance and sweep of any two shapes, with no world.
//!
//! Each shape comes with its position, and points are in the frame of those positions. Every normal has
//! length 1 and points from the second shape to the first. Two shapes *touch* when their gap or overlap is
//! within the rounding of their coordinates, about one part in four million. Touching is not overlapping.
//!
//! ```
//! use breakout_core::{Shape, Vec2, geometry};
//!
//! let (ball, wall) = (Shape::circle(5.0), Shape::rect([2.0, 200.0]));
//! let hit = geometry::sweep(&ball, [100.0, 0.0], [88.0, 0.0], &wall, [150.0, 0.0])?.unwrap();
//! assert_eq!((hit.fraction, hit.normal), (0.5, Vec2::NEG_X));
//! # Ok::<(), breakout_core::Error>(())
//! ```

mod advance;
mod convex;
mod hull;
mod manifold;
mod mass;
mod obstacle;
mod pair;
mod placed;
mod rounded_box;
mod shortcuts;
mod swing;
#[cfg(test)]
mod tests;

pub(crate) use advance::{Leeway, Moving, passes_clear};
pub(crate) use convex::Convex;
pub(crate) use manifold::{Face, Manifold};
pub(crate) use mass::MassShares;
pub(crate) use obstacle::{Impact, Meeting, Separation};
pub(crate) use pair::Pair;
pub(crate) use placed::{PlacedShape, is_short, swept_box};
pub(crate) use swing::Swing;

use glam::{DVec2, Vec2, Vec4};

use crate::error::{Result, check_vector};
use crate::math::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::{Aabb, twice};
use crate::shape::Shape;

/// How two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// How far the first must move along `normal` to part them, which is the shortest way.
    pub depth: f32,
    /// The first shape's way out.
    pub normal: Vec2,
}

/// How far apart two shapes are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// The gap between them. If they overlap, it is minus the depth.
    pub distance: f32,
    /// The direction from the second shape to the first, or the first's way out.
    pub normal: Vec2,
    /// The first shape's closest (or deepest) point. Between parallel faces it is the middle of what they share.
    pub point_a: Vec2,
    /// The matching point of the second shape.
    pub point_b: Vec2,
}

/// Where a moving shape or a ray first touches a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The share of the move that is made by then, from 0 to 1.
    pub fraction: f32,
    /// Where they touch, on the surface of the shape that is hit.
    pub point: Vec2,
    /// Points out of the shape that is hit.
    pub normal: Vec2,
}

/// How deep `a` is in `b`, or `None` if they are apart or only touch.
#[inline]
pub fn overlap(
    a: &Shape,
    a_at: impl Into<Vec2>,
    b: &Shape,
    b_at: impl Into<Vec2>,
) -> Result<Option<Overlap>> {
    let (a, b) = (place(a, a_at.into())?, place(b, b_at.into())?);
    let found = Pair::new(&a, &b).overlap();
    Ok(found.map(|found| Overlap { depth: -found.gap as f32, normal: found.normal.as_vec2() }))
}

/// The distance between `a` and `b`, with their closest points.
pub fn distance(a: &Shape, a_at: impl Into<Vec2>, b: &Shape, b_at: impl Into<Vec2>) -> Result<Distance> {
    let (a, b) = (place(a, a_at.into())?, place(b, b_at.into())?);
    let Separation { gap, normal, .. } = Pair::new(&a, &b).separation();
    let point = a.contact_point(&b, normal, gap);
    let (point_a, point_b) = ((point + normal * gap).as_vec2(), point.as_vec2());
    Ok(Distance { distance: gap as f32, normal: normal.as_vec2(), point_a, point_b })
}

/// Moves `a` from `from` by `by`, and finds where it first touches `b` while approaching.
///
/// Grazing and parting are not hits. From inside, it hits at fraction 0 with the shortest way out as normal.
/// If both shapes move, pass the difference of their moves.
#[inline(always)]
pub fn sweep(
    a: &Shape,
    from: impl Into<Vec2>,
    by: impl Into<Vec2>,
    b: &Shape,
    b_at: impl Into<Vec2>,
) -> Result<Option<Sweep>> {
    let (from, by, b_at) = (from.into(), by.into(), b_at.into());
    a.validate()?;
    b.validate()?;
    // All six numbers are tested at once. They are only gone through one by one to name the fault.
    let places = Vec4::from((from, b_at)).abs().cmple(Vec4::splat(MAX_COORDINATE));
    let moves = twice(by).abs().cmple(Vec4::splat(MAX_SPEED));
    if !(places & moves).all() {
        check_sweep(from, by, b_at)?;
    }
    if shortcuts::passes_clear(from, by, b_at, a.half() + b.half() + (a.radius() + b.radius())) {
        return Ok(None);
    }
    let (a, by, b) =
        (PlacedShape::new(a, from.as_dvec2()), by.as_dvec2(), PlacedShape::new(b, b_at.as_dvec2()));
    Ok(match Pair::new(&a, &b).sweep_likely_hit(by, 1.0) {
        Meeting::Hit(impact) => Some(Sweep::new(&a, by, &b, impact, 0.0)),
        Meeting::Inside(inside) => Some(Sweep::new(&a, by, &b, inside.into(), inside.gap)),
        Meeting::Miss | Meeting::Graze { .. } => None,
    })
}

#[cold]
fn check_sweep(from: Vec2, by: Vec2, b_at: Vec2) -> Result<()> {
    place(&Shape::POINT, from)?;
    check_move(by)?;
    place(&Shape::POINT, b_at).map(drop)
}

impl Sweep {
    #[inline(always)]
    pub(crate) fn new(
        mover: &PlacedShape<'_>,
        by: DVec2,
        target: &PlacedShape<'_>,
        impact: Impact,
        gap: f64,
    ) -> Self {
        let point = mover.moved(by * impact.time).contact_point(target, impact.normal, gap);
        Self { fraction: impact.time as f32, point: point.as_vec2(), normal: impact.normal.as_vec2() }
    }
}

impl From<Separation> for Impact {
    /// The impact of two shapes that already meet.
    fn from(Separation { normal, at_corner, .. }: Separation) -> Self {
        Self::new(0.0, normal, at_corner)
    }
}

impl Shape {
    /// Whether `point` is inside the shape, placed at `at`, or on its edge.
    pub fn contains(&self, at: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<bool> {
        let (point, shape) = (place(&Self::POINT, point.into())?, place(self, at.into())?);
        Ok(Pair::new(&point, &shape).touch().is_some())
    }

    /// Where the ray from `from` to `from + by` first hits the shape, placed at `at`. It is a [`sweep`] of a point.
    pub fn cast_ray(
        &self,
        at: impl Into<Vec2>,
        from: impl Into<Vec2>,
        by: impl Into<Vec2>,
    ) -> Result<Option<Sweep>> {
        sweep(&Self::POINT, from, by, self, at)
    }

    /// The smallest axis-aligned box that holds the shape, placed at `at`.
    pub fn bounds(&self, at: impl Into<Vec2>) -> Result<Aabb> {
        Ok(place(self, at.into())?.tight_bounds())
    }
}

/// Checks a caller's shape and position.
#[inline(always)]
pub(crate) fn place(shape: &Shape, at: Vec2) -> Result<PlacedShape<'_>> {
    shape.validate()?;
    Ok(PlacedShape::new(shape, check_vector("position", at, MAX_COORDINATE)?.as_dvec2()))
}

/// Checks the move of a caller's cast.
#[inline(always)]
pub(crate) fn check_move(by: Vec2) -> Result<DVec2> {
    Ok(check_vector("the move of a cast", by, MAX_SPEED)?.as_dvec2())
}
