//! Both games, their levels, their replays and their snapshots.
#![cfg(all(feature = "game", feature = "serde"))]

mod bonuses;
mod bricks;
mod classic;
mod determinism;
mod later_bonuses;
mod levels;
mod modern;
mod play;
mod real_sets;
mod replays;
mod second_rules;
mod snapshots;
mod stored;
mod support;
