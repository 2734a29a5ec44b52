//! A television's look: a soft spot, scanlines, and a glow around what is bright.
//!
//! The scanlines are a pure cosine in linear light. Having no harmonics, it can be sampled at any
//! scale above two pixels a line without moiré.

use std::f64::consts::TAU;

use wide::f32x4;

use super::{glow::Glow, light::FULL};
use crate::video::Frame;

/// A picture with more rows than this has each of the monitor's lines twice, or is interlaced.
const MAX_LINES: usize = 400;
/// The spot's width and height, in lines.
const SPOT: (f64, f64) = (0.55, 0.25);
/// How far the light swings about its mean. A brighter beam is wider, and leaves less of a gap.
const DIM_SWING: f64 = 0.62;
const BRIGHT_SWING: f64 = 0.24;
/// Near two pixels a line, the lines beat with the pixels. They fade in from there to this.
const CLEAR_PITCH: f64 = 3.0;

#[derive(Default)]
pub struct Television {
    pub rows_per_line: usize,
    lines: f64,
    pub glow: Glow,
}

impl Television {
    pub fn showing(frame: &Frame) -> Self {
        let rows_per_line = if frame.height() > MAX_LINES { 2 } else { 1 };
        let lines = frame.height() as f64 / rows_per_line as f64;
        Self { rows_per_line, lines, glow: Glow::around(frame, rows_per_line) }
    }

    /// The spot's width and height, in the picture's pixels. More than one would blur small text.
    pub fn softness(&self) -> (f64, f64) {
        let pixels = |lines: f64| (lines * self.rows_per_line as f64).min(1.0);
        (pixels(SPOT.0), pixels(SPOT.1))
    }

    /// For row `y`, when the picture is shown `height` pixels high.
    pub fn beam(&self, y: usize, height: usize) -> Beam {
        let pitch = height as f64 / self.lines;
        let (strength, place) = if pitch == 2.0 {
            // Nothing beats here, but the pixels' centres would miss both line and gap.
            (0.7, y as f64 + 1.0)
        } else {
            (((pitch - 2.0) / (CLEAR_PITCH - 2.0)).clamp(0.0, 1.0), y as f64 + 0.5)
        };
        let wave = -(TAU * place / pitch).cos();
        // Dim colours keep their mean. White cannot be outshone, so it loses what the gaps take.
        let dim = 1.0 + strength * DIM_SWING * wave;
        let bright = 1.0 + strength * BRIGHT_SWING * (wave - 1.0);
        Beam { gain: f32x4::splat(dim as f32), bloom: f32x4::splat((bright - dim) as f32 / FULL) }
    }
}

/// What the scanlines do to one row of the window.
#[derive(Clone, Copy)]
pub struct Beam {
    gain: f32x4,
    bloom: f32x4,
}

impl Beam {
    #[inline(always)]
    pub fn shine(self, light: f32x4) -> f32x4 {
        light * (self.gain + self.bloom * light)
    }
}
