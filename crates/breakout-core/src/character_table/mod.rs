//! What a world knows of its characters. The mover itself is in `character`.

mod gait;
mod log;
mod state;
mod table;

pub(crate) use gait::Gait;
pub(crate) use log::{MoveLog, Rider};
#[cfg(feature = "serde")]
pub(crate) use state::CharacterOptions;
pub(crate) use state::{CharacterSettings, CharacterState};
pub(crate) use table::Characters;
