//! Drawing what is in a world.

use breakout_core::{Aabb, DebugKind, Form, Shape, Vec2, World};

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
