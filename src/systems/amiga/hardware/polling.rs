//! Skipping loops in which the processor only waits: for the beam, the blitter, a button or a flag.
//!
//! A copy of the processor goes round the loop once. If it writes nothing and comes back just as it
//! was, it will do the same until the next event, and all that is left to work out is the time.
//! A DBF that branches to itself is skipped too, for as many turns as it has left.

use arrayvec::ArrayVec;

use super::{
    board::Board,
    clock::{Clock, end_of_cia_access},
    drive,
    memory::Region,
};
use crate::cpu::m68k::{Bus, FunctionCode, M68000, Vector};

const MAX_INSTRUCTIONS: usize = 6;
const MAX_ACCESSES: usize = 24;
/// A processor that is found within this many bytes of where it was a line ago may be in a loop.
const MAX_LOOP_BYTES: u32 = 24;
/// Processor cycles for which no loop is looked for after a failure.
const PAUSE: u64 = 3000;
/// Over fewer slots than this, a trial costs more than it saves.
const MIN_SLOTS: Clock = 40;
/// No instruction is at an odd address.
const NOWHERE: u32 = 1;

/// CIA A's port A, which has the fire buttons.
const BUTTONS: u32 = 0xBF_E001;

/// An access whose length depends on when it comes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    ChipBus,
    Cia,
}

/// The timing of one turn of a loop, in slots.
#[derive(Clone, Default, PartialEq, Eq)]
struct Turn {
    /// Each with the time since the one before.
    accesses: ArrayVec<(u16, Access), MAX_ACCESSES>,
    /// The time after the last.
    tail: u16,
}

/// None of this is in a state, since it changes only how fast the machine runs.
#[derive(Clone)]
pub struct Polling {
    /// The address of an instruction in what may be a loop.
    pub head: u32,
    last_pc: u32,
    has_failed_once: bool,
    paused_until: u64,
    /// The last turn that was timed, the waits that it met, and its length from each slot, if known.
    turn: Turn,
    waits: [u8; 256],
    lengths: [u16; 256],
}

impl Default for Polling {
    fn default() -> Self {
        Self {
            head: NOWHERE,
            last_pc: NOWHERE,
            has_failed_once: false,
            paused_until: 0,
            turn: Turn::default(),
            waits: [0; 256],
            lengths: [0; 256],
        }
    }
}

impl Polling {
    /// Looks for a new loop, about once a line.
    #[inline]
    pub fn look(&mut self, pc: u32, cycles: u64) {
        let is_near = |other: u32| pc.abs_diff(other) <= MAX_LOOP_BYTES;
        if is_near(self.last_pc) && !is_near(self.head) && cycles >= self.paused_until {
            (self.head, self.has_failed_once) = (pc, false);
        }
        self.last_pc = pc;
    }

    /// With the processor at the loop's head, passes whole turns until the cycle `end` at most.
    #[inline(never)]
    pub fn skip(&mut self, cpu: &mut M68000, board: &mut Board, end: u64) {
        let steady_until = board.quiet_until.max(board.backlog.until);
        let until = steady_until.min(board.chips.agnus.beam.line_number_changes()).min(end / 2);
        if until < board.cycles / 2 + MIN_SLOTS {
            return;
        }
        let Some(turn) = Trial::run(cpu, board) else {
            // The first turn may still have registers or flags to change.
            if std::mem::replace(&mut self.has_failed_once, true) {
                (self.head, self.paused_until) = (NOWHERE, board.cycles + PAUSE);
            }
            return;
        };
        self.has_failed_once = false;
        let limit = cpu.delay_loop_count().unwrap_or(u16::MAX);
        let turns =
            if board.backlog.until == 0 && turn.accesses.iter().all(|it| it.1 != Access::Cia) {
                self.skip_on_quiet_bus(turn, board, until, limit)
            } else {
                (0..limit).map_while(|_| pass_turn(&turn, board, until)).count() as u16
            };
        cpu.skip_delay_turns(turns);
    }

    /// Here a turn's length depends only on its first slot. Returns how many turns it has passed.
    fn skip_on_quiet_bus(
        &mut self,
        turn: Turn,
        board: &mut Board,
        until: Clock,
        limit: u16,
    ) -> u16 {
        let (waits, beam) = (board.chips.agnus.bitplanes.waits(), &board.chips.agnus.beam);
        if turn != self.turn || *waits != self.waits {
            (self.turn, self.waits, self.lengths) = (turn, *waits, [0; 256]);
        }
        let (mut slot, last) = (beam.slot(board.cycles / 2), beam.slot(until));
        let mut turns = 0;
        while turns < limit {
            if self.lengths[slot] == 0 {
                let start = beam.line_start + slot as Clock;
                let end =
                    self.turn.accesses.iter().fold(start, |clock, &(gap, _)| {
                        board.quiet_slot(clock + Clock::from(gap)) + 1
                    });
                self.lengths[slot] = (end - start) as u16 + self.turn.tail;
            }
            let next = slot + usize::from(self.lengths[slot]);
            if next >= last {
                break;
            }
            (slot, turns) = (next, turns + 1);
        }
        board.cycles = 2 * (beam.line_start + slot as Clock);
        turns
    }
}

/// Passes one turn, if it ends before `until`.
#[inline(always)]
fn pass_turn(turn: &Turn, board: &mut Board, until: Clock) -> Option<()> {
    let (mut share, mut clock) = (board.share(), board.cycles / 2);
    for &(gap, access) in &turn.accesses {
        let start = clock + Clock::from(gap);
        clock = match access {
            Access::Cia => end_of_cia_access(start),
            Access::ChipBus if board.backlog.until == 0 => board.quiet_slot(start) + 1,
            Access::ChipBus => {
                share = board.share_after_access(share, start + 1)?;
                share.clock
            }
        };
    }
    clock += Clock::from(turn.tail);
    (clock < until).then(|| {
        board.set_share(share);
        board.cycles = 2 * clock;
    })
}

