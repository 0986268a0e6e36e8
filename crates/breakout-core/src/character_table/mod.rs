//! What a world knows of its characters. The mover itself is in `character`.

mod filters;
mod gait;
mod log;
mod state;
mod table;

pub(crate) use filters::LastFilter;
pub(crate) use gait::{Gait, Ride};
pub(crate) use log::{MoveLog, Rider, Turn};
#[cfg(feature = "serde")]
pub(crate) use state::CharacterOptions;
pub(crate) use state::{CharacterSettings, CharacterState};
pub(crate) use table::Characters;
