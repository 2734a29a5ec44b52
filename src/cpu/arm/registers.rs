//! The banked registers, and all registers by name.

use serde::{Deserialize, Serialize};

use super::{
    Abort, Arm, LINK, PC, PC_MASK, SP,
    status::{Mode, Status},
};

pub const NAMES: [&str; 16] = [
    "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7", "R8", "R9", "R10", "R11", "R12", "R13", "R14",
    "PC",
];

/// The registers that the present mode does not see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banks {
    /// R8 to R12: FIQ mode's own, or in that mode everyone else's.
    other_r8_to_r12: [u32; 5],
    /// R13 and R14 by mode. The present mode's are stale.
    r13_and_r14: [[u32; 2]; 4],
}

impl Arm {
    pub(super) fn set_status(&mut self, status: Status) {
        self.switch_bank(self.status.mode(), status.mode());
        self.status = status;
    }

    pub(super) fn switch_bank(&mut self, from: Mode, to: Mode) {
        if from == to {
            return;
        }
        self.banks.r13_and_r14[from as usize] = [self.registers[SP], self.registers[LINK]];
        [self.registers[SP], self.registers[LINK]] = self.banks.r13_and_r14[to as usize];
        if from == Mode::Fiq || to == Mode::Fiq {
            self.registers[8..SP].swap_with_slice(&mut self.banks.other_r8_to_r12);
        }
    }

    /// A register as the shifter's input, where R15 comes with the status.
    #[inline(always)]
    pub(super) fn with_status(&self, register: usize) -> u32 {
        self.registers[register] | if register == PC { self.status.bits() } else { 0 }
    }

    /// A register that is read after an instruction's first cycle, when the PC has moved on.
    #[inline(always)]
    pub(super) fn read_late(&self, register: usize) -> u32 {
        match register {
            PC => self.registers[PC].wrapping_add(4) & PC_MASK | self.status.bits(),
            _ => self.registers[register],
        }
    }

    /// R13 of supervisor mode, whichever mode this is.
    pub fn supervisor_stack(&self) -> u32 {
        match self.status.mode() {
            Mode::Supervisor => self.registers[SP],
            _ => self.banks.r13_and_r14[Mode::Supervisor as usize][0],
        }
    }

    /// Each register's name, value and number of hex digits. `PSR` is R15 without the PC.
    pub fn registers(&self) -> impl Iterator<Item = (&'static str, u32, usize)> + use<> {
        let special = [("PC", self.pc()), ("SP", self.registers[SP]), ("PSR", self.status.bits())];
        let general = NAMES.into_iter().zip(self.registers).take(PC);
        special.into_iter().chain(general).map(|(name, value)| (name, value, 8))
    }

    /// Sets a register that [`registers`](Self::registers) names, or returns false. A new PC must
    /// be the address of a word; the pipeline is filled through `peek` in no time.
    pub fn set_register(
        &mut self,
        name: &str,
        value: u32,
        peek: impl Fn(u32) -> Option<u32>,
    ) -> bool {
        match (name, NAMES[..PC].iter().position(|&general| general == name)) {
            ("PC", _) if value & !PC_MASK == 0 => {
                self.aborted_fetch = None;
                for address in [0, 4, 8].map(|ahead| (value + ahead) & PC_MASK) {
                    self.registers[PC] = address;
                    self.enqueue(address, peek(address).ok_or(Abort));
                }
            }
            ("SP", _) => self.registers[SP] = value,
            ("PSR", _) => self.set_status(Status::from_r15(value)),
            (_, Some(register)) => self.registers[register] = value,
            (_, None) => return false,
        }
        true
    }
}
