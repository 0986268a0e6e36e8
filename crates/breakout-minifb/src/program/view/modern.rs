//! The picture of the modern game.

use breakout_core::game::{Bonus, Modern};
use breakout_core::{Aabb, BodyRef, Kind, Vec2};

use super::effects::Effects;
use super::{bricks, hud, pieces};
use crate::canvas::Canvas;
use crate::color::Color;

/// How far back a ball's tail reaches.
const TAIL_SECONDS: f32 = 0.05;
const TAIL_PIECES: u8 = 4;

pub(super) fn draw(canvas: &mut Canvas, game: &Modern, effects: &Effects, alpha: f32) {
    let bounds = |body: BodyRef<'_>| body.bounds().translated(body.interpolated(alpha) - body.position());
    if game.has(Bonus::Darkness) {
        canvas.clear(Color::BLACK);
    } else {
        pieces::sky(canvas);
        game.bricks().for_each(|brick| bricks::draw(canvas, brick));
    }
    if let Some(floor) = game.floor().map(bounds) {
        let glow = Aabb::new(floor.min - Vec2::Y * 14.0, [floor.max.x, floor.min.y]);
        canvas.gradient(glow, Color::BLUE.opacity(0.0), Color::BLUE.opacity(0.3));
        canvas.rect(floor, Color::BLUE);
    }
    for shot in game.shots().map(bounds) {
        canvas.rounded_rect(shot.grown(2.0), 3.5, Color::ORANGE.opacity(0.3));
        canvas.rounded_rect(shot, 1.5, Color::YELLOW);
    }
    draw_paddle(canvas, game, bounds(game.paddle()));
    effects.draw(canvas, alpha);
    game.drops().for_each(|(bonus, drop)| hud::draw_bonus(canvas, bonus, drop.interpolated(alpha)));
    game.balls().for_each(|ball| draw_ball(canvas, game, ball, alpha));
    hud::draw_walls(canvas);
    hud::draw(canvas, game);
}

fn draw_paddle(canvas: &mut Canvas, game: &Modern, bounds: Aabb) {
    if game.has_paddle_vanished() {
        return canvas.rounded_rect(bounds, 5.0, Color::CYAN.opacity(0.12));
    }
    if game.has(Bonus::Weapon) {
        for x in [bounds.min.x + 5.0, bounds.max.x - 5.0] {
            canvas.capsule([x, bounds.min.y - 4.0], [x, bounds.min.y + 4.0], 2.5, Color::ORANGE);
        }
    }
    canvas.rounded_rect(bounds.grown(3.0), 8.0, Color::CYAN.opacity(0.12));
    pieces::slab(canvas, bounds, 5.0, if game.has(Bonus::Frozen) { Color::WHITE } else { Color::CYAN });
    if game.has(Bonus::Sticky) {
        canvas.capsule(
            bounds.min + Vec2::new(6.0, 1.0),
            [bounds.max.x - 6.0, bounds.min.y + 1.0],
            2.0,
            Color::GREEN,
        );
    }
}

fn draw_ball(canvas: &mut Canvas, game: &Modern, ball: BodyRef<'_>, alpha: f32) {
    let charges = [Bonus::Energy, Bonus::Explosive, Bonus::Weak].into_iter().filter(|&bonus| game.has(bonus));
    let color = charges.fold(Color::WHITE, |color, bonus| color.mix(hud::look(bonus).2, 0.7));
    let center = ball.interpolated(alpha);
    if ball.kind() == Kind::Dynamic {
        for piece in 1..=TAIL_PIECES {
            let share = f32::from(piece) / f32::from(TAIL_PIECES);
            let end = center - ball.velocity() * TAIL_SECONDS * share;
            canvas.capsule(center, end, Modern::BALL_RADIUS * (1.0 - 0.6 * share), color.opacity(0.09));
        }
    }
    pieces::ball(canvas, center, Modern::BALL_RADIUS, color);
}
