//! The memory that every engine draws in, and how it addresses a cell there.

use std::ops::Range;

use super::world::{COLUMNS, ROWS, Spot};

pub const BANK: usize = 0x4000;
pub const RAM_START: u16 = 0x4000;
/// The engines' code lies above their buffers.
pub const CODE_START: u16 = 0x8000;

/// The display file and its attributes.
pub const SCREEN: Range<u16> = RAM_START..0x5B00;
/// The room without anything that moves.
pub const EMPTY_COLOURS: Range<u16> = 0x5E00..0x6000;
pub const EMPTY_PIXELS: Range<u16> = 0x7000..CODE_START;
/// Each move is drawn here, over a copy of the empty room, and then copied to the screen.
pub const BACK_COLOURS: Range<u16> = 0x5C00..0x5E00;
pub const BACK_PIXELS: Range<u16> = 0x6000..0x7000;

impl Spot {
    /// The cell at an address in either buffer of colours.
    pub(super) fn from_colour_address(address: u16) -> Self {
        Self::from_index(usize::from(address) % (ROWS * COLUMNS))
    }

    /// The cell at an address in either buffer of pixels.
    pub(super) fn from_pixel_address(address: u16) -> Self {
        Self::from_index(usize::from(address >> 3 & 0x100 | address & 0xFF))
    }

    pub(super) fn colour_address(self, buffer: Range<u16>) -> u16 {
        buffer.start + self.index() as u16
    }

    /// The address of the cell's top row. Each further row is 256 bytes on.
    pub(super) fn pixel_address(self, buffer: Range<u16>) -> u16 {
        let index = self.index() as u16;
        buffer.start + ((index & 0x100) << 3 | index & 0xFF)
    }

    /// Its addresses in the back buffers of colours and of pixels, each low byte first.
    pub(super) fn back_addresses(self) -> [u8; 4] {
        let [low, colours] = self.colour_address(BACK_COLOURS).to_le_bytes();
        [low, colours, low, self.pixel_address(BACK_PIXELS).to_be_bytes()[0]]
    }
}
