//! The way from a read that has seen an edge back to the loop that waits for the next.
//!
//! While it uses only the loop's own few registers, it soon has been tried with all their usual
//! values. The register that collects the bits takes any value, but only its top bit matters.

use arrayvec::ArrayVec;

use super::{
    IN_A, Loader,
    memo::Trial,
    registers::{self, B, C, FLAGS, Registers, mask, shift},
    role::{ALL_FLAGS, Role},
    trace::{Cycles, Output, Trace},
};
use crate::{
    cpu::z80::{Bus, Last, Z80},
    systems::spectrum::hardware::{board::Board, contention::LONGEST_WAIT},
};

/// Enough for a delay loop.
const MAX_INSTRUCTIONS: usize = 200;
/// Fewer are quicker to run.
const MIN_INSTRUCTIONS: usize = 4;
const LONGEST_PORT_CYCLE: u32 = 4 + 2 * LONGEST_WAIT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    BetweenInstructions,
    /// Just before the port cycle of an `IN A,(n)`.
    BeforeRead,
}

#[derive(Clone)]
pub struct Passage {
    ending: Ending,
    /// That of the read.
    port: u16,
    /// The registers that it leaves with known values, and those values.
    known: Registers,
    values: Registers,
    /// The register that was shifted, if any, and the bit that went in.
    shifted: Registers,
    shifted_in: Registers,
    sp: u16,
    pc: u16,
    memptr: u16,
    last: Last,
    fetches: u32,
    writes: ArrayVec<(u32, u8), 8>,
    outputs: ArrayVec<Output, 2>,
    /// After the last output.
    cycles: Cycles,
    /// In T-states.
    longest: u32,
}

/// The progress of a trial.
struct Walk<'a> {
    cpu: Z80,
    trace: Trace<'a>,
    known: Registers,
    shifted: Option<u8>,
    /// The flags are those of the shift, which depend on all of the register's bits.
    has_unknown_flags: bool,
}

impl Walk<'_> {
    /// `None` if the passage cannot hold the next instruction.
    fn step(&mut self, allowed: Registers) -> Option<()> {
        let (registers, sets_flags) = match Role::of(&self.trace, self.cpu.pc)? {
            Role::ShiftsIn(register) if mask(register) & allowed != 0 => {
                (mask(register), ALL_FLAGS)
            }
            Role::ShiftsIn(register) if self.shifted.is_none() => {
                (self.shifted, self.has_unknown_flags) = (Some(register), true);
                (0, 0)
            }
            Role::Counts { counter, sets_flags } => (mask(counter.register), sets_flags),
            Role::Uses { registers, sets_flags } => (registers, sets_flags),
            Role::TestsZero | Role::ReadsFlags if !self.has_unknown_flags => (0, 0),
            Role::TestsZero | Role::ReadsFlags | Role::ShiftsIn(_) => return None,
        };
        self.known |= registers;
        self.has_unknown_flags &= sets_flags != ALL_FLAGS;
        self.trace.step(&mut self.cpu).filter(|()| registers & !allowed == 0)
    }
}

impl Passage {
    /// From the end of the `IN`, with the registers that its loop works with.
    pub fn try_out(start: &Z80, board: &Board, working: Registers) -> Trial<Self> {
        let allowed = working | FLAGS | mask(B) | mask(C);
        let begin = || Walk {
            cpu: *start,
            trace: Trace::new(board, None),
            known: registers::ALWAYS_USED | FLAGS,
            shifted: None,
            has_unknown_flags: false,
        };
        // Once to see how far it can go, and again to stop there.
        let mut walk = begin();
        let steps = std::iter::from_fn(|| walk.step(allowed).map(|()| walk.has_unknown_flags));
        let ends = (1..=MAX_INSTRUCTIONS).zip(steps).filter(|&(_, is_unknown)| !is_unknown);
        let length = ends.last().map_or(0, |(length, _)| length);
        let mut walk = begin();
        (0..length).try_for_each(|_| walk.step(allowed));

        let Walk { mut cpu, mut trace, known, shifted, .. } = walk;
        let (mut ending, mut cycles) = (Ending::BetweenInstructions, trace.cycles.clone());
        let mut reading = cpu;
        if trace.peek(cpu.pc) == IN_A && trace.step_to_read(&mut reading).is_some() {
            (ending, cycles) = (Ending::BeforeRead, trace.before_input.clone());
            cpu = Z80 { a: cpu.a, ..reading };
        }
        let (writes, outputs) = (trace.writes.clone(), trace.outputs.clone());
        let bits = |bits: u64| shifted.map_or(0, |register| bits << shift(register));
        let longest_output = |output: &Output| output.before.longest() + LONGEST_PORT_CYCLE;
        let passage = Self {
            ending,
            port: trace.input_port,
            known,
            values: registers::of(&cpu) & known,
            shifted: bits(0xFF),
            shifted_in: registers::of(&cpu) & bits(1),
            sp: cpu.sp,
            pc: cpu.pc,
            memptr: cpu.memptr,
            last: cpu.last,
            fetches: cpu.fetches.wrapping_sub(start.fetches),
            longest: outputs.iter().map(longest_output).sum::<u32>() + cycles.longest(),
            writes,
            outputs,
            cycles,
        };
        let outcome = (length >= MIN_INSTRUCTIONS).then_some(passage);
        trace.into_trial(known | bits(0x80), outcome)
    }

    /// `None` if it might end after the board's deadline.
    #[inline(always)]
    pub fn take(&self, loader: &mut Loader, board: &mut Board) -> Option<Ending> {
        let Loader { cpu, registers, pc, port, time } = loader;
        if *time + self.longest > board.deadline {
            return None;
        }
        let shifted = (*registers & self.shifted) << 1 & self.shifted | self.shifted_in;
        *registers = *registers & !(self.known | self.shifted) | self.values | shifted;
        (*pc, *port) = (self.pc, self.port);
        (cpu.sp, cpu.memptr, cpu.last) = (self.sp, self.memptr, self.last);
        cpu.count_fetches(self.fetches);
        for &(index, value) in &self.writes {
            board.memory.bytes[index as usize] = value;
        }
        for &Output { ref before, port, value } in &self.outputs {
            let start = before.end(&board.contention, *time);
            let [first, last] = board.contention.port_cycle(start, board.port_holds(port));
            board.write_ula(value, first);
            *time = last;
        }
        *time = self.cycles.end(&board.contention, *time);
        Some(self.ending)
    }
}
