//! The Plus's keyboard, which clocks commands out of the VIA's shift register and answers into it.
//!
//! Source: Granny Smith's notes. Not emulated: the timing of single bits, and the older keyboard
//! and keypad.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    clock::{Clock, NEVER, microseconds, milliseconds},
    keys::{Keys, RELEASED, SHIFT},
    via::{Shifting, Via},
};

const INQUIRY: u8 = 0x10;
const INSTANT: u8 = 0x14;
const MODEL: u8 = 0x16;
const TEST: u8 = 0x36;

/// The M0110A, whose keypad is built in.
const MODEL_NUMBER: u8 = 0x0B;
const KEYPAD_PREFIX: u8 = 0x79;
const NO_KEY: u8 = 0x7B;
const TEST_PASSED: u8 = 0x7D;

const COMMAND_TIME: Clock = microseconds(8 * 400);
const ANSWER_TIME: Clock = microseconds(8 * 330);
const INQUIRY_TIME: Clock = milliseconds(250);

/// The arrows' codes on the Apple Desktop Bus, their codes here, and the keypad's operators that
/// are sent as those with Shift.
const ARROWS: [(u8, u8, u8); 4] =
    [(0x3B, 0x46, 0x45), (0x3C, 0x42, 0x43), (0x3D, 0x48, 0x51), (0x3E, 0x4D, 0x4B)];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Phase {
    #[default]
    Idle,
    Receiving,
    /// It has this command, and waits for the computer to let go of the data line.
    Commanded(u8),
    /// For a key to move.
    Waiting,
    Answering(u8),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Keyboard {
    phase: Phase,
    phase_end: Clock,
    /// What is left of the last change of a key.
    bytes: VecDeque<u8>,
}

fn bytes_for(change: u8) -> VecDeque<u8> {
    let code = change & !RELEASED;
    let byte = |code: u8| code << 1 & 0x7F | 1 | change & RELEASED;
    match ARROWS.iter().find(|&&(arrow, _, operator)| code == arrow || code == operator) {
        Some(&(arrow, sent, _)) if code == arrow => [KEYPAD_PREFIX, byte(sent)].into(),
        Some(&(_, sent, _)) => [byte(SHIFT), KEYPAD_PREFIX, byte(sent)].into(),
        None if code >= 0x40 => [KEYPAD_PREFIX, byte(code)].into(),
        None => [byte(code)].into(),
    }
}

impl Keyboard {
    fn enter(&mut self, phase: Phase, end: Clock) {
        (self.phase, self.phase_end) = (phase, end);
    }

    fn next_byte(&mut self, keys: &mut Keys) -> Option<u8> {
        if self.bytes.is_empty() {
            self.bytes = bytes_for(keys.next_change()?);
        }
        self.bytes.pop_front()
    }

    /// The shift register has been written to.
    pub fn begin_command(&mut self, via: &Via, now: Clock) {
        if via.shifting() == Shifting::Out {
            self.enter(Phase::Receiving, now + COMMAND_TIME);
        }
    }

    /// The VIA or the keys may have changed.
    pub fn respond(&mut self, via: &Via, keys: &mut Keys, now: Clock) {
        let answer = match self.phase {
            _ if via.shifting() != Shifting::In => return,
            Phase::Commanded(MODEL) => {
                keys.rescan();
                self.bytes.clear();
                Some(MODEL_NUMBER)
            }
            Phase::Commanded(TEST) => Some(TEST_PASSED),
            Phase::Commanded(INSTANT) => self.next_byte(keys).or(Some(NO_KEY)),
            Phase::Commanded(INQUIRY) => {
                self.enter(Phase::Waiting, now + INQUIRY_TIME);
                self.next_byte(keys)
            }
            Phase::Waiting => self.next_byte(keys),
            _ => None,
        };
        if let Some(answer) = answer {
            self.enter(Phase::Answering(answer), now + ANSWER_TIME);
        }
    }

    pub fn next_event(&self) -> Clock {
        if matches!(self.phase, Phase::Idle | Phase::Commanded(_)) { NEVER } else { self.phase_end }
    }

    pub fn run_event(&mut self, via: &mut Via, now: Clock) {
        match std::mem::take(&mut self.phase) {
            Phase::Receiving => {
                self.phase = via.exchange(0xFF).map_or(Phase::Idle, Phase::Commanded)
            }
            Phase::Waiting => self.enter(Phase::Answering(NO_KEY), now + ANSWER_TIME),
            Phase::Answering(answer) => _ = via.exchange(answer),
            Phase::Idle | Phase::Commanded(_) => {}
        }
    }
}
