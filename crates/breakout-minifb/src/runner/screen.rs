//! Fits a canvas to a window of any size, with black bars. minifb's own way to do so is reported to crash.

use breakout_core::Vec2;

use crate::canvas::Canvas;

pub(super) struct Screen {
    canvas_size: [u16; 2],
    window_size: [usize; 2],
    scale: f32,
    /// The pixel of the window at the canvas's top left.
    corner: [usize; 2],
    canvas: Canvas,
    pixels: Vec<u32>,
}

impl Screen {
    pub fn new(canvas_size: [u16; 2], window_size: [usize; 2]) -> Self {
        let fit = |axis: usize| window_size[axis] as f32 / f32::from(canvas_size[axis].max(1));
        let scale = fit(0).min(fit(1));
        let canvas = Canvas::scaled(canvas_size, scale);
        let used = [canvas.rows().next().map_or(0, <[u32]>::len), canvas.rows().len()];
        let corner = [0, 1].map(|axis| window_size[axis].saturating_sub(used[axis]) / 2);
        Self {
            canvas_size,
            window_size,
            scale,
            corner,
            canvas,
            pixels: vec![0; window_size[0] * window_size[1]],
        }
    }

    /// The window's pixels, row by row, after `draw`.
    pub fn frame(&mut self, window_size: [usize; 2], draw: impl FnOnce(&mut Canvas)) -> &[u32] {
        if window_size != self.window_size {
            *self = Self::new(self.canvas_size, window_size);
        }
        draw(&mut self.canvas);
        let [left, top] = self.corner;
        for (row, drawn) in self.pixels.chunks_exact_mut(window_size[0]).skip(top).zip(self.canvas.rows()) {
            row[left..].iter_mut().zip(drawn).for_each(|(pixel, drawn)| *pixel = *drawn);
        }
        &self.pixels
    }

    pub fn to_canvas(&self, in_window: Vec2) -> Vec2 {
        (in_window - Vec2::from(self.corner.map(|pixels| pixels as f32))) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;

    #[test]
    fn a_wide_window_gets_bars_at_its_sides() {
        let mut screen = Screen::new([2, 1], [2, 1]);
        let left_half = breakout_core::Aabb::new([0.0, 0.0], [1.0, 1.0]);
        let pixels = screen.frame([6, 2], |canvas| canvas.rect(left_half, Color::RED));
        let (red, clear) = (Color::RED.rgb, Color::BACKGROUND.rgb);
        assert_eq!(pixels, [0, red, red, clear, clear, 0].repeat(2));
        assert_eq!(screen.to_canvas(Vec2::new(5.0, 2.0)), Vec2::new(2.0, 1.0));
    }

    #[test]
    fn a_window_of_any_shape_is_filled() {
        for [width, height] in [[1, 1], [1, 900], [900, 1], [641, 479], [333, 777]] {
            let mut screen = Screen::new([640, 480], [640, 480]);
            let pixels = screen.frame([width, height], |canvas| canvas.clear(Color::RED));
            assert_eq!(pixels.len(), width * height);
            assert!(pixels.contains(&Color::RED.rgb));
        }
    }
}
