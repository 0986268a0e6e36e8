//! How Pong looks.

use breakout_core::{Aabb, Vec2};
use breakout_minifb::{Align, Canvas, Color};

use crate::rules::{CENTER, Pong};

pub fn draw(pong: &Pong, canvas: &mut Canvas, alpha: f32) {
    for dash in 0..16u8 {
        canvas.rect(Aabb::from_center([CENTER.x, 15.0 + 30.0 * f32::from(dash)], [3.0, 16.0]), Color::SLATE);
    }
    canvas.circle(CENTER, 60.0, Color::BACKGROUND);
    canvas.ring(CENTER, 60.0, 3.0, Color::SLATE);
    for (player, side, color) in [(0, -1.0, Color::CYAN), (1, 1.0, Color::ORANGE)] {
        canvas.rect(Aabb::from_center(CENTER + Vec2::Y * 240.0 * side, [640.0, 20.0]), Color::SLATE);
        canvas.text(
            &pong.score[player].to_string(),
            [CENTER.x + 70.0 * side, 60.0],
            Align::Center,
            56.0,
            color,
        );
        let Ok(paddle) = pong.world.body(pong.paddles[player]) else { continue };
        let bounds = Aabb::from_center(paddle.interpolated(alpha), paddle.bounds().size());
        canvas.rounded_rect(bounds.grown(5.0), 9.0, color.opacity(0.15));
        canvas.rounded_rect(bounds, 4.0, color);
    }
    let Ok(ball) = pong.world.body(pong.ball) else { return };
    for age in (0..10u8).map(f32::from) {
        let at = ball.interpolated(alpha) - ball.velocity() * age * 0.008;
        canvas.circle(at, 7.0 - age * 0.5, Color::WHITE.opacity(if age == 0.0 { 1.0 } else { 0.12 }));
    }
}
