//! Finding out which keys a program uses, and what steers it, by trying each on a copy of the
//! machine.

mod effect;
mod probe;
mod suggestion;

pub use probe::{Findings, Probe};
use serde::{Deserialize, Serialize};

use crate::input::Key;

/// One of the five things that a joystick does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Left,
    Right,
    Up,
    Down,
    Fire,
}

/// The machine's key for each role that has one.
pub type Steering = std::collections::BTreeMap<Role, Key>;

impl Role {
    pub const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Fire];

    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down", "fire"][self as usize]
    }

    pub fn joystick_key(self) -> Key {
        [Key::JoyLeft, Key::JoyRight, Key::JoyUp, Key::JoyDown, Key::JoyFire][self as usize]
    }

    /// What stands for it on a machine with no joystick.
    pub fn cursor_key(self) -> Key {
        [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space][self as usize]
    }

    pub fn of_joystick(key: Key) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.joystick_key() == key)
    }
}
