//! Breakout in a window, and the little that a small game on `breakout-core` needs to have one too.
//!
//! A game implements [`App`] and hands it to [`run`]. It draws on a [`Canvas`], which needs no window, and reads
//! an [`Input`]. No rule of any game lives here. Built for `wasm32-unknown-unknown`, the same program runs on a web page.
//!
//! ```no_run
//! use breakout_core::Vec2;
//! use breakout_minifb::{App, Canvas, Color, Input, Key, Result, Settings};
//!
//! struct Dot(Vec2);
//!
//! impl App for Dot {
//!     fn settings(&self) -> Settings {
//!         Settings::new("Dot")
//!     }
//!
//!     fn tick(&mut self, input: &Input, dt: f32) -> Result {
//!         self.0 += input.direction() * 200.0 * dt;
//!         Ok(())
//!     }
//!
//!     fn autoplay(&mut self) -> Input {
//!         Input::new().hold(Key::Right, self.0.x < 600.0)
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, _alpha: f32) {
//!         canvas.circle(self.0, 8.0, Color::YELLOW);
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     breakout_minifb::run(|| Ok(Dot(Vec2::new(40.0, 240.0))))
//! }
//! ```

mod app;
mod canvas;
mod color;
mod error;
#[cfg(not(target_family = "wasm"))]
mod files;
mod input;
mod output;
mod program;
mod runner;

pub use app::{App, Settings};
pub use canvas::{Align, Canvas};
pub use color::Color;
pub use error::Result;
pub use input::{Input, Key};
pub use program::run_breakout;
#[cfg(not(target_family = "wasm"))]
pub use runner::run_from;
pub use runner::{run, run_seeded};
