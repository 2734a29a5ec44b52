//! Paula's fourteen sources of interrupts, and the level that they put on the processor's pins.
//!
//! Source: the Amiga Hardware Reference Manual, with the timing that `roms-test/amiga/interrupts.s`
//! measures on fs-uae. Not emulated: interrupts from the expansion port.

use serde::{Deserialize, Serialize};

use crate::systems::amiga::hardware::{
    clock::{Clock, NEVER},
    registers::set_or_clear,
};

/// By its bit in INTENA and INTREQ.
#[derive(Clone, Copy)]
pub enum Interrupt {
    SerialSent = 0,
    DiskBlock = 1,
    CiaA = 3,
    VerticalBlank = 5,
    Blitter = 6,
    Audio0 = 7,
    Audio1 = 8,
    Audio2 = 9,
    Audio3 = 10,
    DiskSync = 12,
    CiaB = 13,
}

const MASTER_ENABLE: u16 = 0x4000;
/// The level of the highest pending bit, after none at all.
const LEVELS: [u8; 16] = [0, 1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6];
/// From a request to the processor's pins.
const LATENCY: Clock = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Interrupts {
    pub enabled: u16,
    pub requested: u16,
    level: u8,
    coming: u8,
    /// When the coming level reaches the pins.
    pub due: Clock,
}

impl Default for Interrupts {
    fn default() -> Self {
        Self { enabled: 0, requested: 0, level: 0, coming: 0, due: NEVER }
    }
}

impl Interrupts {
    #[inline(always)]
    pub fn level(&self) -> u8 {
        self.level & 7
    }

    pub fn is_enabled(&self, source: Interrupt) -> bool {
        self.enabled >> source as u16 & 1 != 0
    }

    pub fn is_requested(&self, source: Interrupt) -> bool {
        self.requested >> source as u16 & 1 != 0
    }

    pub fn request(&mut self, source: Interrupt, clock: Clock) {
        self.write_requests(0x8000 | 1 << source as u16, clock);
    }

    pub fn write_requests(&mut self, value: u16, clock: Clock) {
        set_or_clear(&mut self.requested, value);
        self.encode(clock);
    }

    pub fn write_enables(&mut self, value: u16, clock: Clock) {
        set_or_clear(&mut self.enabled, value);
        self.encode(clock);
    }

    /// The level that there would be if every source made its request.
    pub fn highest_enabled(&self) -> u8 {
        self.level_of(!MASTER_ENABLE)
    }

    #[inline]
    fn level_of(&self, requested: u16) -> u8 {
        let pending = self.enabled & requested & 0x7FFF;
        let highest = LEVELS[16 - pending.leading_zeros() as usize];
        if self.enabled & MASTER_ENABLE == 0 { 0 } else { highest }
    }

    fn encode(&mut self, clock: Clock) {
        let level = self.level_of(self.requested);
        if level != self.coming {
            (self.coming, self.due) = (level, self.due.min(clock + LATENCY));
        }
    }

    pub fn reach_pins(&mut self) {
        (self.level, self.due) = (self.coming, NEVER);
    }
}
