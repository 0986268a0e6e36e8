//! The picture of the textbook's game.

use breakout_core::Aabb;
use breakout_core::bounce::Zone;
use breakout_core::game::{Classic, Outcome};

use super::pieces;
use crate::canvas::{Align, Canvas};
use crate::color::Color;

const ROW_COLORS: [Color; 5] = [Color::RED, Color::ORANGE, Color::YELLOW, Color::GREEN, Color::BLUE];
const COLUMNS: usize = 4;
/// A move longer than this in one tick is a jump, and is not smeared.
const LONGEST_MOVE: f32 = 15.0;

/// The game before and after its last tick.
#[derive(Default)]
pub(super) struct Motion {
    before: Classic,
    after: Classic,
}

impl Motion {
    pub fn follow(&mut self, game: &Classic) {
        self.before = std::mem::replace(&mut self.after, game.clone());
    }

    fn between(&self, part: fn(&Classic) -> Aabb, alpha: f32) -> Aabb {
        let (before, after) = (part(&self.before), part(&self.after));
        let back = before.min - after.min;
        if back.length() > LONGEST_MOVE { after } else { after.translated(back * (1.0 - alpha)) }
    }
}

pub(super) fn draw(canvas: &mut Canvas, game: &Classic, motion: &Motion, alpha: f32) {
    pieces::sky(canvas);
    canvas.text("CLASSIC", [25.0, 10.0], Align::Left, 16.0, Color::GRAY);
    canvas.text(
        &format!("SCORE {}", pieces::grouped(game.score())),
        [375.0, 10.0],
        Align::Right,
        16.0,
        Color::WHITE,
    );
    for (index, brick) in game.bricks().enumerate() {
        if let Some(brick) = brick {
            pieces::slab(canvas, brick, 3.0, ROW_COLORS[index / COLUMNS]);
        }
    }
    let (paddle, ball) = (motion.between(Classic::paddle, alpha), motion.between(Classic::ball, alpha));
    pieces::slab(canvas, paddle, 6.0, Color::CYAN);
    pieces::ball(canvas, ball.center(), ball.size().x / 2.0, Color::WHITE);
    if game.is_waiting() && game.outcome() == Outcome::Playing {
        canvas.text("Space launches the ball", [200.0, 290.0], Align::Center, 20.0, Color::GRAY);
    }
}

pub(super) fn draw_debug(canvas: &mut Canvas, game: &Classic) {
    let zones = [Zone::Left, Zone::Middle, Zone::Right].map(|zone| game.paddle_zones().bounds(zone));
    for bounds in game.bricks().flatten().chain(zones).chain([game.ball()]) {
        canvas.outline(bounds, Color::WHITE);
    }
    let center = game.ball().center();
    canvas.line(center, center + game.velocity() * 5.0, Color::RED);
}
