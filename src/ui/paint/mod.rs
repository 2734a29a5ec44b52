//! From a description of what is on show to pixels, redrawing only what has changed.

mod blend;
mod filter;
mod font;
mod geometry;
mod glow;
mod light;
mod placement;
mod raster;
mod scaler;
mod scene;
mod screen;
mod television;
#[cfg(test)]
mod tests;

pub use geometry::{Area, Point, Rect, Size};
pub use placement::Placement;
pub use scene::{Align, Scene, Style};
pub use screen::Screen;

/// A picture for a test or a benchmark, from the colour at each x and y.
#[cfg(any(test, feature = "internals"))]
pub fn frame_of(
    width: usize,
    height: usize,
    colour: impl Fn(usize, usize) -> u32,
) -> crate::video::Frame {
    let mut frame = crate::video::Frame::new(width, height);
    for (index, pixel) in frame.pixels_mut().iter_mut().enumerate() {
        *pixel = colour(index % width, index / width);
    }
    frame
}
