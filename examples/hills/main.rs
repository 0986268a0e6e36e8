//! A car on endless hills, which must reach each can of fuel and keep its driver's head off the ground. Its joints are in `car.rs`.
//!
//! Right drives and Left brakes, as does holding that half of the picture. In the air they tilt the car.

mod autoplay;
mod car;
mod drive;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

use breakout_minifb::{App, Canvas, Input, Key, Result, Settings};
use drive::{Drive, Ending};

const WIDTH: u16 = 800;

impl App for Drive {
    fn settings(&self) -> Settings {
        Settings::new("Hills").size(WIDTH, 480).keys(
            "Right drives and Left brakes, or hold that half of the picture.\n\
             In the air they tilt the car. A flip wins fuel.",
        )
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        let pressed = input.pointer().filter(|_| input.is_held(Key::Click));
        let throttle = pressed.map_or(input.direction().x, |at| (at.x - f32::from(WIDTH / 2)).signum());
        Ok(self.step(throttle, dt)?)
    }

    fn autoplay(&mut self) -> Input {
        let throttle = autoplay::throttle(self).expect("the car is never removed");
        Input::new().hold(Key::Right, throttle > 0.0).hold(Key::Left, throttle < 0.0)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw(self, canvas, alpha).expect("the car and the can are never removed");
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.set_origin(view::camera(self, canvas, 1.0));
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("meters", self.meters()),
            ("cans", self.cans),
            ("flips", self.flips),
            ("crashed", u64::from(self.ending == Some(Ending::Crashed))),
            ("bodies", self.world.len() as u64),
        ]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(|| Ok(Drive::new(0)?))
}
