//! The ARM2, and the ARM250's core, which adds SWP. Both have 26-bit addresses.
//!
//! An instruction makes the chip's own N, S and I cycles on the bus, so no table of times is
//! needed. No coprocessor is attached, so coprocessor instructions take the undefined instruction
//! trap.
//!
//! Source: VLSI's VL86C010 data book. Not emulated: the meaningless carry that a multiply leaves,
//! and the cycle after a change of mode in which the old register bank may still be read.

mod alu;
mod block;
mod bus;
mod data;
mod disassemble;
mod dispatch;
mod exception;
mod instruction;
mod processor;
mod registers;
mod run;
mod status;
#[cfg(test)]
mod tests;
mod transfer;

use serde::{Deserialize, Serialize};

pub use bus::{Abort, Bus, Cycle, Privilege, Requests, Width};
use exception::Exception;
use instruction::Instruction;
use registers::Banks;
pub use run::{PAGE_SIZE, PagedBus};
use status::Status;

/// The chip has 26 address lines.
pub const ADDRESS_MASK: u32 = 0x03FF_FFFF;
/// The part of R15 that is the program counter. The rest is the status.
const PC_MASK: u32 = ADDRESS_MASK & !3;

const SP: usize = 13;
const LINK: usize = 14;
const PC: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    Arm2,
    Arm250,
}

/// How an instruction leaves the pipeline for the fetch that ends it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Fetch(Cycle),
    /// It is being refilled from a new address.
    Jump,
}

impl Next {
    #[inline(always)]
    fn cycle(self) -> Cycle {
        if let Self::Fetch(cycle) = self { cycle } else { Cycle::Sequential }
    }
}

/// Between steps the next instruction has made its first cycle, which fetches the word two ahead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    variant: Variant,
    /// As the present mode sees them. R15 is the address of the last fetch, without the status.
    registers: [u32; 16],
    status: Status,
    banks: Banks,
    /// The words that were fetched last, by bits 2 and 3 of their addresses.
    pipeline: [u32; 4],
    /// The first fetch to abort since the last jump. It traps only if it comes to be executed.
    aborted_fetch: Option<u32>,
    /// The interrupt pins after their synchroniser, which delays them by an instruction.
    requests: Requests,
}

impl Arm {
    /// A processor that has yet to be [`reset`](Self::reset).
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            registers: [0; 16],
            status: Status::default(),
            banks: Banks::default(),
            pipeline: [0; 4],
            aborted_fetch: None,
            requests: Requests::default(),
        }
    }

    pub fn reset<B: Bus>(&mut self, bus: &mut B) {
        let next = self.take(bus, Exception::Reset);
        self.prefetch(bus, next);
    }

    /// Runs one instruction, or takes one interrupt.
    #[inline(always)]
    pub fn step<B: Bus>(&mut self, bus: &mut B) {
        let next = self.execute_or_interrupt(bus);
        self.prefetch(bus, next);
    }

    /// All of a step but its last fetch.
    #[inline(always)]
    fn execute_or_interrupt<B: Bus>(&mut self, bus: &mut B) -> Next {
        let requests = std::mem::replace(&mut self.requests, bus.requests());
        match self.status.admits(requests) {
            true => self.interrupt(bus, requests),
            false => self.execute(bus, Instruction(self.queue().1[0])),
        }
    }

    /// The address of the last fetch, and the last three words that were fetched, oldest first.
    #[inline(always)]
    fn queue(&self) -> (u32, [u32; 3]) {
        let address = self.registers[PC];
        let word = |behind| self.pipeline[slot(address.wrapping_sub(behind))];
        (address, [word(8), word(4), word(0)])
    }

    #[inline(always)]
    fn execute<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        match self.status.satisfies(instruction.condition()) {
            true => dispatch::handler(instruction)(self, bus, instruction),
            false => Next::Fetch(Cycle::Sequential),
        }
    }

    /// The address of the next instruction.
    #[inline(always)]
    pub fn pc(&self) -> u32 {
        self.registers[PC].wrapping_sub(8) & PC_MASK
    }

    pub fn is_in_user_mode(&self) -> bool {
        self.status.privilege() == Privilege::User
    }

    /// The address of the instruction after the next.
    #[inline(always)]
    fn return_address(&self) -> u32 {
        self.registers[PC].wrapping_sub(4) & PC_MASK
    }

    #[inline(always)]
    fn prefetch<B: Bus>(&mut self, bus: &mut B, next: Next) {
        let address = self.registers[PC].wrapping_add(4) & PC_MASK;
        self.registers[PC] = address;
        let word = bus.fetch(address, next.cycle(), self.status.privilege());
        self.enqueue(address, word);
    }

    #[inline(always)]
    fn enqueue(&mut self, address: u32, word: Result<u32, Abort>) {
        self.pipeline[slot(address)] = word.unwrap_or_else(|Abort| {
            std::hint::cold_path();
            self.aborted_fetch.get_or_insert(address);
            Instruction::UNDEFINED.0
        });
    }

    /// Makes the first two of the three fetches that refill the pipeline from `target`.
    #[inline(always)]
    fn jump<B: Bus>(&mut self, bus: &mut B, target: u32) -> Next {
        self.aborted_fetch = None;
        let addresses = [target & PC_MASK, target.wrapping_add(4) & PC_MASK];
        self.registers[PC] = addresses[1];
        let [first, second] = bus.fetch_pair(addresses, self.status.privilege());
        self.enqueue(addresses[0], first);
        self.enqueue(addresses[1], second);
        Next::Jump
    }
}

#[inline(always)]
fn slot(address: u32) -> usize {
    (address >> 2 & 3) as usize
}
