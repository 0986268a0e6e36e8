//! The library's error, and the checks on numbers that raise it.

use glam::Vec2;

/// The result of a call that can refuse its input.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call refused its input. A call that fails changes nothing.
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
}

/// Passes a finite `value` from `min` to `max`, both included.
#[inline]
pub(crate) fn check_range(field: &'static str, value: f32, min: f32, max: f32) -> Result<f32> {
    if value >= min && value <= max { Ok(value) } else { Err(refusal(field, value, min, max)) }
}

/// Passes a vector whose components are both within `limit` of zero.
#[inline]
pub(crate) fn check_vector(field: &'static str, value: Vec2, limit: f32) -> Result<Vec2> {
    check_range(field, value.x, -limit, limit)?;
    check_range(field, value.y, -limit, limit)?;
    Ok(value)
}

#[cold]
fn refusal(field: &'static str, value: f32, min: f32, max: f32) -> Error {
    if value.is_finite() {
        Error::OutOfRange { field, value, min, max }
    } else {
        Error::NotFinite { field, value }
    }
}
