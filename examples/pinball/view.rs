//! How the pinball table looks.

use breakout_core::{Aabb, BodyId, Result, Vec2, angle};
use breakout_minifb::{Canvas, Color};

use crate::table::{BALL_RADIUS, BUMPER_RADIUS, BUMPERS, Table};

pub fn draw(table: &Table, canvas: &mut Canvas, alpha: f32) -> Result<()> {
    let world = &table.world;
    canvas.gradient(Aabb::new(Vec2::ZERO, canvas.size()), Color::rgb(0x24_16_4a), Color::BACKGROUND);
    for &wall in &table.walls {
        let at = world.body(wall)?.position();
        for ends in world.ground(wall)?.points().windows(2) {
            canvas.capsule(at + ends[0], at + ends[1], 1.5, Color::CYAN);
        }
    }
    for (at, kicked_at) in BUMPERS.into_iter().zip(table.kicked_at) {
        let glow = kicked_at.map_or(0.0, |step| (1.0 - (world.steps() - step) as f32 / 12.0).max(0.0));
        canvas.circle(at, BUMPER_RADIUS + 6.0 * glow, Color::PURPLE.mix(Color::WHITE, glow));
        canvas.ring(at, BUMPER_RADIUS - 7.0, 3.0, Color::YELLOW);
    }
    let plunger = world.body(table.plunger)?.interpolated(alpha);
    canvas.capsule(plunger, [plunger.x, 712.0], 3.0, Color::GRAY);

    let mut draw_body = |id: BodyId, color: Color| {
        world.body(id).map(|body| {
            let shape = body.shape().turned(body.interpolated_angle(alpha));
            canvas.shape(&shape, body.interpolated(alpha), color);
        })
    };
    draw_body(table.plunger, Color::RED)?;
    table.gates.into_iter().try_for_each(|gate| draw_body(gate, Color::GREEN))?;
    draw_body(table.spinner, Color::YELLOW)?;
    table.flippers.into_iter().try_for_each(|flipper| draw_body(flipper, Color::ORANGE))?;
    draw_body(table.ball, Color::WHITE)?;
    let ball = world.body(table.ball)?;
    let spot = angle::direction(ball.interpolated_angle(alpha)) * 0.55 * BALL_RADIUS;
    canvas.circle(ball.interpolated(alpha) + spot, 2.0, Color::GRAY);
    Ok(())
}
