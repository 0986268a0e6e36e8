use crate::error::Error;

/// A handle to a body of a [`World`](crate::World), and of its clones and snapshots.
///
/// Once the body is removed or breaks, the handle is stale for good: calls refuse it, even when another body
/// has taken its place. Handles sort by slot, and a new world gives out its slots in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl BodyId {
    /// The handle as a number, the same on every platform: for a checksum, or another engine's user data.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The handle that gave these [bits](Self::to_bits).
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }

    #[cold]
    pub(crate) fn stale(self) -> Error {
        Error::StaleHandle { slot: self.slot, generation: self.generation }
    }
}

/// A body, or one tile of a map, as events and queries name it. It stays readable after the body is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Party {
    /// The body, or the tile's map.
    pub id: BodyId,
    /// The tile's column and row, or a ground's [segment](Self::segment) and 0. Any other body has none.
    pub cell: Option<[u32; 2]>,
    /// The body's user data, or the tile's.
    pub user_data: u64,
}

impl Party {
    /// For a chain or an outline, which of its [points](crate::Ground::points) the segment that was met starts at. An arc
    /// is one segment. For a tile, it is the column.
    pub fn segment(&self) -> Option<u32> {
        self.cell.map(|[segment, _]| segment)
    }
}

/// A body, a tile or a piece of ground inside the library. Its order settles every tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Key {
    pub slot: u32,
    /// The number of a map's tile, or of a ground's piece.
    piece: u32,
}

impl Key {
    const WHOLE: u32 = u32::MAX;

    #[inline]
    pub const fn body(slot: u32) -> Self {
        Self { slot, piece: Self::WHOLE }
    }

    #[inline]
    pub const fn piece(slot: u32, index: u32) -> Self {
        Self { slot, piece: index }
    }

    /// The number of a tile, or of a piece of ground.
    #[inline]
    pub fn index(self) -> u32 {
        self.piece
    }

    /// A number that sorts as it does.
    #[inline]
    pub fn rank(self) -> u64 {
        u64::from(self.slot) << 32 | u64::from(self.piece)
    }

    /// Whether it is a tile or a piece of ground.
    #[inline]
    pub fn is_piece(self) -> bool {
        self.piece != Self::WHOLE
    }
}
