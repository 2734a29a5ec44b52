//! The machine as the 68000 sees it.

use super::{board::Board, clock::end_of_cia_access, hard_disks, memory::Region};
use crate::cpu::m68k::{Bus, FunctionCode, Vector};

/// Processor cycles in a bus access that does not have to wait.
const ACCESS: u64 = 4;

/// Which half of the data bus an access uses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Byte,
    Word,
}

impl Board {
    /// An access takes two slots' time, and needs the bus in the second.
    #[inline(always)]
    pub fn share_bus(&mut self) {
        if !self.take_quiet_slot() {
            self.contend_for_bus();
        }
    }

    /// The slot for an access that begins at `start`, if only refresh and bitplanes use the bus.
    #[inline(always)]
    pub fn quiet_slot(&self, start: u64) -> u64 {
        let (agnus, earliest) = (&self.chips.agnus, start + 1);
        earliest + u64::from(agnus.bitplanes.wait_at(agnus.beam.slot(earliest)))
    }

    #[inline(always)]
    fn take_quiet_slot(&mut self) -> bool {
        let slot = self.quiet_slot(self.cycles / 2);
        if slot < self.quiet_until {
            self.cycles = 2 * (slot + 1);
        }
        slot < self.quiet_until
    }

    #[inline(always)]
    fn contend_for_bus(&mut self) {
        match self.share_after_access(self.share(), self.cycles / 2 + 1) {
            Some(share) => {
                self.set_share(share);
                self.cycles = 2 * share.clock;
            }
            None => self.arbitrate(),
        }
    }

    #[inline(never)]
    fn arbitrate(&mut self) {
        self.wait_for_slot(self.cycles / 2 + 1);
        self.use_slot(|_| {});
    }

    /// Runs all the other chips up to the slot in which the processor makes this access.
    #[inline(always)]
    pub fn in_own_slot<T>(&mut self, access: impl FnOnce(&mut Self) -> T) -> T {
        if self.take_quiet_slot() {
            self.chips.clock = self.cycles / 2 - 1;
        } else {
            self.wait_for_own_slot();
        }
        self.use_slot(access)
    }

    #[inline(never)]
    fn wait_for_own_slot(&mut self) {
        self.wait_for_slot(self.cycles / 2 + 1);
    }

    #[inline(always)]
    fn use_slot<T>(&mut self, access: impl FnOnce(&mut Self) -> T) -> T {
        let result = access(self);
        self.chips.clock += 1;
        self.cycles = 2 * self.chips.clock;
        self.plan_ahead();
        result
    }

    fn on_e_clock<T>(&mut self, access: impl FnOnce(&mut Self) -> T) -> T {
        let end = end_of_cia_access(self.cycles / 2);
        self.catch_up(end - 1);
        let result = access(self);
        self.cycles = 2 * end;
        self.reschedule();
        self.plan_ahead();
        result
    }

    #[inline(always)]
    fn read(&mut self, address: u32, width: Width) -> u16 {
        let (region, index) = self.memory.locate(address & !1);
        match region {
            Region::Rom | Region::FastRam => {
                self.cycles += ACCESS;
                self.memory.word(index)
            }
            Region::SharedRam => self.read_shared(index),
            _ => self.read_device(region, address, width),
        }
    }

    #[inline(never)]
    fn read_shared(&mut self, index: usize) -> u16 {
        if self.take_quiet_slot() { self.memory.word(index) } else { self.read_contended(index) }
    }

    #[inline(never)]
    fn read_contended(&mut self, index: usize) -> u16 {
        self.contend_for_bus();
        if self.backlog_may_write(index) {
            self.work_off_backlog();
        }
        self.memory.word(index)
    }

