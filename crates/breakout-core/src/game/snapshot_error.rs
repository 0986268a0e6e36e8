use super::levels::LevelError;

/// Why a game's [`Snapshot`](super::Snapshot) cannot be restored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The format is one that this release does not know.
    #[error("the game snapshot has version {version}, which this release cannot read")]
    #[non_exhaustive]
    UnknownVersion {
        /// The version in the snapshot.
        version: u32,
    },
    /// It is of no game that could have been played.
    #[error("the game snapshot is inconsistent: {cause}")]
    #[non_exhaustive]
    Inconsistent {
        /// What is wrong, in words.
        cause: &'static str,
    },
    /// The levels in it cannot be read.
    #[error("the game snapshot's levels are damaged: {0}")]
    Levels(#[from] LevelError),
    /// The world in it cannot be restored.
    #[error("the game snapshot's world is damaged: {0}")]
    World(#[from] crate::Error),
}

/// Fails with the cause beside the first condition that does not hold.
pub(super) fn require<const N: usize>(checks: [(bool, &'static str); N]) -> Result<(), SnapshotError> {
    checks
        .into_iter()
        .try_for_each(|(holds, cause)| holds.then_some(()).ok_or(SnapshotError::Inconsistent { cause }))
}
