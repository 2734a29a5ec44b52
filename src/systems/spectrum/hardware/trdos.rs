//! The paging of TR-DOS, the ROM of the Beta interface in `disks/beta`.
//!
//! It replaces BASIC's ROM when an instruction is fetched from 3Dxx there, and is paged out at the
//! first fetch from RAM. The interface's ports answer only while it is paged in.

use std::ops::RangeInclusive;

use super::{board::Board, memory::Quarters, stops::Reason};

const ENTRIES: RangeInclusive<u16> = 0x3D00..=0x3DFF;
const RAM_START: u16 = 0x4000;
const BASIC_ROM: u8 = 1;

impl Board {
    pub fn watch_trdos_entries(&mut self) {
        self.stops.set(Reason::Rom, ENTRIES, self.memory.has_trdos());
    }

    pub fn page_trdos(&mut self, is_paged: bool) {
        self.memory.page_trdos(is_paged);
        let exits = self.memory.trdos_is_paged().then_some(Quarters::ABOVE_ROM);
        self.stops.stop_throughout(exits.unwrap_or_default());
    }

    /// Pages the ROM in or out before the fetch at `pc`. Every address at which that can happen is
    /// marked as a stop, so the hot loop need not call this.
    #[inline]
    pub fn follow_trdos(&mut self, pc: u16) {
        if self.memory.trdos_is_paged() {
            if pc >= RAM_START {
                self.page_trdos(false);
            }
        } else if ENTRIES.contains(&pc)
            && self.memory.has_trdos()
            && self.memory.rom_page() == Some(BASIC_ROM)
        {
            self.page_trdos(true);
        }
    }
}
