//! Reads the screen back as text.

use super::{display::bitmap_offset, memory::Memory};
use crate::systems::spectrum::formats::basic::character;

/// Where the ROM keeps the characters from space to ©.
const FONT: std::ops::Range<usize> = 0x3D00..0x4000;
const UNKNOWN: char = '▒';

pub fn read(memory: &Memory) -> Vec<String> {
    let (glyphs, _) = memory.basic_rom()[FONT].as_chunks();
    let mut font: Vec<_> =
        glyphs.iter().map(|&glyph| u64::from_be_bytes(glyph)).zip(b' '..).collect();
    font.sort_unstable();
    let find =
        |cell: u64| Some(font[font.binary_search_by_key(&cell, |&(glyph, _)| glyph).ok()?].1);

    let screen = memory.screen();
    let read_cell = |row: usize, column: usize| {
        let bytes = std::array::from_fn(|line| screen[bitmap_offset(8 * row + line) + column]);
        match u64::from_be_bytes(bytes) {
            0 => ' ',
            cell => find(cell).or_else(|| find(!cell)).and_then(character).unwrap_or(UNKNOWN),
        }
    };
    let read_row = |row| (0..32).map(|column| read_cell(row, column)).collect::<String>();
    (0..24).map(|row| read_row(row).trim_end().to_owned()).collect()
}
