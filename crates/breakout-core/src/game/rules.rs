//! The revisions of the modern game's rules.

/// A revision of the modern game's rules. What was recorded or saved under one plays on under it in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Eighteen of LBreakout2's bonuses drop, and the other eleven are left out of the levels.
    First,
    /// All the bonuses drop. The times of one that is caught twice add up, energy and explosive balls end each other, and
    /// healing bricks heal from the start. A lost game can go on from its level, and one with a skipped level is not won.
    Second,
}

impl Rules {
    /// The newest revision in this release.
    pub const NEWEST: Self = Self::Second;
}
