//! The Zilog Z80 (NMOS), with its undocumented instructions and flags.
//!
//! It has no table of timings: every cycle is a call on the [`Bus`], which keeps the time.
//!
//! Source: the vectors of Fuse and SingleStepTests, and Patrik Rak's z80test. Not emulated: the
//! CMOS parts' differences, and BUSRQ.

mod alu;
mod block;
mod bus;
mod delay_loops;
pub mod disassemble;
mod execution;
#[cfg(any(test, feature = "internals"))]
pub mod flat;
mod flow;
mod opcodes;
mod processor;
#[cfg(test)]
mod tests;
mod threaded;

use serde::{Deserialize, Serialize};

pub use self::{
    alu::{decrement_flags, flag, increment_flags},
    bus::{BlockCopy, Bus, Delay, DelayLoop},
    threaded::{FreeBus, MAX_RUN},
};
use super::Flow;
use execution::Execution;

// A host stalls when it loads more than it has just stored. So the registers that are moved together
// lie apart, and the low alignment keeps the compiler from widening its loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C, packed(2))]
pub struct Z80 {
    /// Opcode fetches so far, wrapping. R's low seven bits follow it.
    pub fetches: u32,
    pub bc: u16,
    pub ix: u16,
    pub de: u16,
    pub iy: u16,
    pub hl: u16,
    pub sp: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    /// While halted, the address after the HALT.
    pub pc: u16,
    /// The internal address latch (WZ), which shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    pub a: u8,
    pub i: u8,
    pub f: u8,
    /// What R would be had there been no fetches.
    pub r_origin: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: InterruptMode,
    pub halted: bool,
    pub last: Last,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum InterruptMode {
    #[default]
    Zero,
    One,
    Two,
}

impl From<u8> for InterruptMode {
    fn from(number: u8) -> Self {
        match number {
            0 => Self::Zero,
            1 => Self::One,
            _ => Self::Two,
        }
    }
}

/// What the last instruction was, as far as the next one or an interrupt can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Last {
    #[default]
    Other,
    /// It left a copy of F in the Q latch, which SCF and CCF show.
    SetFlags,
    /// `LD A,I` or `LD A,R`: sets the flags, but an interrupt now clears P/V.
    ReadIff2,
    /// No interrupt is taken straight after EI.
    Ei,
    /// A DD or FD with nothing to modify, after which no interrupt is taken either.
    Prefix,
}

impl Last {
    pub fn set_flags(self) -> bool {
        matches!(self, Self::SetFlags | Self::ReadIff2)
    }
}

impl Z80 {
    pub fn new() -> Self {
        let mut cpu = Self::default();
        cpu.reset();
        cpu
    }

    /// The general registers keep their values.
    pub fn reset(&mut self) {
        (self.a, self.f, self.sp, self.pc, self.i) = (0xFF, 0xFF, 0xFFFF, 0, 0);
        (self.iff1, self.iff2, self.halted) = (false, false, false);
        (self.interrupt_mode, self.last) = (InterruptMode::Zero, Last::Other);
        self.set_r(0);
    }

    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.r_origin & 0x80 | self.r_origin.wrapping_add(self.fetches as u8) & 0x7F
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.r_origin = value & 0x80 | value.wrapping_sub(self.fetches as u8) & 0x7F;
    }

    #[inline(always)]
    pub fn count_fetches(&mut self, count: u32) {
        self.fetches = self.fetches.wrapping_add(count);
    }

    /// The address of the instruction that is running or about to.
    pub fn instruction_address(&self) -> u16 {
        self.pc.wrapping_sub(u16::from(self.halted))
    }

    /// Runs one instruction, or one idle fetch while halted.
    pub fn step(&mut self, bus: &mut dyn Bus) {
        self.carry_out(bus, |execution| {
            let opcode = execution.fetch();
            if execution.cpu.halted {
                execution.pc = execution.pc.wrapping_sub(1);
            } else {
                execute(execution, opcode);
            }
        });
        if self.halted {
            bus.flow(Flow::Wait);
        }
    }

    /// Runs one instruction, even after a HALT, with all the opcodes compiled into the caller's own
    /// loop. That is slower than [`run`](Self::run), but lets it look at the registers in between.
    #[inline(always)]
    pub fn step_inlined(&mut self, bus: &mut impl Bus) {
        let pc = self.pc;
        let mut execution = Execution::new(self, bus, pc);
        let opcode = execution.fetch();
        execution.execute_instruction(opcode);
        self.pc = execution.pc;
    }

    fn carry_out<B: Bus + ?Sized>(
        &mut self,
        bus: &mut B,
        work: impl FnOnce(&mut Execution<'_, B>),
    ) {
        let pc = self.pc;
        let mut execution = Execution::new(self, bus, pc);
        work(&mut execution);
        self.pc = execution.pc;
    }

    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !matches!(self.last, Last::Ei | Last::Prefix)
    }

    /// Takes a maskable interrupt.
    pub fn interrupt(&mut self, bus: &mut dyn Bus) {
        if self.last == Last::ReadIff2 {
            self.f &= !flag::PARITY;
        }
        (self.iff1, self.iff2, self.halted) = (false, false, false);
        let data = bus.acknowledge();
        self.count_fetches(1);
        self.carry_out(bus, |execution| match execution.cpu.interrupt_mode {
            InterruptMode::Zero => execute(execution, data),
            InterruptMode::One => execution.restart(0x38),
            InterruptMode::Two => execution.call_vector(data),
        });
        self.last = Last::Other;
        bus.flow(Flow::Interrupt);
    }

    /// Takes a non-maskable interrupt. IFF2 remembers whether the others were enabled.
    pub fn non_maskable_interrupt(&mut self, bus: &mut dyn Bus) {
        (self.iff1, self.halted, self.last) = (false, false, Last::Other);
        self.carry_out(bus, |execution| {
            execution.fetch();
            execution.pc = execution.pc.wrapping_sub(1);
            execution.restart(0x66);
        });
        bus.flow(Flow::Interrupt);
    }
}

/// All the opcodes in one function, for any bus.
fn execute(execution: &mut Execution<'_, dyn Bus + '_>, first_byte: u8) {
    execution.execute_instruction(first_byte);
}
