//! Where the machine's picture goes in the window.

use super::{Area, Point, Size};
use crate::{ui::settings::Scaling, video::Frame};

/// A picture of one size shown in an area of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    source: Size,
    pub area: Area,
}

impl Placement {
    pub(super) fn stretched(frame: &Frame, area: Area) -> Self {
        Self { source: Size { width: frame.width(), height: frame.height() }, area }
    }

    /// In the middle of `room`, as large as it may be, in the shape that its own monitor gave it.
    pub fn fitted(frame: &Frame, pixel_aspect: f32, room: Area, scaling: Scaling) -> Self {
        let size_at = |scale| Self::size_at(frame, pixel_aspect, scale);
        let natural = size_at(1.0);
        let most = (room.width() as f32 / natural.width as f32)
            .min(room.height() as f32 / natural.height as f32);
        // The width of pixels that are not square is rounded, which must not cost a whole step.
        let whole = (most + 0.005).floor();
        let size = size_at(if scaling == Scaling::Whole && whole >= 1.0 { whole } else { most });
        let left = room.left + (room.width() as i32 - size.width as i32) / 2;
        let top = room.top + (room.height() as i32 - size.height as i32) / 2;
        let (right, bottom) = (left + size.width as i32, top + size.height as i32);
        Self::stretched(frame, Area { left, top, right, bottom })
    }

    pub fn size_at(frame: &Frame, pixel_aspect: f32, scale: f32) -> Size {
        Size {
            width: (frame.width() as f32 * scale * pixel_aspect).round() as usize,
            height: (frame.height() as f32 * scale).round() as usize,
        }
    }

    /// The picture's pixel that is under, or nearest to, a pixel of the window.
    pub fn pixel_at(self, point: Point) -> (u16, u16) {
        let along = |offset: i32, shown: usize, source: usize| {
            let pixel = (2 * offset.max(0) as usize + 1) * source / (2 * shown).max(1);
            pixel.min(source.saturating_sub(1)) as u16
        };
        (
            along(point.x - self.area.left, self.area.width(), self.source.width),
            along(point.y - self.area.top, self.area.height(), self.source.height),
        )
    }

    /// Where an area of the picture is in the window.
    pub fn area_of(self, part: Area) -> Area {
        let Self { source, area } = self;
        let x = |x: i32| area.left + x * area.width() as i32 / source.width.max(1) as i32;
        let y = |y: i32| area.top + y * area.height() as i32 / source.height.max(1) as i32;
        Area { left: x(part.left), top: y(part.top), right: x(part.right), bottom: y(part.bottom) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(source: (usize, usize), aspect: f32, room: (usize, usize), how: Scaling) -> Placement {
        let room = Size { width: room.0, height: room.1 };
        Placement::fitted(&Frame::new(source.0, source.1), aspect, room.into(), how)
    }

    #[test]
    fn a_picture_takes_the_largest_whole_scale_and_keeps_its_shape() {
        let area = |left, top, right, bottom| Area { left, top, right, bottom };
        assert_eq!(fit((320, 240), 1.0, (1000, 900), Scaling::Whole).area, area(20, 90, 980, 810));
        assert_eq!(fit((320, 240), 1.0, (1000, 900), Scaling::Fill).area, area(0, 75, 1000, 825));
        assert_eq!(fit((320, 240), 1.0, (160, 900), Scaling::Whole).area, area(0, 390, 160, 510));
        assert_eq!(fit((100, 50), 1.5, (300, 400), Scaling::Whole).area, area(0, 150, 300, 250));
    }

    #[test]
    fn an_amigas_picture_fills_a_window_that_is_less_than_twice_its_size() {
        let area = fit((752, 572), 1.04, (1596, 975), Scaling::Fill).area;
        assert_eq!((area.width(), area.height()), (1333, 975));
    }

    #[test]
    fn the_pointer_finds_the_pixel_under_it_and_stops_at_the_edges() {
        let placement = fit((320, 240), 1.0, (1000, 900), Scaling::Whole);
        assert_eq!(placement.pixel_at(Point { x: 22, y: 93 }), (0, 1));
        assert_eq!(placement.pixel_at(Point { x: -50, y: 5000 }), (0, 239));
    }
}
