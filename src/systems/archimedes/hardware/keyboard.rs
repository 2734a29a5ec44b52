//! The keyboard's microcontroller, which also reads the mouse, and its serial link to IOC.
//!
//! Source: the A3000's technical reference manual. Not emulated: the lamps, and the reset that the
//! real keyboard starts when it is answered wrongly.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::clock::{Clock, MICROSECOND, NEVER};

/// Eleven bits at 31,250 baud.
const BYTE_TIME: Clock = 352 * MICROSECOND;
/// From the keyboard's having something to say to its arrival.
const REPLY_TIME: Clock = 2 * BYTE_TIME;
const MAX_CHANGES: usize = 128;

const HARD_RESET: u8 = 0xFF;
const RESET_ACK_1: u8 = 0xFE;
const RESET_ACK_2: u8 = 0xFD;
const REQUEST_ID: u8 = 0x20;
const REQUEST_MOUSE: u8 = 0x22;
const BYTE_ACK: u8 = 0x3F;
const UK_KEYBOARD: u8 = 0x81;
const KEY_DOWN: u8 = 0xC0;
const KEY_UP: u8 = 0xD0;

/// The row of the mouse's buttons.
pub const BUTTONS: u8 = 0x70;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    #[default]
    Resetting,
    Idle,
    /// The first byte of a pair has gone, and this is to follow once that is acknowledged.
    HasSentFirst(u8),
    HasSentSecond,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Keyboard {
    state: State,
    sends_keys: bool,
    sends_mouse: bool,
    owes_mouse: bool,
    /// A reply of one byte, which waits until no pair is under way.
    owed_reply: Option<u8>,
    /// By row and column.
    held: BTreeSet<u8>,
    /// Keys that went down (true) or up, and have yet to be reported.
    changes: VecDeque<(u8, bool)>,
    /// Counts to the right and upwards that have yet to be reported.
    motion: [i16; 2],
    /// The frames for which clicks still wait, so that the pointer arrives first.
    pub click_delay: u8,
    to_keyboard: Option<(Clock, u8)>,
    to_computer: Option<(Clock, u8)>,
    received: u8,
    has_received: bool,
}

impl Keyboard {
    pub fn set_key(&mut self, code: u8, down: bool) {
        if if down { self.held.insert(code) } else { self.held.remove(&code) } {
            self.changes.drain(..self.changes.len().saturating_sub(MAX_CHANGES));
            self.changes.push_back((code, down));
        }
    }

    pub fn release_all(&mut self) {
        self.held.clone().into_iter().for_each(|code| self.set_key(code, false));
    }

    /// One frame to send the motion, and one for the guest to act on it.
    pub fn delay_clicks(&mut self) {
        if self.click_delay == 0 {
            self.click_delay = 2;
        }
    }

    pub fn move_mouse(&mut self, counts: [i16; 2]) {
        self.motion = [0, 1].map(|axis| self.motion[axis].saturating_add(counts[axis]));
    }

    /// Whether the computer is listening to the mouse, and has yet to hear all of its motion.
    pub fn is_reporting_motion(&self) -> bool {
        self.sends_mouse && (self.motion != [0; 2] || self.state != State::Idle)
    }

    /// Whether IOC has sent its byte, and whether it has one to be read.
    pub fn pins(&self) -> (bool, bool) {
        (self.to_keyboard.is_none(), self.has_received)
    }

    pub fn read(&mut self) -> u8 {
        self.has_received = false;
        self.received
    }

    pub fn write(&mut self, byte: u8, now: Clock) {
        self.to_keyboard = Some((now + BYTE_TIME, byte));
    }

    pub fn due(&self) -> Clock {
        let due = |byte: Option<(Clock, u8)>| byte.map_or(NEVER, |(time, _)| time);
        due(self.to_keyboard).min(due(self.to_computer))
    }

    /// Delivers the bytes that are due, and starts on whatever there is to say.
    pub fn advance(&mut self, now: Clock) {
        if let Some((_, byte)) = self.to_computer.take_if(|(time, _)| *time <= now) {
            (self.received, self.has_received) = (byte, true);
        }
        let heard = self.to_keyboard.take_if(|(time, _)| *time <= now);
        let reply = heard.and_then(|(_, byte)| self.handle_command(byte));
        if let Some(byte) = reply.or_else(|| self.next_report()) {
            self.to_computer = Some((now + REPLY_TIME, byte));
        }
    }

    /// As when it is switched on.
    pub fn restart(&mut self, now: Clock) {
        *self = Self { held: std::mem::take(&mut self.held), ..Self::default() };
        self.to_computer = Some((now + REPLY_TIME, HARD_RESET));
    }

    fn handle_command(&mut self, byte: u8) -> Option<u8> {
        match (byte, self.state) {
            (HARD_RESET, _) => {
                (self.state, self.sends_keys, self.sends_mouse) = (State::Resetting, false, false);
                return Some(byte);
            }
            (RESET_ACK_1, State::Resetting) => return Some(byte),
            (RESET_ACK_2, State::Resetting) => {
                self.changes = self.held.iter().map(|&code| (code, true)).collect();
                (self.state, self.motion, self.owed_reply) = (State::Idle, [0; 2], None);
                return Some(byte);
            }
            (_, State::Resetting) => {}
            (BYTE_ACK, State::HasSentFirst(second)) => {
                self.state = State::HasSentSecond;
                return Some(second);
            }
            (0x30..=0x33, State::Idle | State::HasSentSecond) => {
                (self.state, self.sends_keys, self.sends_mouse) =
                    (State::Idle, byte & 1 != 0, byte & 2 != 0);
            }
            (REQUEST_ID, _) => self.owed_reply = Some(UK_KEYBOARD),
            (REQUEST_MOUSE, _) => self.owes_mouse = true,
            // The echo test.
            (0x40..=0x4F, _) => self.owed_reply = Some(0xE0 | byte & 15),
            _ => {}
        }
        None
    }

    fn next_report(&mut self) -> Option<u8> {
        if self.state != State::Idle || self.to_computer.is_some() {
            return None;
        } else if self.owed_reply.is_some() {
            return self.owed_reply.take();
        }
        let is_due = |&mut (code, _): &mut (u8, bool)| {
            self.sends_keys && !(self.click_delay > 0 && code >= BUTTONS)
        };
        let [first, second] = match self.changes.pop_front_if(is_due) {
            Some((code, down)) => {
                [code >> 4, code & 15].map(|half| half | if down { KEY_DOWN } else { KEY_UP })
            }
            None if self.owes_mouse || (self.sends_mouse && self.motion != [0; 2]) => {
                self.owes_mouse = false;
                self.motion.each_mut().map(|left| {
                    let counts = (*left).clamp(-63, 63);
                    *left -= counts;
                    counts as u8 & 0x7F
                })
            }
            None => return None,
        };
        self.state = State::HasSentFirst(second);
        Some(first)
    }
}
