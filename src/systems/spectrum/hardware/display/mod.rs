//! The picture, as the ULA, Amstrad's gate array or the Pentagon's logic makes it.
//!
//! Drawing stays behind the beam until something that it shows is about to change, and only what
//! differs from the last frame is painted.
//!
//! Source: the comp.sys.sinclair FAQ, checked against Fuse's pictures of test programs. Not
//! emulated: the border beyond 32 pixels at the sides and 24 lines above and below.

mod border;
mod colours;
mod fetch;
mod paper;
mod stripes;

use self::{border::Border, colours::Cell, fetch::lines_showing, paper::Paper, stripes::Stripes};
pub use self::{
    colours::Palette,
    fetch::{Fetch, attribute_offset, bitmap_offset},
};
use super::{
    contention::PAPER_LINES,
    memory::SCREEN_SIZE,
    model::{Timing, VideoChip},
};
use crate::video::{Frame, Rgb};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;
/// The beam crosses a cell of eight pixels in four T-states, and colours change only between cells.
const CELL_T_STATES: u32 = 4;
const COLUMNS: usize = 32;
const LINES: usize = PAPER_LINES as usize;
const BORDER_COLUMNS: usize = 4;
const BORDER_LINES: usize = 24;
const BITMAP_SIZE: usize = COLUMNS * LINES;
/// In a line, border included.
const CELLS: usize = WIDTH / 8;

type Screen = [u8; SCREEN_SIZE];
type Raster = [[Cell; CELLS]; HEIGHT];

#[inline]
fn raster(frame: &mut Frame) -> &mut Raster {
    let (cells, _) = frame.pixels_mut().as_chunks_mut();
    cells.as_chunks_mut().0.first_chunk_mut().expect("the frame is a Spectrum's")
}

/// The T-state at which a write to the border takes effect at the picture's first pixel. On the
/// Pentagon a write shows two T-states late, which aligns border and paper in the demo Rage.
fn top_left(timing: Timing) -> u32 {
    let lead = BORDER_LINES as u32 * timing.line + BORDER_COLUMNS as u32 * CELL_T_STATES;
    timing.first_pixel - lead - if timing.chip == VideoChip::Discrete { 2 } else { 0 }
}

/// FLASH swaps ink and paper every 16 frames.
fn is_flash_inverted(frames: u64) -> bool {
    frames & 16 != 0
}

/// A place in a raster of cells. Everything before it has been drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cursor {
    line: usize,
    column: usize,
}

#[derive(Clone)]
pub struct Display {
    frame: Frame,
    timing: Timing,
    paper: Paper,
    paper_drawn: Cursor,
    border: Border,
    border_drawn: Cursor,
    /// While there are these, the border of `frame` is out of date.
    stripes: Option<Stripes>,
    /// The first cell of the border is drawn a cell's time after this.
    border_start: u32,
    /// Where drawing starts in each frame: at the top, or past the bottom once drawing has stopped.
    skipped: Cursor,
}

impl Display {
    /// `frame` counts as already drawn up to `time`. `frames` is its number, which FLASH follows.
    pub fn new(frame: Frame, timing: Timing, palette: Palette, frames: u64, time: u32) -> Self {
        // A cell that may be split is drawn as soon as the beam is in it.
        let splits_cells = timing.chip == VideoChip::Discrete;
        let mut display = Self {
            frame: frame.shown_at(timing.pace(), 1.0),
            timing,
            paper: Paper::unknown(palette, is_flash_inverted(frames)),
            paper_drawn: Cursor::default(),
            border: Border::unknown(),
            border_drawn: Cursor::default(),
            stripes: None,
            border_start: top_left(timing) - if splits_cells { CELL_T_STATES - 1 } else { 0 },
            skipped: Cursor::default(),
        };
        (display.paper_drawn, display.border_drawn) =
            (display.paper_beam(time), display.beam(time));
        display
    }

    pub fn frame(&self) -> &Frame {
        self.stripes.as_ref().map_or(&self.frame, |stripes| stripes.picture(self))
    }

    /// Whether the border is painted only when the picture is asked for. That may begin only
    /// between two frames.
    pub fn keep_stripes(&mut self, keeps: bool) {
        let paints_cells = self.timing.chip != VideoChip::Discrete && self.skipped.line == 0;
        if keeps && paints_cells {
            self.stripes.get_or_insert_default();
        } else if let Some(stripes) = self.stripes.take() {
            stripes.paint(self);
        }
    }

