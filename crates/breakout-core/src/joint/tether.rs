use glam::Vec2;

use super::definition::Joint;
use crate::body::BodyId;

/// The short way to a [rope](Joint::rope), for [`World::set_tether`](crate::World::set_tether). It keeps a dynamic body's position within a length of a point, or
/// of another body's position. It has no mass or stretch, and meets nothing on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tether {
    anchor: Anchor,
    length: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Point(Vec2),
    Body(BodyId),
}

impl Tether {
    /// A rope to a point of the world.
    pub fn to_point(point: impl Into<Vec2>, length: f32) -> Self {
        Self { anchor: Anchor::Point(point.into()), length }
    }

    /// A rope to a body of any kind, which it pulls on if that is dynamic. It ends when that body is removed.
    pub fn to_body(body: BodyId, length: f32) -> Self {
        Self { anchor: Anchor::Body(body), length }
    }

    /// The same rope with another length.
    pub fn with_length(self, length: f32) -> Self {
        Self { length, ..self }
    }

    /// Its length.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The point that it is tied to, unless that is a body.
    pub fn point(&self) -> Option<Vec2> {
        if let Anchor::Point(point) = self.anchor { Some(point) } else { None }
    }

    /// The body that it is tied to, unless that is a point.
    pub fn body(&self) -> Option<BodyId> {
        if let Anchor::Body(body) = self.anchor { Some(body) } else { None }
    }

    /// The rope that ties a body so.
    pub(crate) fn rope_for(&self, body: BodyId) -> Joint {
        let point = self.point().unwrap_or_default();
        Joint::rope(self.body(), body, point, Vec2::ZERO).local_anchors(point, Vec2::ZERO).length(self.length)
    }

    /// The tether that gave a rope.
    pub(crate) fn of(rope: &Joint) -> Self {
        let anchor = rope.ends[0].map_or(Anchor::Point(rope.anchors[0].as_vec2()), Anchor::Body);
        Self { anchor, length: rope.length.unwrap_or(0.0) }
    }
}
