//! The board's half of the Z80's closed forms. Each ends exactly where the plain path would be.

use super::{
    board::Board,
    contention::Contention,
    memory::Memory,
    turns::{TurnTimes, Turns},
};
use crate::{
    cpu::z80::{BlockCopy, Delay, DelayLoop, Z80},
    systems::spectrum::formats::snapshot::BANK_SIZE,
};

/// The turns of the loops that have closed forms.
#[derive(Clone)]
pub struct LoopTimes {
    /// In contended memory, as are the delays.
    halt: TurnTimes,
    delays: [TurnTimes; Delay::ALL.len()],
    /// For each way in which the instruction, the source and the target can be contended.
    copies: [TurnTimes; 8],
}

impl LoopTimes {
    pub fn new(contention: &Contention) -> Self {
        let times = |after_turn: &dyn Fn(u32) -> u32| {
            TurnTimes::new(contention, after_turn).expect("these turns are short")
        };
        let access = |time, contended, t_states| {
            t_states + if contended { contention.admit(time) } else { time }
        };
        let after_delay = |delay: Delay, start| {
            let first = access(start, true, 4) + delay.idle_t_states();
            let fetched = (1..delay.instructions()).fold(first, |time, _| access(time, true, 4));
            let read = (0..delay.operand_bytes()).fold(fetched, |time, _| access(time, true, 3));
            contention.after_idle(read, delay.jump_t_states())
        };
        let after_copy = |kind: usize, start| {
            let [code, from, to] = [4, 2, 1].map(|bit| kind & bit != 0);
            let fetched = access(access(start, code, 4), code, 4);
            let moved = access(access(fetched, from, 3), to, 3);
            if to { contention.after_idle(moved, 7) } else { moved + 7 }
        };
        Self {
            halt: times(&|start| access(start, true, 4)),
            delays: Delay::ALL.map(|delay| times(&|start| after_delay(delay, start))),
            copies: std::array::from_fn(|kind| times(&|start| after_copy(kind, start))),
        }
    }
}

/// Idles a halted processor to the deadline.
pub fn sleep(cpu: &mut Z80, board: &mut Board, deadline: u32) {
    if board.time >= deadline {
        return;
    }
    let turns = if board.memory.is_contended(cpu.pc) {
        let short =
            board.loop_times.halt.fit(&board.contention, board.time, deadline - 1, u32::MAX);
        let index = board.memory.read_slot(cpu.pc).index(cpu.pc);
        Turns { count: short.count + 1, end: board.admit(short.end, index) + 4 }
    } else {
        let count = (deadline - board.time).div_ceil(4);
        Turns { count, end: board.time + 4 * count }
    };
    board.time = turns.end;
    cpu.count_fetches(turns.count);
}

/// As many turns as end by the deadline, if there is no stop among them.
#[inline(always)]
pub fn skip_delay(board: &Board, spin: DelayLoop, time: u32) -> Turns {
    let DelayLoop { delay, start, refresh, turns } = spin;
    let length = delay.instructions() + delay.operand_bytes();
    let end = time + u32::from(turns) * delay.t_states();
    let is_unhindered = end <= board.deadline
        && board.stops.all_avoid(start, length, board.memory.routes().direct_read)
        && !(delay.idle_t_states() > 0 && board.memory.is_contended(refresh));
    if is_unhindered {
        return Turns { count: turns.into(), end };
    }
    std::hint::cold_path();
    skip_hindered_delay(board, spin, time)
}

#[inline(always)]
fn skip_hindered_delay(board: &Board, spin: DelayLoop, time: u32) -> Turns {
    let Board { memory, contention, deadline, .. } = board;
    let (DelayLoop { delay, start, refresh, .. }, most) = (spin, spin.turns.into());
    let address = |offset| start.wrapping_add(offset);
    if (0..delay.instructions()).any(|offset| board.stops.any_at(address(offset))) {
        return Turns { count: 0, end: time };
    }
    let refresh_is_held = delay.idle_t_states() > 0 && memory.is_contended(refresh);
    let end = address(delay.instructions() + delay.operand_bytes() - 1);
    let [first, last] = [start, end].map(|it| memory.is_contended(it));
    let limit = match (first, last, refresh_is_held) {
        (false, false, false) => *deadline,
        (true, true, false) => return skip_held_delay(board, delay, time, most),
        _ if contention.latches() && (first || last) => time,
        _ if time < contention.end => contention.start.min(*deadline),
        _ => *deadline,
    };
    let count = (limit.saturating_sub(time) / delay.t_states()).min(most);
    Turns { count, end: time + count * delay.t_states() }
}

