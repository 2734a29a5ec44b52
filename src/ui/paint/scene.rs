//! A list of shapes to draw over the machine's picture. Two scenes can be compared, which tells
//! what needs drawing again.

use std::rc::Rc;

use super::{
    Area, Point, Rect, Size,
    font::{self, Weight},
};
use crate::video::{Frame, Rgb};

/// The room that every page is laid out for.
const MIN_UNITS: (f32, f32) = (960.0, 720.0);
/// The least room that the menu and notices can make do with, on a small display.
const COMPACT_UNITS: (f32, f32) = (600.0, 540.0);
/// The height of a capital letter, in ems.
const CAPITAL: f32 = 0.714;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Panel { area: Area, radius: f32, edge: Edge, colour: Rgb, opacity: u8 },
    Text(Text),
    Picture { area: Area, frame: Rc<Frame> },
    Line(Line),
}

/// A shape, of which only what lies in `clip` is drawn.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clipped {
    pub shape: Shape,
    pub clip: Area,
}

impl Clipped {
    pub fn bounds(&self) -> Area {
        self.shape.bounds().within(self.clip)
    }

    /// Whether nothing that lies under it in `part` shows.
    pub fn hides(&self, part: Area) -> bool {
        let solid = match self.shape {
            Shape::Panel { area, radius, edge: Edge::Sharp, opacity: u8::MAX, .. } => {
                area.grown(-(radius.ceil() as i32))
            }
            _ => return false,
        };
        part.within(solid).within(self.clip) == part
    }
}

