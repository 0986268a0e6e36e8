use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::{Ground, Shape};

use crate::sync::Link;

/// The shape of a body, around its entity's origin. A `Transform`'s scale does not change it.
///
/// With no [`RigidBody`](crate::RigidBody) beside it, it is [attached](breakout_core::World::attach) to the nearest
/// ancestor that is a body. If no ancestor has a `RigidBody`, it is static.
///
/// Any [`Shape`] or [`Ground`] converts into one.
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(opaque, Component, Clone, Debug))]
#[require(Link)]
pub struct Collider(pub(crate) Geometry);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Shape(Shape),
    Ground(Ground),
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

    /// A convex polygon of 3 to 8 corners, in either winding.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Shape::polygon(corners).into()
    }

    /// Its shape, unless it is a ground.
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
