use glam::{DVec2, Vec4, Vec4Swizzles};

/// The velocity of a body's center of mass, with its spin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Twist {
    pub linear: DVec2,
    pub spin: f64,
}

impl Twist {
    pub const ZERO: Self = Self { linear: DVec2::ZERO, spin: 0.0 };

    /// From the lanes x, y and spin. It drops the sign of a zero.
    #[inline(always)]
    pub fn from_lanes(lanes: Vec4) -> Self {
        let lanes = (lanes + 0.0).as_dvec4();
        Self { linear: lanes.xy(), spin: lanes.z }
    }

    /// The velocity of the point at the end of `arm`.
    #[inline(always)]
    pub fn at(self, arm: DVec2) -> DVec2 {
        self.linear + arm.perp() * self.spin
    }
}

impl core::ops::Sub for Twist {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, spin: self.spin - other.spin }
    }
}

impl core::ops::Add for Twist {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, spin: self.spin + other.spin }
    }
}

impl core::ops::Mul<f64> for Twist {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, spin: self.spin * factor }
    }
}
