//! The Motorola 68000, timed by its bus accesses.
//!
//! Every opcode is decoded once into a table. An instruction's handler then makes the same bus
//! calls, in the same order, as the chip's microcode, so no table of cycles is needed.
//!
//! Source: Motorola's M68000 User's Manual, and the SingleStepTests vectors for the order of bus
//! cycles. Not emulated: bus errors, and the indivisible bus cycle of TAS, which is a read and a
//! write here.

mod access;
mod alu;
mod bus;
mod decode;
mod disassemble;
mod exception;
mod execute;
mod instruction;
mod operand;
mod processor;
mod size;
mod status;
#[cfg(test)]
mod tests;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub use bus::{Bus, FunctionCode, Vector};
pub use disassemble::disassemble;
use instruction::Register;
use status::{Flags, System};

use super::Flow;

/// The chip has 24 address lines; its registers keep all 32 bits.
pub const ADDRESS_MASK: u32 = 0x00FF_FFFF;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct M68000 {
    /// D0 to D7 and A0 to A7.
    registers: [u32; 16],
    /// Whichever of USP and SSP is not A7 just now.
    other_stack_pointer: u32,
    flags: Flags,
    system: System,
    queue: Queue,
    activity: Activity,
    /// The IPL pins when they were last sampled.
    interrupt_level: u8,
    /// They have risen to level 7, which no mask holds back.
    non_maskable_edge: bool,
    /// The last instruction began with T set, and ran to its end.
    trace_is_due: bool,
    /// The next step may be an interrupt, a trace or a wait. This one flag saves a plain instruction
    /// from testing for each.
    needs_attention: bool,
}

/// The two words that have been read ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Queue {
    opcode: u16,
    next: u16,
    /// Where `next` came from.
    address: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Activity {
    #[default]
    Running,
    /// By STOP, until an interrupt or a trace.
    Stopped,
    /// By a fault while stacking a fault, until a reset.
    Halted,
}

/// An exception has been taken in place of the rest of the instruction.
struct Aborted;

type Outcome<T = ()> = Result<T, Aborted>;

impl M68000 {
    /// Runs one instruction, or takes one interrupt or trace, or waits four clocks if stopped.
    #[inline(always)]
    pub fn step<B: Bus>(&mut self, bus: &mut B) {
        if self.needs_attention {
            self.step_attentively(bus);
        } else {
            self.execute(bus);
        }
    }

    #[inline(never)]
    fn step_attentively<B: Bus>(&mut self, bus: &mut B) {
        match self.activity {
            Activity::Halted => {
                bus.idle(4);
                bus.flow(Flow::Wait);
            }
            _ if self.trace_is_due => self.take_trace(bus),
            _ if self.interrupt_is_due() => self.take_interrupt(bus),
            Activity::Stopped => {
                self.sample_interrupts(bus);
                bus.idle(4);
                bus.flow(Flow::Wait);
            }
            Activity::Running => {
                self.trace_is_due = self.system.trace;
                self.execute(bus);
            }
        }
        self.needs_attention = self.activity != Activity::Running
            || self.system.trace
            || self.trace_is_due
            || self.interrupt_is_due();
    }

    fn interrupt_is_due(&self) -> bool {
        self.interrupt_level > self.system.interrupt_mask || self.non_maskable_edge
    }

    /// Whether it waits in STOP, and will until the IPL pins rise above its mask.
    pub fn is_stopped(&self) -> bool {
        self.activity == Activity::Stopped && !self.trace_is_due && !self.interrupt_is_due()
    }

    /// Whether a double fault has halted it.
    pub fn is_halted(&self) -> bool {
        self.activity == Activity::Halted
    }

    pub fn interrupt_mask(&self) -> u8 {
        self.system.interrupt_mask
    }

    /// If it is at a DBF that branches to itself, the count that is left. A machine that knows the
    /// time of such turns can skip them, and take them off the count.
    #[inline]
    pub fn delay_loop_count(&self) -> Option<u16> {
        let is_delay_loop = self.queue.opcode & !7 == 0x51C8 && self.queue.next == 0xFFFE;
        is_delay_loop.then(|| self[Register::data(self.queue.opcode)] as u16)
    }

    /// Counts turns of the delay loop that it is at, if any, as done.
    #[inline]
    pub fn skip_delay_turns(&mut self, turns: u16) {
        if let Some(count) = self.delay_loop_count() {
            let register = Register::data(self.queue.opcode);
            self.set_low::<size::Word>(register, count.wrapping_sub(turns).into());
        }
    }

    /// The address of the next instruction.
    #[inline(always)]
    pub fn pc(&self) -> u32 {
        self.instruction_address() & ADDRESS_MASK
    }

    #[inline(always)]
    fn instruction_address(&self) -> u32 {
        self.queue.address.wrapping_sub(2)
    }

    /// Each register's name, value and number of hex digits.
    pub fn registers(&self) -> impl Iterator<Item = (&'static str, u32, usize)> + use<> {
        let (active, other) = (self[Register::SP], self.other_stack_pointer);
        let (usp, ssp) = if self.system.supervisor { (other, active) } else { (active, other) };
        let general = Register::NAMES.into_iter().zip(self.registers);
        [("PC", self.pc(), 8), ("SP", active, 8), ("SR", self.sr().into(), 4)]
            .into_iter()
            .chain(general.map(|(name, value)| (name, value, 8)))
            .chain([("USP", usp, 8), ("SSP", ssp, 8)])
    }

    /// Sets a register that [`registers`](Self::registers) names, or returns false. A new PC must
    /// be even; it ends a STOP, and the queue is filled through `peek` in no time.
    pub fn set_register(&mut self, name: &str, value: u32, peek: impl Fn(u32) -> u16) -> bool {
        match (name, self.system.supervisor) {
            ("PC", _) if value.is_multiple_of(2) => {
                let address = value.wrapping_add(2);
                let (opcode, next) = (peek(value & ADDRESS_MASK), peek(address & ADDRESS_MASK));
                self.queue = Queue { opcode, next, address };
                self.activity = Activity::Running;
            }
            ("SR", _) => self.set_sr(value as u16),
            ("SP", _) | ("USP", false) | ("SSP", true) => self[Register::SP] = value,
            ("USP" | "SSP", _) => self.other_stack_pointer = value,
            _ => match Register::NAMES.iter().position(|&general| general == name) {
                Some(index) => self.registers[index] = value,
                None => return false,
            },
        }
        true
    }

    fn sr(&self) -> u16 {
        self.system.bits() | self.flags.bits()
    }

    fn set_sr(&mut self, bits: u16) {
        self.flags = Flags::from_bits(bits);
        self.set_system(System::from_bits(bits));
    }

    fn set_system(&mut self, system: System) {
        if system.supervisor != self.system.supervisor {
            std::mem::swap(
                &mut self.registers[Register::SP.index()],
                &mut self.other_stack_pointer,
            );
        }
        self.system = system;
        self.needs_attention = true;
    }
}

impl Index<Register> for M68000 {
    type Output = u32;

    #[inline(always)]
    fn index(&self, register: Register) -> &u32 {
        &self.registers[register.index()]
    }
}

impl IndexMut<Register> for M68000 {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut u32 {
        &mut self.registers[register.index()]
    }
}
