use bevy_ecs::prelude::*;
use bevy_math::Vec2;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use bevy_transform::components::Transform;
use breakout_core::{Ground, Shape};

use crate::link::Link;
use crate::shapes::Geometry;

/// The shape of a body, around its entity's origin. It is scaled, mirrored and sheared as the entity is drawn.
///
/// With no [`RigidBody`](crate::RigidBody) beside it, it is a part of the nearest ancestor that has one. With no such
/// ancestor, it is static.
///
/// Any [`Shape`] or [`Ground`] converts into one. The default is a square of side 1.
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(
    feature = "reflect",
    reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[component(summary_tick)]
#[require(Link, Transform)]
pub struct Collider(pub(crate) Geometry);

impl Default for Collider {
    fn default() -> Self {
        Self::rectangle(1.0, 1.0)
    }
}

impl Collider {
    /// A rectangle of this full width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Shape::rect([width, height]).into()
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Shape::circle(radius).into()
    }

    /// An upright capsule. `length` is that of its straight part, without the caps.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Shape::capsule([0.0, -0.5 * length], [0.0, 0.5 * length], radius).into()
    }

    /// A wall with no thickness.
    pub fn segment(start: Vec2, end: Vec2) -> Self {
        Shape::segment(start, end).into()
    }

    /// A capsule whose straight part runs between two points.
    pub fn capsule_endpoints(radius: f32, start: Vec2, end: Vec2) -> Self {
        Shape::capsule(start, end, radius).into()
    }

    /// A triangle, in either winding.
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self::polygon([a, b, c])
    }

    /// A convex polygon of 3 to 8 corners, in either winding.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Shape::polygon(corners).into()
    }

    /// Its shape before it is scaled, unless it is a ground.
    pub fn shape(&self) -> Option<&Shape> {
        if let Geometry::Shape(shape) = &self.0 { Some(shape) } else { None }
    }

    /// Its chain, outline or arc, if it is one.
    pub fn ground(&self) -> Option<&Ground> {
        if let Geometry::Ground(ground) = &self.0 { Some(ground) } else { None }
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self(Geometry::Shape(shape))
    }
}

/// A ground's body is static or kinematic.
impl From<Ground> for Collider {
    fn from(ground: Ground) -> Self {
        Self(Geometry::Ground(ground))
    }
}
