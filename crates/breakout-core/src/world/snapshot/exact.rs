//! Numbers that are stored by their bits.

use glam::DVec2;

use super::version_1::ExactPair;

pub(super) fn exact(value: DVec2) -> ExactPair {
    value.to_array().map(|number| number.to_bits() as i64)
}

pub(super) fn inexact(bits: ExactPair) -> DVec2 {
    bits.map(|bits| f64::from_bits(bits as u64)).into()
}
