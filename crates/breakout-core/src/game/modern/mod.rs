//! The modern game, on a [`World`](crate::World).
//!
//! `table` holds the world and the state beside it. The files of rules each add their part of a tick to it.

mod balls;
mod bodies;
mod bonuses;
mod bricks;
mod event;
mod game;
mod hook;
mod paddle;
#[cfg(feature = "serde")]
mod snapshot;
mod state;
mod table;
mod tick;

pub(super) use balls::steered;
pub(super) use bodies::layer;
pub use event::{Event, StandingBrick};
pub use game::Modern;
pub(super) use paddle::POINTER_STEP;
#[cfg(feature = "serde")]
pub(super) use snapshot::{StoredLater, StoredModern};
