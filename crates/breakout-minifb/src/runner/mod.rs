//! The loop that every game shares, with a window or without.

mod controls;
mod example;
mod screen;
mod session;
mod window;

pub use example::{run, run_from};
pub(crate) use session::{Options, Session};
