//! Both games, their levels, their replays and their snapshots.
#![cfg(all(feature = "game", feature = "serde"))]

mod classic;
mod determinism;
mod levels;
mod replays;
mod support;
