//! The rules by which a body's contacts differ from the usual.

use super::id::BodyId;
use crate::math::{max, min};

/// How a pair's two values of restitution, or of friction, make one. Where the two bodies differ in this, the rule that is
/// listed later is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Combine {
    /// The larger of the two.
    #[default]
    Max,
    /// Their mean.
    Mean,
    /// Their product.
    Product,
    /// The smaller of the two: for ice, or for mud.
    Min,
}

impl Combine {
    pub(crate) fn apply(self, one: f32, other: f32) -> f32 {
        match self {
            Self::Max => max(one, other),
            Self::Mean => 0.5 * (one + other),
            Self::Product => one * other,
            Self::Min => min(one, other),
        }
    }
}

/// [`Body`](crate::Body) says what each means. It is also their layout in version 2 of a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rules {
    pub ignores: Option<BodyId>,
    pub pierces: u32,
    pub worn_by: u32,
    pub mutes: u32,
    pub restitution_combine: Combine,
    pub friction_combine: Combine,
    pub stop_speed: f32,
    pub reports_touches: bool,
    pub sees_fixed: bool,
    pub unseen: bool,
    /// Only a tile has it.
    pub pooled: bool,
}

impl Rules {
    pub const NONE: Self = Self {
        ignores: None,
        pierces: 0,
        worn_by: u32::MAX,
        mutes: 0,
        restitution_combine: Combine::Max,
        friction_combine: Combine::Max,
        stop_speed: 0.0,
        reports_touches: false,
        sees_fixed: false,
        unseen: false,
        pooled: false,
    };

    /// Whether they change which contacts it has, or how those go.
    #[inline]
    pub fn filters_contacts(&self) -> bool {
        self.ignores.is_some()
            || self.pierces != 0
            || (self.restitution_combine, self.friction_combine) != Default::default()
    }
}