/// A bus that changes nothing, and notes the timing.
struct Trial<'a> {
    board: &'a Board,
    turn: Turn,
    has_failed: bool,
    /// The bits of this instruction's operand that may change before the next event.
    unsteady: u32,
}

impl Trial<'_> {
    /// The turn that brings the processor back to just the same state, if there is one.
    fn run(start: &M68000, board: &Board) -> Option<Turn> {
        let mut trial = Trial { board, turn: Turn::default(), has_failed: false, unsteady: 0 };
        let mut cpu = start.clone();
        for _ in 0..MAX_INSTRUCTIONS {
            let pc = cpu.pc();
            cpu.step(&mut trial);
            let unsteady = std::mem::take(&mut trial.unsteady);
            if trial.has_failed
                || unsteady != 0 && unsteady & trial.bits_used(pc, cpu.pc(), start.pc()) != 0
            {
                return None;
            } else if cpu.pc() == start.pc() {
                let mut expected = start.clone();
                expected.skip_delay_turns(1);
                return (cpu == expected && start.delay_loop_count() != Some(0))
                    .then_some(trial.turn);
            }
        }
        None
    }

    /// Which bits of its operand can outlast the instruction at `pc` and the one at `next`. Two
    /// idioms are known to drop some: `BTST #n`, and a move to a data register that is then masked.
    fn bits_used(&self, pc: u32, next: u32, head: u32) -> u32 {
        const BTST: u16 = 0x0800;
        const MOVE_WORD: u16 = 0x3000;
        const MOVE_LONG: u16 = 0x2000;
        let memory = &self.board.memory;
        let word = |address: u32| memory.word(memory.locate(address & !1).1);
        let (opcode, register) = (word(pc), word(pc) >> 9 & 7);
        // ANDI, and AND with an immediate source.
        let is_and = |size: u16| {
            next != head
                && [0x0200 | register, 0xC03C | register << 9].contains(&(word(next) ^ size << 6))
        };
        match opcode & 0xF1C0 {
            _ if opcode & 0xFFC0 == BTST => 1 << (word(pc + 2) & 7),
            MOVE_WORD if is_and(1) => word(next + 2).into(),
            MOVE_LONG if is_and(2) => u32::from(word(next + 2)) << 16 | u32::from(word(next + 4)),
            _ => u32::MAX,
        }
    }

    fn note(&mut self, access: Access) {
        let gap = std::mem::take(&mut self.turn.tail);
        self.has_failed |= self.turn.accesses.try_push((gap, access)).is_err();
    }

    /// The word, and its unsteady bits.
    #[inline(never)]
    fn read(&mut self, address: u32) -> [u16; 2] {
        let board = self.board;
        let (region, index) = board.memory.locate(address & !1);
        let answer = match region {
            Region::Rom | Region::FastRam => {
                self.idle(4);
                return [board.memory.word(index), 0];
            }
            Region::SharedRam if board.backlog.until != 0 && board.backlog_may_write(index) => None,
            Region::SharedRam => Some([board.memory.word(index), 0]),
            Region::Custom => {
                let register = address as u16 & 0x1FE;
                let value = board.peek_register(register, board.cycles / 2);
                value.map(|value| [value, board.unsteady_bits(register)])
            }
            _ => None,
        };
        self.note(Access::ChipBus);
        self.has_failed |= answer.is_none();
        answer.unwrap_or_default()
    }
}

impl Bus for Trial<'_> {
    fn fetch(&mut self, address: u32, _: FunctionCode) -> u16 {
        self.has_failed |= self.board.memory.locate(address).0 == Region::Custom;
        self.read(address)[0]
    }

    fn read_word(&mut self, address: u32, _: FunctionCode) -> u16 {
        let [value, unsteady] = self.read(address);
        // MOVEM reads more words than this has room for.
        self.has_failed |= self.unsteady >> 16 != 0;
        self.unsteady = self.unsteady << 16 | u32::from(unsteady);
        value
    }

    fn read_byte(&mut self, address: u32, _: FunctionCode) -> u8 {
        if address == BUTTONS {
            self.note(Access::Cia);
            // A selected drive may become ready at any time.
            if self.board.chips.drives.iter().any(|drive| drive.selected) {
                self.unsteady |= u32::from(drive::STATUS_LINES);
            }
            return self.board.buttons_and_drive_status();
        }
        let [value, unsteady] = self.read(address).map(|it| it.to_be_bytes()[address as usize & 1]);
        self.unsteady |= u32::from(unsteady);
        value
    }

    fn write_word(&mut self, _: u32, _: u16, _: FunctionCode) {
        self.has_failed = true;
    }

    fn write_byte(&mut self, _: u32, _: u8, _: FunctionCode) {
        self.has_failed = true;
    }

    fn idle(&mut self, clocks: u32) {
        self.turn.tail += clocks as u16 / 2;
    }

    fn interrupt_level(&mut self) -> u8 {
        self.board.chips.interrupts.level()
    }

    fn acknowledge(&mut self, level: u8) -> Vector {
        self.has_failed = true;
        Vector::auto(level)
    }

    fn reset_devices(&mut self) {
        self.has_failed = true;
    }

    fn exception(&mut self, _: Vector, _: u32, _: bool) {
        self.has_failed = true;
    }
}
