//! The copper: a processor with three instructions that follows the beam.
//!
//! Source: the Amiga Hardware Reference Manual, with the timing that `roms-test/amiga/copper.s`
//! measures on fs-uae. Not emulated: the extra slot in NTSC's long lines.

use serde::{Deserialize, Serialize};

use super::Beam;
use crate::systems::amiga::hardware::{
    clock::{Clock, NEVER},
    memory::Memory,
};

/// It has the even slots up to this one, and then one odd slot, since a line's length is odd.
const LAST_EVEN_SLOT: usize = 0xDE;
const ODD_SLOT: usize = 0xE1;
/// Its comparator sees the beam this far ahead.
const LEAD: usize = 2;
const IGNORES_BLITTER: u16 = 0x8000;

/// What it will do with its next free slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    #[default]
    Stopped,
    BeforeJump,
    Jump,
    FirstWord,
    SecondWord,
    BeforeCompare,
    Skip,
    Wait,
    /// The wait is over, but the slot in which it ended was taken.
    Wake,
}

pub enum Cycle {
    /// It needed the bus to be free, but left it so.
    Idle,
    Fetch,
    Move {
        register: u16,
        value: u16,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Copper {
    pub lists: [u32; 2],
    /// Whether it may write to the blitter.
    pub danger: bool,
    pub pc: u32,
    second_list: bool,
    words: [u16; 2],
    state: State,
    skips_move: bool,
    /// Its next slot in this line.
    pub due: Clock,
}

impl Default for Copper {
    fn default() -> Self {
        Self {
            lists: [0; 2],
            danger: false,
            pc: 0,
            second_list: false,
            words: [0; 2],
            state: State::Stopped,
            skips_move: false,
            due: NEVER,
        }
    }
}

impl Copper {
    pub fn jump(&mut self, second_list: bool) {
        (self.second_list, self.state, self.skips_move) = (second_list, State::BeforeJump, false);
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Wait
    }

    /// Finds its next slot, from `slot` on.
    #[inline(always)]
    pub fn schedule(&mut self, beam: &Beam, slot: usize, blitter_busy: bool) {
        let slot = match self.state {
            State::Stopped => None,
            State::Wait => self.first_match(beam.line, slot, blitter_busy),
            _ => Some(slot),
        };
        self.due = slot.map_or(NEVER, |slot| Self::next_slot(beam, slot));
    }

    /// The usual case of [`schedule`](Self::schedule), just after it has had `slot`. Returns whether
    /// this was that case.
    #[inline(always)]
    pub fn fetch_on(&mut self, beam: &Beam, slot: usize) -> bool {
        let is_usual =
            matches!(self.state, State::FirstWord | State::SecondWord) && slot < LAST_EVEN_SLOT;
        if is_usual {
            self.due = beam.line_start + (slot as Clock | 1) + 1;
        }
        is_usual
    }

    pub fn miss_slot(&mut self) {
        if self.is_waiting() {
            self.state = State::Wake;
        }
    }

    /// Past the end of the line, this is the first slot of the next.
    #[inline]
    fn next_slot(beam: &Beam, slot: usize) -> Clock {
        match slot {
            ..=LAST_EVEN_SLOT => beam.line_start + slot.next_multiple_of(2) as Clock,
            _ if slot <= ODD_SLOT => beam.line_start + ODD_SLOT as Clock,
            _ => beam.line_end(),
        }
    }

    #[inline(never)]
    fn first_match(&self, line: u16, from: usize, blitter_busy: bool) -> Option<usize> {
        if blitter_busy && self.words[1] & IGNORES_BLITTER == 0 {
            return None;
        }
        // The top bit of the line's number cannot be masked.
        let [line_mask, slot_mask] = ((self.words[1] | 0x8000) & !1).to_be_bytes();
        let [wanted_line, wanted_slot] = self.words[0].to_be_bytes();
        let wanted_slot = usize::from(wanted_slot & slot_mask);
        match (line as u8 & line_mask).cmp(&(wanted_line & line_mask)) {
            std::cmp::Ordering::Less => None,
            std::cmp::Ordering::Greater => Some(from),
            std::cmp::Ordering::Equal if wanted_slot == 0 => Some(from),
            std::cmp::Ordering::Equal => (from.max(wanted_slot - LEAD).next_multiple_of(2)
                ..=LAST_EVEN_SLOT)
                .step_by(2)
                .find(|slot| (slot + LEAD) & usize::from(slot_mask) >= wanted_slot),
        }
    }

    /// Uses a free slot.
    #[inline(always)]
    pub fn step(&mut self, memory: &Memory, beam: &Beam, slot: usize, blitter_busy: bool) -> Cycle {
        match self.state {
            State::FirstWord => {
                (self.words[0], self.state) =
                    (memory.next_chip_word(&mut self.pc), State::SecondWord);
                Cycle::Fetch
            }
            State::SecondWord => self.decode(memory),
            _ => {
                self.step_without_bus(beam, slot, blitter_busy);
                Cycle::Idle
            }
        }
    }

    #[inline(never)]
    fn step_without_bus(&mut self, beam: &Beam, slot: usize, blitter_busy: bool) {
        self.state = match self.state {
            State::Stopped | State::FirstWord | State::SecondWord => self.state,
            State::BeforeJump => State::Jump,
            State::Jump => {
                self.pc = self.lists[usize::from(self.second_list)];
                State::FirstWord
            }
            State::BeforeCompare if self.words[1] & 1 == 0 => State::Wait,
            State::BeforeCompare => State::Skip,
            State::Skip => {
                self.skips_move = self.first_match(beam.line, slot, blitter_busy) == Some(slot);
                State::FirstWord
            }
            State::Wait | State::Wake => State::FirstWord,
        };
    }

    #[inline(always)]
    fn decode(&mut self, memory: &Memory) -> Cycle {
        self.words[1] = memory.next_chip_word(&mut self.pc);
        let skipped = std::mem::take(&mut self.skips_move);
        let register = self.words[0] & 0x1FE;
        self.state = if self.words[0] & 1 != 0 {
            State::BeforeCompare
        } else if register < if self.danger { 0x40 } else { 0x80 } {
            State::Stopped
        } else {
            State::FirstWord
        };
        if self.state == State::FirstWord && !skipped {
            Cycle::Move { register, value: self.words[1] }
        } else {
            Cycle::Fetch
        }
    }
}
