//! The part of a `Transform` that a body has a say in.

use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use breakout_core::angle;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    pub translation: Vec2,
    /// A quaternion, without the alignment that would pad every link.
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

/// Compares bits, so that a NaN is not a new edit in every step.
#[inline]
pub(super) fn is_same<const N: usize>(one: [f32; N], other: [f32; N]) -> bool {
    one.map(f32::to_bits) == other.map(f32::to_bits)
}

/// The angle of a rotation about z. glam's trigonometry differs between platforms, so this and [`rotation_by`] use libm's.
pub(super) fn angle_of([_, _, z, w]: [f32; 4]) -> f32 {
    if z == 0.0 {
        return 0.0;
    }
    let (z, w) = if w < 0.0 { (-z, -w) } else { (z, w) };
    (2.0 * libm::atan2(z.into(), w.into())) as f32
}

pub(super) fn rotation_by(radians: f32) -> [f32; 4] {
    let half = angle::direction(0.5 * radians);
    [0.0, 0.0, half.y, half.x]
}
