//! Technology Research's Beta 128 interface, as the Pentagon has it: an FD1793 at ports 1F, 3F, 5F
//! and 7F, and a latch at FF. The chip's head-load output runs the motors.
//!
//! Source: checked against Fuse by `roms-test/spectrum/beta.asm`. Not emulated: single density, the
//! Magic button, and drives C and D, which are never ready.

use serde::{Deserialize, Serialize};

use super::DRIVES;
use crate::{
    chips::{
        floppy_drive::FloppyDrive,
        wd_fdc::{Variant, WdFdc},
    },
    systems::spectrum::formats::snapshot::Beta,
};

const LATCH_PORT: u16 = 0x80;

// The latch.
const DRIVE: u8 = 0x03;
const NOT_RESET: u8 = 0x04;
const LOWER_SIDE: u8 = 0x10;

/// What the chip does when its reset ends: Restore, at the slowest rate.
const FIRST_COMMAND: u8 = 0x03;

type Drives = [FloppyDrive; DRIVES];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BetaInterface {
    chip: WdFdc,
    latch: u8,
}

impl BetaInterface {
    /// An idle interface with these registers. The head is put where the track register says.
    pub fn holding(registers: Beta, now: u64, drives: &mut Drives) -> Self {
        let mut beta = Self { chip: WdFdc::new(Variant::Fd1793), latch: NOT_RESET };
        beta.set_latch(registers.port_ff, now, drives);
        (1..).zip(registers.registers).for_each(|(at, value)| beta.chip.write(at, value, now));
        drives[beta.drive()].place_head(registers.registers[0]);
        beta
    }

    pub fn registers(&self, is_paged: bool) -> Beta {
        Beta { is_paged, port_ff: self.latch, registers: self.chip.registers() }
    }

    pub fn due(&self) -> Option<u64> {
        self.chip.due()
    }

    fn drive(&self) -> usize {
        usize::from(self.latch) % DRIVES
    }

    /// Runs the chip up to `now`, and returns whether it is transferring.
    pub fn catch_up(&mut self, now: u64, drives: &mut Drives) -> bool {
        let drive = &mut drives[self.drive()];
        while let Some(due) = self.chip.due().filter(|&due| due <= now) {
            drive.motor_is_on = self.chip.motor_is_on(due);
            self.chip.advance(drive);
        }
        drive.motor_is_on = self.chip.motor_is_on(now);
        self.chip.is_transferring()
    }

    pub fn read(&mut self, port: u16, now: u64, drives: &Drives) -> u8 {
        if port & LATCH_PORT == 0 {
            return self.chip.read((port >> 5) as u8, now, &drives[self.drive()]);
        }
        let (data_request, interrupt) = self.chip.requests();
        u8::from(interrupt) << 7 | u8::from(data_request) << 6 | 0x3F
    }

    pub fn write(&mut self, port: u16, value: u8, now: u64, drives: &mut Drives) {
        if port & LATCH_PORT != 0 {
            self.set_latch(value, now, drives);
        } else if self.latch & NOT_RESET != 0 {
            self.chip.write((port >> 5) as u8, value, now);
        }
    }

    fn set_latch(&mut self, value: u8, now: u64, drives: &mut Drives) {
        let old = std::mem::replace(&mut self.latch, value);
        for (number, drive) in (0..).zip(drives) {
            (drive.is_selected, drive.upper_side) =
                (value & DRIVE == number, value & LOWER_SIDE == 0);
        }
        if value & NOT_RESET == 0 {
            self.chip = WdFdc::new(Variant::Fd1793);
        } else if old & NOT_RESET == 0 {
            self.chip.write(2, 1, now);
            self.chip.write(0, FIRST_COMMAND, now);
        }
    }
}
