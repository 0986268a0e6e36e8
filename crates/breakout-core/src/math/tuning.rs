//! Every tolerance of the library, with its reason.
//!
//! Input is `f32` and the work is done in `f64`, so most of these forgive the caller's rounding, not ours.

/// Two shapes touch when their gap or overlap is under this share of their coordinates' magnitudes.
///
/// It is two to four units in the last place of an `f32`: tiles laid edge to edge miss each other by that.
pub(crate) const TOUCH: f64 = 1.0 / (1 << 22) as f64;

/// The touching distance is at most this share of either shape's thickness, so that a small body far from
/// the origin cannot graze its way between two walls that meet.
pub(crate) const TOUCH_OF_THICKNESS: f64 = 1.0 / 8.0;

/// A dynamic body is padded to this distance from its middle to its surface. A point that rests on a segment
/// would otherwise be on neither side of it.
pub(crate) const MIN_THICKNESS: f64 = 1.0 / (1 << 13) as f64;

/// Directions that differ by less than this angle are parallel: `f32` cannot state them more exactly.
///
/// As a share of their speeds, it is also how fast two dynamic bodies close before they count as approaching,
/// because contacts that are solved together are solved no better.
pub(crate) const PARALLEL: f64 = 1e-6;

/// The share of a result that is `f64` rounding, with room for some thousands of operations.
pub(crate) const ROUNDING: f64 = 1e-12;

/// Solving contacts together ends when a round changes no velocity by more than this share of the fastest.
pub(crate) const SOLVED: f64 = 1e-8;

/// Drag never quite stops a body. Under this speed it is stopped, before its numbers turn subnormal and slow.
pub(crate) const STANDSTILL: f64 = 1e-12;

/// Bodies in a pile may overlap by this share of their thickness. Many slanted contacts cannot be solved exactly
/// in a step's time, and with no give at all they would lock together instead of sliding past each other.
pub(crate) const PILE_GIVE: f64 = 0.02;

/// In a pile, a speed under this share of one step's acceleration is the solver's
/// error and not motion.
pub(crate) const PILE_NOISE: f64 = 0.1;

/// A pile stops as a whole when nothing in it is faster than this share of one step's acceleration.
pub(crate) const PILE_CREEP: f64 = 0.3;

/// A body that creeps in a pile, slower than one step's acceleration, loses this share of its speed each step.
/// Without it a pile with no friction would slosh for minutes.
pub(crate) const PILE_DRAG: f64 = 0.2;

/// A closing wedge throws a body out at most this many times as fast as it closes. A narrower one crushes.
pub(crate) const MAX_SQUIRT: f64 = 64.0;
