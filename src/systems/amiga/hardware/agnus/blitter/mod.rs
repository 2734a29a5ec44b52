//! The blitter, which combines and fills areas of chip RAM and draws lines, one bus slot at a time.
//!
//! Source: the Amiga Hardware Reference Manual, with the timing that `roms-test/amiga/blitter.s`
//! measures on fs-uae. Not emulated: ECS's large blits, and channel B's DMA in line mode.

mod bulk;

pub use bulk::Forecast;
use serde::{Deserialize, Serialize};

use crate::systems::amiga::hardware::memory::{Memory, set_pointer_half};

// The channels, in the order of their registers.
const C: usize = 0;
const B: usize = 1;
const A: usize = 2;
const D: usize = 3;
/// Their enable bits in BLTCON0.
const USE: [u16; 4] = [0x200, 0x400, 0x800, 0x100];

// BLTCON1, for areas.
const LINE_MODE: u16 = 0x01;
const DESCENDING: u16 = 0x02;
const FILL_CARRY: u16 = 0x04;
const FILL_INCLUSIVE: u16 = 0x08;
const FILL_EXCLUSIVE: u16 = 0x10;
// BLTCON1, for lines.
const ONE_DOT_A_ROW: u16 = 0x02;
const MAJOR_BACKWARDS: u16 = 0x04;
const MINOR_BACKWARDS: u16 = 0x08;
const MAJOR_IS_X: u16 = 0x10;
const ERROR_IS_NEGATIVE: u16 = 0x40;

/// A sequence of slots, one in each hex digit from the right: `A` to `D` for that channel, and `1`
/// for a slot that the blitter needs to be free but does not use.
type Sequence = u32;

/// One word, by BLTCON0's four enable bits.
const WORD: [Sequence; 16] = [
    0x11, 0xD1, 0xC1, 0xDC1, 0x1B1, 0xDB1, 0xCB1, 0xDCB1, 0x1A, 0xDA, 0xCA, 0xDCA, 0x1BA, 0xDBA,
    0xCBA, 0xDCBA,
];
/// Filling takes a slot after D's, unless it can hide in C's.
const FILLED_WORD: [Sequence; 16] = [
    0x11, 0x1D1, 0xC1, 0xDC1, 0x1B1, 0x1DB1, 0xCB1, 0xDCB1, 0x1A, 0x1DA, 0xCA, 0xDCA, 0x1BA,
    0x1DBA, 0xCBA, 0xDCBA,
];
const STARTING: Sequence = 0x11;
/// Each word is written during the next, so the last is left over.
const FLUSHING: Sequence = 0xD1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Idle,
    Starting,
    Working,
    Flushing,
}

