//! The machine as the 68000 sees it.

use super::{
    Model,
    board::Board,
    clock::E_CLOCK,
    memory::{ROM_BASE, Region},
};
use crate::cpu::m68k::{Bus, FunctionCode, Vector};

/// Processor cycles in a bus access that does not have to wait.
const ACCESS: u32 = 4;
/// From here up, the board answers with VPA, as a 6800's peripheral would.
const SYNCHRONOUS_BASE: u32 = 0xE0_0000;

fn via_register(address: u32) -> u8 {
    (address >> 9 & 0xF) as u8
}

impl Board {
    /// Such an access lasts until the end of the first whole E clock within it.
    fn wait_for_e_clock(&mut self) {
        self.cycle = (self.cycle + E_CLOCK as u32).next_multiple_of(E_CLOCK as u32);
    }

    #[inline(always)]
    fn wait_for_ram(&mut self) {
        self.cycle = self.contention.access_end(self.cycle);
    }

    /// Takes the time of an access, and says what it reaches.
    #[inline(always)]
    fn begin_access(&mut self, address: u32) -> Region {
        let region = self.memory.region(address);
        match region {
            Region::Ram => self.wait_for_ram(),
            _ if address >= SYNCHRONOUS_BASE => self.wait_for_e_clock(),
            _ => self.cycle += ACCESS,
        }
        if region == Region::Rom && self.model == Model::Classic && address >= ROM_BASE {
            self.memory.set_overlay(false);
        }
        region
    }

    #[inline(always)]
    fn read(&mut self, address: u32) -> u16 {
        if self.memory.is_low_ram(address) {
            self.wait_for_ram();
            self.memory.ram_word(address)
        } else if self.memory.is_plain_rom(address) {
            self.cycle += ACCESS;
            self.memory.plain_rom_word(address)
        } else {
            self.read_decoded(address)
        }
    }

    /// A chip of eight bits is read on either half of the data bus.
    #[inline(never)]
    fn read_decoded(&mut self, address: u32) -> u16 {
        let (region, locked) = (self.begin_access(address), self.chips.switches.write_protect);
        let byte = match region {
            Region::Ram => return self.memory.ram_word(address),
            Region::Rom => return self.memory.rom_word(address),
            Region::HardDiskPort => return self.chips.hard_disks.read(address, locked),
            Region::Scsi => self.chips.scsi.read(address),
            Region::SccRead if address & 1 == 0 => self.read_scc(address),
            Region::Iwm => {
                let now = self.now();
                self.chips.iwm.read(address, locked, now)
            }
            Region::Via => self.read_via(via_register(address)),
            Region::SccRead | Region::SccWrite | Region::Nothing => 0,
        };
        u16::from_be_bytes([byte; 2])
    }

    fn read_scc(&mut self, address: u32) -> u8 {
        self.catch_up();
        self.chips.scc.read(address)
    }

    /// Does all of a write but store it, and says whether it is for RAM.
    #[inline(always)]
    fn write(&mut self, address: u32, value: u16) -> bool {
        if self.memory.is_low_ram(address) {
            self.wait_for_ram();
        } else if !self.write_decoded(address, value) {
            return false;
        }
        let index = self.memory.ram_index(address);
        if self.may_be_fetched(index) {
            self.before_writing(index);
        }
        true
    }

    #[inline(never)]
    fn write_decoded(&mut self, address: u32, value: u16) -> bool {
        let (region, locked) = (self.begin_access(address), self.chips.switches.write_protect);
        let ([high, low], now) = (value.to_be_bytes(), self.now());
        match region {
            Region::HardDiskPort => {
                self.settle();
                self.chips.hard_disks.write(address, value, self.memory.ram_mut(), locked, now);
            }
            Region::Scsi => self.chips.scsi.write(address, high),
            Region::SccWrite => {
                self.catch_up();
                self.chips.scc.write(address, high);
                self.reschedule();
            }
            Region::Iwm => self.chips.iwm.write(address, low, locked, now),
            Region::Via => self.write_via(via_register(address), high),
            Region::Ram | Region::Rom | Region::SccRead | Region::Nothing => {}
        }
        region == Region::Ram
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read_word(&mut self, address: u32, _: FunctionCode) -> u16 {
        self.read(address)
    }

    #[inline(always)]
    fn read_byte(&mut self, address: u32, _: FunctionCode) -> u8 {
        self.read(address).to_be_bytes()[address as usize & 1]
    }

    #[inline]
    fn write_word(&mut self, address: u32, value: u16, _: FunctionCode) {
        if self.write(address, value) {
            self.memory.set_ram_word(address, value);
        }
    }

    #[inline]
    fn write_byte(&mut self, address: u32, value: u8, _: FunctionCode) {
        if self.write(address, u16::from_be_bytes([value; 2])) {
            self.memory.set_ram_byte(address, value);
        }
    }

    #[inline(always)]
    fn idle(&mut self, clocks: u32) {
        self.cycle += clocks;
    }

    #[inline(always)]
    fn interrupt_level(&mut self) -> u8 {
        if self.cycle >= self.deadline {
            std::hint::cold_path();
            self.catch_up();
        }
        self.interrupt_level
    }

    fn acknowledge(&mut self, level: u8) -> Vector {
        self.wait_for_e_clock();
        if level >= 4 {
            self.chips.interrupt_switch = false;
            self.reschedule();
        }
        Vector::auto(level)
    }

    fn reset_devices(&mut self) {
        (self.restarting, self.run_end) = (true, 0);
    }
}
