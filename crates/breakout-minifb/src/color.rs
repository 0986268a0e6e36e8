/// A color, and how much it hides of what is under it.
///
/// ```
/// use breakout_minifb::Color;
///
/// assert_eq!(Color::BLACK.mix(Color::rgb(0xff_00_80), 0.5), Color::rgb(0x80_00_40));
/// let glass = Color::BLUE.opacity(0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub(crate) rgb: u32,
    pub(crate) opacity: f32,
}

impl Color {
    /// The dark blue that every frame starts as.
    pub const BACKGROUND: Self = Self::rgb(0x0d_11_21);
    /// Black.
    pub const BLACK: Self = Self::rgb(0x00_00_00);
    /// White.
    pub const WHITE: Self = Self::rgb(0xff_ff_ff);
    /// A light gray, for quiet text.
    pub const GRAY: Self = Self::rgb(0x9a_a5_c0);
    /// A dark gray, for walls.
    pub const SLATE: Self = Self::rgb(0x2b_33_50);
    /// Red.
    pub const RED: Self = Self::rgb(0xef_47_5d);
    /// Orange.
    pub const ORANGE: Self = Self::rgb(0xf7_8c_3a);
    /// Yellow.
    pub const YELLOW: Self = Self::rgb(0xfb_d1_4b);
    /// Green.
    pub const GREEN: Self = Self::rgb(0x4c_cf_72);
    /// Cyan.
    pub const CYAN: Self = Self::rgb(0x4d_dc_e6);
    /// Blue.
    pub const BLUE: Self = Self::rgb(0x3f_8c_f4);
    /// Purple.
    pub const PURPLE: Self = Self::rgb(0xa8_6c_f0);

    /// An opaque color, from `0xRRGGBB`.
    pub const fn rgb(rgb: u32) -> Self {
        Self { rgb: rgb & 0xff_ff_ff, opacity: 1.0 }
    }

    /// The same color, from invisible at 0 to opaque at 1.
    #[must_use]
    pub const fn opacity(self, opacity: f32) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0), ..self }
    }

    /// The color a `share` of the way from this one, at 0, to `other`, at 1.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self {
            rgb: blend(self.rgb, other.rgb, share),
            opacity: self.opacity + (other.opacity - self.opacity) * share,
        }
    }
}

/// Mixes two `0xRRGGBB`s, with a `share` from 0 to 1 of `over`.
#[inline]
pub(crate) fn blend(under: u32, over: u32, share: f32) -> u32 {
    // Beside 2²³, a float's last bits are its whole part. That is far quicker than a cast, which must saturate.
    let weight = ((share * 256.0 + 8_388_608.0).to_bits() & 0x1ff).min(256);
    // Red and blue are far enough apart to be multiplied together.
    let mix = |mask: u32| {
        ((under & mask) * (256 - weight) + (over & mask) * weight + (0x80_80_80 & mask)) >> 8 & mask
    };
    mix(0xff_00_ff) | mix(0x00_ff_00)
}
