//! The plugin in a Bevy app with no window.

mod characters;
mod edits;
mod events;
mod faults;
mod frame_rate;
mod hierarchy;
mod leaks;
mod queries;
#[cfg(feature = "reflect")]
mod reflection;
mod same_bits;
mod schedules;
mod support;
mod tiles;
