//! Pinball: flippers that turn, curved lanes, bumpers that kick through the contact hook, a hinged spinner and a plunger. Its physics
//! is in `table.rs`.
//!
//! Left and Right work the flippers. Hold Down or Space to draw the plunger, and let go to shoot.

mod autoplay;
mod table;
#[cfg(test)]
mod tests;
mod view;

use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};
use table::{Controls, Table};

const BALLS: u64 = 5;

impl App for Table {
    fn settings(&self) -> Settings {
        Settings::new("Pinball")
            .size(480, 720)
            .keys("Left and Right work the flippers.\nHold Down or Space to draw the plunger.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        let controls = Controls {
            flippers: [Key::Left, Key::Right].map(|key| input.is_held(key)),
            pulls_plunger: input.is_held(Key::Down) || input.is_held(Key::Space),
        };
        Ok(self.step(if self.is_over() { Controls::default() } else { controls }, dt)?)
    }

    fn interrupt(&mut self) {
        self.tension = None;
    }

    fn autoplay(&mut self) -> Input {
        let Controls { flippers: [left, right], pulls_plunger } =
            autoplay::controls(self).expect("no body is ever removed");
        Input::new().hold(Key::Left, left).hold(Key::Right, right).hold(Key::Down, pulls_plunger)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw(self, canvas, alpha).expect("no body is ever removed");
        canvas.text(&self.score().to_string(), [14.0, 24.0], Align::Left, 24.0, Color::WHITE);
        canvas.text(
            &format!("BALLS {}", BALLS - self.drains),
            [466.0, 24.0],
            Align::Right,
            18.0,
            Color::WHITE,
        );
        if self.is_over() {
            canvas.banner("GAME OVER", "R plays again");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.drains >= BALLS
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("kicks", self.kicks), ("spins", self.spins), ("shots", self.shots), ("drains", self.drains)]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(|| Ok(Table::new()?))
}
