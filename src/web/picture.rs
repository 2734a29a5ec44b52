//! The window's pixels, in the order of bytes that a canvas takes.

use crate::ui::{Area, Screen};

#[derive(Default)]
pub struct Picture {
    pub screen: Screen,
    pub rgba: Vec<u32>,
}

impl Picture {
    /// Takes over what the screen has just drawn, and gives the area that holds it all.
    pub fn update(&mut self) -> Area {
        let (pixels, stride) = (self.screen.pixels(), self.screen.size().width);
        self.rgba.resize(pixels.len(), 0);
        for area in self.screen.changes() {
            for y in area.top as usize..area.bottom as usize {
                let start = y * stride + area.left as usize;
                let row = start..start + area.width();
                for (rgba, rgb) in self.rgba[row.clone()].iter_mut().zip(&pixels[row]) {
                    *rgba = 0xFF00_0000 | rgb << 16 | rgb & 0xFF00 | rgb >> 16 & 0xFF;
                }
            }
        }
        self.screen.changes().iter().copied().fold(Area::default(), Area::joined)
    }
}
