//! A sling, and towers of wood, stone and ice that topple and break. Its physics is in `field.rs`.
//!
//! Drag back from anywhere and let go, or aim with the arrows and shoot with Space. N skips a level.

mod autoplay;
mod block;
mod field;
mod game;
mod levels;
mod sling;
#[cfg(test)]
mod tests;
mod view;

use breakout_minifb::{App, Canvas, Input, Result, Settings};
use game::Siege;

impl App for Siege {
    fn settings(&self) -> Settings {
        Settings::new("Siege").size(960, 540).keys(
            "Knock out every guard. Drag back from anywhere, and let go.\n\
             Or aim with the arrows, and shoot with Space. N skips a level.",
        )
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        Ok(self.play(input, dt)?)
    }

    fn interrupt(&mut self) {
        self.sling.lose_grip();
    }

    fn autoplay(&mut self) -> Input {
        autoplay::input(self)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw(self, canvas, alpha).expect("the field forgets the bodies that it removes");
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.field.world);
    }

    fn is_over(&self) -> bool {
        self.is_complete()
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("won", self.won), ("shots", self.shots), ("broken", self.broken), ("score", self.score())]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(|| Ok(Siege::new(0)?))
}
