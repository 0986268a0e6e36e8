//! A player for both games.

mod classic;
mod fold;
mod modern;

use super::either::Game;
use super::input::{Input, Outcome};
use crate::Rng;

/// Plays either game, from what a person sees and with the input that a person has.
///
/// Its input depends only on its seed and on the games that it has been shown.
#[derive(Clone, Debug)]
pub struct Autoplay {
    rng: Rng,
    classic: classic::Player,
    modern: modern::Player,
}

impl Autoplay {
    /// A player whose whims depend on `seed`.
    pub fn new(seed: u64) -> Self {
        // Inverted, so that a game with the same seed draws other numbers.
        Self { rng: Rng::new(!seed), classic: classic::Player::default(), modern: modern::Player::default() }
    }

    /// The input for the next tick of `game`: nothing, if it is paused or over.
    pub fn input(&mut self, game: &Game) -> Input {
        if game.is_paused() || game.outcome() != Outcome::Playing {
            return Input::default();
        }
        match game {
            Game::Classic(game) => self.classic.input(game, &mut self.rng),
            Game::Modern(game) => self.modern.input(game, &mut self.rng),
        }
    }
}
