//! Zorro II expansion boards. Each in turn describes itself at $E80000 until the system gives it an
//! address.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: Zorro III, and serial numbers.

use serde::{Deserialize, Serialize};

/// A Zorro II board whose memory is for general use.
const MEMORY_BOARD: u8 = 0xE0;
/// One of 64K that has a driver, and the flag for a ROM that holds that.
const SMALL_BOARD: u8 = 0xC1;
const HAS_ROM: u8 = 0x10;
const PREFERS_8_MB_SPACE: u8 = 0x80;
/// The number that Commodore set aside for experimenters.
const MANUFACTURER: u16 = 2011;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Autoconfig {
    low_nibble: u8,
    /// Address bits 23 to 16 of the board, once it has been configured.
    pub page: Option<u8>,
}

#[derive(Clone, Copy)]
pub enum Expansion {
    Memory {
        size: usize,
    },
    /// `rom` is where the code for booting lies in it.
    HardDisks {
        rom: Option<u16>,
    },
}

impl Expansion {
    /// Each byte of the description takes the high nibbles of two words. All but the first are
    /// inverted.
    pub fn read(self, address: u32) -> u16 {
        let (kind, product, flags, rom) = match self {
            Self::Memory { size } => {
                let size_code = (size >> 15).trailing_zeros() as u8 & 7;
                (MEMORY_BOARD | size_code, 1, PREFERS_8_MB_SPACE, 0)
            }
            Self::HardDisks { rom: None } => (SMALL_BOARD, 2, 0, 0),
            Self::HardDisks { rom: Some(rom) } => (SMALL_BOARD | HAS_ROM, 2, 0, rom),
        };
        let byte = match address as usize >> 2 & 0x3F {
            0 => kind,
            1 => !product,
            2 => !flags,
            index @ (4 | 5) => !MANUFACTURER.to_be_bytes()[index - 4],
            index @ (10 | 11) => !rom.to_be_bytes()[index - 10],
            0x10 => 0,
            _ => !0,
        };
        u16::from(if address & 2 == 0 { byte & 0xF0 } else { byte << 4 }) << 8
    }
}

impl Autoconfig {
    pub fn write(&mut self, address: u32, value: u8) {
        match address & 0xFF {
            0x4A => self.low_nibble = value >> 4,
            0x48 => self.page = Some(value & 0xF0 | self.low_nibble),
            // Told to shut up, it goes where nothing reaches it.
            0x4C => self.page = Some(0xFF),
            _ => {}
        }
    }
}
