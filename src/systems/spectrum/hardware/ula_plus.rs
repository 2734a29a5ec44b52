//! ULAplus, a replacement for the ULA that adds a palette of 64 colours.
//!
//! Source: its specification. Not emulated: its optional greyscale, and the Timex screen modes.

use super::{board::Board, display::Palette};

pub const REGISTER_PORT: u16 = 0xBF3B;
pub const DATA_PORT: u16 = 0xFF3B;

/// The register's top two bits. The others number an entry of the palette.
const PALETTE_GROUP: u8 = 0;
const MODE_GROUP: u8 = 1;
const PALETTE_ON: u8 = 1;

impl Board {
    pub fn read_ula_plus(&self) -> u8 {
        let chip = &self.ula_plus;
        match chip.register >> 6 {
            PALETTE_GROUP => chip.palette[usize::from(chip.register)],
            _ => chip.is_on.into(),
        }
    }

    #[cold]
    pub fn write_ula_plus(&mut self, port: u16, value: u8, time: u32) {
        let old = self.ula_plus;
        let chip = &mut self.ula_plus;
        match (port, chip.register >> 6) {
            (REGISTER_PORT, _) => chip.register = value,
            (DATA_PORT, PALETTE_GROUP) => chip.palette[usize::from(chip.register)] = value,
            (DATA_PORT, MODE_GROUP) => chip.is_on = value & PALETTE_ON != 0,
            _ => {}
        }
        if chip.is_on != old.is_on || chip.is_on && chip.palette != old.palette {
            self.show_writes();
            self.draw(time);
            self.display.set_palette(self.palette());
        }
    }

    pub fn palette(&self) -> Palette {
        match self.ula_plus.is_on && self.switches.ula_plus {
            true => Palette::programmed(&self.ula_plus.palette),
            false => Palette::SINCLAIR,
        }
    }
}
