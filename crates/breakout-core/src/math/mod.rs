//! Numbers that come out the same on every platform.

mod aabb;
pub mod angle;
mod checksum;
pub mod limits;
pub(crate) mod planes;
mod rng;
pub(crate) mod tuning;
mod twist;

pub use aabb::Aabb;
pub use checksum::Checksum;
pub use rng::Rng;
pub(crate) use twist::Twist;

use glam::{DVec2, Vec2, Vec4};

/// The smaller value. Unlike `f32::min`, it picks the same zero on every platform.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The larger value. Unlike `f32::max`, it picks the same zero on every platform.
#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// [`min`] of each component.
#[inline(always)]
pub(crate) fn min_each(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(min(a.x, b.x), min(a.y, b.y))
}

/// [`max`] of each component.
#[inline(always)]
pub(crate) fn max_each(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(max(a.x, b.x), max(a.y, b.y))
}

/// A vector in both halves of four lanes.
#[inline(always)]
pub(crate) fn twice(vector: Vec2) -> Vec4 {
    Vec4::from((vector, vector))
}

/// The larger of a vector's components, without its sign: a length that needs no square root.
#[inline(always)]
pub(crate) fn max_norm(vector: DVec2) -> f64 {
    max(vector.x.abs(), vector.y.abs())
}

/// Whether a vector has a length, and points the way of a unit `direction`.
#[inline]
pub(crate) fn is_parallel(vector: DVec2, direction: DVec2) -> bool {
    vector.perp_dot(direction).abs() < tuning::PARALLEL * vector.dot(direction)
}

/// A vector that is cut to the length `most`, if it is longer.
#[inline]
pub(crate) fn slowed_to(vector: DVec2, most: f64) -> DVec2 {
    if vector.length_squared() > most * most { vector * (most / vector.length()) } else { vector }
}

/// The cosine and the sine of an angle.
#[inline]
pub(crate) fn rotation(radians: f64) -> DVec2 {
    if radians == 0.0 {
        return DVec2::X;
    }
    let (sine, cosine) = libm::sincos(radians);
    DVec2::new(cosine, sine)
}

/// The same to within 10⁻¹⁰, and quicker for the turn of one step.
#[inline(always)]
pub(crate) fn small_rotation(radians: f64) -> DVec2 {
    let square = radians * radians;
    if square > 0.1 {
        return rotation(radians);
    }
    let series =
        |terms: [f64; 4]| terms.into_iter().rfold(1.0, |rest, term| 1.0 - square * (1.0 / term) * rest);
    DVec2::new(series([2.0, 12.0, 30.0, 56.0]), radians * series([6.0, 20.0, 42.0, 72.0]))
}

/// The same angle, from −π to π.
#[inline]
pub(crate) fn wrapped(radians: f64) -> f64 {
    if radians.abs() <= core::f64::consts::PI {
        radians
    } else {
        libm::remainder(radians, core::f64::consts::TAU)
    }
}

/// Whether a body with this acceleration leans on a surface with this normal.
#[inline]
pub(crate) fn leans_on(acceleration: DVec2, normal: DVec2) -> bool {
    acceleration.dot(normal) < -tuning::PARALLEL * max_norm(acceleration)
}
