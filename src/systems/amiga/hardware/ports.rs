//! The game ports: a joystick in the second, and in the first both a mouse and another joystick.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: paddles and the light pen.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use crate::input::Key;

/// In the order of their bits in [`Ports::held`].
pub const KEYS: [Key; 15] = [
    Key::JoyUp,
    Key::JoyDown,
    Key::JoyLeft,
    Key::JoyRight,
    Key::JoyFire,
    Key::MouseLeft,
    Key::MouseRight,
    Key::MouseMiddle,
    Key::JoyFire2,
    Key::Joy2Up,
    Key::Joy2Down,
    Key::Joy2Left,
    Key::Joy2Right,
    Key::Joy2Fire,
    Key::Joy2Fire2,
];

/// For each port, the switches on the quadrature inputs of its counters, across and down.
const STICKS: [[[Key; 2]; 2]; 2] = [
    [[Key::Joy2Right, Key::Joy2Down], [Key::Joy2Left, Key::Joy2Up]],
    [[Key::JoyRight, Key::JoyDown], [Key::JoyLeft, Key::JoyUp]],
];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ports {
    held: u16,
    /// Across and down, for each port.
    counters: [[u8; 2]; 2],
    potgo: u16,
    /// When JOY1DAT was last read. Only the host's keyboard goes by it.
    #[serde(skip)]
    pub joystick_read: Option<Clock>,
}

impl Ports {
    pub fn set_key(&mut self, key: Key, down: bool) {
        if let Some(bit) = KEYS.iter().position(|&known| known == key) {
            self.held = self.held & !(1 << bit) | u16::from(down) << bit;
        }
        // The mouse leaves its counters in any phase, so the joystick takes them over as it moves.
        if STICKS[0].as_flattened().contains(&key) {
            let phases = self.phases(0);
            self.counters[0] = [0, 1].map(|axis| self.counters[0][axis] & !3 | phases[axis]);
        }
    }

    pub fn release_all(&mut self) {
        let held = KEYS.map(|key| self.holds(key).then_some(key));
        held.into_iter().flatten().for_each(|key| self.set_key(key, false));
    }

    fn holds(&self, key: Key) -> bool {
        KEYS.iter().zip(0..).any(|(&known, bit)| known == key && self.held >> bit & 1 != 0)
    }

    pub fn move_mouse(&mut self, counts: [i8; 2]) {
        for (counter, counts) in self.counters[0].iter_mut().zip(counts) {
            *counter = counter.wrapping_add_signed(counts);
        }
    }

    /// JOY0DAT.
    pub fn mouse(&self) -> u16 {
        u16::from_le_bytes(self.counters[0])
    }

    /// JOY1DAT.
    pub fn joystick(&self) -> u16 {
        u16::from_le_bytes(self.counters[1]) | u16::from_le_bytes(self.phases(1))
    }

    /// The low two bits of a port's counters, as its joystick has them.
    fn phases(&self, port: usize) -> [u8; 2] {
        STICKS[port].map(|switches| {
            let [first, second] = switches.map(|key| self.holds(key));
            u8::from(first) << 1 | u8::from(first != second)
        })
    }

    /// JOYTEST sets the upper six bits of all four counters.
    pub fn set_counters(&mut self, value: u16) {
        for port in &mut self.counters {
            *port = (u16::from_le_bytes(*port) & 0x0303 | value & 0xFCFC).to_le_bytes();
        }
    }

    /// The pins of CIA A's port A that the fire buttons pull low.
    pub fn fire_buttons(&self) -> u8 {
        u8::from(self.holds(Key::MouseLeft) || self.holds(Key::Joy2Fire)) << 6
            | u8::from(self.holds(Key::JoyFire)) << 7
    }

    pub fn set_potgo(&mut self, value: u16) {
        self.potgo = value;
    }

    /// POTGOR: each of the four pins is high unless it is driven low, or its button is down.
    pub fn pot_pins(&self) -> u16 {
        let driven_low = self.potgo >> 1 & !self.potgo;
        let pins = [
            (Key::MouseMiddle, 8),
            (Key::MouseRight, 10),
            (Key::Joy2Fire2, 10),
            (Key::JoyFire2, 14),
        ];
        let low = pins
            .iter()
            .fold(driven_low, |low, &(key, pin)| low | u16::from(self.holds(key)) << pin);
        0x5500 & !low
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of the Hardware Reference Manual's chapter on the controller ports.
    #[test]
    fn each_switch_reaches_its_own_pin() {
        for (key, expected) in [
            (Key::Joy2Up, (0x0100, 0, 0, 0x5500)),
            (Key::Joy2Down, (0x0001, 0, 0, 0x5500)),
            (Key::Joy2Left, (0x0300, 0, 0, 0x5500)),
            (Key::Joy2Right, (0x0003, 0, 0, 0x5500)),
            (Key::Joy2Fire, (0, 0, 0x40, 0x5500)),
            (Key::Joy2Fire2, (0, 0, 0, 0x5100)),
            (Key::JoyLeft, (0, 0x0300, 0, 0x5500)),
            (Key::JoyFire2, (0, 0, 0, 0x1500)),
            (Key::MouseMiddle, (0, 0, 0, 0x5400)),
        ] {
            let read = |it: &Ports| (it.mouse(), it.joystick(), it.fire_buttons(), it.pot_pins());
            let mut ports = Ports::default();
            ports.set_key(key, true);
            assert_eq!(read(&ports), expected, "{key}");
            ports.release_all();
            assert_eq!(read(&ports), (0, 0, 0, 0x5500), "{key}");
        }
    }
}
