//! The frame that a child's `Transform` is in. `GlobalTransform` will not do: it is a frame late, and interpolated.

use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::angle;

use super::pose::{angle_of, is_same};

/// A scale, then a turn, then a shift.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    origin: Vec2,
    angle: f32,
    scale: Vec2,
}

impl Default for Frame {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, angle: 0.0, scale: Vec2::ONE }
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let numbers = |it: &Self| [it.origin.x, it.origin.y, it.angle, it.scale.x, it.scale.y];
        is_same(numbers(self), numbers(other))
    }
}

impl Frame {
    pub fn of(transform: &Transform) -> Self {
        Self {
            origin: transform.translation.truncate(),
            angle: angle_of(transform.rotation.to_array()),
            scale: transform.scale.truncate(),
        }
    }

    pub fn scale_of(transform: &Transform) -> Self {
        Self { scale: transform.scale.truncate(), ..Self::default() }
    }

    /// This frame, as seen from outside `outer`.
    pub fn within(self, outer: Self) -> Self {
        Self {
            origin: outer.point_out(self.origin),
            angle: outer.angle_out(self.angle),
            scale: self.scale * outer.scale,
        }
    }

    pub fn point_out(&self, point: Vec2) -> Vec2 {
        self.origin + turned(point * self.scale, self.angle)
    }

    pub fn point_in(&self, point: Vec2) -> Vec2 {
        turned(point - self.origin, -self.angle) / self.scale
    }

    pub fn angle_out(&self, angle: f32) -> f32 {
        self.angle + angle * self.handedness()
    }

    pub fn angle_in(&self, angle: f32) -> f32 {
        (angle - self.angle) * self.handedness()
    }

    /// A mirror reverses every turn.
    fn handedness(&self) -> f32 {
        if (self.scale.x < 0.0) == (self.scale.y < 0.0) { 1.0 } else { -1.0 }
    }
}

fn turned(vector: Vec2, radians: f32) -> Vec2 {
    if radians == 0.0 { vector } else { angle::rotate(vector, radians) }
}
