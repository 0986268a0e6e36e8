//! The loop that every game shares: in a window, on a web page, or with neither.

#[cfg(target_os = "linux")]
mod clicks;
mod commands;
mod controls;
#[cfg(not(target_family = "wasm"))]
mod example;
#[cfg(not(target_family = "wasm"))]
mod focus;
mod player;
#[cfg(not(target_family = "wasm"))]
mod screen;
#[cfg(not(target_family = "wasm"))]
mod session;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(not(target_family = "wasm"))]
pub use example::{run, run_from, run_seeded};
pub(crate) use player::Summary;
#[cfg(not(target_family = "wasm"))]
pub(crate) use session::{Options, Session};
#[cfg(target_family = "wasm")]
pub(crate) use web::offer;
#[cfg(target_family = "wasm")]
pub use web::{run, run_seeded};
