//! Paints the cells of the paper that differ from the last frame's.

use std::ops::Range;

use wide::u8x32;

use super::{
    BORDER_COLUMNS, BORDER_LINES, COLUMNS, Cursor, LINES, Raster, Screen,
    colours::{FLASH, Palette},
    fetch::{attribute_offset, bitmap_offset},
};

type Row = [u8; COLUMNS];

/// What one line shows.
#[derive(Clone, Copy)]
struct Line {
    bitmap: Row,
    attributes: Row,
    /// A bit for each cell that must be painted even if its bytes are the same.
    stale: u32,
}

#[derive(Clone)]
pub struct Paper {
    lines: Box<[Line; LINES]>,
    palette: Palette,
    flash_inverted: bool,
    /// A bit for each row of eight lines whose bytes have been changed in this frame.
    changed_rows: u32,
    /// Likewise for the last frame: a change behind the beam shows a frame later.
    earlier_rows: u32,
}

impl Paper {
    pub fn unknown(palette: Palette, flash_inverted: bool) -> Self {
        let line = Line { bitmap: [0; COLUMNS], attributes: [0; COLUMNS], stale: u32::MAX };
        let lines = Box::new([line; LINES]);
        Self { lines, palette, flash_inverted, changed_rows: u32::MAX, earlier_rows: u32::MAX }
    }

    #[inline]
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn set_palette(&mut self, palette: Palette) {
        self.palette = palette;
        self.lines.iter_mut().for_each(|line| line.stale = u32::MAX);
        self.note_all_changed();
    }

    pub fn begin_frame(&mut self, flash_inverted: bool) {
        self.earlier_rows = std::mem::take(&mut self.changed_rows);
        if std::mem::replace(&mut self.flash_inverted, flash_inverted) != flash_inverted {
            self.earlier_rows = u32::MAX;
            for line in self.lines.iter_mut() {
                line.stale |= differing(&line.attributes.map(|byte| byte & FLASH), &[0; COLUMNS]);
            }
        }
    }

    #[inline]
    pub fn note_change(&mut self, line: usize) {
        self.changed_rows |= 1 << (line / 8);
    }

    pub fn note_all_changed(&mut self) {
        self.changed_rows = u32::MAX;
    }

    pub fn paint(
        &mut self,
        raster: &mut Raster,
        Range { start, end }: Range<Cursor>,
        screen: &Screen,
    ) {
        let rows = self.changed_rows | self.earlier_rows;
        let mut line = start.line;
        while line < LINES.min(end.line + usize::from(end.column > 0)) {
            if rows >> (line / 8) & 1 == 0 {
                line = (line | 7) + 1;
                continue;
            }
            let row = |offset: usize| screen[offset..].first_chunk().expect("a row of the screen");
            let (bitmap, attributes) = (row(bitmap_offset(line)), row(attribute_offset(line)));
            let shown = &self.lines[line];
            let mut cells = differing(&shown.bitmap, bitmap)
                | differing(&shown.attributes, attributes)
                | shown.stale;
            if cells != 0 {
                let from = if line == start.line { start.column } else { 0 };
                let to = if line == end.line { end.column } else { COLUMNS };
                cells &= ((1u64 << to) - (1 << from)) as u32;
                self.paint_cells(raster, line, cells, bitmap, attributes);
            }
            line += 1;
        }
    }

    /// Paints a cell with bytes that are not its own, for snow.
    pub fn paint_snow(&mut self, raster: &mut Raster, cell: Cursor, bytes: [u8; 2]) {
        let [bitmap, attributes] = bytes.map(|byte| [byte; COLUMNS]);
        self.paint_cells(raster, cell.line, 1 << cell.column, &bitmap, &attributes);
        self.note_change(cell.line);
    }

    /// `cells` has a bit for each column to paint.
    #[inline]
    fn paint_cells(
        &mut self,
        raster: &mut Raster,
        line: usize,
        mut cells: u32,
        bitmap: &Row,
        attributes: &Row,
    ) {
        let (shown, painted) = (&mut self.lines[line], &mut raster[BORDER_LINES + line]);
        shown.stale &= !cells;
        while cells != 0 {
            let column = cells.trailing_zeros() as usize;
            let (bitmap, attribute) = (bitmap[column], attributes[column]);
            (shown.bitmap[column], shown.attributes[column]) = (bitmap, attribute);
            painted[BORDER_COLUMNS + column] =
                self.palette.paper_cell(bitmap, attribute, self.flash_inverted);
            cells &= cells - 1;
        }
    }
}

/// A bit for each byte that differs.
#[inline]
fn differing(old: &Row, new: &Row) -> u32 {
    !u8x32::from_array(*old).simd_eq(u8x32::from_array(*new)).to_bitmask()
}
