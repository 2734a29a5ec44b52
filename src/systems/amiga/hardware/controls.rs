//! The US keyboard: each key's code, what it types, and where it is.

use super::{
    Amiga,
    clock::{Clock, MILLISECOND},
    paula::Interrupt,
    ports,
};
use crate::{
    input::Key,
    machine::{Controls, KeyCap, KeyMap, Switch, SwitchTable},
};

/// How long ago a read of the joystick still counts.
const RECENTLY: Clock = 1000 * MILLISECOND;

const ROWS: [&str; 4] = ["`1234567890-=\\", "qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./"];

/// What Alt types is as in the American keymap.
pub const KEY_MAP: KeyMap = KeyMap {
    characters: &[(0x00, ROWS[0]), (0x10, ROWS[1]), (0x20, ROWS[2]), (0x31, ROWS[3])],
    keypad: &[
        (0x0F, "0"),
        (0x1D, "123"),
        (0x2D, "456"),
        (0x3C, ".789"),
        (0x43, "\n"),
        (0x4A, "-"),
        (0x5A, "()/*+"),
    ],
    function_keys: 0x50..0x5A,
    named: &[
        (Key::Space, 0x40, "", 28),
        (Key::Backspace, 0x41, "Back", 6),
        (Key::Tab, 0x42, "Tab", 8),
        (Key::Enter, 0x44, "Return", 8),
        (Key::Escape, 0x45, "Esc", 6),
        (Key::Delete, 0x46, "Del", 6),
        (Key::Up, 0x4C, "↑", 6),
        (Key::Down, 0x4D, "↓", 4),
        (Key::Right, 0x4E, "→", 4),
        (Key::Left, 0x4F, "←", 4),
        (Key::Help, 0x5F, "Help", 6),
        (Key::Shift, 0x60, "Shift", 8),
        (Key::RightShift, 0x61, "Shift", 8),
        (Key::CapsLock, 0x62, "Caps", 5),
        (Key::Control, 0x63, "Ctrl", 5),
        (Key::Alt, 0x64, "Alt", 5),
        (Key::RightAlt, 0x65, "Alt", 5),
        (Key::Meta, 0x66, "Amiga", 6),
        (Key::RightMeta, 0x67, "Amiga", 6),
    ],
    layers: &[
        (&[Key::Alt], ("1234567890qwertuiopasdlzxcvb", "¹²³¢¼½¾·«»å°©®þµ¡ø¶æßð£±×çªº")),
        (&[Key::Shift, Key::Alt], ("qtyioasdzxcnm", "ÅÞ¥¦ØÆ§Ð¬÷Ç¯¿")),
    ],
    dead_keys: &[
        ('f', ("aeiouAEIOU", "áéíóúÁÉÍÓÚ")),
        ('g', ("aeiouAEIOU", "àèìòùÀÈÌÒÙ")),
        ('h', ("aeiouAEIOU", "âêîôûÂÊÎÔÛ")),
        ('j', ("aonAON", "ãõñÃÕÑ")),
        ('k', ("aeiouAEIOU", "äëïöüÄËÏÖÜ")),
    ],
};

impl Controls for Amiga {
    fn has_key(&self, key: Key) -> bool {
        KEY_MAP.code(key).is_some() || ports::KEYS.contains(&key)
    }

    fn chords_for(&self, character: char) -> Vec<Vec<Key>> {
        KEY_MAP.chords_for(character)
    }

    /// Some keys work the joystick too.
    fn keys_for_host(&self, key: Key, _: Option<char>) -> Vec<Key> {
        let joystick = match key {
            Key::Up => Key::JoyUp,
            Key::Down => Key::JoyDown,
            Key::Left => Key::JoyLeft,
            Key::Right => Key::JoyRight,
            Key::RightAlt => Key::JoyFire,
            Key::RightControl => return vec![Key::JoyFire2],
            _ => return Vec::from_iter(self.has_key(key).then_some(key)),
        };
        vec![key, joystick]
    }

    /// A game shows itself by reading the joystick, or by switching the keyboard's interrupt off.
    fn reads_typing(&self) -> bool {
        let chips = &self.board.chips;
        let is_recent = |read: Clock| chips.clock.saturating_sub(read) < RECENTLY;
        chips.interrupts.is_enabled(Interrupt::CiaA)
            && !chips.ports.joystick_read.is_some_and(is_recent)
    }

    fn key_up_frames(&self) -> u32 {
        2
    }

    fn key_caps(&self) -> Vec<Vec<KeyCap>> {
        use Key::*;
        vec![
            KEY_MAP.function_row(&[Escape], 5, &[Help]),
            KEY_MAP.character_row(&[], ROWS[0], &[Backspace]),
            KEY_MAP.character_row(&[Tab], ROWS[1], &[Delete]),
            KEY_MAP.character_row(&[Control, CapsLock], ROWS[2], &[Enter]),
            KEY_MAP.character_row(&[Shift], ROWS[3], &[RightShift, Up]),
            KEY_MAP.named_caps(&[Alt, Meta, Space, RightMeta, RightAlt, Left, Down, Right]),
        ]
    }

    fn pointer_is_moving(&self) -> bool {
        self.board.chips.pointer.is_moving()
    }

    fn switches(&self) -> Vec<Switch> {
        self.board.chips.switches.list()
    }
}
