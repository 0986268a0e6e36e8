//! The character mover, as a box, a circle and a capsule.

mod company;
mod options;
mod platforms;
mod slopes;
#[path = "../support/mod.rs"]
mod support;
mod view;
mod walking;
