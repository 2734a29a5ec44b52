//! Finding the instruction that lowers a counter, and the pokes that stop it.

use std::{cmp::Reverse, collections::VecDeque};

use super::Poke;
use crate::machine::{AccessKind, Action, Address, Machine, Processor, Stop};

/// The subtraction is at most this many instructions before the store.
const MAX_LOOK_BACK: usize = 8;
/// How many instructions a patched program is compared with the original for.
const TRIAL_STEPS: usize = 400;

pub struct Remedy {
    /// Pinned.
    pub counter: Address,
    /// Where the instruction that stores the lower count is.
    pub instruction: u32,
    /// At the processor's addresses, with the bank that was there.
    pub pokes: Vec<Poke>,
    /// Whether the count is lowered by a plain subtraction, as lives usually are.
    pub subtracts: bool,
}

#[derive(Clone)]
struct Instruction {
    address: u32,
    bytes: Vec<u8>,
}

/// New bytes for one instruction.
struct Rewrite {
    of: Instruction,
    bytes: Vec<u8>,
}

impl Remedy {
    /// Watches `machine` lower `counter` within the next two frames.
    pub fn find(machine: &dyn Machine, counter: Address) -> Option<Self> {
        let (steps, recent) = watch_for_fall(machine, counter)?;
        let store = recent.back()?.clone();
        let mut start = machine.fork();
        for _ in recent.len()..steps {
            start.step(&mut |_| {});
        }
        let processor = machine.profile().processor;
        let mut rewrites = Vec::new();
        if processor == Processor::Z80 {
            rewrites.extend(recent.iter().rev().flat_map(z80_without_subtracting));
        }
        let subtractions = rewrites.len();
        rewrites.push(skipped(&store, processor));

        let score = |(index, rewrite)| Some((trial(&*start, rewrite, counter)?, Reverse(index)));
        let (_, Reverse(best)) = rewrites.iter().enumerate().filter_map(score).max()?;
        let pokes = rewrites[best].pokes(&*start);
        Some(Self { counter, instruction: store.address, pokes, subtracts: subtractions > 0 })
    }
}

/// Steps until the counter falls. Returns the number of steps and the last few instructions.
fn watch_for_fall(
    machine: &dyn Machine,
    counter: Address,
) -> Option<(usize, VecDeque<Instruction>)> {
    let mut fork = machine.fork();
    let mut recent = VecDeque::new();
    let (mut steps, mut frames) = (0, 0);
    while frames < 2 {
        let (address, before) = (fork.pc(), fork.peek(counter));
        let mut fetches = 0;
        let stop = fork.step(&mut |event| {
            fetches += u32::from(event.access().is_some_and(|it| it.kind == AccessKind::Fetch));
        });
        let bytes = (0..fetches).filter_map(|at| fork.peek((address + at).into())).collect();
        if recent.len() == MAX_LOOK_BACK {
            recent.pop_front();
        }
        recent.push_back(Instruction { address, bytes });
        steps += 1;
        if fork.peek(counter) < before {
            return Some((steps, recent));
        }
        frames += u32::from(stop == Stop::FrameEnd);
    }
    None
}

/// The usual ways to disable a Z80 subtraction. Those with `OR` set the flags as a
/// count that is not yet 0 would.
fn z80_without_subtracting(instruction: &Instruction) -> Vec<Rewrite> {
    const NOP: u8 = 0x00;
    const OR_HL: u8 = 0xB6;
    const OR_A: u8 = 0xB7;
    let choices = match instruction.bytes[..] {
        // DEC (HL), DEC (IX+d) and DEC (IY+d)
        [0x35] => vec![vec![NOP], vec![OR_HL]],
        [prefix @ (0xDD | 0xFD), 0x35, offset] => vec![vec![prefix, OR_HL, offset]],
        // DEC A, and DEC of another register
        [0x3D] => vec![vec![OR_A], vec![NOP]],
        [0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D] => vec![vec![NOP]],
        // SUB n, SBC A,n and ADD A,n
        [opcode @ (0xD6 | 0xDE | 0xC6), _] => vec![vec![opcode, 0]],
        _ => Vec::new(),
    };
    choices.into_iter().map(|bytes| Rewrite { of: instruction.clone(), bytes }).collect()
}

fn skipped(instruction: &Instruction, processor: Processor) -> Rewrite {
    let bytes = processor.nop.iter().copied().cycle().take(instruction.bytes.len()).collect();
    Rewrite { of: instruction.clone(), bytes }
}

impl Rewrite {
    fn pokes(&self, machine: &dyn Machine) -> Vec<Poke> {
        let poke = |(offset, (&old, &new))| Poke {
            address: Address { bank: machine.pin(Address::from(offset)).bank, offset },
            value: Some(new),
            original: Some(old),
        };
        let bytes = (self.of.address..).zip(self.of.bytes.iter().zip(&self.bytes));
        bytes.filter(|(_, (old, new))| old != new).map(poke).collect()
    }
}

/// For how many steps the patched program follows the original's path. `None` if the counter
/// changes.
fn trial(start: &dyn Machine, rewrite: &Rewrite, counter: Address) -> Option<usize> {
    let mut patched = start.fork();
    for poke in rewrite.pokes(start) {
        patched.apply(&Action::Poke(poke.address, poke.value?)).ok()?;
    }
    let rewritten = rewrite.of.address..rewrite.of.address + rewrite.bytes.len() as u32;
    let path = |machine: &mut dyn Machine| -> Vec<u32> {
        let step = |_| {
            machine.step(&mut |_| {});
            machine.pc()
        };
        (0..2 * TRIAL_STEPS)
            .map(step)
            .filter(|pc| !rewritten.contains(pc))
            .take(TRIAL_STEPS)
            .collect()
    };
    let (original_path, patched_path) = (path(&mut *start.fork()), path(&mut *patched));
    let agreed = original_path.iter().zip(&patched_path).take_while(|(a, b)| a == b).count();
    (patched.peek(counter) == start.peek(counter)).then_some(agreed)
}
