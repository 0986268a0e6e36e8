//! Saving a canvas.

use std::path::Path;

use super::Canvas;
use crate::error::Result;
use crate::files;

impl Canvas {
    /// Saves it as a PNG file.
    ///
    /// # Errors
    /// If the file cannot be written, or if it exists and is not a PNG picture. An older file at `path` is then kept.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result {
        let channels: Vec<u8> =
            self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&channels)?;
        writer.finish()?;
        files::write(path.as_ref(), files::Kind::Picture, &bytes)
    }
}
