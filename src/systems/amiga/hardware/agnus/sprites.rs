//! Sprite DMA: two words a line for each sprite, which hold either its position or its pixels.
//!
//! Source: the Amiga Hardware Reference Manual, with the timing that `roms-test/amiga/sprites.s`
//! measures on fs-uae. Not emulated: the extra bits of position that ECS added.

use serde::{Deserialize, Serialize};

use super::Beam;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SpriteChannel {
    pub pointer: u32,
    pub start: u16,
    pub stop: u16,
    showing: bool,
}

impl SpriteChannel {
    #[inline]
    pub fn start_line(&mut self, beam: &Beam) {
        if beam.line == beam.standard.first_sprite_line() {
            self.stop = beam.line;
        }
        self.compare(beam.line);
    }

    #[inline]
    fn compare(&mut self, line: u16) {
        self.showing = (self.showing || line == self.start) && line != self.stop;
    }

    pub fn set_position(&mut self, value: u16, line: u16) {
        self.start = self.start & 0x100 | value >> 8;
        self.compare(line);
    }

    pub fn set_control(&mut self, value: u16, line: u16) {
        self.start = self.start & 0xFF | (value & 4) << 6;
        self.stop = value >> 8 | (value & 2) << 7;
        self.compare(line);
    }

    #[inline]
    pub fn wants_words(&self, line: u16) -> bool {
        self.showing || line == self.stop
    }
}