pub enum Cycle {
    Idle,
    Read,
    Write { pointer: u32, value: u16 },
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blitter {
    control: [u16; 2],
    /// For the first and last words of A's rows.
    masks: [u16; 2],
    pointers: [u32; 4],
    modulos: [i16; 4],
    data: [u16; 3],
    previous_a: u16,
    previous_b: u16,
    shifted_b: u16,
    width: u16,
    column: u16,
    rows_left: u16,
    /// For areas, whether the fill is inside a shape. For lines, whether this row has its dot.
    carry: bool,
    any_ones: bool,
    unwritten: Option<(u32, u16)>,
    phase: Phase,
    sequence: Sequence,
}

impl Blitter {
    /// As DMACONR shows it, which is two slots short of the last write.
    #[inline]
    pub fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Starting | Phase::Working)
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.phase != Phase::Idle
    }

    pub fn is_consistent(&self) -> bool {
        self.width <= 64 && self.rows_left <= 1024
    }

    pub fn all_zero(&self) -> bool {
        !self.any_ones
    }

    /// It cannot finish in fewer slots than this.
    #[inline]
    pub fn min_slots_left(&self) -> u64 {
        2 * u64::from(self.whole_words_left())
    }

    /// After the present one.
    #[inline]
    fn whole_words_left(&self) -> u32 {
        // A program can turn an area into a line while it is being drawn.
        if self.has(LINE_MODE) {
            return self.rows_left.saturating_sub(1).into();
        }
        let words = u32::from(self.rows_left) * u32::from(self.width);
        words.saturating_sub(u32::from(self.column) + 1)
    }

    pub fn write(&mut self, register: u16, value: u16) {
        let index = usize::from(register / 2);
        match register {
            0x40 | 0x42 => self.control[index & 1] = value,
            0x44 | 0x46 => self.masks[index & 1] = value,
            0x48..=0x56 => {
                set_pointer_half(&mut self.pointers[(index - 0x24) / 2], register, value)
            }
            0x60..=0x66 => self.modulos[index & 3] = value as i16 & !1,
            0x72 => self.load_b(value),
            0x70 | 0x74 => self.data[index & 3] = value,
            _ => {}
        }
    }

    /// BLTSIZE. A last word that is still unwritten goes out as this blit starts.
    pub fn start(&mut self, size: u16) {
        self.width = (size.wrapping_sub(1) & 0x3F) + 1;
        self.rows_left = ((size >> 6).wrapping_sub(1) & 0x3FF) + 1;
        if self.has(LINE_MODE) {
            self.width = 1;
        }
        (self.column, self.previous_a, self.previous_b, self.any_ones) = (0, 0, 0, false);
        self.carry = self.has(FILL_CARRY) && !self.has(LINE_MODE);
        self.phase = Phase::Starting;
        self.sequence = if self.unwritten.is_some() { FLUSHING } else { STARTING };
    }

    #[inline(always)]
    fn has(&self, flags: u16) -> bool {
        self.control[1] & flags != 0
    }

    #[inline(always)]
    fn uses(&self, channel: usize) -> bool {
        self.control[0] & USE[channel] != 0
    }

    /// Uses a free slot.
    #[inline(always)]
    pub fn step(&mut self, memory: &Memory) -> Cycle {
        let slot = self.sequence & 0xF;
        self.sequence >>= 4;
        // With more arms, this would be a table of jumps, which the host predicts less well.
        let cycle = match slot {
            0xD => {
                let write = |(pointer, value)| Cycle::Write { pointer, value };
                self.unwritten.take().map_or(Cycle::Idle, write)
            }
            0xE => self.draw_dot(),
            0xA..=0xC => {
                self.read_source((0xC - slot) as usize, memory);
                Cycle::Read
            }
            _ => Cycle::Idle,
        };
        if self.sequence == 0 {
            self.next_sequence();
        }
        cycle
    }

    #[inline(always)]
    fn read_source(&mut self, channel: usize, memory: &Memory) {
        self.data[channel] = self.read(channel, memory);
        if channel == B {
            self.load_b(self.data[B]);
        }
    }

    #[inline(always)]
    fn read(&mut self, channel: usize, memory: &Memory) -> u16 {
        let word = memory.chip_word(self.pointers[channel]);
        if !self.has(LINE_MODE) {
            self.advance(channel, 2);
        }
        word
    }

    #[inline(always)]
    fn advance(&mut self, channel: usize, bytes: i32) {
        self.offset(channel, if self.has(DESCENDING) { -bytes } else { bytes });
    }

    #[inline(always)]
    fn offset(&mut self, channel: usize, bytes: i32) {
        self.pointers[channel] = self.pointers[channel].wrapping_add_signed(bytes);
    }

    /// B is shifted as it is loaded, whether by DMA or by the processor.
    #[inline(always)]
    fn load_b(&mut self, word: u16) {
        self.shifted_b = self.shift(self.previous_b, word, self.control[1] >> 12);
        (self.data[B], self.previous_b) = (word, word);
    }

    #[inline(always)]
    fn shift(&self, previous: u16, word: u16, places: u16) -> u16 {
        if self.has(DESCENDING) {
            ((u32::from(word) << 16 | u32::from(previous)) << places >> 16) as u16
        } else {
            ((u32::from(previous) << 16 | u32::from(word)) >> places) as u16
        }
    }

    #[inline(always)]
    fn next_sequence(&mut self) {
        if !self.is_busy() {
            return self.phase = Phase::Idle;
        } else if self.phase == Phase::Starting {
            self.phase = Phase::Working;
        } else if self.has(LINE_MODE) {
            self.rows_left = self.rows_left.saturating_sub(1);
        } else {
            self.finish_word();
        }
        if self.rows_left == 0 {
            (self.phase, self.sequence) = (Phase::Flushing, FLUSHING);
        } else if self.has(LINE_MODE) {
            // `E` draws the dot.
            self.sequence = if self.uses(C) { 0xE1C1 } else { 0xE111 };
        } else {
            self.sequence = self.word_sequence();
        }
    }

    #[inline(always)]
    fn word_sequence(&self) -> Sequence {
        let words = if self.has(FILL_INCLUSIVE | FILL_EXCLUSIVE) { &FILLED_WORD } else { &WORD };
        words[usize::from(self.control[0] >> 8 & 0xF)]
    }

    #[inline(always)]
    fn finish_word(&mut self) {
        let mut a = self.data[A];
        if self.column == 0 {
            a &= self.masks[0];
        }
        self.column = self.column.wrapping_add(1);
        let ends_row = self.column >= self.width;
        if ends_row {
            a &= self.masks[1];
        }
        let shifted_a = self.shift(self.previous_a, a, self.control[0] >> 12);
        self.previous_a = a;
        let mut word = self.combine(shifted_a, self.shifted_b);
        if self.has(FILL_INCLUSIVE | FILL_EXCLUSIVE) {
            word = self.fill(word.into(), u16::BITS) as u16;
        }
        self.any_ones |= word != 0;
        if self.uses(D) {
            self.unwritten = Some((self.pointers[D], word));
            self.advance(D, 2);
        }
        if ends_row {
            self.finish_row();
        }
    }

    #[inline(always)]
    fn finish_row(&mut self) {
        for channel in [A, B, C, D] {
            if self.uses(channel) {
                self.advance(channel, self.modulos[channel].into());
            }
        }
        (self.column, self.carry) = (0, self.has(FILL_CARRY));
        self.rows_left = self.rows_left.saturating_sub(1);
    }

    #[inline(always)]
    fn combine(&self, a: u16, b: u16) -> u16 {
        minterms(self.control[0] as u8, a.into(), b.into(), self.data[C].into()) as u16
    }

    /// Each edge, from the right, turns the fill on or off.
    #[inline(always)]
    fn fill(&mut self, edges: u64, bits: u32) -> u64 {
        let parity = (0..bits.ilog2()).fold(edges, |parity, round| parity ^ parity << (1 << round));
        let inside = if self.carry { !parity } else { parity };
        self.carry = inside >> (bits - 1) & 1 != 0;
        if self.has(FILL_INCLUSIVE) { inside | edges } else { inside }
    }

    /// One step of Bresenham's algorithm. A's pointer holds the error, and C's the place.
    fn draw_dot(&mut self) -> Cycle {
        let dot = (self.data[A] & self.masks[0]) >> (self.control[0] >> 12);
        let texture = (self.data[B] >> (self.control[1] >> 12) & 1).wrapping_neg();
        self.control[1] = self.control[1].wrapping_sub(0x1000);
        let value = self.combine(dot, texture);
        self.any_ones |= value != 0;
        let hidden = std::mem::replace(&mut self.carry, true) && self.has(ONE_DOT_A_ROW);

        let negative = self.has(ERROR_IS_NEGATIVE);
        if !negative {
            self.move_dot(!self.has(MAJOR_IS_X), self.has(MINOR_BACKWARDS));
        }
        self.move_dot(self.has(MAJOR_IS_X), self.has(MAJOR_BACKWARDS));
        if self.uses(A) {
            self.offset(A, self.modulos[if negative { B } else { A }].into());
        }
        self.control[1] &= !ERROR_IS_NEGATIVE;
        self.control[1] |= u16::from((self.pointers[A] as i16) < 0) * ERROR_IS_NEGATIVE;

        let pointer = self.pointers[D];
        self.pointers[D] = self.pointers[C];
        if self.uses(C) && !hidden { Cycle::Write { pointer, value } } else { Cycle::Idle }
    }

    fn move_dot(&mut self, across: bool, backwards: bool) {
        let sign = if backwards { -1 } else { 1 };
        if across {
            let (control, wrapped) = self.control[0].overflowing_add_signed(0x1000 * sign as i16);
            self.control[0] = control;
            self.offset(C, 2 * sign * i32::from(wrapped));
        } else {
            self.offset(C, sign * i32::from(self.modulos[C]));
            self.carry = false;
        }
    }
}

/// Bit `4a + 2b + c` of `table` is the result for those three bits.
#[inline(always)]
fn minterms(table: u8, a: u64, b: u64, c: u64) -> u64 {
    /// Each bit of a nibble, made into a whole mask.
    static MASKS: [[u64; 4]; 16] = {
        let (mut masks, mut index) = ([[0; 4]; 16], 0);
        while index < 64 {
            masks[index / 4][index % 4] = ((index / 4) as u64 >> (index % 4) & 1).wrapping_neg();
            index += 1;
        }
        masks
    };
    let choose = |by: u64, zero: u64, one: u64| zero ^ (by & (zero ^ one));
    let by_b_and_c = |nibble: u8| {
        let masks = &MASKS[usize::from(nibble)];
        choose(b, choose(c, masks[0], masks[1]), choose(c, masks[2], masks[3]))
    };
    choose(a, by_b_and_c(table & 15), by_b_and_c(table >> 4))
}
