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

/// A body, a tile of a map or a segment of a ground, as events and queries name it. It stays readable after the body is gone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "stored::Party", into = "stored::Party"))]
#[non_exhaustive]
pub struct Party {
    /// The body, the tile's map or the segment's ground.
    pub id: BodyId,
    /// The column and the row of a tile. It is `None` for all else.
    pub cell: Option<[u32; 2]>,
    /// The body's user data, or the tile's.
    pub user_data: u64,
    /// An `Option` would make every event larger.
    segment: u32,
}

impl Party {
    const NO_SEGMENT: u32 = u32::MAX;

    /// For a chain or an outline, the index in its [points](crate::Ground::points) at which the segment that was met starts. An
    /// arc is one segment. It is `None` for all but a ground.
    #[inline]
    pub fn segment(&self) -> Option<u32> {
        (self.segment != Self::NO_SEGMENT).then_some(self.segment)
    }

    #[inline(always)]
    pub(crate) fn new(id: BodyId, cell: Option<[u32; 2]>, user_data: u64) -> Self {
        Self { id, cell, user_data, segment: Self::NO_SEGMENT }
    }

    #[inline(always)]
    pub(crate) fn on_segment(self, segment: u32) -> Self {
        Self { cell: None, segment, ..self }
    }

    /// What tells the pieces of one body apart: a tile's cell, or a segment and 0.
    #[inline]
    pub(crate) fn piece(&self) -> Option<[u32; 2]> {
        self.cell.or(self.segment().map(|segment| [segment, 0]))
    }
}

impl core::fmt::Debug for Party {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter
            .debug_struct("Party")
            .field("id", &self.id)
            .field("cell", &self.cell)
            .field("segment", &self.segment())
            .field("user_data", &self.user_data)
            .finish()
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::BodyId;

    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Party {
        id: BodyId,
        cell: Option<[u32; 2]>,
        user_data: u64,
    }

    impl super::Party {
        /// A segment is stored as a cell in this row, which no map has.
        pub(crate) const SEGMENT_ROW: u32 = u32::MAX;

        pub(crate) fn stored_cell(&self) -> Option<[u32; 2]> {
            self.cell.or(self.segment().map(|segment| [segment, Self::SEGMENT_ROW]))
        }

        pub(crate) fn from_stored(id: BodyId, cell: Option<[u32; 2]>, user_data: u64) -> Self {
            let party = Self::new(id, cell, user_data);
            if let Some([segment, Self::SEGMENT_ROW]) = cell { party.on_segment(segment) } else { party }
        }
    }

    impl From<super::Party> for Party {
        fn from(party: super::Party) -> Self {
            Self { id: party.id, cell: party.stored_cell(), user_data: party.user_data }
        }
    }

    impl From<Party> for super::Party {
        fn from(Party { id, cell, user_data }: Party) -> Self {
            Self::from_stored(id, cell, user_data)
        }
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
