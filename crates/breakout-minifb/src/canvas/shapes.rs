//! Filled shapes. An edge covers a pixel by how far the pixel's center is inside it.

use breakout_core::{Aabb, Vec2};

use super::{Canvas, span};
use crate::color::Color;

impl Canvas {
    /// Draws the four sides of a rectangle as [lines](Self::line).
    pub fn outline(&mut self, Aabb { min, max }: Aabb, color: Color) {
        for corner in [Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)] {
            self.line(min, corner, color);
            self.line(max, corner, color);
        }
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, bounds: Aabb, color: Color) {
        self.gradient(bounds, color, color);
    }

    /// Fills a rectangle with colors that run from its top to its bottom.
    pub fn gradient(&mut self, bounds: Aabb, top: Color, bottom: Color) {
        let (min, max) = (self.to_pixels(bounds.min), self.to_pixels(bounds.max));
        let inside = |center: f32, low: f32, high: f32| (center + 0.5).min(high) - (center - 0.5).max(low);
        let columns = span(min.x, max.x, self.width);
        for y in span(min.y, max.y, self.height) {
            let center = y as f32 + 0.5;
            let color = if top == bottom { top } else { top.mix(bottom, (center - min.y) / (max.y - min.y)) };
            let color = color.opacity(color.opacity * inside(center, min.y, max.y));
            let covered = span(min.x + 1.0, max.x - 1.0, self.width);
            self.paint_ends(y, columns.clone(), covered, color, |point| inside(point.x, min.x, max.x));
        }
    }

    /// Fills a rectangle whose corners are rounded to `radius`.
    pub fn rounded_rect(&mut self, bounds: Aabb, radius: f32, color: Color) {
        let (min, max) = (self.to_pixels(bounds.min), self.to_pixels(bounds.max));
        let (center, half) = ((min + max) / 2.0, (max - min) / 2.0);
        let radius = (radius * self.scale).min(half.min_element()).max(0.0);
        self.paint(min, max, color, |point| {
            let past_core = (point - center).abs() - (half - radius);
            let is_corner = past_core.min_element() > 0.0;
            0.5 + radius - if is_corner { past_core.length() } else { past_core.max_element() }
        });
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        let (center, radius) = (self.to_pixels(center), radius * self.scale);
        let coverage = |point: Vec2| 0.5 + radius - point.distance(center);
        // The inside of a small one is not worth finding.
        if radius <= 12.0 {
            return self.paint(center - radius, center + radius, color, coverage);
        }
        for y in span(center.y - radius, center.y + radius, self.height) {
            let rise = y as f32 + 0.5 - center.y;
            let half_chord = |radius: f32| (radius * radius.abs() - rise * rise).max(0.0).sqrt();
            let (outer, inner) = (half_chord(radius + 0.5), half_chord(radius - 0.5));
            let columns = span(center.x - outer, center.x + outer, self.width);
            let covered = span(center.x - inner + 0.5, center.x + inner - 0.5, self.width);
            self.paint_ends(y, columns, covered, color, coverage);
        }
    }

    /// Draws the outline of a circle, `width` thick.
    pub fn ring(&mut self, center: impl Into<Vec2>, radius: f32, width: f32, color: Color) {
        let (center, radius, half) = (self.to_pixels(center), radius * self.scale, width * self.scale / 2.0);
        let coverage = |point: Vec2| 0.5 + half - (point.distance(center) - radius).abs();
        self.paint(center - radius - half, center + radius + half, color, coverage);
    }

    /// Draws a line one unit thick. For a thicker one, use [`capsule`](Self::capsule).
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) {
        self.capsule(from, to, 0.5, color);
    }

    /// Fills all that is within `radius` of a line.
    pub fn capsule(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f32, color: Color) {
        let (from, to, reach) = (self.to_pixels(from), self.to_pixels(to), radius * self.scale + 0.5);
        let along = to - from;
        if !along.is_finite() || radius < 0.0 {
            return;
        }
        let inverse = 1.0 / along.length_squared().max(f32::MIN_POSITIVE);
        let at = |share: f32| from + along * share.clamp(0.0, 1.0);
        for y in span(from.y.min(to.y) - reach, from.y.max(to.y) + reach, self.height) {
            // Only the part of the line that is near this row can cover it.
            let x_at = |offset: f32| at((y as f32 + 0.5 + offset - from.y) / along.y).x;
            let (a, b) = if along.y == 0.0 { (from.x, to.x) } else { (x_at(-reach), x_at(reach)) };
            let columns = span(a.min(b) - reach, a.max(b) + reach, self.width);
            self.paint_row(y, columns, color, |point| {
                reach - point.distance(at((point - from).dot(along) * inverse))
            });
        }
    }

    /// Fills a convex polygon, whose corners are in either order.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item: Into<Vec2>>, color: Color) {
        let corners: Vec<Vec2> = corners.into_iter().map(|corner| self.to_pixels(corner)).collect();
        let sides =
            || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (from, to - from));
        let area: f32 = sides().map(|(from, along)| (from - corners[0]).perp_dot(along)).sum();
        if !area.is_normal() {
            return;
        }
        let inward =
            |(from, along): (Vec2, Vec2)| Some((from, along.perp().try_normalize()? * area.signum()));
        let faces: Vec<(Vec2, Vec2)> = sides().filter_map(inward).collect();
        let min = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
        let max = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
        self.paint(min, max, color, |point| {
            faces.iter().map(|&(from, inward)| 0.5 + (point - from).dot(inward)).fold(1.0, f32::min)
        });
    }
}
