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
    /// The tile's column and row. A body has none.
    pub cell: Option<[u32; 2]>,
    /// The body's user data, or the tile's.
    pub user_data: u64,
}

/// A body or a tile inside the library. Its order settles every tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Key {
    pub slot: u32,
    /// A tile's row and column, 16 bits each.
    cell: u32,
}

impl Key {
    const WHOLE: u32 = u32::MAX;

    #[inline]
    pub const fn body(slot: u32) -> Self {
        Self { slot, cell: Self::WHOLE }
    }

    #[inline]
    pub const fn tile(slot: u32, [column, row]: [u32; 2]) -> Self {
        Self { slot, cell: row << 16 | column }
    }

    /// A number that sorts as it does.
    #[inline]
    pub fn rank(self) -> u64 {
        u64::from(self.slot) << 32 | u64::from(self.cell)
    }

    #[inline]
    pub fn cell(self) -> Option<[u32; 2]> {
        (self.cell != Self::WHOLE).then_some([self.cell & 0xffff, self.cell >> 16])
    }
}
