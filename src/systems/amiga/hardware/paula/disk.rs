//! Paula's disk controller: a shift register between the drive and a queue of three words.
//!
//! It stays behind by up to a line, unless the processor reads or writes it.
//!
//! Source: the Amiga Hardware Reference Manual, with the timing that `roms-test/amiga/disk.s`
//! measures on fs-uae. Not emulated: cells of any length but 2 µs, GCR's sync on the top bit, and
//! precompensation.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Interrupt, Interrupts};
use crate::systems::amiga::hardware::{
    clock::{Clock, LINE},
    drive::Drive,
};

/// Two microseconds.
const CELL: Clock = 7;
const QUEUE_WORDS: usize = 3;

// DSKLEN.
const ENABLE: u16 = 0x8000;
const WRITE: u16 = 0x4000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Transfer {
    #[default]
    None,
    AwaitingSync,
    Reading,
    Writing,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DiskController {
    pub pointer: u32,
    pub sync: u16,
    /// From ADKCON: whether reading waits for the sync word, and falls into step with each one.
    pub word_sync: bool,
    pub dma: bool,
    length: u16,
    transfer: Transfer,
    words_left: u16,
    queue: VecDeque<u16>,
    shifter: u16,
    /// How many cells of the current word have passed.
    phase: u8,
    byte: u8,
    byte_ready: bool,
    /// Cells since power-on. The disks turn in step with this count.
    cell: u64,
}

impl DiskController {
    pub fn is_transferring(&self) -> bool {
        self.transfer != Transfer::None && self.dma
    }

    /// DSKLEN. As a guard against accidents, a transfer takes two writes to start.
    pub fn set_length(&mut self, value: u16, clock: Clock, interrupts: &mut Interrupts) {
        let armed = std::mem::replace(&mut self.length, value) & ENABLE != 0;
        self.words_left = value & 0x3FFF;
        if value & ENABLE == 0 {
            self.transfer = Transfer::None;
            self.queue.clear();
        } else if armed && self.transfer == Transfer::None {
            self.queue.clear();
            self.transfer = match (value & WRITE != 0, self.word_sync) {
                (true, _) => Transfer::Writing,
                (false, true) => Transfer::AwaitingSync,
                (false, false) => Transfer::Reading,
            };
            if self.transfer == Transfer::Writing {
                self.phase = 0;
            }
            if self.words_left == 0 && self.transfer != Transfer::AwaitingSync {
                self.finish(clock, interrupts);
            }
        }
    }

    fn finish(&mut self, clock: Clock, interrupts: &mut Interrupts) {
        self.transfer = Transfer::None;
        self.queue.clear();
        interrupts.request(Interrupt::DiskBlock, clock);
    }

    /// DSKBYTR.
    pub fn read_byte(&mut self) -> u16 {
        u16::from(std::mem::take(&mut self.byte_ready)) << 15
            | u16::from(self.is_transferring()) << 14
            | (self.length & WRITE) >> 1
            | u16::from(self.shifter == self.sync) << 12
            | u16::from(self.byte)
    }

    /// How many of this line's three slots it needs.
    pub fn words_wanted(&self) -> usize {
        let words = match self.transfer {
            Transfer::Reading if self.dma => self.queue.len(),
            Transfer::Writing if self.dma => QUEUE_WORDS.saturating_sub(self.queue.len()),
            _ => 0,
        };
        words.min(self.words_left.into()).min(QUEUE_WORDS)
    }

    /// Uses one slot. Takes the word at the pointer, and returns any word to be stored there.
    pub fn exchange(
        &mut self,
        word: u16,
        clock: Clock,
        interrupts: &mut Interrupts,
    ) -> Option<u16> {
        if self.words_wanted() == 0 {
            return None;
        }
        self.pointer = self.pointer.wrapping_add(2);
        self.words_left -= 1;
        if self.transfer == Transfer::Writing {
            self.queue.push_back(word);
            return None;
        }
        let read = self.queue.pop_front();
        if self.words_left == 0 {
            self.finish(clock, interrupts);
        }
        read
    }

    /// Moves the cells that have passed the head of `drive`, and returns whether its index hole
    /// went by.
    pub fn catch_up(
        &mut self,
        clock: Clock,
        mut drive: Option<&mut Drive>,
        write_protected: bool,
        interrupts: &mut Interrupts,
    ) -> bool {
        let now = clock / CELL;
        let count = now.saturating_sub(std::mem::replace(&mut self.cell, now)).min(LINE).min(now);
        if count == 0 || (drive.is_none() && self.transfer == Transfer::None) {
            return false;
        }
        let turn = drive.as_mut().map_or(8, |drive| 8 * drive.cells().len());
        let first = ((now - count) % turn as u64) as usize;
        let has_disk = drive.is_some();
        if self.transfer == Transfer::Writing {
            let writable = drive.filter(|_| self.dma && !write_protected);
            let mut cells = writable.and_then(|drive| drive.cells_to_write(clock));
            for place in (first..first + count as usize).map(|at| at % turn) {
                if let (Some(bit), Some(cells)) = (self.shift_out(clock, interrupts), &mut cells) {
                    let mask = 0x80 >> (place % 8);
                    cells[place / 8] = cells[place / 8] & !mask | (u8::from(bit) * mask);
                }
            }
        } else {
            let cells = drive.map_or(&[0][..], Drive::cells);
            self.read_cells(cells, first, count as usize, clock, interrupts);
        }
        has_disk && first + count as usize >= turn
    }

    /// Only a byte's last cell and a sync word have any effect, so the rest go in together.
    fn read_cells(
        &mut self,
        cells: &[u8],
        mut place: usize,
        mut count: usize,
        clock: Clock,
        interrupts: &mut Interrupts,
    ) {
        while count > 0 {
            let mut left = count.min(8 * cells.len() - place).min(48);
            // The shifter, and then the coming cells.
            let rest = &cells[place / 8..];
            let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
            let coming = u64::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(padded));
            let mut window = u64::from(self.shifter) << 48 | coming << (place % 8) >> 16;
            let may_sync = holds_word(window, self.sync);
            (place, count) = ((place + left) % (8 * cells.len()), count - left);
            while left > 0 {
                let run = if may_sync { 1 } else { usize::from(8 - self.phase % 8).min(left) };
                self.shifter = (window << (run - 1) >> 48) as u16;
                self.phase += (run - 1) as u8;
                (window, left) = (window << run, left - run);
                self.shift_in((window >> 48) as u8 & 1, clock, interrupts);
            }
        }
    }

    #[inline]
    fn shift_in(&mut self, bit: u8, clock: Clock, interrupts: &mut Interrupts) {
        self.shifter = self.shifter << 1 | u16::from(bit);
        self.phase = self.phase.wrapping_add(1) % 16;
        if self.phase.is_multiple_of(8) {
            (self.byte, self.byte_ready) = (self.shifter as u8, true);
            if self.phase == 0
                && self.transfer == Transfer::Reading
                && self.queue.len() < QUEUE_WORDS
            {
                self.queue.push_back(self.shifter);
            }
        }
        if self.shifter == self.sync {
            interrupts.request(Interrupt::DiskSync, clock);
            if self.word_sync {
                self.phase = 0;
            }
            if self.transfer == Transfer::AwaitingSync {
                self.transfer = Transfer::Reading;
                if self.words_left == 0 {
                    self.finish(clock, interrupts);
                }
            }
        }
    }

    fn shift_out(&mut self, clock: Clock, interrupts: &mut Interrupts) -> Option<bool> {
        if self.phase == 0 {
            if self.queue.is_empty() && self.words_left == 0 && self.transfer == Transfer::Writing {
                self.finish(clock, interrupts);
            }
            self.shifter = self.queue.pop_front()?;
        }
        self.phase = self.phase.wrapping_add(1) % 16;
        self.shifter = self.shifter.rotate_left(1);
        Some(self.shifter & 1 != 0)
    }
}

