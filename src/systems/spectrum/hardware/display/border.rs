//! Paints the border, but not the lines that have the colour already.

use std::ops::Range;

use super::{BORDER_COLUMNS, BORDER_LINES, CELLS, COLUMNS, Cursor, HEIGHT, LINES, Raster};
use crate::video::Rgb;

#[derive(Clone)]
pub struct Border {
    /// Each line's colour, where it has just one.
    lines: [Option<Rgb>; HEIGHT],
    /// The colour that they are all known to have.
    whole: Option<Rgb>,
}

impl Border {
    pub fn unknown() -> Self {
        Self { lines: [None; HEIGHT], whole: None }
    }

    #[inline]
    pub fn paint(&mut self, raster: &mut Raster, Range { start, end }: Range<Cursor>, colour: Rgb) {
        if self.whole == Some(colour) {
            return;
        }
        self.whole = ((start.line, start.column, end.line) == (0, 0, HEIGHT)).then_some(colour);
        if start.line == end.line {
            return self.paint_line(raster, end.line, start.column..end.column, colour);
        }
        if start.column > 0 {
            self.paint_line(raster, start.line, start.column..CELLS, colour);
        }
        for line in start.line + usize::from(start.column > 0)..end.line {
            self.paint_line(raster, line, 0..CELLS, colour);
        }
        if end.column > 0 {
            self.paint_line(raster, end.line, 0..end.column, colour);
        }
    }

    /// Paints from a pixel to the end of its cell, if that is in the border and is not a whole cell.
    pub fn split(&mut self, raster: &mut Raster, line: usize, pixel: usize, colour: Rgb) {
        let (column, within) = (pixel / 8, pixel % 8);
        let is_paper = (BORDER_LINES..BORDER_LINES + LINES).contains(&line)
            && (BORDER_COLUMNS..BORDER_COLUMNS + COLUMNS).contains(&column);
        if within > 0 && line < HEIGHT && column < CELLS && !is_paper {
            raster[line][column][within..].fill(colour);
            (self.lines[line], self.whole) = (None, None);
        }
    }

    /// Inlined so that a whole line needs no loop.
    #[inline(always)]
    fn paint_line(&mut self, raster: &mut Raster, line: usize, columns: Range<usize>, colour: Rgb) {
        const RIGHT: usize = BORDER_COLUMNS + COLUMNS;
        if self.lines[line] == Some(colour) {
            return;
        }
        self.lines[line] = (columns.len() == CELLS).then_some(colour);
        let (cells, cell, Range { start, end }) = (&mut raster[line], [colour; 8], columns);
        if (BORDER_LINES..BORDER_LINES + LINES).contains(&line) {
            cells[start.min(BORDER_COLUMNS)..end.min(BORDER_COLUMNS)].fill(cell);
            cells[start.max(RIGHT)..end.max(RIGHT)].fill(cell);
        } else {
            cells[start..end].fill(cell);
        }
    }
}
