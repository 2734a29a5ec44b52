//! VIDC1a, the video and sound controller: its registers, and the beam that they steer.
//!
//! Source: the register list in Acorn's VIDC data sheet. Not emulated: interlace, the test modes,
//! the supremacy bit, the high-resolution monochrome output, and a starved video FIFO.

mod screen;
mod sound;
mod timing;

use serde::{Deserialize, Serialize};

pub use screen::Screen;
pub use sound::Sound;
pub use timing::{Timing, Window};

use super::clock::{Clock, MILLISECOND};

/// Sixteen for the display, then the border, then the cursor's three.
pub type Palette = [u16; 20];
const BORDER: usize = 16;

/// A monitor holds frames of these lengths, and free-runs on any others.
pub const MIN_FRAME: Clock = 8 * MILLISECOND;
pub const MAX_FRAME: Clock = 40 * MILLISECOND;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Vidc {
    pub palette: Palette,
    pub timing: Timing,
    /// The timing when the picture last began, which gives that its size.
    pub shown: Timing,
    pub has_shown_a_line: bool,
    pub beam: Beam,
    pub sound: Sound,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Beam {
    /// Counted from the start of vertical sync.
    pub line: u16,
    pub line_start: Clock,
    pub line_end: Clock,
    /// Whether this line is between the display's first and last. If not, it is in flyback.
    pub in_display: bool,
    /// Whether it is between the border's first and last, outside which all is black.
    pub in_border: bool,
    pub in_cursor: bool,
    /// The pixels of this line that have been drawn, counted from horizontal sync.
    pub drawn: u16,
    /// MEMC's pointers to this line's data.
    pub video_pointer: u32,
    pub cursor_pointer: u32,
    /// The two for the next line, once this one's data has been fetched.
    #[serde(default)]
    pub next_pointers: Option<(u32, u32)>,
}

impl Vidc {
    /// The register's number is in the top six bits of the data.
    pub fn write(&mut self, data: u32) {
        match (data >> 26) as usize {
            entry @ 0..20 => self.palette[entry] = data as u16 & 0xFFF,
            image @ 24..32 => self.sound.images[(image - 1) % 8] = data as u8 & 7,
            register @ 32..48 => self.timing.write(register - 32, data),
            48 => self.sound.period = data as u8,
            56 => self.timing.control = data as u8,
            _ => {}
        }
    }

    /// Moves the beam on a line, and says whether that began a field.
    pub fn next_line(&mut self) -> bool {
        let (beam, timing) = (&mut self.beam, &self.timing);
        let wraps = beam.line >= timing.lines() - 1;
        beam.line = if wraps { 0 } else { beam.line + 1 };
        (beam.line_start, beam.line_end) = (beam.line_end, beam.line_end + timing.line_time());
        beam.drawn = 0;
        for (is_inside, lines) in [
            (&mut beam.in_display, timing.display_lines()),
            (&mut beam.in_border, timing.border_lines()),
            (&mut beam.in_cursor, timing.cursor_lines()),
        ] {
            *is_inside =
                (*is_inside || beam.line == lines.start) && beam.line != lines.end && !wraps;
        }
        wraps
    }

    /// The pixel that the beam has come to.
    pub fn position(&self, now: Clock) -> u16 {
        self.timing.pixels_in(now - self.beam.line_start)
    }

    pub fn is_consistent(&self, now: Clock) -> bool {
        let Beam { line_start, line_end, .. } = self.beam;
        (line_start..line_end).contains(&now) && line_end - line_start < MILLISECOND
    }
}
