//! Tells a loader from other code that reads the ULA's port, such as a wait for a key.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Handover, edge_loop::IN_LENGTH, sandbox::Sandbox};
use crate::{
    cpu::z80::Z80,
    machine::Output,
    systems::spectrum::hardware::{Spectrum, board::EAR_INPUT, deck::Deck, memory::Memory},
};

/// A loader's reads are closer together than this, in T-states.
const MAX_INTERVAL: u32 = 1200;
/// The reads in one streak after which the code is examined. A keyboard scan has eight.
const EXAMINED_READS: [u32; 2] = [12, 101];
const EXAMINATIONS_A_FRAME: u8 = 4;
/// A loader that goes on reading is examined again after so many frames.
const FRAMES_OF_TRUST: u64 = 8;
/// The instructions that an examination follows.
const PATH_LENGTH: usize = 14;
/// Every key bit but the one that loaders test for BREAK.
const OTHER_KEYS: u8 = 0x1E;

/// What has been seen of the port's reads in this frame.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Listener {
    streak: u32,
    last_read: u32,
    examinations: u8,
    /// For the end of the instruction that is running.
    #[serde(skip)]
    pending: Option<Pending>,
}

#[derive(Clone, Copy)]
enum Pending {
    Examine { value: u8 },
    Gap,
}

impl Listener {
    #[inline]
    pub fn note_read(&mut self, time: u32, value: u8, gap: bool, deck: &Deck) {
        if self.is_counting(deck) {
            let close = time.wrapping_sub(self.last_read) < MAX_INTERVAL;
            self.streak = if close { self.streak.saturating_add(1) } else { 1 };
            self.last_read = time;
            if EXAMINED_READS.contains(&self.streak) {
                self.examinations += 1;
                self.pending = Some(Pending::Examine { value });
            }
        }
        if gap {
            self.pending = Some(Pending::Gap);
        }
    }

    /// How many reads can go by without an examination, if none comes more than `interval`
    /// T-states after the last.
    #[inline]
    pub fn reads_to_spare(&self, deck: &Deck, interval: u32) -> u32 {
        if !self.is_counting(deck) {
            return u32::MAX;
        }
        match EXAMINED_READS.into_iter().find(|&examined| examined > self.streak) {
            _ if interval >= MAX_INTERVAL => 0,
            Some(examined) => examined - self.streak - 1,
            None => u32::MAX,
        }
    }

    /// Likewise for reads that are close together, of which the first is at `time`.
    #[inline]
    pub fn reads_to_spare_from(&self, deck: &Deck, time: u32) -> u32 {
        self.reads_to_spare(deck, time.wrapping_sub(self.last_read))
    }

    /// Counts some of those reads, which took `t_states`. A real one must follow.
    #[inline]
    pub fn skip_reads(&mut self, deck: &Deck, count: u32, t_states: u32) {
        if self.is_counting(deck) {
            self.streak = self.streak.saturating_add(count);
            self.last_read = self.last_read.wrapping_add(t_states);
        }
    }

    #[inline]
    fn is_counting(&self, deck: &Deck) -> bool {
        !deck.heard_this_frame() && self.examinations < EXAMINATIONS_A_FRAME
    }

    #[inline(always)]
    pub fn wants_attention(&self) -> bool {
        self.pending.is_some()
    }
}

impl Spectrum {
    /// After an instruction that read the port.
    #[inline]
    pub(in crate::systems::spectrum::hardware) fn attend_to_read(&mut self) {
        match self.board.listener.pending.take() {
            Some(Pending::Examine { value })
                if self.is_still_loading() || is_loader(&self.cpu, &self.board.memory, value) =>
            {
                let is_new = |deck: &Deck| !deck.is_running() && deck.frames_unheard() >= 2;
                if self.board.deck.as_ref().is_some_and(is_new) {
                    self.choose_tape(self.request(false));
                }
                self.hear_loader();
            }
            Some(Pending::Gap) => self.await_handover(),
            _ => {}
        }
    }

    /// Whether this is the loader that was heard in the last frame, and is not due to be examined.
    fn is_still_loading(&self) -> bool {
        self.handover == Handover::Loading(self.cpu.pc)
            && self.board.deck.as_ref().is_some_and(|deck| deck.frames_unheard() == 0)
            && !self.board.frames.is_multiple_of(FRAMES_OF_TRUST)
    }

    pub(super) fn hear_loader(&mut self) {
        self.serve_cued_save();
        let Some(deck) = &mut self.board.deck else { return };
        let has_rewound = deck.hear(self.board.time);
        if deck.is_running() {
            self.handover.note_loader(self.cpu.pc);
        }
        if has_rewound {
            self.send(Output::TapeRewound);
        }
    }
}

/// A loader's path depends on the tape's bit, and not on the keys'. That is found by reading the
/// port again in a sandbox, with each changed in turn.
fn is_loader(after_read: &Z80, memory: &Memory, value: u8) -> bool {
    let path = |value| {
        let mut sandbox = Sandbox::new(memory, value);
        // The high byte of the port does not matter here.
        let mut cpu = Z80 { pc: after_read.pc.wrapping_sub(IN_LENGTH), ..*after_read };
        (0..PATH_LENGTH).map(move |_| {
            cpu.step(&mut sandbox);
            cpu.pc
        })
    };
    let usual: ArrayVec<_, PATH_LENGTH> = path(value).collect();
    let is_usual = |value| path(value).eq(usual.iter().copied());
    !is_usual(value ^ EAR_INPUT) && is_usual(value ^ OTHER_KEYS)
}
