//! Tells a loader from other code that reads the ULA's port, such as a wait for a key.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::sandbox::Sandbox;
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
/// The instructions that an examination follows.
const COURSE_LENGTH: usize = 14;
/// Skipping less than this many T-states gains nothing.
const SHORTEST_SKIP: u32 = 120;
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
    Skip { value: u8 },
    Gap,
}

impl Listener {
    #[inline]
    pub fn note_read(&mut self, time: u32, value: u8, gap: bool, deck: &Deck, fast_load: bool) {
        if deck.heard_this_frame() {
            if fast_load && deck.is_running() && deck.next_edge() - time >= SHORTEST_SKIP {
                self.pending = Some(Pending::Skip { value });
            }
        } else if self.examinations < EXAMINATIONS_A_FRAME {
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

    #[inline(always)]
    pub fn wants_attention(&self) -> bool {
        self.pending.is_some()
    }
}

impl Spectrum {
    /// After an instruction that read the port. No time may pass beyond `deadline`.
    #[inline]
    pub(in crate::systems::spectrum::hardware) fn attend_to_read(&mut self, deadline: u32) {
        match self.board.listener.pending.take() {
            Some(Pending::Examine { value }) if is_loader(&self.cpu, &self.board.memory, value) => {
                let is_new = |deck: &Deck| !deck.is_running() && deck.frames_unheard() >= 2;
                if self.board.deck.as_ref().is_some_and(is_new) {
                    self.choose_tape(self.request(false));
                }
                self.hear_loader();
            }
            Some(Pending::Skip { value }) if self.board.input_log.is_off() => {
                self.edge_loops.skip(&mut self.cpu, &mut self.board, value, deadline);
            }
            Some(Pending::Gap) => self.await_handover(),
            _ => {}
        }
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

/// A loader's course depends on the tape's bit, and not on the keys'. That is found by reading the
/// port again in a sandbox, with each changed in turn.
fn is_loader(after_read: &Z80, memory: &Memory, value: u8) -> bool {
    let course = |value| {
        let mut sandbox = Sandbox::new(memory, value, |_| {});
        // Both kinds of IN are two bytes long. The high byte of the port makes no odds here.
        let mut cpu = Z80 { pc: after_read.pc.wrapping_sub(2), ..*after_read };
        (0..COURSE_LENGTH).map(move |_| {
            cpu.step(&mut sandbox);
            cpu.pc
        })
    };
    let usual: ArrayVec<_, COURSE_LENGTH> = course(value).collect();
    let is_usual = |value| course(value).eq(usual.iter().copied());
    !is_usual(value ^ EAR_INPUT) && is_usual(value ^ OTHER_KEYS)
}
