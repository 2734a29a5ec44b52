//! The Classic's Apple Desktop Bus: the transceiver behind the VIA, a keyboard and a mouse. The bus
//! is modelled a byte at a time.
//!
//! Source: the ROM's handler, and Granny Smith's notes. Not emulated: collisions, and handlers
//! other than each device's first.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    clock::{Clock, NEVER, microseconds, milliseconds},
    keys::{self, Keys},
    mouse::Mouse,
    via::Via,
};

/// The attention signal, the sync and eight bits.
const COMMAND_TIME: Clock = microseconds(1700);
const BYTE_TIME: Clock = microseconds(800);
/// While idle, the transceiver repeats the last Talk this often.
const POLL_TIME: Clock = milliseconds(11);
/// The keyboard's and the mouse's.
const DEFAULT_ADDRESSES: [u8; 2] = [2, 3];
const HANDLER: u8 = 1;

/// What the processor asks for on PB4 and PB5.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    Command,
    EvenByte,
    OddByte,
    #[default]
    Idle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    Keyboard,
    Mouse,
}

/// The low four bits of a command, below the device's address.
const RESET: u8 = 0x0;
const FLUSH: u8 = 0x1;
const LISTEN_3: u8 = 0xB;
const TALK_0: u8 = 0xC;
const TALK_2: u8 = 0xE;
const TALK_3: u8 = 0xF;

#[derive(Clone, Serialize, Deserialize)]
pub struct Adb {
    state: State,
    due: Clock,
    command: u8,
    /// What is left of the answer. `None` until the device has been asked.
    answer: Option<VecDeque<u8>>,
    /// The last byte that went to a listening device.
    heard: u8,
    /// Low on PB3. With an even byte it says that there is none; with an odd one, that another
    /// device wants service.
    signal: bool,
    addresses: [u8; 2],
}

impl Default for Adb {
    fn default() -> Self {
        let (state, addresses) = (State::Idle, DEFAULT_ADDRESSES);
        Self { state, due: NEVER, command: 0, answer: None, heard: 0, signal: false, addresses }
    }
}

impl Adb {
    pub fn signals(&self) -> bool {
        self.signal
    }

    /// The VIA has been written to. A new command needs no change of state, only a new byte.
    pub fn follow(&mut self, port_b: u8, has_new_byte: bool, now: Clock) {
        let (state, time) = match port_b >> 4 & 3 {
            0 => (State::Command, COMMAND_TIME),
            1 => (State::EvenByte, BYTE_TIME),
            2 => (State::OddByte, BYTE_TIME),
            _ => (State::Idle, POLL_TIME),
        };
        if state != self.state || state == State::Command && has_new_byte {
            (self.state, self.due, self.signal) = (state, now + time, false);
        }
    }

    pub fn next_event(&self) -> Clock {
        self.due
    }

    fn addressed(&self) -> Option<Device> {
        let index = self.addresses.iter().position(|&address| address == self.command >> 4)?;
        Some([Device::Keyboard, Device::Mouse][index])
    }

    pub fn run_event(&mut self, via: &mut Via, keys: &mut Keys, mouse: &mut Mouse, now: Clock) {
        let news = [(Device::Keyboard, keys.have_changed()), (Device::Mouse, mouse.has_report())];
        let mut waiting = news.into_iter().filter_map(|(device, news)| news.then_some(device));
        self.due = NEVER;
        match self.state {
            State::Command => {
                if let Some(command) = via.exchange(0xFF) {
                    self.begin(command, keys);
                }
            }
            State::Idle => {
                self.due = now + POLL_TIME;
                if self.command & 0xF == TALK_0 && waiting.next().is_some() {
                    self.answer = None;
                    via.exchange(self.command);
                }
            }
            State::EvenByte | State::OddByte => {
                let is_talk = self.command & TALK_0 == TALK_0;
                let mut answer = self.answer.take().unwrap_or_else(|| self.talk(keys, mouse));
                let byte = answer.pop_front();
                self.answer = Some(answer);
                self.signal = match self.state {
                    State::EvenByte => is_talk && byte.is_none(),
                    _ => waiting.any(|device| Some(device) != self.addressed()),
                };
                if let Some(byte) = via.exchange(byte.unwrap_or(0xFF)) {
                    self.listen(byte);
                }
            }
        }
    }

    fn begin(&mut self, command: u8, keys: &mut Keys) {
        (self.command, self.answer) = (command, None);
        if command & 0xF == RESET {
            self.addresses = DEFAULT_ADDRESSES;
            keys.rescan();
        } else if command & 0xF == FLUSH && self.addressed() == Some(Device::Keyboard) {
            keys.rescan();
        }
    }

    fn talk(&self, keys: &mut Keys, mouse: &mut Mouse) -> VecDeque<u8> {
        let register = match (self.addressed(), self.command & 0xF) {
            (Some(Device::Keyboard), TALK_0) => keys.next_change().map(|change| [change, 0xFF]),
            (Some(Device::Keyboard), TALK_2) => Some([modifiers(keys), 0xFF]),
            (Some(Device::Mouse), TALK_0) => mouse.report(),
            (Some(_), TALK_3) => Some([0x60 | self.command >> 4, HANDLER]),
            _ => None,
        };
        register.into_iter().flatten().collect()
    }

    /// Handlers $00 and $FE are not handlers, but orders to take a new address.
    fn listen(&mut self, byte: u8) {
        let first = std::mem::replace(&mut self.heard, byte);
        let moves = self.state == State::OddByte && matches!(byte, 0x00 | 0xFE);
        if let Some(device) = self.addressed().filter(|_| moves && self.command & 0xF == LISTEN_3) {
            self.addresses[device as usize] = first & 0xF;
        }
    }
}

/// The top byte of the keyboard's register 2, in which a key that is down is a clear bit.
fn modifiers(keys: &Keys) -> u8 {
    use keys::*;
    let bits = [(DELETE, 6), (CAPS_LOCK, 5), (CONTROL, 3), (SHIFT, 2), (OPTION, 1), (COMMAND, 0)];
    !bits.into_iter().map(|(code, bit)| u8::from(keys.is_down(code)) << bit).sum::<u8>()
}
