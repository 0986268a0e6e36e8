//! The library's error, and the checks on numbers that raise it.

use glam::Vec2;

/// The result of a call that can refuse its input.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call refused its input. A call that fails changes nothing, except a step whose hook gave the input.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    #[error("{field} must be finite, but is {value}")]
    #[non_exhaustive]
    NotFinite {
        /// The name of the input.
        field: &'static str,
        /// What was given.
        value: f32,
    },
    /// A number is outside its [limits](crate::limits).
    #[error("{field} is {value:?}, out of the range {min:?} to {max:?}")]
    #[non_exhaustive]
    OutOfRange {
        /// The name of the input.
        field: &'static str,
        /// What was given.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// A count is outside its [limits](crate::limits).
    #[error("the number of {field} is {count}, out of the range {min} to {max}")]
    #[non_exhaustive]
    BadCount {
        /// What was counted.
        field: &'static str,
        /// How many there are.
        count: u64,
        /// The fewest allowed.
        min: u64,
        /// The most allowed.
        max: u64,
    },
    /// A direction has no length.
    #[error("{field} must be a direction, but is [0, 0]")]
    #[non_exhaustive]
    ZeroDirection {
        /// The name of the input.
        field: &'static str,
    },
    /// A polygon is concave, crosses itself or has no area.
    #[error("a polygon must be convex and have an area, but fails to at its corner {corner}")]
    #[non_exhaustive]
    NotConvex {
        /// A corner where it goes wrong.
        corner: Vec2,
    },
    /// An outline crosses or touches itself, or has no area.
    #[error("an outline must have an area and not cross or touch itself, but fails to near {near}")]
    #[non_exhaustive]
    NotSimple {
        /// The start of a side where it goes wrong.
        near: Vec2,
    },
    /// A body would be joined to itself, or attached to itself directly or through others.
    #[error("{action} would make a cycle: body {slot} would lead back to itself")]
    #[non_exhaustive]
    Cycle {
        /// The call.
        action: &'static str,
        /// The body's slot.
        slot: u32,
    },
    /// A setting or a call does not suit the body, the joint or the cell that it is for.
    #[error("{field} needs {needed}")]
    #[non_exhaustive]
    Unsuited {
        /// The setting or the call.
        field: &'static str,
        /// What it goes with.
        needed: &'static str,
    },
    /// A handle's body was removed, or broke. A handle from another world is stale too, unless this one has a body with the same bits.
    #[error("the handle of body {slot} (generation {generation}) is stale: this world has no such body")]
    #[non_exhaustive]
    StaleHandle {
        /// The handle's slot.
        slot: u32,
        /// How many bodies had that slot before the handle's.
        generation: u32,
    },
    /// A handle's joint was removed or snapped, or lost a body.
    #[error("the handle of joint {slot} (generation {generation}) is stale: this world has no such joint")]
    #[non_exhaustive]
    StaleJoint {
        /// The handle's slot.
        slot: u32,
        /// How many joints had that slot before the handle's.
        generation: u32,
    },
    /// A call does not apply to this kind of body.
    #[error("{action} needs {needed}, but body {slot} is {found}")]
    #[non_exhaustive]
    WrongKind {
        /// The call.
        action: &'static str,
        /// What it applies to.
        needed: &'static str,
        /// What it was given.
        found: &'static str,
        /// The body's slot.
        slot: u32,
    },
    /// A row of a tile map is longer or shorter than the first.
    #[error("row {row} of the tile map is ragged: it has {length} cells, not {expected}")]
    #[non_exhaustive]
    RaggedRow {
        /// The row, counted from 0.
        row: u32,
        /// How many cells it has.
        length: u32,
        /// How many cells a row needs.
        expected: u32,
    },
    /// A character of a tile map's text is not in its legend.
    #[error("unknown tile {symbol:?} in cell {cell:?}: the legend does not have it")]
    #[non_exhaustive]
    UnknownTile {
        /// The character.
        symbol: char,
        /// Its column and row, counted from 0.
        cell: [u32; 2],
    },
    /// A number in a tile map's cells is past the end of its tiles.
    #[error("unknown tile number {number} in cell {cell:?}: there are only {tiles} tiles")]
    #[non_exhaustive]
    UnknownTileNumber {
        /// The number.
        number: u32,
        /// Its column and row, counted from 0.
        cell: [u32; 2],
        /// How many tiles there are.
        tiles: u32,
    },
    /// A cell is outside its tile map.
    #[error("cell {cell:?} is off the map, which has {} columns and {} rows", size[0], size[1])]
    #[non_exhaustive]
    OffTheMap {
        /// The column and row that were given.
        cell: [u32; 2],
        /// The map's columns and rows.
        size: [u32; 2],
    },
    /// Stored data has a format version that this release does not know.
    #[error("the {what} has format version {found}, but this release reads versions 1 to {newest}")]
    #[non_exhaustive]
    UnknownVersion {
        /// What was stored.
        what: &'static str,
        /// Its version.
        found: u32,
        /// The newest version that this release reads.
        newest: u32,
    },
    /// A snapshot contradicts itself.
    #[error("the snapshot is inconsistent at slot {slot}: {reason}")]
    #[non_exhaustive]
    BadSnapshot {
        /// The slot concerned.
        slot: u32,
        /// What is wrong.
        reason: &'static str,
    },
}

/// Passes a finite `value` from `min` to `max`, both included.
#[inline]
pub(crate) fn check_range(field: &'static str, value: f32, min: f32, max: f32) -> Result<f32> {
    if value >= min && value <= max { Ok(value) } else { Err(refusal(field, value, min, max)) }
}

/// Passes a vector whose components are both within `limit` of zero.
#[inline]
pub(crate) fn check_vector(field: &'static str, value: Vec2, limit: f32) -> Result<Vec2> {
    if (value.x.abs() <= limit) & (value.y.abs() <= limit) {
        Ok(value)
    } else {
        Err(vector_refusal(field, value, limit))
    }
}

/// Passes a finite vector that is not zero.
pub(crate) fn check_direction(field: &'static str, value: Vec2) -> Result<Vec2> {
    check_vector(field, value, f32::MAX)?;
    if value == Vec2::ZERO { Err(Error::ZeroDirection { field }) } else { Ok(value) }
}

/// Passes a `count` from `min` to `max`, both included.
pub(crate) fn check_count(field: &'static str, count: usize, min: usize, max: usize) -> Result<()> {
    if (min..=max).contains(&count) {
        return Ok(());
    }
    Err(Error::BadCount { field, count: count as u64, min: min as u64, max: max as u64 })
}

#[cold]
fn vector_refusal(field: &'static str, value: Vec2, limit: f32) -> Error {
    refusal(field, if value.x.abs() <= limit { value.y } else { value.x }, -limit, limit)
}

#[cold]
fn refusal(field: &'static str, value: f32, min: f32, max: f32) -> Error {
    if value.is_finite() {
        Error::OutOfRange { field, value, min, max }
    } else {
        Error::NotFinite { field, value }
    }
}
