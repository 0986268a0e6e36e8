use core::f32::consts::TAU;

use glam::Vec2;

use super::angle;
use super::checksum::{GOLDEN_GAMMA, mix};

/// Seeded random numbers (SplitMix64), the same on every platform and in every release.
///
/// ```
/// use breakout_core::Rng;
///
/// let mut rng = Rng::new(7);
/// let mut copy = Rng::new(rng.state());
/// assert_eq!(rng.below(6), copy.below(6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng(u64);

impl Rng {
    /// A generator whose numbers depend only on `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The seed of a generator that goes on from here.
    pub const fn state(&self) -> u64 {
        self.0
    }

    /// Any 64 bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// An integer from 0 to `bound - 1`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.next_u64() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// A number spread evenly from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let share = (self.next_u64() >> 40) as f32 / (1 << 24) as f32;
        low + (high - low) * share
    }

    /// A unit vector in any direction.
    pub fn direction(&mut self) -> Vec2 {
        angle::direction(self.between(0.0, TAU))
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn it_is_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
