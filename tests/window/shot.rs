//! What a display shows.

use std::{fs::File, path::Path};

#[derive(PartialEq, Eq)]
pub struct Shot {
    pub width: usize,
    /// As `0x00RRGGBB`.
    pub pixels: Vec<u32>,
}

impl Shot {
    /// From Xvfb's file, which ends with the pixels.
    pub fn from_dump(dump: &[u8], (width, height): (usize, usize)) -> Self {
        let pixels = dump[dump.len() - 4 * width * height..].as_chunks().0.iter();
        Self { width, pixels: pixels.map(|&it| u32::from_le_bytes(it) & 0xFF_FFFF).collect() }
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// How many pixels have this colour.
    pub fn count(&self, colour: u32) -> usize {
        self.pixels.iter().filter(|&&it| it == colour).count()
    }

    pub fn save(&self, path: &Path) {
        let (width, height) = (self.width as u32, (self.pixels.len() / self.width) as u32);
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
        encoder.set_color(png::ColorType::Rgb);
        let bytes = self.pixels.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(1));
        encoder.write_header().unwrap().write_image_data(&bytes.collect::<Vec<_>>()).unwrap();
    }
}