    pub fn begin_frame(&mut self, frames: u64) {
        (self.paper_drawn, self.border_drawn) = (self.skipped, self.skipped);
        self.paper.begin_frame(is_flash_inverted(frames));
        self.stripes.iter_mut().for_each(Stripes::begin_frame);
    }

    /// Takes effect from the next frame.
    pub fn stop_drawing(&mut self) {
        self.skipped = Cursor { line: HEIGHT, column: 0 };
    }

    /// Applies to all that is drawn from now on.
    pub fn set_palette(&mut self, palette: Palette) {
        self.paper.set_palette(palette);
    }

    /// Call this before a byte of the screen changes at `time`. If the beam has passed the byte, it
    /// is drawn first with its old value.
    #[inline]
    pub fn prepare_for_change(&mut self, offset: usize, time: u32, screen: &Screen) {
        if self.has_yet_to_draw(offset, time) {
            self.draw_paper(time, screen);
        }
        self.note_change(offset);
    }

    /// Must be called for each change to a byte of the screen.
    #[inline]
    pub fn note_change(&mut self, offset: usize) {
        self.paper.note_change(lines_showing(offset).0);
    }

    pub fn note_all_changed(&mut self) {
        self.paper.note_all_changed();
    }

    fn cursor(&self, elapsed: u32, lines: usize, columns: usize) -> Cursor {
        let line = (elapsed / self.timing.line) as usize;
        let column = (elapsed % self.timing.line / CELL_T_STATES) as usize;
        let cursor = if column < columns {
            Cursor { line, column }
        } else {
            Cursor { line: line + 1, column: 0 }
        };
        cursor.min(Cursor { line: lines, column: 0 })
    }

    fn paper_beam(&self, time: u32) -> Cursor {
        self.cursor(time.saturating_sub(self.timing.first_pixel), LINES, COLUMNS)
    }

    fn beam(&self, time: u32) -> Cursor {
        self.cursor(time.saturating_sub(self.border_start), HEIGHT, CELLS)
    }

    /// Whether, by `time`, the beam has passed a cell that shows this byte of the screen and has
    /// not been drawn yet.
    #[inline]
    pub fn has_yet_to_draw(&self, offset: usize, time: u32) -> bool {
        let column = offset % COLUMNS;
        let (first, last) = lines_showing(offset);
        let line = first.max(self.paper_drawn.line + usize::from(column < self.paper_drawn.column));
        let passed = line as u32 * self.timing.line + (column as u32 + 1) * CELL_T_STATES;
        line <= last && time >= self.timing.first_pixel + passed
    }

    pub fn draw_paper(&mut self, time: u32, screen: &Screen) {
        self.draw_paper_to(self.paper_beam(time), screen);
    }

    fn draw_paper_to(&mut self, end: Cursor, screen: &Screen) {
        if end > self.paper_drawn {
            let start = std::mem::replace(&mut self.paper_drawn, end);
            self.paper.paint(raster(&mut self.frame), start..end, screen);
            self.stripes.iter_mut().for_each(Stripes::forget_picture);
        }
    }

    /// For snow: draws up to and including a cell, which shows the bytes at these offsets instead
    /// of its own.
    pub fn draw_snow(&mut self, line: usize, column: usize, offsets: [usize; 2], screen: &Screen) {
        self.draw_paper_to(Cursor { line, column: column + 1 }, screen);
        let bytes = offsets.map(|offset| screen[offset]);
        self.paper.paint_snow(raster(&mut self.frame), Cursor { line, column }, bytes);
        self.stripes.iter_mut().for_each(Stripes::forget_picture);
    }

    /// The Pentagon's border changes colour at any T-state. Gives the new one to the rest of the cell
    /// that has just been drawn.
    #[inline(never)]
    pub fn split_border(&mut self, time: u32, colour: u8) {
        let Some(elapsed) = time.checked_sub(top_left(self.timing)) else { return };
        let (line, pixel) = (elapsed / self.timing.line, elapsed % self.timing.line * 2);
        let colour = self.paper.palette().border(colour);
        self.border.split(raster(&mut self.frame), line as usize, pixel as usize, colour);
    }

    #[inline]
    pub fn draw_border(&mut self, time: u32, colour: u8) {
        let colour = self.paper.palette().border(colour);
        match &mut self.stripes {
            Some(stripes) => stripes.add(time, colour),
            None => self.paint_border(time, colour),
        }
    }

    #[inline(never)]
    fn paint_border(&mut self, time: u32, colour: Rgb) {
        let end = self.beam(time);
        if end > self.border_drawn {
            let start = std::mem::replace(&mut self.border_drawn, end);
            self.border.paint(raster(&mut self.frame), start..end, colour);
        }
    }
}
