//! What the two games draw alike.

use breakout_core::{Aabb, Vec2};

use crate::canvas::Canvas;
use crate::color::Color;

pub(super) fn sky(canvas: &mut Canvas) {
    canvas.gradient(Aabb::new(Vec2::ZERO, canvas.size()), Color::rgb(0x0a_0d_1c), Color::rgb(0x1b_1d_42));
}

/// A slab that is lit from above.
pub(super) fn slab(canvas: &mut Canvas, bounds: Aabb, radius: f32, color: Color) {
    canvas.rounded_rect(bounds, radius, color.mix(Color::BLACK, 0.38));
    canvas.rounded_rect(Aabb::new(bounds.min, bounds.max - Vec2::Y * 2.0), radius, color);
    let inset = radius.max(3.0);
    let shine = Aabb::from_corner(bounds.min + Vec2::new(inset, 2.0), [bounds.size().x - 2.0 * inset, 2.0]);
    canvas.rounded_rect(shine, 1.0, Color::WHITE.opacity(0.3));
}

pub(super) fn ball(canvas: &mut Canvas, center: Vec2, radius: f32, color: Color) {
    canvas.circle(center, radius + 4.0, color.opacity(0.1));
    canvas.circle(center, radius + 2.0, color.opacity(0.14));
    canvas.circle(center, radius, color.mix(Color::SLATE, 0.25));
    canvas.circle(center - radius * 0.14, radius * 0.8, color);
}

/// A number with commas between its thousands.
pub(super) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
