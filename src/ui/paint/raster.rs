//! Drawing one shape into part of a buffer.

use super::{
    Area,
    font::{self, Glyphs},
    scaler,
    scene::{Edge, Line, Shape, Text},
};
use crate::video::Rgb;

/// `to` laid over `from`, with `share` out of 255.
#[inline]
fn mix(from: Rgb, to: Rgb, share: u8) -> Rgb {
    let share = u32::from(share) + u32::from(share >> 7);
    let channels = |mask: u32| (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask;
    channels(0xFF_00FF) | channels(0x00_FF00)
}

/// A buffer, of which only `clip` may be drawn on.
pub struct Canvas<'a> {
    pub pixels: &'a mut [Rgb],
    pub stride: usize,
    pub clip: Area,
}

impl Canvas<'_> {
    /// The part of row `y` that lies in `area`, which must lie in the clip.
    pub fn row(&mut self, area: Area, y: i32) -> &mut [Rgb] {
        &mut self.pixels[y as usize * self.stride + area.left as usize..][..area.width()]
    }

    /// Makes that part of row `y` the same as the row above.
    pub fn repeat_row(&mut self, area: Area, y: i32) {
        let start = y as usize * self.stride + area.left as usize;
        let above = start - self.stride;
        self.pixels.copy_within(above..above + area.width(), start);
    }

    pub fn clear(&mut self, colour: Rgb) {
        for y in self.clip.top..self.clip.bottom {
            self.row(self.clip, y).fill(colour);
        }
    }

    pub fn draw(&mut self, shape: &Shape, glyphs: &mut Glyphs) {
        let visible = shape.bounds().within(self.clip);
        if visible.is_empty() {
            return;
        }
        match *shape {
            Shape::Panel { area, radius, edge, colour, opacity } => {
                self.panel(visible, Rounded { area, radius, edge }, colour, opacity);
            }
            Shape::Text(ref text) => self.text(visible, text, glyphs),
            Shape::Picture { area, ref frame } => scaler::draw(frame, area, None, self),
            Shape::Line(line) => self.line(visible, line),
        }
    }

    fn panel(&mut self, visible: Area, outline: Rounded, colour: Rgb, opacity: u8) {
        let share = |x, y| (outline.coverage(x, y) * f32::from(opacity)).round() as u8;
        // Away from its sides, every pixel of a row is covered alike.
        let plain = outline.area.grown(-outline.reach());
        let start = (plain.left - visible.left).clamp(0, visible.width() as i32) as usize;
        let end = (plain.right - visible.left).clamp(start as i32, visible.width() as i32) as usize;
        for y in visible.top..visible.bottom {
            let row = self.row(visible, y);
            match share(plain.left, y) {
                0 => {}
                u8::MAX => row[start..end].fill(colour),
                share => row[start..end].iter_mut().for_each(|it| *it = mix(*it, colour, share)),
            }
            for x in (0..start).chain(end..row.len()) {
                row[x] = mix(row[x], colour, share(visible.left + x as i32, y));
            }
        }
    }

    fn line(&mut self, visible: Area, line: Line) {
        let Line { from, to, width, colour } = line;
        let (run, rise) = (to.0 - from.0, to.1 - from.1);
        let (reach, squared_length) = (width / 2.0 + 0.5, (run * run + rise * rise).max(1e-6));
        for y in visible.top..visible.bottom {
            let down = y as f32 + 0.5 - from.1;
            // Only the stretch of the line that is within reach of this row is looked at.
            let mut part = visible;
            if rise.abs() > 1.0 {
                let [a, b] = [down - reach, down + reach]
                    .map(|down| from.0 + run * (down / rise).clamp(0.0, 1.0));
                let (left, right) = ((a.min(b) - reach) as i32 - 1, (a.max(b) + reach) as i32 + 1);
                part = visible.within(Area { left, right, ..visible });
            }
            if part.is_empty() {
                continue;
            }
            for (x, pixel) in (part.left..).zip(self.row(part, y)) {
                let across = x as f32 + 0.5 - from.0;
                let along = ((across * run + down * rise) / squared_length).clamp(0.0, 1.0);
                let distance = (across - along * run).hypot(down - along * rise);
                *pixel = mix(*pixel, colour, ((reach - distance).clamp(0.0, 1.0) * 255.0) as u8);
            }
        }
    }

    fn text(&mut self, visible: Area, text: &Text, glyphs: &mut Glyphs) {
        let mut pen = 0.0_f32;
        for character in text.text.chars() {
            let glyph = glyphs.get(character, text.weight, text.size, pen.fract());
            let (left, top) = (text.pen.x + pen as i32 + glyph.left, text.pen.y + glyph.top);
            for (y, row) in (top..).zip(glyph.coverage.chunks(glyph.width.max(1))) {
                let line = Area { left, top: y, right: left + row.len() as i32, bottom: y + 1 };
                let line = line.within(visible);
                if !line.is_empty() {
                    let shares = &row[(line.left - left) as usize..];
                    for (pixel, &share) in self.row(line, y).iter_mut().zip(shares) {
                        *pixel = mix(*pixel, text.colour, share);
                    }
                }
            }
            pen += font::advance(character, text.weight) * f32::from(text.size);
        }
    }
}

#[derive(Clone, Copy)]
struct Rounded {
    area: Area,
    radius: f32,
    edge: Edge,
}

impl Rounded {
    /// How far in from a side that side has any effect.
    fn reach(self) -> i32 {
        let edge = match self.edge {
            Edge::Sharp => 0.0,
            Edge::Outline(width) | Edge::Soft(width) => width,
        };
        (self.radius + edge).ceil() as i32
    }

    /// From the pixel's centre to the outline; negative inside.
    fn distance(self, x: i32, y: i32) -> f32 {
        let beyond =
            |at: i32, low: i32, high: i32| (low - at).max(at + 1 - high) as f32 - 0.5 + self.radius;
        let x = beyond(x, self.area.left, self.area.right);
        let y = beyond(y, self.area.top, self.area.bottom);
        let outside = if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) };
        outside - self.radius
    }

    fn coverage(self, x: i32, y: i32) -> f32 {
        let distance = self.distance(x, y);
        let inside = |distance: f32| (0.5 - distance).clamp(0.0, 1.0);
        match self.edge {
            Edge::Sharp => inside(distance),
            Edge::Outline(width) => inside(distance) - inside(distance + width),
            Edge::Soft(blur) => inside(distance / (2.0 * blur)).powi(2),
        }
    }
}
