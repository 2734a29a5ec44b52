//! Snow: the ULA does not expect a memory refresh in its own RAM, and one that comes in the middle
//! of its fetch makes it read the wrong bytes.
//!
//! Source: "Exact emulation of the Snow effect", by Spectramine's author. Not emulated: snow while I
//! points to a 128K's contended bank at 0xC000.

use super::{
    board::Board,
    display::{Fetch, attribute_offset, bitmap_offset},
    model::VideoChip,
};

/// The row address, which the refresh overrides.
const ROW_BITS: usize = 0x7F;

pub fn is_possible(board: &Board, i: u8) -> bool {
    board.switches.snow && board.timing.chip == VideoChip::Ula && (0x40..0x80).contains(&i)
}

/// A refresh of `address` whose last T-state is `time`.
pub fn refresh(board: &mut Board, address: u16, time: u32) {
    let fetch = Fetch::at(time, &board.timing).filter(|_| is_possible(board, (address >> 8) as u8));
    let Some(Fetch { line, column, phase }) = fetch else { return };
    let first_cell = [bitmap_offset(line) + column, attribute_offset(line) + column];
    let (column, offsets) = match phase {
        // The first cell is read from the row being refreshed.
        1 => {
            (column, first_cell.map(|offset| offset & !ROW_BITS | usize::from(address) & ROW_BITS))
        }
        // The second is not read, so the first shows twice.
        3 => (column + 1, first_cell),
        _ => return,
    };
    board.display.draw_snow(line, column, offsets, board.memory.screen());
}
