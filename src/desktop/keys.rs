//! minifb's key events on Windows and macOS, where it names keys by their places, and what it
//! leaves out there.

use std::collections::BTreeSet;

use minifb::Key as Code;

use crate::{
    input::Key,
    ui::{Event, settings::HostKey},
};

const BACKQUOTE: HostKey = HostKey::Shared(Key::Char('`'));
/// The key that ISO keyboards have beside the left Shift.
const ISO_KEY: HostKey = HostKey::Extra(1);
/// macOS gives arrows and function keys characters of private use. F13 is where Print would be.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{E000}'..='\u{F8FF}';
const F13: char = '\u{F710}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Windows,
    MacOs,
}

pub struct Keys {
    platform: Platform,
    events: Vec<Event>,
    modifiers: BTreeSet<Key>,
    /// What the keys that are down as [`Code::Unknown`] were taken for.
    unknown: BTreeSet<HostKey>,
    /// The key whose press is the last event, until its character has come.
    awaited: Option<Code>,
    has_focus: bool,
    is_told_to_close: bool,
}

impl Keys {
    pub fn new(platform: Platform) -> Self {
        Self {
            platform,
            events: Vec::new(),
            modifiers: BTreeSet::new(),
            unknown: BTreeSet::new(),
            awaited: None,
            has_focus: false,
            is_told_to_close: false,
        }
    }

    /// Whether Alt+F4 has been pressed, which minifb keeps from Windows.
    pub fn is_told_to_close(&self) -> bool {
        self.is_told_to_close
    }

    /// The events so far.
    pub fn take(&mut self, has_focus: bool) -> Vec<Event> {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.modifiers.clear();
            self.events.push(Event::FocusLost);
        }
        self.awaited = None;
        std::mem::take(&mut self.events)
    }

    /// Takes the present state of modifiers that minifb does not report.
    pub fn poll(&mut self, modifiers: impl IntoIterator<Item = (Key, bool)>) {
        modifiers.into_iter().for_each(|(key, is_down)| self.modifier(key, is_down));
    }

    pub fn key(&mut self, code: Code, is_down: bool) {
        self.awaited = None;
        let is_closing = self.platform == Platform::Windows && self.holds(Key::Alt, Key::RightAlt);
        match (host_key(code), is_down) {
            (Some(HostKey::Shared(key)), _) if key.is_modifier() => self.modifier(key, is_down),
            (Some(HostKey::Shared(Key::F(4))), true) if is_closing => self.is_told_to_close = true,
            (Some(key), true) => self.press(code, key),
            (Some(key), false) => self.events.push(Event::KeyUp(key)),
            // On macOS, the key to the left of 1 is among those that minifb cannot name.
            (None, true) if code == Code::Unknown => self.press(code, BACKQUOTE),
            (None, false) if code == Code::Unknown => {
                let mut keys = std::mem::take(&mut self.unknown);
                keys.insert(BACKQUOTE);
                self.events.extend(keys.into_iter().map(Event::KeyUp));
            }
            (None, _) => {}
        }
    }

    /// A character follows the press of its key, or comes alone if minifb has not reported that.
    pub fn character(&mut self, code_point: u32) {
        let Some(character) = char::from_u32(code_point) else { return };
        let Some(code) = self.awaited.take() else {
            return self.events.extend(self.text(character).map(Event::Typed));
        };
        self.events.pop();
        let key = match (host_key(code), character) {
            (Some(key), _) => key,
            (None, '<' | '>') => ISO_KEY,
            (None, F13) => HostKey::Shared(Key::Print),
            (None, _) if PRIVATE_USE.contains(&character) => return,
            (None, _) => BACKQUOTE,
        };
        self.unknown.extend((code == Code::Unknown).then_some(key));
        // With Ctrl, a letter comes as its control character.
        let is_letter = key.has_character() && (1..=26).contains(&code_point);
        let character = if is_letter { char::from(b'a' - 1 + code_point as u8) } else { character };
        // minifb tells nothing of the layout, but a letter shows what its key says. Settings that
        // were made on macOS have always named keys by their places.
        let label = Some(character.to_ascii_lowercase()).filter(char::is_ascii_lowercase);
        if self.platform == Platform::Windows && matches!(key, HostKey::Shared(Key::Char(_))) {
            self.events.extend(label.map(|label| Event::KeyLabel(key, Some(label))));
        }
        self.events.push(Event::KeyDown(key, self.text(character)));
    }

    /// A character key is dead unless its character follows.
    fn press(&mut self, code: Code, key: HostKey) {
        let is_dead = key.has_character() && !self.holds_command();
        self.events.push(if is_dead { Event::DeadKeyDown(key) } else { Event::KeyDown(key, None) });
        self.awaited = Some(code);
    }

    fn modifier(&mut self, key: Key, is_down: bool) {
        if !is_down && self.modifiers.remove(&key) {
            self.events.push(Event::KeyUp(HostKey::Shared(key)));
        } else if is_down && self.modifiers.insert(key) {
            // Windows makes up a left Ctrl just before AltGr.
            let control = Event::KeyDown(HostKey::Shared(Key::Control), None);
            let is_alt_gr = key == Key::RightAlt && self.platform == Platform::Windows;
            self.events.pop_if(|last| is_alt_gr && *last == control);
            self.events.push(Event::KeyDown(HostKey::Shared(key), None));
        } else {
            return;
        }
        self.awaited = None;
    }

    fn text(&self, character: char) -> Option<char> {
        let is_printable = !character.is_control() && !PRIVATE_USE.contains(&character);
        (character.is_ascii_alphabetic() || is_printable && !self.holds_command())
            .then_some(character)
    }

    /// Whether a modifier is down that makes commands. Shift, AltGr and Option make characters.
    fn holds_command(&self) -> bool {
        let control = self.holds(Key::Control, Key::RightControl);
        let alt = self.platform == Platform::Windows && self.holds(Key::Alt, Key::RightAlt);
        control != alt || self.holds(Key::Meta, Key::RightMeta)
    }

    fn holds(&self, left: Key, right: Key) -> bool {
        self.modifiers.contains(&left) || self.modifiers.contains(&right)
    }
}

