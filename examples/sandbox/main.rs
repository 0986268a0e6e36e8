//! Scenes of joints and tumbling bodies to drag about. Each has a file of its own, and the dragging is in `hand.rs`.
//!
//! The mouse or a finger drags a body, or cuts ropes. The tabs or Left and Right pick a scene, and Space builds it anew.

mod autoplay;
mod bridge;
mod dominoes;
mod drum;
mod hand;
mod machines;
mod ragdolls;
mod room;
mod ropes;
mod sandbox;
#[cfg(test)]
mod tests;
mod view;
mod wrecking;

use breakout_minifb::{App, Canvas, Input, Result, Settings};
use sandbox::{Sandbox, Tally};

impl App for Sandbox {
    fn settings(&self) -> Settings {
        Settings::new("Sandbox").size(800, 562).keys(
            "Drag anything, or swipe across a rope to cut it.\n\
             The tabs or Left and Right pick a scene, and Space builds it anew.",
        )
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        Ok(self.play(input, dt)?)
    }

    fn autoplay(&mut self) -> Input {
        autoplay::input(self).expect("no body is ever removed")
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        view::draw(self, canvas, alpha).expect("no body is ever removed");
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        let Tally { scenes, grabs, cuts, snaps, escaped } = self.tally;
        vec![
            ("scenes", scenes),
            ("grabs", grabs),
            ("cuts", cuts),
            ("snaps", snaps),
            ("escaped", escaped + self.escaped()),
        ]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run(|| Ok(Sandbox::new(0)?))
}
