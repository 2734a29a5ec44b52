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
pub use placement::{Placement, shrunk};
pub use scene::{Align, Scene, Style};
pub use screen::Screen;
