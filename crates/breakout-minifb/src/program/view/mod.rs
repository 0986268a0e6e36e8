//! Pictures of both games.

mod bricks;
mod classic;
mod effects;
mod hud;
mod modern;
mod pieces;

use breakout_core::game::{Game, Outcome, Rules};

use crate::canvas::Canvas;

/// What a picture needs from earlier ticks. It has no effect on the game.
#[derive(Default)]
pub(super) struct View {
    classic: classic::Motion,
    effects: effects::Effects,
}

impl View {
    /// Takes note of the tick that `game` has just played.
    pub fn follow(&mut self, game: &Game) {
        match game {
            Game::Classic(game) => self.classic.follow(game),
            Game::Modern(game) => self.effects.follow(game),
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, game: &Game, alpha: f32, is_held_still: bool) {
        let is_paused = is_held_still || game.is_paused();
        let alpha = if is_paused || game.outcome() != Outcome::Playing { 1.0 } else { alpha };
        match game {
            Game::Classic(game) => classic::draw(canvas, game, &self.classic, alpha),
            Game::Modern(game) => modern::draw(canvas, game, &self.effects, alpha),
            _ => {}
        }
        let may_go_on = matches!(game, Game::Modern(game) if game.rules() > Rules::First && game.outcome() == Outcome::Lost);
        let keys = if may_go_on { "Space tries this level again. R restarts" } else { "R plays again" };
        let hint = format!("Score {}. {keys}", pieces::grouped(game.score()));
        match game.outcome() {
            Outcome::Won => canvas.banner("YOU WIN", &hint),
            Outcome::Finished => canvas.banner("NO MORE LEVELS", &hint),
            Outcome::Lost => canvas.banner("GAME OVER", &hint),
            _ if is_paused => canvas.banner("PAUSED", "P resumes"),
            _ => {}
        }
    }

    pub fn draw_debug(canvas: &mut Canvas, game: &Game) {
        match game {
            Game::Classic(game) => classic::draw_debug(canvas, game),
            Game::Modern(game) => canvas.debug_lines(game.world()),
            _ => {}
        }
    }
}
