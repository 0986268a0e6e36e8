//! Brings the game's edits to the core.
//!
//! `changes` and `transforms` list the entities that may have been edited, and `edits` hands each to `entry`, which makes its body match, and
//! then to `joints`. `steering` and `controls` add velocities, and what names another body.
//!
//! Looking at an entity that agrees with its record changes nothing. So a world that the game has put back, for which `adopt`
//! has every entity looked at, goes on just as the original did.

pub(crate) mod adopt;
pub(crate) mod changes;
mod controls;
mod edits;
mod effects;
mod entry;
pub(crate) mod frame_writes;
mod joints;
pub(crate) mod pause;
mod placing;
pub(crate) mod schedule;
mod settings;
mod steering;
mod tile_parts;
mod tiles;
pub(crate) mod transforms;
mod visit;
