//! The keyboard's own processor, which sends a code for each change and waits for a handshake.
//!
//! Source: the Amiga Hardware Reference Manual. A code arrives whole. Not emulated: the codes sent
//! at power-on, and resending after a lost handshake.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::clock::{Clock, MILLISECOND};

const RELEASED: u8 = 0x80;
const CAPS_LOCK: u8 = 0x62;
/// Ctrl and both Amiga keys.
const RESET_KEYS: u128 = 1 << 0x63 | 1 << 0x66 | 1 << 0x67;
/// From a handshake to the last bit of the next code.
const PAUSE: Clock = MILLISECOND;
const HANDSHAKE_TIMEOUT: Clock = 143 * MILLISECOND;
const MAX_QUEUED: usize = 128;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Keyboard {
    /// One bit for each key code.
    held: u128,
    caps_lock: bool,
    queue: VecDeque<u8>,
    next_at: Clock,
}

impl Keyboard {
    pub fn set_key(&mut self, code: u8, down: bool) {
        if (self.held >> code & 1 != 0) == down {
            return;
        }
        self.held ^= 1 << code;
        // Caps Lock reports its lamp, and only when pressed.
        if code != CAPS_LOCK {
            self.report(code, down);
        } else if down {
            self.caps_lock = !self.caps_lock;
            self.report(code, self.caps_lock);
        }
    }

    fn report(&mut self, code: u8, down: bool) {
        if self.queue.len() < MAX_QUEUED {
            self.queue.push_back(if down { code } else { code | RELEASED });
        }
    }

    pub fn release_all(&mut self) {
        (0..RELEASED).for_each(|code| self.set_key(code, false));
    }

    pub fn asks_for_reset(&self) -> bool {
        self.held & RESET_KEYS == RESET_KEYS
    }

    /// The computer has pulled the data line low and let it go.
    pub fn handshake(&mut self, clock: Clock) {
        self.next_at = clock + PAUSE;
    }

    /// The byte that arrives now, if any: inverted, with the release bit last.
    pub fn send(&mut self, clock: Clock) -> Option<u8> {
        let code = self.queue.pop_front_if(|_| clock >= self.next_at)?;
        self.next_at = clock + HANDSHAKE_TIMEOUT;
        Some(!code.rotate_left(1))
    }
}
