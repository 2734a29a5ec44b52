//! Skips the turns of an idle loop: one that waits for a key or an interrupt, and changes nothing.
//!
//! Now and then the program runs for a while on a bus that watches it. If it comes back to the
//! same registers and the same memory, having changed no output and read only ports that cannot
//! change by themselves, then every later turn is the same until the next interrupt or action.
//! Only their time has to be worked out.

use arrayvec::ArrayVec;

use super::{
    board::{Board, is_only_ula},
    bus::PlainBus,
    cycles::{Cycles, LongTurnTimes},
};
use crate::cpu::z80::{Bus, FreeBus, Last, MAX_RUN, Z80};

/// In T-states, like the next two.
const LONGEST_TURN: u32 = 8000;
/// Between two looks, while they are paying off.
const INTERVAL: u32 = if MAX_RUN < 2000 { MAX_RUN } else { 2000 };
const MAX_CREDIT: i32 = 30_000;
/// Watching is slow, so it has to be earned: a T-state of it for so many that were run, or skipped.
const RUN_FOR_CREDIT: u32 = 512;
const SKIPPED_FOR_CREDIT: u32 = 4;
/// The most cycles in a turn that may have to wait, and the most bytes that it may change and restore.
const MAX_WAITS: usize = 2048;
const MAX_CHANGES: usize = 48;

/// Decides when to look for one. Skipping is exact, so this is no part of the machine's state.
#[derive(Clone)]
pub struct IdleLoops {
    /// T-states of watching that can be afforded.
    credit: i32,
    /// T-states after which a look is given up.
    patience: u32,
    /// T-states to run before the next look.
    interval: u32,
    times: Box<LongTurnTimes<MAX_WAITS>>,
}

impl IdleLoops {
    pub fn new() -> Self {
        let times = Box::new(LongTurnTimes::new());
        Self { credit: MAX_CREDIT, patience: LONGEST_TURN, interval: 0, times }
    }

    /// How many T-states to run before asking again.
    #[inline]
    pub fn interval(&self) -> u32 {
        if self.interval > 0 && self.credit > 0 { self.interval } else { MAX_RUN }
    }

    #[inline]
    pub fn note_run(&mut self, t_states: u32) {
        self.interval = 0;
        self.earn(t_states / RUN_FOR_CREDIT);
    }

    /// The interrupt's own routine is not worth a look.
    pub fn begin_frame(&mut self) {
        self.interval = INTERVAL;
    }

    fn earn(&mut self, credit: u32) {
        self.credit = self.credit.saturating_add_unsigned(credit).min(MAX_CREDIT);
    }

    #[inline]
    pub fn is_time_to_look(&self, board: &Board) -> bool {
        self.credit > 0
            && self.interval == 0
            && board.input_log.is_off()
            && board.deck.as_ref().is_none_or(|deck| !deck.is_running())
    }

    /// Runs some instructions, and if they are a turn of an idle loop, skips towards `deadline`.
    #[inline(never)]
    pub fn look(&mut self, cpu: &mut Z80, board: &mut Board, deadline: u32) {
        let (start, first_fetch) = (board.time, cpu.fetches);
        let mut turn = Turn::default();
        let is_idle = turn.watch(cpu, board, deadline.min(start + self.patience));
        let watched = board.time - start;
        self.credit -= watched as i32;
        self.interval = INTERVAL;
        if is_idle {
            let (fetches, end) = (cpu.fetches.wrapping_sub(first_fetch), board.time);
            cpu.count_fetches(fetches * turn.repeat(&mut self.times, board, deadline));
            self.earn((board.time - end) / SKIPPED_FOR_CREDIT);
            // The same loop is likely to be the next that is found.
            self.patience = turn.cycles.longest().min(2 * watched).min(LONGEST_TURN);
            if deadline.saturating_sub(board.time) < 4 * watched + INTERVAL {
                self.interval = MAX_RUN;
            }
        }
        if self.credit <= 0 {
            self.patience = LONGEST_TURN;
        }
    }
}

/// What has been seen of a turn.
#[derive(Default)]
struct Turn {
    cycles: Cycles<MAX_WAITS>,
    /// The index in memory of each byte that was changed, and its first value.
    changes: ArrayVec<(usize, u8), MAX_CHANGES>,
    ula_reads: UlaReads,
    /// It did something that cannot be skipped.
    is_busy: bool,
}

