//! The character mover, as a box, a circle, a capsule and a polygon.

mod company;
mod options;
mod physics;
mod platforms;
mod slopes;
mod view;
mod walking;