fn host_key(code: Code) -> Option<HostKey> {
    match code {
        Code::Menu => Some(HostKey::Menu),
        _ => counted_key(code).or_else(|| named_key(code)).map(HostKey::Shared),
    }
}

/// The keys that minifb numbers in order.
fn counted_key(code: Code) -> Option<Key> {
    let place =
        |first: Code, last: Code| (first..=last).contains(&code).then(|| code as u8 - first as u8);
    let digit = |first, last| char::from_digit(place(first, last)?.into(), 36);
    (digit(Code::Key0, Code::Z).map(Key::Char))
        .or_else(|| digit(Code::NumPad0, Code::NumPad9).map(Key::Keypad))
        .or_else(|| Some(Key::F(place(Code::F1, Code::F12)? + 1)))
}

fn named_key(code: Code) -> Option<Key> {
    Some(match code {
        Code::Up => Key::Up,
        Code::Down => Key::Down,
        Code::Left => Key::Left,
        Code::Right => Key::Right,
        Code::Apostrophe => Key::Char('\''),
        Code::Backquote => Key::Char('`'),
        Code::Backslash => Key::Char('\\'),
        Code::Comma => Key::Char(','),
        Code::Equal => Key::Char('='),
        Code::LeftBracket => Key::Char('['),
        Code::RightBracket => Key::Char(']'),
        Code::Minus => Key::Char('-'),
        Code::Period => Key::Char('.'),
        Code::Semicolon => Key::Char(';'),
        Code::Slash => Key::Char('/'),
        Code::Backspace => Key::Backspace,
        Code::Delete => Key::Delete,
        Code::Insert => Key::Insert,
        Code::Home => Key::Home,
        Code::End => Key::End,
        Code::PageUp => Key::PageUp,
        Code::PageDown => Key::PageDown,
        Code::ScrollLock | Code::F14 => Key::ScrollLock,
        Code::Pause | Code::F15 => Key::Break,
        Code::NumLock => Key::NumLock,
        Code::Enter => Key::Enter,
        Code::Escape => Key::Escape,
        Code::Space => Key::Space,
        Code::Tab => Key::Tab,
        Code::CapsLock => Key::CapsLock,
        Code::LeftShift => Key::Shift,
        Code::RightShift => Key::RightShift,
        Code::LeftCtrl => Key::Control,
        Code::RightCtrl => Key::RightControl,
        Code::LeftAlt => Key::Alt,
        Code::RightAlt => Key::RightAlt,
        Code::LeftSuper => Key::Meta,
        Code::RightSuper => Key::RightMeta,
        Code::NumPadDot => Key::Keypad('.'),
        Code::NumPadSlash => Key::Keypad('/'),
        Code::NumPadAsterisk => Key::Keypad('*'),
        Code::NumPadMinus => Key::Keypad('-'),
        Code::NumPadPlus => Key::Keypad('+'),
        Code::NumPadEnter => Key::Keypad('\n'),
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