impl Turn {
    /// Runs until the machine is as it was, or else to about `limit`. Says which.
    fn watch(&mut self, cpu: &mut Z80, board: &mut Board, limit: u32) -> bool {
        let start = *cpu;
        let mut bus = WatchingBus { plain: PlainBus::new(board), turn: self };
        let has_come_round = loop {
            if bus.plain.time() >= limit || bus.plain.board().stops.any_at(cpu.pc) {
                break false;
            }
            cpu.step(&mut bus);
            // `LD A,R` gives another value in every turn.
            let is_busy = bus.turn.is_busy || cpu.halted || cpu.last == Last::ReadIff2;
            if is_busy || bus.plain.board().listener.wants_attention() {
                break false;
            }
            if cpu.pc == start.pc && (Z80 { fetches: start.fetches, ..*cpu }) == start {
                break true;
            }
        };
        bus.plain.finish();
        has_come_round && self.changes.iter().all(|&(index, old)| board.memory.bytes[index] == old)
    }

    /// Lets the time of more turns pass, and says how many. A real one still fits before
    /// `deadline`, and puts right what is left stale: the bus latch, and the time of the last read.
    fn repeat(
        &self,
        times: &mut LongTurnTimes<MAX_WAITS>,
        board: &mut Board,
        deadline: u32,
    ) -> u32 {
        let Board { contention, listener, deck, time, .. } = board;
        let (reads, interval) = (self.ula_reads.count, self.ula_reads.interval(&self.cycles));
        let deck = deck.as_ref().filter(|_| reads > 0);
        let most = deck.map_or(u32::MAX, |deck| listener.reads_to_spare(deck, interval) / reads);
        let limit = self.cycles.last_start(contention, deadline);
        let turns = times.fit(&self.cycles, contention, *time, limit, most);
        if let Some(deck) = deck {
            listener.skip_reads(deck, turns.count * reads, turns.end - *time);
        }
        *time = turns.end;
        turns.count
    }

    #[inline]
    fn require(&mut self, outcome: Option<()>) {
        self.is_busy |= outcome.is_none();
    }

    /// The beam might show a change to the screen, however brief.
    fn note_write(&mut self, board: &Board, address: u16, value: u8) -> Option<()> {
        let index = board.memory.write_slot(address).index(address);
        let old = board.memory.bytes[index];
        if old != value && self.changes.iter().all(|&(changed, _)| changed != index) {
            board.memory.screen_offset(index).is_none().then_some(())?;
            self.changes.try_push((index, old)).ok()?;
        }
        self.cycles.add_access(board, address, 3)
    }
}

/// The reads that the [`Listener`](super::loading::Listener) counts. Times are from the start of
/// the turn, with the longest waits.
#[derive(Default)]
struct UlaReads {
    count: u32,
    first: u32,
    last: u32,
    longest_between: u32,
}

impl UlaReads {
    fn add(&mut self, time: u32) {
        if self.count == 0 {
            (self.first, self.last) = (time, time);
        }
        self.longest_between = self.longest_between.max(time - self.last);
        (self.count, self.last) = (self.count + 1, time);
    }

    /// The most T-states from one to the next, even in the next turn.
    fn interval(&self, cycles: &Cycles<MAX_WAITS>) -> u32 {
        self.longest_between.max(cycles.longest() - self.last + self.first)
    }
}

struct WatchingBus<'a> {
    plain: PlainBus<'a>,
    turn: &'a mut Turn,
}

impl Bus for WatchingBus<'_> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let outcome = self.turn.cycles.add_access(self.plain.board(), address, 4);
        self.turn.require(outcome);
        self.plain.fetch(address, refresh)
    }

    fn read(&mut self, address: u16) -> u8 {
        let outcome = self.turn.cycles.add_access(self.plain.board(), address, 3);
        self.turn.require(outcome);
        self.plain.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        let outcome = self.turn.note_write(self.plain.board(), address, value);
        self.turn.require(outcome);
        self.plain.write(address, value);
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        let outcome = self.turn.cycles.add_idle(self.plain.board(), address, t_states);
        self.turn.require(outcome);
        self.plain.idle(address, t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        let (board, turn) = (self.plain.board(), &mut *self.turn);
        let outcome = turn.cycles.add_port(board, port);
        turn.require(outcome.filter(|()| is_only_ula(port) || board.is_only_joystick(port)));
        if is_only_ula(port) {
            turn.ula_reads.add(turn.cycles.longest());
        }
        self.plain.input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        let board = self.plain.board();
        let outcome = self.turn.cycles.add_port(board, port);
        self.turn.require(outcome.filter(|()| is_only_ula(port) && value == board.port_fe));
        self.plain.output(port, value);
    }

    fn peek(&self, address: u16) -> u8 {
        self.plain.peek(address)
    }
}
