//! The keyboard matrix and the joysticks.
//!
//! Source: the comp.sys.sinclair FAQ. Not emulated: ghost keys, which a real matrix shows when
//! three keys are down.

use super::{layout, switches::Joystick};
use crate::input::Key;

/// In the order of a Kempston interface's bits.
const JOYSTICK: [Key; 5] = [Key::JoyRight, Key::JoyLeft, Key::JoyDown, Key::JoyUp, Key::JoyFire];

#[derive(Clone, Default)]
pub struct Keyboard {
    /// Five bits for each half-row, set while a key is down.
    half_rows: [u8; 8],
    kempston: u8,
    /// Whether a port has been read since the keys last changed.
    pub seen: bool,
}

impl Keyboard {
    pub fn holding(keys: impl IntoIterator<Item = Key>, joystick: Joystick) -> Self {
        let mut keyboard = Self::default();
        for key in keys {
            match (JOYSTICK.iter().position(|&known| known == key), joystick) {
                (None, _) => layout::chord(key).for_each(|key| keyboard.press(key)),
                (Some(bit), Joystick::Kempston) => keyboard.kempston |= 1 << bit,
                (Some(bit), Joystick::Sinclair1) => keyboard.press_digit(b"76890"[bit]),
                (Some(bit), Joystick::Sinclair2) => keyboard.press_digit(b"21345"[bit]),
                (Some(bit), Joystick::Cursor) => keyboard.press_digit(b"85670"[bit]),
                (Some(_), Joystick::None) => {}
            }
        }
        keyboard
    }

    pub fn has(key: Key) -> bool {
        JOYSTICK.contains(&key) || layout::chord(key).next().is_some()
    }

    fn press_digit(&mut self, digit: u8) {
        self.press(Key::Char(digit.into()));
    }

    /// Each row of ten is two half-rows, whose bits count from the outside in.
    fn press(&mut self, key: Key) {
        if let Some((row, column)) = layout::place(key) {
            let (half_row, bit) =
                if column < 5 { (3 - row, column) } else { (4 + row, 9 - column) };
            self.half_rows[half_row] |= 1 << bit;
        }
    }

    /// Each low bit of the port's high byte selects a half-row, and a key pulls its line low.
    #[inline]
    pub fn read(&self, port: u16) -> u8 {
        if self.half_rows == [0; 8] {
            return 0x1F;
        }
        let selected = (0..8).filter(|half_row| port >> 8 >> half_row & 1 == 0);
        selected.fold(0x1F, |lines, half_row| lines & !self.half_rows[half_row])
    }

    pub fn kempston(&self) -> u8 {
        self.kempston
    }
}
