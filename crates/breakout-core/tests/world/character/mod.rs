//! The character mover, as a box, a circle and a capsule.

mod company;
mod options;
mod physics;
mod platforms;
mod slopes;
mod view;
mod walking;
