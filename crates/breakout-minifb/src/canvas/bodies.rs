//! Drawing what is in a world.

use breakout_core::{Aabb, BodyRef, DebugKind, Form, Shape, Vec2, World};

use super::Canvas;
use crate::color::Color;

impl Canvas {
    /// Fills a shape, placed at `position`. A bare segment is drawn as a [line](Self::line).
    pub fn shape(&mut self, shape: &Shape, position: impl Into<Vec2>, color: Color) {
        let position: Vec2 = position.into();
        match shape.form() {
            Form::Rect { size, .. } => self.rect(Aabb::from_center(position, size), color),
            Form::Circle { radius, .. } => self.circle(position, radius, color),
            Form::Capsule { start, end, radius, .. } => {
                self.capsule(position + start, position + end, radius.max(0.5), color)
            }
            Form::Polygon { corners, .. } => {
                self.polygon(corners.iter().map(|&corner| position + corner), color)
            }
            _ => {}
        }
    }

    /// Fills a body's shape and gives it a darker edge, [where and how it lies](BodyRef::interpolated) at `alpha`.
    pub fn body(&mut self, body: BodyRef, alpha: f32, color: Color) {
        let (shape, at) = (body.shape().turned(body.interpolated_angle(alpha)), body.interpolated(alpha));
        let edge = color.mix(Color::BLACK.opacity(color.opacity), 0.4);
        let mut outlined = |corners: &[Vec2]| {
            self.shape(&shape, at, color);
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                self.capsule(at + from, at + to, 0.7, edge);
            }
        };
        match shape.form() {
            Form::Rect { size, .. } => outlined(
                &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|to| size * Vec2::from(to)),
            ),
            Form::Polygon { corners, .. } => outlined(corners),
            Form::Circle { radius, .. } => {
                self.circle(at, radius, edge);
                self.circle(at, radius - 1.4, color);
            }
            Form::Capsule { start, end, radius, .. } => {
                self.shape(&shape, at, edge);
                self.capsule(at + start, at + end, radius - 1.4, color);
            }
            _ => {}
        }
    }

    /// Draws the outlines, contacts and normals of a world whose lengths are the canvas's.
    pub fn debug_lines(&mut self, world: &World) {
        // The world refuses only a view that is past its limits, where there is nothing to draw.
        let _ = world.debug_lines(Aabb::from_corner(self.origin, self.size), |line| {
            let color = match line.kind {
                DebugKind::Fixed => Color::WHITE.opacity(0.7),
                DebugKind::Kinematic => Color::BLUE,
                DebugKind::Dynamic => Color::GREEN,
                DebugKind::Resting => Color::GRAY,
                DebugKind::Sensor => Color::YELLOW,
                DebugKind::Contact => Color::ORANGE,
                _ => Color::RED,
            };
            self.line(line.from, line.to, color);
        });
    }
}
