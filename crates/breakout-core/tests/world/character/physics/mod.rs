//! Characters take part in the step: they push, tow, weigh and hang by their masses.
//!
//! Each scene is written in pixels with y down, and played with every shape, in pixels and in metres, either way up.

mod early_moves;
mod joints;
mod play;
mod pushing;
mod turns;
mod weight;
