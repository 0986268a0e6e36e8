//! Pool for one: exact bounces, drag, pockets as sensors, and an aiming line. Its physics is in `table.rs`.
//!
//! The mouse aims, or Left and Right, or Up and Down finely. Hold Space or the button for power, and let go.

mod autoplay;
mod table;
#[cfg(test)]
mod tests;
mod view;

use breakout_core::{Vec2, angle};
use breakout_minifb::{App, Canvas, Input, Key, Result, Settings};
use table::{CLOTH, Table};

const SECONDS_TO_FULL_POWER: f32 = 1.2;

struct Billiards {
    table: Table,
    aim: Vec2,
    power: f32,
    /// The mouse aims from when it moves until a key does.
    mouse_aims: bool,
}

impl Billiards {
    fn new() -> Result<Self> {
        Ok(Self { table: Table::new()?, aim: Vec2::X, power: 0.0, mouse_aims: true })
    }
}

impl App for Billiards {
    fn settings(&self) -> Settings {
        Settings::new("Billiards")
            .size(800, 540)
            .keys("The mouse or the arrows aim.\nHold Space or the button, and let go.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        self.mouse_aims = (self.mouse_aims || input.pointer_moved()) && input.direction() == Vec2::ZERO;
        if let Some(cue_ball) = self.table.ready_cue_ball() {
            if let Some(pointer) = input.pointer().filter(|_| self.mouse_aims) {
                self.aim = (pointer - cue_ball).normalize_or(self.aim);
            }
            self.aim = angle::rotate(self.aim, input.direction().dot(Vec2::new(1.5, 0.1)) * dt).normalize();
            if input.is_held(Key::Space) || input.is_held(Key::Click) {
                self.power = (self.power + dt / SECONDS_TO_FULL_POWER).clamp(0.0, 1.0);
            } else if self.power > 0.0 {
                self.table.shoot(self.aim, std::mem::take(&mut self.power))?;
            }
        }
        Ok(self.table.step(dt)?)
    }

    fn interrupt(&mut self) {
        self.power = 0.0;
    }

    fn autoplay(&mut self) -> Input {
        let Some(cue_ball) = self.table.ready_cue_ball() else { return Input::new() };
        let (target, power) = autoplay::best_shot(&self.table, cue_ball);
        Input::new().point_at(target).hold(Key::Space, self.power < power)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw_table(&self.table, canvas, alpha);
        if let Some(cue_ball) = self.table.ready_cue_ball() {
            view::draw_aim(&self.table, canvas, cue_ball, self.aim, self.power);
        }
        if self.is_over() {
            canvas.banner(&format!("CLEARED IN {} SHOTS", self.table.shots), "R plays again");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.table.world);
    }

    fn is_over(&self) -> bool {
        self.table.is_cleared()
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        let escaped = self.table.balls().filter(|ball| !CLOTH.grown(20.0).contains(ball.position())).count();
        vec![
            ("shots", self.table.shots),
            ("potted", self.table.potted.len() as u64),
            ("escaped", escaped as u64),
        ]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(Billiards::new)
}
