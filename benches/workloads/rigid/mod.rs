//! Scenes of bodies that tumble, and of the hinges between them.

mod parts;
mod ragdoll;
mod scenes;

pub use parts::*;
