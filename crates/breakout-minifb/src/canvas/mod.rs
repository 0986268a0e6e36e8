//! Drawing into pixels in memory.

mod bodies;
#[cfg(not(target_family = "wasm"))]
mod picture;
mod shapes;
mod text;

use std::ops::Range;

use breakout_core::Vec2;
pub use text::Align;

use crate::color::{Color, blend};

/// So many pixels are painted at once, which the compiler turns into SIMD.
const LANES: usize = 4;

/// A picture to draw on, with smooth edges. It needs no window.
///
/// Lengths are pixels from the top left, with y down. In a window that was resized they are scaled to fit, so a
/// game always draws at one size. What lies off the canvas is left out, and a NaN draws nothing.
///
/// ```
/// use breakout_minifb::{Canvas, Color};
///
/// let mut canvas = Canvas::new(64, 48);
/// canvas.circle([32.0, 24.0], 10.0, Color::RED);
/// assert_eq!(canvas.pixel(32, 24), Some(Color::RED));
/// assert_eq!(canvas.pixel(0, 0), Some(Color::BACKGROUND));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// `0xRRGGBB`, row by row.
    pixels: Vec<u32>,
    width: usize,
    height: usize,
    size: Vec2,
    /// Pixels to a unit of length.
    scale: f32,
    origin: Vec2,
    /// Whether it shows lists of keys and the hints of banners. On a touch screen the page explains the game.
    pub(crate) names_keys: bool,
}

impl Canvas {
    /// A clear canvas, of at least one pixel each way.
    pub fn new(width: u16, height: u16) -> Self {
        Self::scaled([width, height], 1.0)
    }

    pub(crate) fn scaled(size: [u16; 2], scale: f32) -> Self {
        let size = Vec2::from(size.map(|length| f32::from(length.max(1))));
        let [width, height] = (size * scale).to_array().map(|length| (length.round() as usize).max(1));
        Self {
            pixels: vec![Color::BACKGROUND.rgb; width * height],
            width,
            height,
            size,
            scale,
            origin: Vec2::ZERO,
            names_keys: true,
        }
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The color of a pixel, or `None` if it is off the canvas.
    pub fn pixel(&self, x: usize, y: usize) -> Option<Color> {
        (x < self.width && y < self.height).then(|| Color::rgb(self.pixels[y * self.width + x]))
    }

    /// Scrolls: from now on, the point `origin` is drawn at the top left. Each frame starts with zero.
    pub fn set_origin(&mut self, origin: impl Into<Vec2>) {
        self.origin = origin.into();
    }

    /// Fills all of it with one opaque color.
    pub fn clear(&mut self, color: Color) {
        self.pixels.fill(color.rgb);
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.pixels.chunks_exact(self.width)
    }

    fn to_pixels(&self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.origin) * self.scale
    }

    /// Paints part of a row, and perhaps a few pixels past it. `coverage` says how much of the pixel with a given center is inside the
    /// shape.
    #[inline]
    fn paint_row(&mut self, y: usize, columns: Range<usize>, color: Color, coverage: impl Fn(Vec2) -> f32) {
        let row = &mut self.pixels[y * self.width..][..self.width];
        let share = |x: f32| match coverage(Vec2::new(x, y as f32 + 0.5)) {
            share if share >= 1.0 => 1.0,
            share if share > 0.0 => share,
            _ => 0.0,
        };
        let painted = |pixel: u32, x: f32| blend(pixel, color.rgb, share(x) * color.opacity);
        for start in columns.step_by(LANES) {
            let x = start as f32 + 0.5;
            match row[start..].first_chunk_mut::<LANES>() {
                Some(chunk) => *chunk = std::array::from_fn(|lane| painted(chunk[lane], x + lane as f32)),
                None => (0u8..)
                    .zip(&mut row[start..])
                    .for_each(|(lane, pixel)| *pixel = painted(*pixel, x + f32::from(lane))),
            }
        }
    }

    /// Paints the pixels that touch the box from `min` to `max`, which is in pixels.
    #[inline]
    fn paint(&mut self, min: Vec2, max: Vec2, color: Color, coverage: impl Fn(Vec2) -> f32) {
        for y in span(min.y, max.y, self.height) {
            self.paint_row(y, span(min.x, max.x, self.width), color, &coverage);
        }
    }

    /// Paints a row of which the part `covered` is wholly inside the shape. That is most of a frame's pixels, and an opaque
    /// color needs no blending there.
    fn paint_ends(
        &mut self,
        y: usize,
        columns: Range<usize>,
        covered: Range<usize>,
        color: Color,
        coverage: impl Fn(Vec2) -> f32,
    ) {
        if color.opacity < 1.0 || covered.len() < 2 * LANES {
            return self.paint_row(y, columns, color, coverage);
        }
        self.paint_row(y, columns.start..covered.start, color, &coverage);
        self.paint_row(y, covered.end..columns.end, color, &coverage);
        self.pixels[y * self.width..][covered].fill(color.rgb);
    }
}

/// The pixels that touch the stretch from `low` to `high`, of the `count` that there are.
fn span(low: f32, high: f32, count: usize) -> Range<usize> {
    if low < high { (low as usize).min(count)..(high.ceil() as usize).min(count) } else { 0..0 }
}
