//! The frame that a child's `Transform` is in. `GlobalTransform` will not do: it is a frame late, and interpolated.

use bevy_math::{Mat2, Vec2, vec2};
use bevy_transform::components::Transform;
use breakout_core::angle;

use crate::pose::{angle_of, tilt_of};
use crate::shapes::{handedness, is_conformal};

/// A linear map, then a turn, then a shift. A body takes the last two, and its shape takes the first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub origin: Vec2,
    pub angle: f32,
    pub linear: Mat2,
}

impl Frame {
    pub const IDENTITY: Self = Self { origin: Vec2::ZERO, angle: 0.0, linear: Mat2::IDENTITY };

    /// A transform as it is seen from along z.
    pub fn of(transform: &Transform) -> Self {
        let (rotation, scale) =
            (transform.rotation.to_array(), Mat2::from_diagonal(transform.scale.truncate()));
        let linear = tilt_of(rotation).map_or(scale, |[x, y, z, w]| {
            let x_axis = vec2(1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w));
            let y_axis = vec2(2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z));
            tidied(Mat2::from_cols(x_axis, y_axis) * scale)
        });
        Self { origin: transform.translation.truncate(), angle: angle_of(rotation), linear }
    }

    /// This frame, as seen from outside `outer`.
    pub fn within(self, outer: &Self) -> Self {
        let turn = self.angle * handedness(outer.linear);
        let linear = if self.angle == 0.0 || is_conformal(outer.linear) {
            outer.linear * self.linear
        } else {
            // A stretch does not commute with a turn, and what is left over shears the shape.
            tidied(rotation(-turn) * outer.linear * rotation(self.angle) * self.linear)
        };
        Self {
            origin: outer.origin + turned(outer.linear * self.origin, outer.angle),
            angle: outer.angle + turn,
            linear,
        }
    }

    /// What is left of it in the frame of its own body.
    pub fn without_pose(self) -> Self {
        Self { linear: self.linear, ..Self::IDENTITY }
    }

    /// Under a scale of 0, this is not finite.
    pub fn point_in(&self, point: Vec2) -> Vec2 {
        let (point, [x_axis, y_axis]) =
            (turned(point - self.origin, -self.angle), [self.linear.x_axis, self.linear.y_axis]);
        if x_axis.y == 0.0 && y_axis.x == 0.0 {
            return point / vec2(x_axis.x, y_axis.y);
        }
        vec2(point.perp_dot(y_axis), x_axis.perp_dot(point)) / x_axis.perp_dot(y_axis)
    }

    pub fn angle_in(&self, angle: f32) -> f32 {
        (angle - self.angle) * handedness(self.linear)
    }

    pub fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.angle.is_finite() && self.linear.is_finite()
    }
}

pub(crate) fn turned(vector: Vec2, radians: f32) -> Vec2 {
    if radians == 0.0 { vector } else { angle::rotate(vector, radians) }
}

pub(crate) fn rotation(radians: f32) -> Mat2 {
    let x_axis = angle::direction(radians);
    Mat2::from_cols(x_axis, x_axis.perp())
}

/// Clears what only rounding has left, so that a rectangle stays one under a quarter turn.
pub(crate) fn tidied(linear: Mat2) -> Mat2 {
    let parts = linear.to_cols_array();
    let noise = 1e-6 * parts.iter().map(|part| part.abs()).sum::<f32>();
    Mat2::from_cols_array(&parts.map(|part| if part.abs() < noise { 0.0 } else { part }))
}
