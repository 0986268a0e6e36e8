//! Text, in Noto Sans Mono.

use breakout_core::{Aabb, Vec2};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width};

use super::Canvas;
use crate::color::Color;

const WEIGHT: FontWeight = FontWeight::Bold;

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

impl Canvas {
    /// Draws one line of text, `height` tall and centered on the y of `position`.
    ///
    /// Heights of 16, 20, 24 and 32 are the sharpest, and a character is 0.45 times as wide. The font has ASCII,
    /// Latin-1 and Latin Extended-A; any other character is drawn as `?`.
    pub fn text(&mut self, text: &str, position: impl Into<Vec2>, align: Align, height: f32, color: Color) {
        let height = height * self.scale;
        let sizes = [RasterHeight::Size16, RasterHeight::Size20, RasterHeight::Size24];
        let size = sizes.into_iter().find(|size| size.val() as f32 >= height).unwrap_or(RasterHeight::Size32);
        let zoom = height / size.val() as f32;
        let cell = Vec2::new(get_raster_width(WEIGHT, size) as f32 * zoom, height);
        let before = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let offset = Vec2::new(cell.x * text.chars().count() as f32 * before, height / 2.0);
        let start = (self.to_pixels(position) - offset).round();
        for (index, character) in text.chars().enumerate() {
            let Some(glyph) = get_raster(character, WEIGHT, size).or(get_raster('?', WEIGHT, size)) else {
                continue;
            };
            let corner = start + Vec2::new(cell.x * index as f32, 0.0);
            self.paint(corner, corner + cell, color, |point| ink(&glyph, (point - corner) / zoom));
        }
    }

    /// Shows a heading and a hint on a dark band across the middle, wherever the origin is. It hides an earlier one. The
    /// hint is for naming keys, so a touch screen leaves it out.
    pub fn banner(&mut self, heading: &str, hint: &str) {
        let middle = self.origin + self.size / 2.0;
        self.rect(Aabb::from_center(middle, [self.size.x, 84.0]), Color::rgb(0x05_07_10));
        for side in [-42.0, 42.0] {
            self.rect(Aabb::from_center(middle + Vec2::Y * side, [self.size.x, 2.0]), Color::SLATE);
        }
        if !self.names_keys {
            return self.text(heading, middle, Align::Center, 32.0, Color::WHITE);
        }
        self.text(heading, middle - Vec2::Y * 13.0, Align::Center, 32.0, Color::WHITE);
        self.text(hint, middle + Vec2::Y * 19.0, Align::Center, 20.0, Color::GRAY);
    }

    /// Shows a game's keys on a dark band, with the middle of that at the share `height` of the way down.
    pub(crate) fn key_card(&mut self, lines: &str, height: f32) {
        if !self.names_keys {
            return;
        }
        let longest = lines.lines().map(|line| line.chars().count()).max().unwrap_or(1) as f32;
        let size = ((self.size.x - 16.0) / (0.45 * longest)).min(16.0);
        let (count, middle) =
            (lines.lines().count() as f32, self.origin + self.size * Vec2::new(0.5, height));
        let band = Aabb::from_center(middle, [self.size.x, 20.0 * count + 12.0]);
        self.rect(band, Color::rgb(0x05_07_10).opacity(0.8));
        for (row, line) in (0u8..=u8::MAX).zip(lines.lines()) {
            let at = middle + Vec2::Y * 20.0 * (f32::from(row) + 0.5 - 0.5 * count);
            self.text(line, at, Align::Center, size, Color::WHITE);
        }
    }
}

/// How dark a glyph is at a point, between its four nearest pixels.
fn ink(glyph: &RasterizedChar, point: Vec2) -> f32 {
    let first = (point - 0.5).floor();
    let share = point - 0.5 - first;
    let at = |right: f32, down: f32| {
        let pixel = first + Vec2::new(right, down);
        let value =
            if pixel.min_element() < 0.0 { None } else { glyph.pixel(pixel.x as usize, pixel.y as usize) };
        f32::from(value.unwrap_or(0)) / 255.0
    };
    let across = |down: f32| at(0.0, down) * (1.0 - share.x) + at(1.0, down) * share.x;
    across(0.0) * (1.0 - share.y) + across(1.0) * share.y
}
