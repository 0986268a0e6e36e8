//! Looking ahead between two walls.

/// Where something that would have reached `x` ends up, bouncing between `low` and `high`.
pub(super) fn fold(x: f32, low: f32, high: f32) -> f32 {
    let width = high - low;
    high - ((x - low).abs() % (2.0 * width) - width).abs()
}
