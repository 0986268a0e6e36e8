//! The tests of the world. They are one program, so that what they share is compiled once.

mod character;
mod compound_tiles;
mod contacts;
mod crowds;
mod geometry;
mod joints;
mod lasting;
mod mixed;
mod queries;
mod rest;
mod shortcuts;
mod snapshots;
mod squeeze;
mod step;
#[path = "../support/mod.rs"]
mod support;
mod tiles;
mod tumbling;
mod turning;
mod ugly;
