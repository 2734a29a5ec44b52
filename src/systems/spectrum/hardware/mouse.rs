//! The Kempston mouse: two counters that wrap, and its buttons.
//!
//! Source: its manual. Not emulated: the wheel of later copies, and the partial address decoding,
//! which would clash with a Kempston joystick. Here it answers only at its three full addresses.

use serde::{Deserialize, Serialize};

use super::display::{HEIGHT, WIDTH};
use crate::input::Key;

const BUTTONS_PORT: u16 = 0xFADF;
const X_PORT: u16 = 0xFBDF;
const Y_PORT: u16 = 0xFFDF;
/// In the order of their bits, which go low.
const BUTTONS: [Key; 3] = [Key::MouseRight, Key::MouseLeft, Key::MouseMiddle];
/// Pixels in a frame. Programs take the difference of two readings as a signed byte, and some
/// read only in every fourth frame.
const MAX_STEP: u16 = 31;
/// Where programs put their pointers at first.
const CENTRE: [u16; 2] = [WIDTH as u16 / 2, HEIGHT as u16 / 2];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mouse {
    /// Pixels of the picture.
    at: [u16; 2],
    target: [u16; 2],
    /// Whether a program has read it since the last reset.
    pub in_use: bool,
    #[serde(skip)]
    pressed: u8,
}

impl Default for Mouse {
    fn default() -> Self {
        Self { at: CENTRE, target: CENTRE, in_use: false, pressed: 0 }
    }
}

impl Mouse {
    pub fn hold(&mut self, keys: &[Key]) {
        let bits = BUTTONS.iter().rev().map(|button| u8::from(keys.contains(button)));
        self.pressed = bits.fold(0, |pressed, bit| pressed << 1 | bit);
    }

    pub fn point_at(&mut self, x: u16, y: u16) {
        self.target = [x, y];
    }

    pub fn is_moving(&self) -> bool {
        self.at != self.target
    }

    pub fn end_frame(&mut self) {
        for (at, target) in self.at.iter_mut().zip(self.target) {
            *at = target.clamp(at.saturating_sub(MAX_STEP), at.saturating_add(MAX_STEP));
        }
    }

    /// `IN A,(0DFh)` with 255 in A is more often meant for the joystick, so Y answers only once
    /// another port has been read. Like the joystick, it reads 0 until it is moved.
    pub fn read(&mut self, port: u16) -> Option<u8> {
        let value = match port {
            BUTTONS_PORT => !self.pressed,
            X_PORT => self.at[0] as u8,
            Y_PORT if self.in_use => CENTRE[1].wrapping_sub(self.at[1]) as u8,
            _ => return None,
        };
        self.in_use = true;
        Some(value)
    }
}