#[cold]
#[inline(never)]
fn skip_held_delay(board: &Board, delay: Delay, time: u32, most: u32) -> Turns {
    let deadline = board.deadline.saturating_sub(turns_for_latch(&board.contention));
    board.loop_times.delays[delay as usize].fit(&board.contention, time, deadline, most)
}

/// Where the bus latches contended accesses, a real turn must follow the skipped ones. So they
/// stop this many turns, and T-states, short of their limits.
fn turns_for_latch(contention: &Contention) -> u32 {
    contention.latches().into()
}

/// The part of a block copy that stays within its banks, and short of overwriting its instruction.
struct Stretch {
    /// Indices in memory.
    source: usize,
    target: usize,
    step: isize,
    length: usize,
    /// Which of [`LoopTimes::copies`].
    kind: usize,
}

impl Stretch {
    /// `None` if the next turn has to be run for real.
    fn of(copy: BlockCopy, memory: &Memory) -> Option<Self> {
        let (code, from, to) = (
            memory.read_slot(copy.instruction),
            memory.read_slot(copy.from),
            memory.write_slot(copy.to),
        );
        let (code_index, step) = (code.index(copy.instruction), isize::from(copy.direction));
        let opcodes = [0xED, if step > 0 { 0xB0 } else { 0xB8 }];
        if code_index % BANK_SIZE == BANK_SIZE - 1 || memory.bytes[code_index..][..2] != opcodes {
            return None;
        }

        let (source, target) = (from.index(copy.from), to.index(copy.to));
        let room = |index: usize| {
            if step > 0 { BANK_SIZE - index % BANK_SIZE } else { index % BANK_SIZE + 1 }
        };
        let distance = |index: usize| (index.wrapping_sub(target) as isize * step) as usize;
        let limits = [room(source), room(target), distance(code_index), distance(code_index + 1)];
        let length = limits.into_iter().fold(usize::from(copy.turns), usize::min);
        let kind = [code, from, to]
            .iter()
            .fold(0, |kind, slot| kind << 1 | usize::from(slot.is_contended()));
        Some(Self { source, target, step, length, kind })
    }
}

/// Moves bytes for as many turns as end by the deadline.
#[inline(never)]
pub fn copy_ahead(board: &mut Board, copy: BlockCopy, time: u32) -> Turns {
    board.show_writes();
    let Board { memory, display, contention, loop_times, stops, deadline, .. } = board;
    let stretch = Stretch::of(copy, memory).filter(|_| !stops.any_at(copy.instruction));
    let Some(Stretch { source, target, step, length, kind }) = stretch else {
        return Turns { count: 0, end: time };
    };
    let times = &loop_times.copies[kind];
    let spare = turns_for_latch(contention);
    let deadline = deadline.saturating_sub(spare);
    let fit = |time, most: usize| times.fit(contention, time, deadline, most as u32);
    let turns = fit(time, length.saturating_sub(spare as usize));
    let count = turns.count as usize;
    let lowest = |index: usize| if step > 0 { index } else { index + 1 - count };
    let feeds_on_itself =
        (1..count as isize).contains(&(target.wrapping_sub(source) as isize * step));
    if !feeds_on_itself && !memory.touches_screen(lowest(target), count) {
        memory.bytes.copy_within(lowest(source)..lowest(source) + count, lowest(target));
        return turns;
    }

    let mut timed = Turns { count: 0, end: time };
    for turn in 0..count {
        let [source, target] =
            [source, target].map(|it| it.wrapping_add_signed(step * turn as isize));
        let value = memory.bytes[source];
        if memory.bytes[target] == value {
            continue;
        }
        if let Some(offset) = memory.screen_offset(target) {
            // The time is worked out only for a byte that the beam may have passed.
            if display.has_yet_to_draw(offset, turns.end) {
                let end = fit(timed.end, turn - timed.count as usize).end;
                timed = Turns { count: turn as u32, end };
                if display.has_yet_to_draw(offset, end + times.longest()) {
                    // The exact T-state of the write matters.
                    return timed;
                }
            }
            display.note_change(offset);
        }
        memory.bytes[target] = value;
    }
    turns
}
