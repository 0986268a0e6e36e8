//! Keeps the core's bodies and the entities' components alike.
//!
//! Before a step, `changes` and `hierarchy` list the entities that were edited, and `edits` hands each to `entry`, which
//! makes its body match. `controls` then adds what names a target or another body. After the step, `writeback` copies the
//! result to the components, and `interpolation` smooths it for drawing.

pub(crate) mod changes;
pub(crate) mod controls;
pub(crate) mod edits;
mod entry;
mod frame;
pub(crate) mod hierarchy;
pub(crate) mod interpolation;
mod link;
mod pose;
mod settings;
pub(crate) mod writeback;

pub(crate) use link::{Link, SpawnCount};
