//! A platformer: tiles, slopes, one-way and moving platforms, a crate, and coins as sensors. Its physics is in
//! `game.rs`, and its map in `level.txt`.
//!
//! Left and Right run, Space or Up jumps, and Down drops through a ledge. Reach the flag.

mod autoplay;
mod game;
#[cfg(test)]
mod tests;
mod view;

use breakout_minifb::{App, Canvas, Input, Key, Result, Settings};
use game::{Controls, Game};

const JUMP_KEYS: [Key; 2] = [Key::Space, Key::Up];

impl App for Game {
    fn settings(&self) -> Settings {
        Settings::new("Platformer")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        let controls = Controls {
            run: input.direction().x,
            starts_jump: JUMP_KEYS.into_iter().any(|key| input.is_pressed(key)),
            holds_jump: JUMP_KEYS.into_iter().any(|key| input.is_held(key)),
            drops: input.is_pressed(Key::Down),
        };
        Ok(self.step(if self.has_won { Controls::default() } else { controls }, dt)?)
    }

    fn autoplay(&mut self) -> Input {
        let controls = autoplay::controls(self).expect("the hero is never removed");
        let input = Input::new().hold(Key::Right, controls.run > 0.0).hold(Key::Space, controls.holds_jump);
        input.press(Key::Space, controls.starts_jump)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw(self, canvas, alpha).expect("no body is ever removed");
        if self.has_won {
            canvas.banner("YOU MADE IT", "R plays again");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.has_won
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("coins", self.coins), ("falls", self.falls), ("won", self.has_won.into())]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(|| Ok(Game::new()?))
}