/// A line with round ends, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    pub from: (f32, f32),
    pub to: (f32, f32),
    pub width: f32,
    pub colour: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edge {
    Sharp,
    /// Only a line of this width is drawn.
    Outline(f32),
    /// It fades away over this distance.
    Soft(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Text {
    pub text: String,
    /// Where the baseline starts.
    pub pen: Point,
    pub width: i32,
    pub size: u16,
    pub weight: Weight,
    pub colour: Rgb,
}

impl Shape {
    pub fn bounds(&self) -> Area {
        match *self {
            Self::Panel { area, edge: Edge::Soft(blur), .. } => area.grown(blur.ceil() as i32),
            Self::Panel { area, .. } | Self::Picture { area, .. } => area,
            Self::Line(Line { from, to, width, .. }) => Area {
                left: from.0.min(to.0) as i32,
                top: from.1.min(to.1) as i32,
                right: from.0.max(to.0) as i32,
                bottom: from.1.max(to.1) as i32,
            }
            .grown(width as i32 / 2 + 2),
            Self::Text(Text { pen, width, size, .. }) => {
                let size = i32::from(size);
                Area { left: pen.x, top: pen.y - size, right: pen.x + width, bottom: pen.y }
                    .grown(size / 2)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    size: f32,
    weight: Weight,
    colour: Rgb,
    align: Align,
}

impl Style {
    pub const fn new(size: f32, colour: Rgb) -> Self {
        Self { size, weight: Weight::Regular, colour, align: Align::Left }
    }

    pub const fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    pub const fn coloured(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub(super) size: Size,
    /// Pixels to a layout unit.
    unit: f32,
    clip: Area,
    pub(super) shapes: Vec<Clipped>,
}

impl Scene {
    pub fn new(size: Size) -> Self {
        let unit = (size.width as f32 / MIN_UNITS.0).min(size.height as f32 / MIN_UNITS.1);
        // A big window gets more room as well as bigger letters.
        let unit = if unit > 1.0 { unit.powf(0.8) } else { unit.max(0.01) };
        Self { size, unit, clip: size.into(), shapes: Vec::new() }
    }

    /// Makes all that is drawn from now on as large as it can be, if the window is upright or
    /// `is_small`. Gives `rect` in the new units.
    pub fn compact(&mut self, is_small: bool, rect: Rect) -> Rect {
        let (area, width, height) =
            (self.area(rect), self.size.width as f32, self.size.height as f32);
        if is_small || height > 1.15 * width {
            self.unit = (width / COMPACT_UNITS.0).min(height / COMPACT_UNITS.1).max(0.01);
        }
        self.rect(area)
    }

    /// The whole window.
    pub fn bounds(&self) -> Rect {
        self.rect(self.size.into())
    }

    pub fn area(&self, rect: Rect) -> Area {
        let pixel = |units: f32| (units * self.unit).round() as i32;
        let (left, top) = (pixel(rect.x), pixel(rect.y));
        Area { left, top, right: left + pixel(rect.width), bottom: top + pixel(rect.height) }
    }

    pub fn rect(&self, area: Area) -> Rect {
        let [x, y, width, height] =
            [area.left, area.top, area.right - area.left, area.bottom - area.top]
                .map(|pixels| pixels as f32 / self.unit);
        Rect { x, y, width, height }
    }

    fn push(&mut self, shape: Shape) {
        let clipped = Clipped { shape, clip: self.clip };
        if !clipped.bounds().is_empty() {
            self.shapes.push(clipped);
        }
    }

    /// Of all that `draw` adds, only what lies in `rect` shows. Clips may be nested.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = outer.within(self.area(rect));
        let result = draw(self);
        self.clip = outer;
        result
    }

    fn panel(&mut self, rect: Rect, radius: f32, edge: Edge, colour: Rgb, opacity: u8) {
        let area = self.area(rect);
        let radius = (radius * self.unit).min(area.width().min(area.height()) as f32 / 2.0);
        self.push(Shape::Panel { area, radius, edge, colour, opacity });
    }

    pub fn fill(&mut self, rect: Rect, radius: f32, colour: Rgb) {
        self.tint(rect, radius, colour, u8::MAX);
    }

    pub fn tint(&mut self, rect: Rect, radius: f32, colour: Rgb, opacity: u8) {
        self.panel(rect, radius, Edge::Sharp, colour, opacity);
    }

    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Rgb) {
        let edge = Edge::Outline((width * self.unit).round().max(1.0));
        self.panel(rect, radius, edge, colour, u8::MAX);
    }

    pub fn shadow(&mut self, rect: Rect, radius: f32, blur: f32) {
        self.panel(rect.moved(0.0, blur / 4.0), radius, Edge::Soft(blur * self.unit), 0, 120);
    }

    /// Draws a line between two points. A horizontal or vertical one has sharp edges.
    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32, colour: Rgb) {
        let width = (width * self.unit).round().max(1.0);
        let snap = |units: f32| (units * self.unit - width / 2.0).round() + width / 2.0;
        let [from, to] = [from, to].map(|(x, y)| (snap(x), snap(y)));
        self.push(Shape::Line(Line { from, to, width, colour }));
    }

    /// Stretched over `rect`: sharp where that enlarges it, and averaged where it shrinks it.
    /// Scenes that share the `Rc` are compared without a look at its pixels.
    pub fn picture(&mut self, rect: Rect, frame: &Rc<Frame>) {
        self.push(Shape::Picture { area: self.area(rect), frame: Rc::clone(frame) });
    }

    /// As large as fits in the middle of `room`, in its true shape. Returns where that is.
    pub fn fitted_picture(&mut self, room: Rect, frame: &Rc<Frame>) -> Rect {
        let (width, height) = (frame.width() as f32 * frame.pixel_aspect(), frame.height() as f32);
        let scale = (room.width / width.max(1.0)).min(room.height / height.max(1.0));
        let rect = room.centred(width * scale, height * scale);
        self.picture(rect, frame);
        rect
    }

    fn pixels_to_the_em(&self, style: Style) -> f32 {
        (style.size * self.unit).round().max(1.0)
    }

    pub fn measure(&self, text: &str, style: Style) -> f32 {
        let ems: f32 = text.chars().map(|character| font::advance(character, style.weight)).sum();
        ems * self.pixels_to_the_em(style) / self.unit
    }

    /// One line, half-way down `rect`, cut short with an ellipsis if it is too long.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) {
        let text = self.shortened(text, style, rect.width + 0.5);
        let (size, width) = (self.pixels_to_the_em(style), self.measure(&text, style));
        let x = match style.align {
            Align::Left => rect.x,
            Align::Centre => rect.x + (rect.width - width) / 2.0,
            Align::Right => rect.x + rect.width - width,
        };
        let baseline = (rect.y + rect.height / 2.0) * self.unit + size * CAPITAL / 2.0;
        self.push(Shape::Text(Text {
            text,
            pen: Point { x: (x * self.unit).round() as i32, y: baseline.round() as i32 },
            width: (width * self.unit).ceil() as i32,
            size: size as u16,
            weight: style.weight,
            colour: style.colour,
        }));
    }

    /// As [`text`](Self::text), but in smaller letters if that makes it fit.
    pub fn squeeze(&mut self, rect: Rect, text: &str, mut style: Style) {
        let smallest = style.size * 0.6;
        while style.size > smallest && self.measure(text, style) > rect.width {
            style.size -= 0.5;
        }
        self.text(rect, text, style);
    }

    fn shortened(&self, text: &str, style: Style, room: f32) -> String {
        let mut text: String = text.chars().filter(|c| !c.is_control()).take(400).collect();
        let mut width = self.measure(&text, style);
        if width > room {
            width += self.measure("…", style);
            while width > room
                && let Some(last) = text.pop()
            {
                width -= self.measure(last.encode_utf8(&mut [0; 4]), style);
            }
            text.push('…');
        }
        text
    }

    /// Where the first character that does not fit is, unless that is the very first.
    fn overflow(&self, text: &str, style: Style, room: f32) -> Option<usize> {
        let mut width = 0.0;
        let (end, _) = text.char_indices().find(|&(at, character)| {
            width += self.measure(character.encode_utf8(&mut [0; 4]), style);
            at > 0 && width > room + 0.25
        })?;
        Some(end)
    }

    /// Breaks text between words into lines no wider than `room`.
    pub fn wrap(&self, text: &str, style: Style, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.measure(&format!("{line} {word}"), style) <= room => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(word.to_owned()),
            }
            // A word as long as a path is broken anywhere.
            while let Some(line) = lines.last_mut()
                && let Some(end) = self.overflow(line, style, room)
            {
                let rest = line.split_off(end);
                lines.push(rest);
            }
        }
        lines
    }

    /// Every piece of text, and a pixel on it.
    #[cfg(test)]
    pub fn texts(&self) -> impl Iterator<Item = (&str, Point)> {
        self.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(Text { text, pen, width, .. }) => {
                Some((text.as_str(), Point { x: pen.x + width / 2, y: pen.y - 3 }))
            }
            _ => None,
        })
    }
}
