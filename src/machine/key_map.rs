//! A typewriter keyboard as tables: each key's code, what it types, and what is printed on it.

use super::KeyCap;
use crate::input::Key;

/// The character keys of a US keyboard, and what each types with Shift.
const SHIFTED: Layer = (
    "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./",
    "~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:\"ZXCVBNM<>?",
);

const FUNCTION_LABELS: [&str; 12] =
    ["F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12"];

/// Some characters, and in the same order what a modifier or a dead key turns them into.
type Layer = (&'static str, &'static str);

/// Runs of keys with consecutive codes: the first code, and a character for each key. A space
/// skips a code.
type Runs = &'static [(u8, &'static str)];

pub struct KeyMap {
    pub characters: Runs,
    pub keypad: Runs,
    /// The codes of F1 and the keys after it.
    pub function_keys: std::ops::Range<u8>,
    /// Each key's code, its label, and its width in quarters of an ordinary key.
    pub named: &'static [(Key, u8, &'static str, u8)],
    /// The modifiers besides Shift that type more characters.
    pub layers: &'static [(&'static [Key], Layer)],
    /// The keys that, with Alt, put an accent on the next letter.
    pub dead_keys: &'static [(char, Layer)],
}

/// The character that the layer turns into `typed`.
fn base_of((plain, changed): Layer, typed: char) -> Option<char> {
    plain.chars().zip(changed.chars()).find(|pair| pair.1 == typed).map(|pair| pair.0)
}

fn cap(key: Key, label: &'static str, shifted: &'static str, width: u8) -> KeyCap {
    KeyCap { key, label, legends: [shifted, "", "", ""], width }
}

impl KeyMap {
    pub fn code(&self, key: Key) -> Option<u8> {
        let find = |runs: Runs, character: char| {
            runs.iter().find_map(|(first, run)| Some(first + run.find(character)? as u8))
        };
        match key {
            Key::Char(' ') | Key::Keypad(' ') => None,
            Key::Char(character) => find(self.characters, character),
            Key::Keypad(character) => find(self.keypad, character),
            Key::F(number) => self.function_keys.clone().nth(number.checked_sub(1)?.into()),
            _ => self.named.iter().find(|named| named.0 == key).map(|named| named.1),
        }
    }

    /// See [`Controls::chords_for`](super::Controls::chords_for).
    pub fn chords_for(&self, character: char) -> Vec<Vec<Key>> {
        let accented = |&(dead, layer): &(char, Layer)| {
            let letter = self.chord_for(base_of(layer, character)?)?;
            Some(vec![vec![Key::Alt, Key::Char(dead)], letter])
        };
        let direct = self.chord_for(character).map(|chord| vec![chord]);
        direct.or_else(|| self.dead_keys.iter().find_map(accented)).unwrap_or_default()
    }

    fn chord_for(&self, character: char) -> Option<Vec<Key>> {
        let in_layer = |&(modifiers, layer): &(&[Key], Layer)| {
            Some([modifiers, &[Key::Char(base_of(layer, character)?)]].concat())
        };
        match character {
            ' ' => Some(vec![Key::Space]),
            '\n' => Some(vec![Key::Enter]),
            '\t' => Some(vec![Key::Tab]),
            _ if SHIFTED.0.contains(character) => Some(vec![Key::Char(character)]),
            _ => in_layer(&(&[Key::Shift], SHIFTED))
                .or_else(|| self.layers.iter().find_map(in_layer)),
        }
    }

    pub fn named_caps(&self, keys: &[Key]) -> Vec<KeyCap> {
        let named = keys.iter().filter_map(|&key| self.named.iter().find(|named| named.0 == key));
        named.map(|&(key, _, label, width)| cap(key, label, "", width)).collect()
    }

    /// The function keys, each of this width, between some named keys.
    pub fn function_row(&self, before: &[Key], width: u8, after: &[Key]) -> Vec<KeyCap> {
        let labels = (1..).zip(FUNCTION_LABELS).take(self.function_keys.len());
        let caps = labels.map(|(number, label)| cap(Key::F(number), label, "", width));
        [self.named_caps(before), caps.collect(), self.named_caps(after)].concat()
    }

    /// The keys of these characters, between some named keys.
    pub fn character_row(&self, before: &[Key], characters: &str, after: &[Key]) -> Vec<KeyCap> {
        let caps = characters.chars().filter_map(|character| {
            let at = SHIFTED.0.find(character)?;
            let (plain, shifted) = (&SHIFTED.0[at..=at], &SHIFTED.1[at..=at]);
            let (label, legend) =
                if character.is_alphabetic() { (shifted, "") } else { (plain, shifted) };
            Some(cap(Key::Char(character), label, legend, 4))
        });
        [self.named_caps(before), caps.collect(), self.named_caps(after)].concat()
    }
}
