//! The plugin in a Bevy app with no window.

mod characters;
mod children;
mod clock;
mod disabling;
mod edits;
mod effects;
mod events;
mod faults;
mod forces;
mod frame_rate;
mod hierarchy;
mod hooks;
mod joints;
mod leaks;
#[cfg(feature = "levels")]
mod levels;
mod logging;
mod platforms;
mod playground;
mod queries;
mod random_edits;
#[cfg(feature = "reflect")]
mod reflection;
mod rollback;
mod same_bits;
mod scale;
mod schedules;
#[cfg(feature = "serialize")]
mod stored;
mod support;
mod sync_test;
mod tile_parts;
mod tiles;
mod touches;
mod writes;
