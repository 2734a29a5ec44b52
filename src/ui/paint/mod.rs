//! From a description of what is on show to pixels, redrawing only what has changed.

mod filter;
mod font;
mod geometry;
mod light;
mod placement;
mod raster;
mod scaler;
mod scene;
mod screen;

pub use geometry::{Area, Point, Rect, Size};
pub use placement::{Placement, shrunk};
pub use scene::{Align, Scene, Style};
pub use screen::Screen;
