//! The board's half of the Z80's closed forms. Each ends exactly where the plain path would be.

use super::{
    board::Board,
    contention::Contention,
    turns::{TurnTimes, Turns},
};
use crate::{
    cpu::z80::{BlockCopy, DelayLoop, Z80},
    media::snapshot::BANK_SIZE,
};

/// Idles a halted processor to the deadline.
pub fn sleep(cpu: &mut Z80, board: &mut Board, deadline: u32) {
    if board.memory.is_contended(cpu.pc) {
        while board.time < deadline {
            board.time = board.contention.admit(board.time) + 4;
            cpu.count_fetches(1);
        }
    } else {
        let fetches = deadline.saturating_sub(board.time).div_ceil(4);
        board.time += 4 * fetches;
        cpu.count_fetches(fetches);
    }
}

/// How many turns can pass with no wait and no stop.
#[inline(always)]
pub fn turns_to_skip(board: &Board, delay: DelayLoop, time: u32, deadline: u32) -> u16 {
    let address = |offset| delay.start.wrapping_add(offset);
    if (0..delay.bytes).any(|offset| board.stops.any_at(address(offset))) {
        return 0;
    }
    let on_bus = [delay.start, address(delay.bytes - 1), delay.refresh];
    let contended = on_bus.iter().any(|&address| board.memory.is_contended(address));
    let can_wait = contended && time < board.contention.end;
    let end = if can_wait { deadline.min(board.contention.start) } else { deadline };
    (end.saturating_sub(time) / delay.t_states).min(delay.turns.into()) as u16
}

/// A turn of LDIR, for each way in which the instruction, the source and the target can be contended.
#[derive(Clone)]
pub struct CopyTimes([TurnTimes; 8]);

impl CopyTimes {
    pub fn new(contention: &Contention) -> Self {
        Self(std::array::from_fn(|kind| {
            let [code, from, to] = [4, 2, 1].map(|bit| kind & bit != 0);
            let access = |time, contended, t_states| {
                t_states + if contended { contention.admit(time) } else { time }
            };
            let after_turn = |start| {
                let fetched = access(access(start, code, 4), code, 4);
                let moved = access(access(fetched, from, 3), to, 3);
                if to { contention.after_idle(moved, 7) } else { moved + 7 }
            };
            TurnTimes::new(contention, after_turn).expect("a turn is 21 T-states")
        }))
    }
}

/// Moves bytes for as many turns as end by the deadline.
#[inline(never)]
pub fn copy_ahead(board: &mut Board, copy: BlockCopy, time: u32) -> Turns {
    let Board { memory, display, contention, copy_times, stops, deadline, .. } = board;
    let (code, from, to) = (
        memory.read_slot(copy.instruction),
        memory.read_slot(copy.from),
        memory.write_slot(copy.to),
    );
    let (code_index, step) = (code.index(copy.instruction), isize::from(copy.direction));
    let (source, target) = (from.index(copy.from), to.index(copy.to));
    let intact = memory.peek(copy.instruction) == 0xED
        && memory.bytes.get(code_index + 1) == Some(if step > 0 { &0xB0 } else { &0xB8 });
    if !intact || code_index % BANK_SIZE == BANK_SIZE - 1 || stops.any_at(copy.instruction) {
        return Turns { count: 0, end: time };
    }

    // Stay within both banks, and short of overwriting the instruction itself.
    let room =
        |index: usize| if step > 0 { BANK_SIZE - index % BANK_SIZE } else { index % BANK_SIZE + 1 };
    let distance = |index: usize| (index.wrapping_sub(target) as isize * step) as usize;
    let limits = [room(source), room(target), distance(code_index), distance(code_index + 1)];
    let most = limits.into_iter().fold(usize::from(copy.turns), usize::min);

    let kind =
        [code, from, to].iter().fold(0, |kind, slot| kind << 1 | usize::from(slot.is_contended()));
    let fit = |time, most: usize| copy_times.0[kind].fit(contention, time, *deadline, most as u32);
    let turns = fit(time, most);
    let count = turns.count as usize;
    let lowest = |index: usize| if step > 0 { index } else { index + 1 - count };
    let feeds_on_itself = (1..count).contains(&distance(source).wrapping_neg());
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
            if display.owes(offset, turns.end) {
                let end = fit(timed.end, turn - timed.count as usize).end;
                timed = Turns { count: turn as u32, end };
                if display.owes(offset, end + copy_times.0[kind].longest()) {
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
