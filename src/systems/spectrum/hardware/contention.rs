//! How long the processor waits while the picture is being fetched.
//!
//! Source: the comp.sys.sinclair FAQ, checked by the timing test programs. Not emulated: the drift
//! from early to late timing as a ULA warms up, for which there is a switch instead.

use super::{
    memory::zeroed,
    model::{Timing, VideoChip},
};

/// Past the last wait of any model. Any `u16` is an index that needs no check.
const TABLE_SIZE: usize = 1 << u16::BITS;
/// Each run of idle T-states is made up of runs of these lengths.
const IDLE_RUNS: [u32; 3] = [5, 2, 1];

/// A run that starts this long before a wait does not meet it.
const LEAD: u32 = 8;

/// In T-states, with no waits.
const LONGEST_INSTRUCTION: u32 = 23;
/// In T-states, on any model.
pub const LONGEST_WAIT: u32 = 7;

pub const PAPER_LINES: u32 = 192;
/// The part of each line in which the paper is fetched.
pub const PAPER_T_STATES: u32 = 128;

/// Whether the ULA may hold up the coming instructions.
#[derive(Clone, Copy, Default)]
pub enum Outlook {
    NoWaits,
    #[default]
    MayWait,
}

/// For each T-state, how long something that starts then is held up.
#[derive(Clone)]
struct Waits(Box<[u8; TABLE_SIZE]>);

impl Waits {
    /// `wait` is by the T-state of a line, counted from [`LEAD`] before its first wait.
    fn new(start: u32, line: u32, wait: impl Fn(u32) -> u32) -> Self {
        let (mut waits, pattern) = (zeroed(), Vec::from_iter((0..line).map(|at| wait(at) as u8)));
        let lines = waits[(start - LEAD) as usize..].chunks_exact_mut(pattern.len());
        lines.take(PAPER_LINES as usize).for_each(|line| line.copy_from_slice(&pattern));
        Self(waits)
    }

    #[inline(always)]
    fn after(&self, time: u32) -> u32 {
        match self.0.get(time as usize) {
            Some(&wait) => time + u32::from(wait),
            None => time,
        }
    }
}

#[derive(Clone)]
pub struct Contention {
    access: Waits,
    /// Each look-up needs the result of the last, so the commonest pairs have tables of their own.
    word: Waits,
    displacement: Waits,
    idle: [Waits; IDLE_RUNS.len()],
    /// The first T-state with a wait.
    pub start: u32,
    /// No wait from here to the end of the frame.
    pub end: u32,
    /// The waits repeat after this many T-states.
    pub line: u32,
    chip: VideoChip,
}

impl Contention {
    pub fn new(timing: Timing) -> Self {
        let (start, pattern) = match timing.chip {
            VideoChip::Ula => (timing.first_pixel - 1, [6, 5, 4, 3, 2, 1, 0, 0]),
            VideoChip::GateArray => (timing.first_pixel - 4, [1, 0, 7, 6, 5, 4, 3, 2]),
            VideoChip::Discrete => (timing.first_pixel, [0; 8]),
        };
        let wait = |at: u32| match at.wrapping_sub(LEAD) {
            along @ ..PAPER_T_STATES => pattern[along as usize % 8],
            _ => 0,
        };
        // For some accesses of 3 T-states, and then some idle ones.
        let table = |accesses: u32, idle: u32| {
            let held = if timing.chip == VideoChip::Ula { idle } else { 0 };
            Waits::new(start, timing.line, |due| {
                let accessed = (0..accesses).fold(due, |at, _| at + wait(at) + 3);
                (0..held).fold(accessed, |at, _| at + wait(at) + 1) - due - 3 * accesses - held
            })
        };
        Self {
            access: table(1, 0),
            word: table(2, 0),
            displacement: table(1, 5),
            idle: IDLE_RUNS.map(|run| table(0, run)),
            start,
            end: start + (PAPER_LINES - 1) * timing.line + PAPER_T_STATES,
            line: timing.line,
            chip: timing.chip,
        }
    }

    /// When an access to contended memory that was due at `time` can begin.
    #[inline(always)]
    pub fn admit(&self, time: u32) -> u32 {
        self.access.after(time)
    }

    /// When two reads or writes of contended memory are over.
    #[inline(always)]
    pub fn after_word(&self, time: u32) -> u32 {
        self.word.after(time) + 6
    }

    /// When a read of contended memory is over, and 5 idle T-states at the same address.
    #[inline(always)]
    pub fn after_displacement(&self, time: u32) -> u32 {
        self.displacement.after(time) + 8
    }

    /// For the instructions from `time` on, and until when it holds.
    #[inline]
    pub fn outlook(&self, time: u32) -> (Outlook, u32) {
        let first_at_risk = self.start - LONGEST_INSTRUCTION;
        match self.chip {
            VideoChip::Ula if time < first_at_risk => (Outlook::NoWaits, first_at_risk),
            VideoChip::Ula if time < self.end => (Outlook::MayWait, self.end),
            _ => (Outlook::NoWaits, u32::MAX),
        }
    }

    /// Whether a program can read back the last contended access from the floating bus.
    #[inline(always)]
    pub fn latches(&self) -> bool {
        self.chip == VideoChip::GateArray
    }

    #[inline(always)]
    pub fn holds_idle_cycles(&self) -> bool {
        self.chip == VideoChip::Ula
    }

    /// When idle T-states with a contended address on the bus are over.
    #[inline(always)]
    pub fn after_idle(&self, mut time: u32, mut t_states: u32) -> u32 {
        for (run, waits) in IDLE_RUNS.into_iter().zip(&self.idle) {
            for _ in 0..t_states / run {
                time = waits.after(time) + run;
            }
            t_states %= run;
        }
        time
    }

    /// The ULA holds its own (even) ports once, and mistakes any port for memory if its address
    /// looks contended.
    #[inline(always)]
    pub fn port_holds(&self, port: u16, looks_contended: bool) -> PortHolds {
        let can_hold = self.holds_idle_cycles();
        PortHolds { is_ula: can_hold & (port & 1 == 0), as_memory: can_hold & looks_contended }
    }

    /// When the first T-state of a port cycle is over, and when the last is.
    #[inline(always)]
    pub fn port_cycle(&self, time: u32, holds: PortHolds) -> [u32; 2] {
        let first = if holds.as_memory { self.admit(time) + 1 } else { time + 1 };
        let last = match holds {
            PortHolds { is_ula: true, .. } => self.admit(first) + 3,
            PortHolds { as_memory: true, .. } => self.after_idle(first, 3),
            _ => first + 3,
        };
        [first, last]
    }
}

/// Why the ULA may hold up a port cycle.
#[derive(Clone, Copy)]
pub struct PortHolds {
    is_ula: bool,
    as_memory: bool,
}

impl PortHolds {
    /// For each of the cycle's four T-states.
    pub fn t_states(self) -> [bool; 4] {
        let Self { is_ula, as_memory } = self;
        [as_memory, as_memory || is_ula, as_memory && !is_ula, as_memory && !is_ula]
    }
}