    #[inline(never)]
    fn read_device(&mut self, region: Region, address: u32, width: Width) -> u16 {
        match region {
            Region::Custom => self.read_register(address as u16 & 0x1FE),
            Region::Cia => self.on_e_clock(|board| {
                let mut read = |cia| match selects_cia(cia, address) && reaches(cia, address, width)
                {
                    true => board.read_cia(cia, cia_register(address)),
                    false => 0xFF,
                };
                u16::from_le_bytes([read(0), read(1)])
            }),
            _ => {
                self.cycles += ACCESS;
                match region {
                    Region::Autoconfig => self.unconfigured().read(address),
                    Region::HardDisks => u16::from_be_bytes(
                        [address & !1, address | 1].map(|it| hard_disks::rom_byte(it as u16)),
                    ),
                    _ => 0,
                }
            }
        }
    }

    /// Does all of a write but store it, and returns where in RAM it belongs, if anywhere.
    #[inline(always)]
    fn write(&mut self, address: u32, value: u16) -> Option<usize> {
        let (region, index) = self.memory.locate(address);
        match region {
            Region::FastRam => self.cycles += ACCESS,
            Region::SharedRam => {
                self.share_bus();
                if address < 0x20_0000 {
                    self.work_off_backlog();
                    self.before_writing(index, self.cycles / 2);
                }
            }
            _ => {
                self.write_device(region, address, value);
                return None;
            }
        }
        Some(index)
    }

    /// None of these looks at the byte strobes, and a byte is on both halves of the data bus.
    #[inline(never)]
    fn write_device(&mut self, region: Region, address: u32, value: u16) {
        match region {
            Region::Custom => {
                self.in_own_slot(|board| board.write_register(address as u16 & 0x1FE, value))
            }
            Region::Cia => self.on_e_clock(|board| {
                for cia in (0..2).filter(|&cia| selects_cia(cia, address)) {
                    board.write_cia(cia, cia_register(address), value.to_le_bytes()[cia]);
                }
            }),
            Region::Autoconfig => {
                self.cycles += ACCESS;
                self.configure(address, (value >> 8) as u8);
            }
            Region::HardDisks => self.in_own_slot(|board| board.write_hard_disks(address, value)),
            _ => self.cycles += ACCESS,
        }
    }
}

/// A low address line 12 selects CIA A, and a low line 13 CIA B.
fn selects_cia(cia: usize, address: u32) -> bool {
    address & 0x1000 << cia == 0
}

/// CIA A is on the odd bytes, and CIA B on the even.
fn reaches(cia: usize, address: u32, width: Width) -> bool {
    width == Width::Word || address as usize & 1 != cia
}

fn cia_register(address: u32) -> usize {
    address as usize >> 8 & 0xF
}

impl Bus for Board {
    #[inline(always)]
    fn fetch(&mut self, address: u32, _: FunctionCode) -> u16 {
        self.read(address, Width::Word)
    }

    #[inline]
    fn read_word(&mut self, address: u32, _: FunctionCode) -> u16 {
        self.read(address, Width::Word)
    }

    #[inline]
    fn read_byte(&mut self, address: u32, _: FunctionCode) -> u8 {
        self.read(address, Width::Byte).to_be_bytes()[address as usize & 1]
    }

    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16, _: FunctionCode) {
        if let Some(index) = self.write(address, value) {
            self.memory.set_word(index, value);
        }
    }

    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8, _: FunctionCode) {
        if let Some(index) = self.write(address, u16::from_be_bytes([value; 2])) {
            self.memory.set_byte(index, value);
        }
    }

    #[inline(always)]
    fn idle(&mut self, clocks: u32) {
        self.cycles += u64::from(clocks);
    }

    #[inline(always)]
    fn interrupt_level(&mut self) -> u8 {
        if self.cycles >= self.deadline {
            self.catch_up(self.cycles / 2);
        }
        self.chips.interrupts.level()
    }

    /// The vector's number comes from the last words of the ROM, which hold the automatic ones.
    fn acknowledge(&mut self, level: u8) -> Vector {
        self.cycles += ACCESS;
        Vector::auto(level)
    }

    fn reset_devices(&mut self) {
        self.crashes.restart(&self.memory);
        self.reset();
    }

    fn exception(&mut self, vector: Vector, pc: u32, in_supervisor: bool) {
        self.crashes.exception(&self.memory, vector, pc, in_supervisor);
    }
}
