//! Breakout: the textbook's game, a modern one, their levels and their replays.
//!
//! The games use only the library's public API, and know nothing of windows or clocks. A game's state depends
//! only on its [`Setup`] and on each tick's [`Input`]. Lengths are pixels from the top left, with y down.
//!
//! ```
//! use breakout_core::game::{Autoplay, Outcome, Setup};
//!
//! let mut game = Setup::classic().start()?;
//! let mut player = Autoplay::new(1);
//! while game.outcome() == Outcome::Playing {
//!     game.tick(player.input(&game));
//! }
//! assert_eq!(game.bricks_left(), 0);
//! # Ok::<(), breakout_core::game::SetupError>(())
//! ```

mod autoplay;
mod classic;
mod either;
mod input;
mod levels;
mod modern;
mod replay;
mod rules;
mod setup;
#[cfg(feature = "serde")]
mod snapshot;
#[cfg(feature = "serde")]
mod snapshot_error;

pub use autoplay::Autoplay;
pub use classic::Classic;
pub use either::Game;
pub use input::{Input, Outcome};
pub use levels::{Bonus, Brick, BrickKind, Level, LevelError, LevelSet, Tint};
pub use modern::{Event, Modern, StandingBrick};
pub use replay::{Playback, Recorder, ReplayError};
pub use rules::Rules;
pub use setup::{Setup, SetupError};
#[cfg(feature = "serde")]
pub use {snapshot::Snapshot, snapshot_error::SnapshotError};
