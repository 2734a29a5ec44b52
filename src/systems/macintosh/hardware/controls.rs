//! The US keyboards: each key's code, what it types, and where it is.

use super::{Macintosh, Model, keys};
use crate::{
    input::Key,
    machine::{Controls, KeyCap, KeyMap, Switch, SwitchTable},
};

const ESCAPE: u8 = 0x35;
const CLEAR: u8 = 0x47;

const ROWS: [&str; 4] = ["`1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./"];

/// The codes are those of the Apple Desktop Bus. Alt is Option.
const KEY_MAP: KeyMap = KeyMap {
    characters: &[(0x00, "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `")],
    keypad: &[(0x40, " . * +     /\n -  =01234567 89")],
    function_keys: 0..0,
    named: &[
        (Key::Enter, 0x24, "Return", 9),
        (Key::Tab, 0x30, "Tab", 6),
        (Key::Space, 0x31, "", 22),
        (Key::Backspace, keys::DELETE, "Delete", 6),
        (Key::Escape, ESCAPE, "Esc", 6),
        (Key::Control, keys::CONTROL, "Ctrl", 6),
        (Key::Meta, keys::COMMAND, "Command", 10),
        (Key::RightMeta, keys::COMMAND, "Command", 10),
        (Key::Shift, keys::SHIFT, "Shift", 8),
        (Key::RightShift, keys::SHIFT, "Shift", 6),
        (Key::CapsLock, keys::CAPS_LOCK, "Caps", 5),
        (Key::Alt, keys::OPTION, "Option", 8),
        (Key::RightAlt, keys::OPTION, "Option", 8),
        (Key::Left, 0x3B, "←", 4),
        (Key::Right, 0x3C, "→", 4),
        (Key::Down, 0x3D, "↓", 4),
        (Key::Up, 0x3E, "↑", 4),
        (Key::NumLock, CLEAR, "Clear", 6),
    ],
    layers: &[(&[Key::Alt], ("acoqs'123456780-\\;", "åçøœßæ¡™£¢∞§¶•º–«…"))],
    dead_keys: &[
        ('e', ("aeiouE", "áéíóúÉ")),
        ('`', ("aeiouA", "àèìòùÀ")),
        ('i', ("aeiou", "âêîôû")),
        ('u', ("aeiouyAOU", "äëïöüÿÄÖÜ")),
        ('n', ("anoANO", "ãñõÃÑÕ")),
    ],
};

/// The Plus has no Control key. It has no Escape either, but its Clear types the same character.
pub fn key_code(model: Model, key: Key) -> Option<u8> {
    match (model, key) {
        (Model::Plus, Key::Control) => None,
        (Model::Plus, Key::Escape) => Some(CLEAR),
        _ => KEY_MAP.code(key),
    }
}

impl Controls for Macintosh {
    fn has_key(&self, key: Key) -> bool {
        key == Key::MouseLeft || key_code(self.board.model, key).is_some()
    }

    fn chords_for(&self, character: char) -> Vec<Vec<Key>> {
        KEY_MAP.chords_for(character)
    }

    /// Control is Command too, because many desktops reserve the Meta key for themselves.
    fn keys_for_host(&self, key: Key, _: Option<char>) -> Vec<Key> {
        match key {
            Key::Control => vec![Key::Meta],
            Key::RightControl if self.has_key(Key::Control) => vec![Key::Control],
            Key::RightControl => vec![Key::Meta],
            Key::Delete => vec![Key::NumLock],
            _ => Vec::from_iter(self.has_key(key).then_some(key)),
        }
    }

    fn key_up_frames(&self) -> u32 {
        2
    }

    fn key_caps(&self) -> Vec<Vec<KeyCap>> {
        use Key::*;
        let (after_letters, after_space): (&[Key], _) = match self.board.model {
            Model::Plus => (&[Up], NumLock),
            Model::Classic => (&[Control, Up], Escape),
        };
        vec![
            KEY_MAP.character_row(&[], ROWS[0], &[Backspace]),
            KEY_MAP.character_row(&[Tab], ROWS[1], &[]),
            KEY_MAP.character_row(&[CapsLock], ROWS[2], &[Enter]),
            KEY_MAP.character_row(&[Shift], ROWS[3], after_letters),
            KEY_MAP.named_caps(&[Alt, Meta, Space, after_space, Left, Down, Right]),
        ]
    }

    fn pointer_is_moving(&self) -> bool {
        self.board.chips.pointer.is_moving() || self.board.chips.mouse.is_rolling()
    }

    fn switches(&self) -> Vec<Switch> {
        self.board.chips.switches.list()
    }
}
