//! The changes that the hot loop has made to the screen, which the picture is told of afterwards.
//! That keeps calls out of the opcodes' functions, so that those have fewer registers to save.

use super::board::Board;
use crate::cpu::z80::MAX_RUN;

/// More than a run can make: no instruction writes a byte in fewer than five T-states.
const CAPACITY: usize = (MAX_RUN as usize / 4).next_power_of_two();

#[derive(Clone, Copy, Default)]
struct Change {
    time: u32,
    offset: u16,
    /// The value that is not in memory: the old one, unless the change has been taken back.
    other: u8,
}

#[derive(Clone)]
pub struct ScreenWrites {
    /// Not boxed, so that the hot loop needs no pointer to it.
    changes: [Change; CAPACITY],
    count: usize,
}

impl ScreenWrites {
    pub fn new() -> Self {
        Self { changes: [Change::default(); _], count: 0 }
    }

    #[inline(always)]
    pub fn note(&mut self, offset: usize, old: u8, time: u32) {
        self.changes[self.count % CAPACITY] = Change { time, offset: offset as u16, other: old };
        self.count += 1;
    }
}

impl Board {
    /// Must come before anything else draws the paper, or changes the screen.
    #[inline(always)]
    pub fn show_writes(&mut self) {
        if self.screen_writes.count > 0 {
            self.replay_writes();
        }
    }

    #[inline(never)]
    fn replay_writes(&mut self) {
        let Self { screen_writes: ScreenWrites { changes, count }, display, memory, .. } = self;
        let (changes, screen) = (&mut changes[..std::mem::take(count)], memory.screen_mut());
        let first_seen = changes.iter().position(|change| {
            display.note_change(change.offset.into());
            display.has_yet_to_draw(change.offset.into(), change.time)
        });
        // The beam has passed some of these, so they are taken back and made again in step with it.
        let Some(seen) = first_seen.map(|first| &mut changes[first..]) else { return };
        for Change { offset, other, .. } in seen.iter_mut().rev() {
            std::mem::swap(&mut screen[usize::from(*offset)], other);
        }
        for &Change { time, offset, other } in &*seen {
            display.prepare_for_change(offset.into(), time, screen);
            screen[usize::from(offset)] = other;
        }
    }
}
