//! Pictures of both games.

mod classic;
mod pieces;

use breakout_core::game::{Game, Outcome};

use crate::canvas::Canvas;

/// What a picture needs from earlier ticks. It has no effect on the game.
#[derive(Default)]
pub(super) struct View {
    classic: classic::Motion,
}

impl View {
    /// Takes note of the tick that `game` has just played.
    pub fn follow(&mut self, game: &Game) {
        if let Game::Classic(game) = game {
            self.classic.follow(game);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, game: &Game, alpha: f32, is_held_still: bool) {
        let is_paused = is_held_still || game.is_paused();
        let alpha = if is_paused || game.outcome() != Outcome::Playing { 1.0 } else { alpha };
        if let Game::Classic(game) = game {
            classic::draw(canvas, game, &self.classic, alpha);
        }
        let hint = format!("Score {}. R plays again", pieces::grouped(game.score()));
        match game.outcome() {
            Outcome::Won => canvas.banner("YOU WIN", &hint),
            Outcome::Lost => canvas.banner("GAME OVER", &hint),
            _ if is_paused => canvas.banner("PAUSED", "P resumes"),
            _ => {}
        }
    }

    pub fn draw_debug(canvas: &mut Canvas, game: &Game) {
        if let Game::Classic(game) = game {
            classic::draw_debug(canvas, game);
        }
    }
}
