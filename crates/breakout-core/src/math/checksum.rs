use glam::Vec2;

/// A 64-bit hash of a game's state, the same on every platform and in every release.
///
/// It notices two games that drift apart. It is no defence against someone who wants a collision.
///
/// ```
/// use breakout_core::Checksum;
///
/// let state = |score: u64| Checksum::new().u64(score).vec2([4.0, 2.5]).finish();
/// assert_eq!(state(100), state(100));
/// assert_ne!(state(100), state(200));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Checksum(u64);

impl Checksum {
    /// The checksum of nothing.
    pub const fn new() -> Self {
        Self(0)
    }

    /// Adds an integer. A change to any one value always changes the result.
    #[inline]
    pub const fn u64(self, value: u64) -> Self {
        Self(mix((self.0 ^ value).wrapping_add(GOLDEN_GAMMA)))
    }

    /// Adds a number by its bits. Every NaN counts as the same one, as platforms disagree on its sign.
    #[inline]
    pub fn f32(self, value: f32) -> Self {
        self.u64(bits(value))
    }

    /// Adds a vector by its bits.
    #[inline]
    pub fn vec2(self, value: impl Into<Vec2>) -> Self {
        let value: Vec2 = value.into();
        self.u64(bits(value.x) << 32 | bits(value.y))
    }

    /// Adds bytes, and how many there are.
    pub fn bytes(self, bytes: &[u8]) -> Self {
        bytes.chunks(8).fold(self.u64(bytes.len() as u64), |sum, chunk| {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            sum.u64(u64::from_le_bytes(word))
        })
    }

    /// The hash of all that was added, in that order.
    pub const fn finish(self) -> u64 {
        self.0
    }
}

fn bits(value: f32) -> u64 {
    if value.is_nan() { 0x7fc0_0000 } else { u64::from(value.to_bits()) }
}

/// The increment of SplitMix64 (Steele, Lea and Flood, 2014).
pub(super) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's one-to-one scramble, with David Stafford's constants.
#[inline]
pub(super) const fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
