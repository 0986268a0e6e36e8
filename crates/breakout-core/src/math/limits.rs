//! The ranges of the library's numbers. Input past one is refused with an [`Error`](crate::Error).
//!
//! A later release may widen a limit, but never narrows one.

/// The farthest that a position lies from the origin, along each axis.
pub const MAX_COORDINATE: f32 = 1e7;
