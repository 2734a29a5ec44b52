//! Agnus's beam counters, in PAL and NTSC.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: the light pen, external sync, and
//! writes to the counters other than the long-field bit.

use serde::{Deserialize, Serialize};

use crate::systems::amiga::hardware::clock::{Clock, LINE, Standard};

/// The counter that programs read runs this far ahead of the slots' numbers.
const READ_LEAD: usize = 5;
/// The bit of VPOSR by which an NTSC Agnus is known.
const NTSC_AGNUS: u16 = 0x1000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Beam {
    pub line: u16,
    pub line_start: Clock,
    pub long_field: bool,
    /// Whether this field is one of an interlaced pair.
    pub interlaced: bool,
    #[serde(default)]
    pub standard: Standard,
    #[serde(default)]
    long_line: bool,
}

impl Default for Beam {
    fn default() -> Self {
        Self::new(Standard::Pal, 0)
    }
}

impl Beam {
    /// At the top of a field.
    pub fn new(standard: Standard, line_start: Clock) -> Self {
        Self {
            line: 0,
            line_start,
            long_field: true,
            interlaced: false,
            standard,
            long_line: false,
        }
    }

    /// In slots.
    #[inline(always)]
    pub fn line_length(&self) -> Clock {
        LINE + Clock::from(self.long_line)
    }

    /// The number of the slot at `clock`, within this line.
    #[inline(always)]
    pub fn slot(&self, clock: Clock) -> usize {
        usize::from(clock.wrapping_sub(self.line_start) as u8)
    }

    pub fn line_end(&self) -> Clock {
        self.line_start + self.line_length()
    }

    pub fn is_on_last_line(&self) -> bool {
        self.line >= self.standard.lines() - 2 + u16::from(self.long_field)
    }

    pub fn next_line(&mut self, interlace: bool) {
        self.line_start = self.line_end();
        self.long_line = self.standard == Standard::Ntsc && !self.long_line;
        if self.is_on_last_line() {
            (self.line, self.interlaced) = (0, interlace);
            self.long_field ^= interlace;
        } else {
            self.line += 1;
        }
    }

    /// When programs see the next line's number: two slots after they see the slot's wrap.
    pub fn line_number_changes(&self) -> Clock {
        self.line_end() + 2 - READ_LEAD as Clock
    }

    /// VPOSR and VHPOSR.
    pub fn position(&self, clock: Clock) -> [u16; 2] {
        let (slot, length) = (self.slot(clock) + READ_LEAD, self.line_length() as usize);
        let line = match clock >= self.line_number_changes() {
            true if self.is_on_last_line() => 0,
            next => self.line + u16::from(next),
        };
        let agnus = if self.standard == Standard::Ntsc { NTSC_AGNUS } else { 0 };
        let slot = if slot < length { slot } else { slot - length };
        [u16::from(self.long_field) << 15 | agnus | line >> 8, line << 8 | slot as u16]
    }
}
