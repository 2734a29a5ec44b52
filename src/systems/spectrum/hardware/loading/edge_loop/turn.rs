//! One turn of an edge loop, from an `IN` round to the same `IN`.
//!
//! If it writes nothing, and changes nothing but a counter that it only tests for zero, then every
//! turn is the same until the signal changes or the counter runs out.

use super::{
    Loader,
    memo::Trial,
    registers::{self, ALWAYS_USED, F, Registers, mask},
    role::{Counter, Role},
    trace::{Cycles, Trace},
};
use crate::{
    cpu::z80::{Z80, decrement_flags, flag, increment_flags},
    systems::spectrum::hardware::{board::Board, turns::TurnTimes},
};

const MAX_INSTRUCTIONS: usize = 16;

/// What a turn leaves in the bits of F. It does not touch the others.
#[derive(Clone, Copy, Default)]
struct Flags {
    /// These are as counting sets them.
    counted: u8,
    /// These are the same after every turn.
    steady: u8,
    steady_values: u8,
}

#[derive(Clone)]
pub struct Turn {
    /// The registers that it uses, the counter among them.
    pub working: Registers,
    counter: Option<Counter>,
    flags: Flags,
    fetches: u32,
    /// From the end of one port cycle to the end of the next.
    times: TurnTimes,
    /// From the end of one port cycle to the start of the next.
    approach: Cycles,
}

impl Turn {
    /// From the start of the `IN`.
    pub fn try_out(start: &Z80, board: &Board, port_value: u8) -> Trial<Self> {
        let (mut trace, mut used) = (Trace::new(board, Some(port_value)), ALWAYS_USED);
        let outcome = Self::run(start, board, &mut trace, &mut used);
        trace.into_trial(used, outcome)
    }

    fn run(start: &Z80, board: &Board, trace: &mut Trace, used: &mut Registers) -> Option<Self> {
        let (mut cpu, mut counter, mut others, mut flags) = (*start, None, 0, Flags::default());
        for instruction in 1.. {
            match Role::of(trace, cpu.pc).filter(|_| instruction <= MAX_INSTRUCTIONS)? {
                Role::Counts { counter: found, sets_flags } if counter.is_none() => {
                    (counter, *used) = (Some(found), *used | mask(found.register));
                    (flags.counted, flags.steady) = (sets_flags, flags.steady & !sets_flags);
                }
                Role::Uses { registers, sets_flags } => {
                    (others, *used) = (others | registers, *used | registers);
                    flags.counted &= !sets_flags;
                    flags.steady |= sets_flags;
                }
                Role::TestsZero => {}
                Role::ReadsFlags if flags.steady & flag::SIGN != 0 => {}
                Role::Counts { .. } | Role::ReadsFlags | Role::ShiftsIn(_) => return None,
            }
            trace.step(&mut cpu)?;
            if cpu.pc == start.pc {
                break;
            }
        }

        let counted = counter.map_or(0, |counter: Counter| mask(counter.register));
        let ran_out = counted != 0 && registers::of(&cpu) & counted == 0;
        let same = (registers::of(&cpu) ^ registers::of(start)) & *used & !counted == 0;
        let only_reads = trace.inputs == 1 && trace.writes.is_empty() && trace.outputs.is_empty();
        if !same || cpu.sp != start.sp || !only_reads || ran_out || others & counted != 0 {
            return None;
        }
        flags.steady_values = cpu.f & flags.steady;
        let fetches = cpu.fetches.wrapping_sub(start.fetches);
        trace.step(&mut cpu)?;
        let (approach, holds) = (trace.before_input.clone(), board.port_holds(trace.input_port));
        let contention = &board.contention;
        let after_turn = |time| contention.port_cycle(approach.end(contention, time), holds)[1];
        let times = TurnTimes::new(contention, after_turn)?;
        let working = std::mem::replace(used, *used & !counted);
        Some(Self { working, counter, flags, fetches, times, approach })
    }

    /// Goes round at most `most` times from a read that ends at `time`, towards the first that sees
    /// `edge`, and says how many. They end where a port cycle starts, by the board's deadline.
    #[inline(always)]
    pub fn repeat(
        &self,
        loader: &mut Loader,
        board: &Board,
        time: u32,
        edge: u32,
        most: u32,
    ) -> Option<u32> {
        let Board { contention, deadline, .. } = board;
        let last_start = deadline.checked_sub(self.times.longest()).filter(|&it| it >= time)?;
        let Counter { register, step } = self.counter.unwrap_or(Counter { register: 0, step: 0 });
        let start = registers::get(loader.registers, register);
        let most = match step {
            0 => most,
            1 => most.min((!start).into()),
            _ => most.min(start.wrapping_sub(1).into()),
        };
        // The port is sampled in the last T-state of its cycle.
        let whole = self.times.fit(contention, time, edge.min(last_start), most.checked_sub(1)?);
        let turns = whole.count + 1;

        let counter = start.wrapping_add((turns as u8).wrapping_mul(step as u8));
        let Flags { counted, steady, steady_values } = self.flags;
        let flags = if step > 0 { increment_flags(counter) } else { decrement_flags(counter) };
        let untouched = registers::get(loader.registers, F) & !(counted | steady);
        let values = registers::with(loader.registers, register, counter);
        loader.registers = registers::with(values, F, untouched | flags & counted | steady_values);
        loader.cpu.count_fetches(turns * self.fetches);
        loader.time = self.approach.end(contention, whole.end);
        Some(turns)
    }
}
