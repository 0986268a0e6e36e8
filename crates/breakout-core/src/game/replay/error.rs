use crate::game::levels::LevelError;
use crate::game::setup::SetupError;

/// Why a replay cannot be recorded, read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes do not begin as a replay does.
    #[error("this is not a Breakout replay")]
    NotAReplay,
    /// The format is one that this release does not know.
    #[error("the replay has version {version}, which this release cannot read")]
    #[non_exhaustive]
    UnknownVersion {
        /// The version in the replay.
        version: u8,
    },
    /// It was played under a revision of the rules that this release does not know.
    #[error("the replay has revision {revision} of the rules, which this release cannot play")]
    #[non_exhaustive]
    UnknownRules {
        /// The revision in the replay.
        revision: u8,
    },
    /// It is past [`Playback::MAX_BYTES`](super::Playback::MAX_BYTES).
    #[error("a replay is at most 96 MiB")]
    TooLarge,
    /// It is past [`Recorder::MAX_TICKS`](super::Recorder::MAX_TICKS).
    #[error("a replay is at most 10,000,000 ticks")]
    TooLong,
    /// It was cut short or changed.
    #[error("the replay is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong, in words.
        cause: &'static str,
    },
    /// The levels in it cannot be read.
    #[error("the replay's levels are damaged: {0}")]
    Levels(#[from] LevelError),
    /// Its game cannot start.
    #[error("the replay's game cannot start: {0}")]
    Setup(#[from] SetupError),
    /// The game went otherwise than it did when it was recorded.
    #[error("playback departs from the recorded game at tick {tick}")]
    #[non_exhaustive]
    Departed {
        /// The first checked tick that differs, counting from 1. The cause is at most 60 ticks earlier.
        tick: u64,
    },
}
