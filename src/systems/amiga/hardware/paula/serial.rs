//! Paula's serial port. Nothing is plugged into it, and what it sends goes to the log.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: receiving.

use serde::{Deserialize, Serialize};

use super::{Interrupt, Interrupts};
use crate::systems::amiga::hardware::clock::{Clock, NEVER};

const BUFFER_EMPTY: u16 = 0x2000;
const SHIFTER_EMPTY: u16 = 0x1000;
const LINE_IDLE: u16 = 0x0800;
const MAX_LOGGED_LINE: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Serial {
    pub period: u16,
    buffer: Option<u16>,
    sent_at: Option<Clock>,
    #[serde(skip)]
    line: Vec<u8>,
}

impl Serial {
    /// SERDATR.
    pub fn status(&self) -> u16 {
        LINE_IDLE
            | (u16::from(self.buffer.is_none()) * BUFFER_EMPTY)
            | (u16::from(self.sent_at.is_none()) * SHIFTER_EMPTY)
    }

    pub fn due(&self) -> Clock {
        self.sent_at.unwrap_or(NEVER)
    }

    pub fn write(&mut self, word: u16, clock: Clock, interrupts: &mut Interrupts) {
        self.buffer = Some(word);
        if self.sent_at.is_none() {
            self.send_next(clock, interrupts);
        }
    }

    /// A word goes out after a start bit, as far as its highest one: the stop bit.
    pub fn send_next(&mut self, clock: Clock, interrupts: &mut Interrupts) {
        self.sent_at = self.buffer.take().map(|word| {
            interrupts.request(Interrupt::SerialSent, clock);
            self.log(word as u8);
            clock + Clock::from(17 - word.leading_zeros()) * Clock::from((self.period & 0x7FFF) + 1)
        });
    }

    fn log(&mut self, byte: u8) {
        if byte != b'\n' && byte != b'\r' {
            self.line.push(byte);
        }
        if byte == b'\n' || self.line.len() >= MAX_LOGGED_LINE {
            log::debug!(target: "orangery::serial", "{}", self.line.escape_ascii());
            self.line.clear();
        }
    }
}