/// Whether any sixteen bits in a row are `word`.
#[inline]
fn holds_word(bits: u64, word: u16) -> bool {
    let agreeing = |bit: u32| (bits >> bit) ^ u64::from(word >> bit & 1).wrapping_sub(1);
    (0..16).fold(u64::MAX >> 15, |starts, bit| starts & agreeing(bit)) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_cells_together_is_the_same_as_one_by_one() {
        let random = &mut fastrand::Rng::with_seed(1);
        let state = |it: &(DiskController, Interrupts)| serde_json::to_string(it).unwrap();
        for _ in 0..2000 {
            let cells: Vec<u8> = (0..random.usize(1..20)).map(|_| random.u8(..) & 0x19).collect();
            let sync = (random.u16(..) & 0x1919).rotate_left(random.u32(..8));
            let disk = DiskController { sync, word_sync: random.bool(), ..Default::default() };
            let mut quick = (disk, Interrupts::default());
            (0..2).for_each(|_| quick.0.set_length(ENABLE | 3, 0, &mut quick.1));
            let mut plain = quick.clone();
            for _ in 0..4 {
                let (first, count) = (random.usize(..8 * cells.len()), random.usize(..100));
                quick.0.read_cells(&cells, first, count, 0, &mut quick.1);
                for place in (first..first + count).map(|place| place % (8 * cells.len())) {
                    plain.0.shift_in(cells[place / 8] << (place % 8) >> 7, 0, &mut plain.1);
                }
                assert_eq!(state(&quick), state(&plain));
            }
        }
    }
}
