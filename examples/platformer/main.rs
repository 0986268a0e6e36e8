//! A platformer: tiles, slopes, one-way and moving platforms, a seesaw, a rope bridge, a grapple, a belt, a crate, a ladder,
//! beetles to stand on, and coins and a sword as sensors.
//! The hero is in `controller.rs`, the rest in `game.rs`, and the map in `level.txt`.
//!
//! The arrows run, crouch and climb. Space jumps, also off a wall, and drops through a ledge while Down is held. X dashes,
//! and C swings the sword. Up catches the ring over the chasm from the air. Reach the flag.

mod autoplay;
mod controller;
mod game;
mod grapple;
mod sword;
#[cfg(test)]
mod tests;
mod view;

use breakout_minifb::{App, Canvas, Input, Key, Result, Settings};
use controller::Controls;
use game::Game;

impl App for Game {
    fn settings(&self) -> Settings {
        Settings::new("Platformer").keys("The arrows run, crouch and climb, and Up catches a ring.\nSpace jumps, or with Down drops through a ledge.\nX dashes, and C swings the sword.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        let controls = Controls {
            direction: input.direction(),
            starts_jump: input.is_pressed(Key::Space),
            holds_jump: input.is_held(Key::Space),
            starts_dash: input.is_pressed(Key::Action),
            attacks: input.is_pressed(Key::Attack),
        };
        Ok(self.step(if self.has_won { Controls::default() } else { controls }, dt)?)
    }

    fn autoplay(&mut self) -> Input {
        let controls = autoplay::controls(self).expect("the hero is never removed");
        let (x, y) = controls.direction.into();
        let input = Input::new()
            .hold(Key::Left, x < 0.0)
            .hold(Key::Right, x > 0.0)
            .hold(Key::Up, y < 0.0)
            .hold(Key::Down, y > 0.0);
        input
            .hold(Key::Space, controls.holds_jump)
            .press(Key::Space, controls.starts_jump)
            .press(Key::Action, controls.starts_dash)
            .press(Key::Attack, controls.attacks)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw(self, canvas, alpha).expect("the game holds no stale handle");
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
