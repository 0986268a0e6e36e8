//! Pong against the computer: the smallest whole game. Its physics is in `rules.rs`.
//!
//! Up and Down move the left paddle. The first to 7 points wins.

mod court;
mod rules;

use breakout_minifb::{App, Canvas, Input, Key, Result, Settings};
use rules::Pong;

const POINTS_TO_WIN: u64 = 7;

impl App for Pong {
    fn settings(&self) -> Settings {
        Settings::new("Pong").keys("Up and Down move the left paddle.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        if !self.is_over() {
            self.step([input.direction().y as i8, self.computer(1)?], dt)?;
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        let steer = self.computer(0).unwrap_or(0);
        Input::new().hold(Key::Up, steer < 0).hold(Key::Down, steer > 0)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        court::draw(self, canvas, if self.is_over() { 1.0 } else { alpha });
        if self.is_over() {
            canvas
                .banner(if self.score[0] > self.score[1] { "YOU WIN" } else { "YOU LOSE" }, "R plays again");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.score.contains(&POINTS_TO_WIN)
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("points", self.score.iter().sum()), ("returns", self.returns)]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(|| Ok(Pong::new()?))
}
