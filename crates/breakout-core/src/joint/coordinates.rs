//! The three coordinates of a joint, and what each is held to.

use glam::{DVec2, DVec3};

use crate::math::{max, min};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motor {
    pub speed: f32,
    /// Its greatest force or torque.
    pub most: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    pub frequency: f32,
    pub damping_ratio: f32,
}

impl Motor {
    pub const OFF: Self = Self { speed: 0.0, most: 0.0 };
}

impl Spring {
    pub const OFF: Self = Self { frequency: 0.0, damping_ratio: 0.0 };
}

/// The axes that a joint's two lengths are measured along. The second is a quarter turn on from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axes {
    World,
    /// They turn with the first body.
    OfFirst,
    /// The first runs from one anchor to the other.
    Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Coordinate {
    /// The least and the most that it may be.
    pub range: [f64; 2],
    pub motor: Motor,
    pub spring: Spring,
    /// Where its spring is at rest.
    pub target: f64,
}

impl Coordinate {
    pub const FREE: Self = Self {
        range: [f64::NEG_INFINITY, f64::INFINITY],
        motor: Motor::OFF,
        spring: Spring::OFF,
        target: 0.0,
    };
    pub const LOCKED: Self = Self { range: [0.0; 2], ..Self::FREE };
}

/// All that the solver knows of a joint's kind and settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub axes: Axes,
    pub coordinates: [Coordinate; 3],
    /// The greatest force with which both lengths are driven to zero, if they are.
    pub pull: Option<f32>,
}

impl Layout {
    pub fn new(axes: Axes, coordinates: [Coordinate; 3]) -> Self {
        Self { axes, coordinates, pull: None }
    }

    /// How far each of these coordinates is out of its range.
    #[inline]
    pub fn errors(&self, values: DVec3) -> DVec3 {
        DVec3::from([0, 1, 2].map(|row| {
            values[row]
                - min(max(values[row], self.coordinates[row].range[0]), self.coordinates[row].range[1])
        }))
    }
}

/// How a joint's bodies lie.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    /// From the first anchor to the second.
    pub span: DVec2,
    /// The joint's own axis, as the first body has turned it.
    pub axis: DVec2,
    /// How far the second body has turned from the first.
    pub angle: f64,
}

impl Pose {
    /// The first of the axes, and the coordinates.
    #[inline]
    pub fn measure(&self, axes: Axes) -> (DVec2, DVec3) {
        let axis = match axes {
            Axes::World => return (DVec2::X, self.span.extend(self.angle)),
            Axes::OfFirst => self.axis,
            Axes::Span => self.span.normalize_or(DVec2::X),
        };
        (axis, DVec3::new(self.span.dot(axis), axis.perp_dot(self.span), self.angle))
    }
}
