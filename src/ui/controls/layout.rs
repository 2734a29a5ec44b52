//! The layout of the player's keyboard, and so what the settings call each key.

use std::collections::BTreeMap;

use crate::{input::Key, ui::settings::HostKey};

/// What a press of a key types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    /// It has no character, or a modifier has made it a command.
    Nothing,
    /// It is part of a character that is being composed.
    Dead,
    Character(char),
}

impl Text {
    pub fn character(self) -> Option<char> {
        match self {
            Self::Character(character) => Some(character),
            Self::Nothing | Self::Dead => None,
        }
    }
}

impl From<Option<char>> for Text {
    fn from(character: Option<char>) -> Self {
        character.map_or(Self::Nothing, Self::Character)
    }
}

/// One press of one of the player's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub place: HostKey,
    pub text: Text,
    /// The ASCII character that is printed on the key.
    pub label: Option<char>,
    /// Whether the name of its place is the label of another key, and so not this one's.
    is_displaced: bool,
}

impl Keystroke {
    /// A plain press of the key that the settings call `name`.
    pub fn of(name: HostKey) -> Self {
        Self { place: name, text: Text::Nothing, label: None, is_displaced: false }
    }

    /// What the settings may call the key, the best name first. `z` is the key that says Z; only if
    /// none does, as on a Russian keyboard, is it the key in that place.
    pub fn names(self) -> impl Iterator<Item = HostKey> {
        let place = (!self.is_displaced).then_some(self.place);
        self.label.map(named).into_iter().chain(place)
    }
}

fn named(label: char) -> HostKey {
    HostKey::Shared(Key::Char(label))
}

#[derive(Default)]
pub struct Layout {
    labels: BTreeMap<HostKey, char>,
}

impl Layout {
    pub fn set_label(&mut self, place: HostKey, label: Option<char>) {
        match label.filter(char::is_ascii_graphic) {
            Some(label) => self.labels.insert(place, label.to_ascii_lowercase()),
            None => self.labels.remove(&place),
        };
    }

    pub fn keystroke(&self, place: HostKey, text: Text) -> Keystroke {
        let is_displaced = self.labels.values().any(|&label| named(label) == place);
        Keystroke { place, text, label: self.labels.get(&place).copied(), is_displaced }
    }
}
