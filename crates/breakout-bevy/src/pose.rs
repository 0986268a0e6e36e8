//! The part of a `Transform` that a body has a say in.

use std::f32::consts::TAU;

use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use breakout_core::angle;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pose {
    pub translation: Vec2,
    /// A quaternion, without the alignment that would pad every body.
    pub rotation: [f32; 4],
}

impl Pose {
    #[inline]
    pub fn of(transform: &Transform) -> Self {
        Self { translation: transform.translation.truncate(), rotation: transform.rotation.to_array() }
    }

    #[inline]
    pub fn write(&self, transform: &mut Transform) {
        transform.translation = self.translation.extend(transform.translation.z);
        transform.rotation = Quat::from_array(self.rotation);
    }

    #[inline]
    pub fn is_at(&self, other: &Self) -> bool {
        is_same(self.translation.to_array(), other.translation.to_array())
    }

    #[inline]
    pub fn is_turned_as(&self, other: &Self) -> bool {
        is_same(self.rotation, other.rotation)
    }

    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        self.is_at(other) & self.is_turned_as(other)
    }

    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.iter().all(|part| part.is_finite())
    }

    /// The pose that is the share `alpha` of the way to `end`.
    #[inline]
    pub fn toward(&self, end: &Self, alpha: f32) -> Self {
        let rotation = match self.is_turned_as(end) {
            true => end.rotation,
            false => Quat::from_array(self.rotation).slerp(Quat::from_array(end.rotation), alpha).to_array(),
        };
        Self { translation: self.translation + (end.translation - self.translation) * alpha, rotation }
    }
}

/// Whether a `Transform` has just this pose.
#[inline(always)]
pub(crate) fn has_pose(transform: &Transform, translation: Vec2, rotation: &[f32; 4]) -> bool {
    is_same_vector(transform.translation.truncate(), translation)
        && is_same(transform.rotation.to_array(), *rotation)
}

#[inline(always)]
pub(crate) fn is_same_vector(one: Vec2, other: Vec2) -> bool {
    is_same(one.to_array(), other.to_array())
}

/// Compares bits, so that a NaN is not a new edit in every step.
#[inline]
pub(crate) fn is_same<const N: usize>(one: [f32; N], other: [f32; N]) -> bool {
    one.map(f32::to_bits) == other.map(f32::to_bits)
}

/// A rotation is a tilt out of the plane, and then a turn about z by this angle. One that shows an entity's back counts as
/// tilted by a half turn about y.
///
/// glam's trigonometry differs between platforms, so this and [`rotation_by`] use libm's.
pub(crate) fn angle_of([x, y, z, w]: [f32; 4]) -> f32 {
    let (sine, cosine) = if x * x + y * y > z * z + w * w { (-x, y) } else { (z, w) };
    if sine == 0.0 {
        return 0.0;
    }
    let (sine, cosine) = if cosine < 0.0 { (-sine, -cosine) } else { (sine, cosine) };
    (2.0 * libm::atan2(sine.into(), cosine.into())) as f32
}

/// The tilt of a rotation, unless it has none.
pub(crate) fn tilt_of(rotation: [f32; 4]) -> Option<[f32; 4]> {
    let [x, y, z, w] = rotation;
    match () {
        () if x * x + y * y < 1e-10 => None,
        () if z * z + w * w < 1e-10 => Some(HALF_TURN_ABOUT_Y),
        () => Some(turned_by(rotation, -angle_of(rotation))),
    }
}

pub(crate) const HALF_TURN_ABOUT_Y: [f32; 4] = [0.0, 1.0, 0.0, 0.0];

pub(crate) fn rotation_by(radians: f32) -> [f32; 4] {
    let half = angle::direction(0.5 * radians);
    [0.0, 0.0, half.y, half.x]
}

/// A rotation, and then a turn about z.
pub(crate) fn turned_by([x, y, z, w]: [f32; 4], radians: f32) -> [f32; 4] {
    let half = angle::direction(0.5 * radians);
    let (across, along) = (half.rotate(Vec2::new(x, y)), half.rotate(Vec2::new(w, z)));
    [across.x, across.y, along.y, along.x]
}

/// The shorter turn from one angle to another.
pub(crate) fn turn_between(from: f32, to: f32) -> f32 {
    libm::remainderf(to - from, TAU)
}
