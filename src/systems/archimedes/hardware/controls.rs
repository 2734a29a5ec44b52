//! The UK keyboard: each key's code, what it types, and where it is.

use super::{Archimedes, Model, ioeb::JOYSTICK, keyboard::BUTTONS};
use crate::{
    input::Key,
    machine::{Controls, KeyCap, KeyMap, Switch, SwitchTable},
};

pub const SHIFT: u8 = 0x4C;
/// The key that a PC's keyboard lacks.
const POUND: Key = Key::Symbol;

const ROWS: [&str; 4] = ["`1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./"];

/// A code is a row and a column. The keyboard reports the mouse's buttons as keys too.
pub const KEY_MAP: KeyMap = KeyMap {
    characters: &[(0x10, ROWS[0]), (0x27, ROWS[1]), (0x3C, ROWS[2]), (0x4E, ROWS[3])],
    keypad: &[(0x23, "/*#"), (0x37, "789-"), (0x48, "456+"), (0x5A, "123"), (0x65, "0.\n")],
    function_keys: 0x01..0x0D,
    named: &[
        (Key::Escape, 0x00, "Esc", 4),
        (Key::Print, 0x0D, "Print", 5),
        (Key::ScrollLock, 0x0E, "Scroll", 5),
        (Key::Break, 0x0F, "Break", 5),
        (POUND, 0x1D, "£", 4),
        (Key::Backspace, 0x1E, "Back", 6),
        (Key::Insert, 0x1F, "Insert", 5),
        (Key::Home, 0x20, "Home", 5),
        (Key::PageUp, 0x21, "PgUp", 5),
        (Key::NumLock, 0x22, "Num", 5),
        (Key::Tab, 0x26, "Tab", 5),
        (Key::Delete, 0x34, "Delete", 5),
        (Key::End, 0x35, "Copy", 5),
        (Key::PageDown, 0x36, "PgDn", 5),
        (Key::Control, 0x3B, "Ctrl", 8),
        (Key::Enter, 0x47, "Return", 10),
        (Key::Shift, SHIFT, "Shift", 10),
        (Key::RightShift, 0x58, "Shift", 8),
        (Key::Up, 0x59, "↑", 4),
        (Key::CapsLock, 0x5D, "Caps", 6),
        (Key::Alt, 0x5E, "Alt", 6),
        (Key::Space, 0x5F, "", 31),
        (Key::RightAlt, 0x60, "Alt", 6),
        (Key::RightControl, 0x61, "Ctrl", 6),
        (Key::Left, 0x62, "←", 4),
        (Key::Down, 0x63, "↓", 4),
        (Key::Right, 0x64, "→", 4),
        (Key::MouseLeft, BUTTONS, "", 0),
        (Key::MouseMiddle, BUTTONS + 1, "", 0),
        (Key::MouseRight, BUTTONS + 2, "", 0),
    ],
    layers: &[],
    dead_keys: &[],
};

impl Controls for Archimedes {
    fn has_key(&self, key: Key) -> bool {
        KEY_MAP.code(key).is_some() || (self.board.model == Model::A3010 && JOYSTICK.contains(&key))
    }

    fn chords_for(&self, character: char) -> Vec<Vec<Key>> {
        if character == '£' { vec![vec![POUND]] } else { KEY_MAP.chords_for(character) }
    }

    /// Keys map by position. The Meta keys, which an Acorn keyboard lacks, are the Menu button.
    fn keys_for_host(&self, key: Key, _: Option<char>) -> Vec<Key> {
        let swaps_buttons = self.board.chips.switches.right_button_is_menu;
        match key {
            Key::Meta | Key::RightMeta => vec![Key::MouseMiddle],
            Key::MouseRight if swaps_buttons => vec![Key::MouseMiddle],
            Key::MouseMiddle if swaps_buttons => vec![Key::MouseRight],
            _ => Vec::from_iter(self.has_key(key).then_some(key)),
        }
    }

    fn key_up_frames(&self) -> u32 {
        2
    }

    fn key_caps(&self) -> Vec<Vec<KeyCap>> {
        use Key::*;
        vec![
            KEY_MAP.function_row(&[Escape], 4, &[Print, ScrollLock, Break]),
            KEY_MAP.character_row(&[], ROWS[0], &[POUND, Backspace, Insert]),
            KEY_MAP.character_row(&[Tab], ROWS[1], &[Delete, Home]),
            KEY_MAP.character_row(&[Control], ROWS[2], &[Enter, PageUp]),
            KEY_MAP.character_row(&[Shift], ROWS[3], &[RightShift, Up, PageDown]),
            KEY_MAP.named_caps(&[CapsLock, Alt, Space, RightAlt, End, Left, Down, Right]),
        ]
    }

    fn pointer_is_moving(&self) -> bool {
        self.board.chips.pointer.is_moving()
    }

    fn switches(&self) -> Vec<Switch> {
        self.board.chips.switches.list()
    }
}
