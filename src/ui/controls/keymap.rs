//! What each of the player's keys means on the present machine.

use super::{Chord, Keystroke, Mapping, Text, Trigger};
use crate::{
    input::Key,
    machine::Controls,
    steering::Role,
    ui::{
        capitalised,
        settings::{Arrows, Binding, HostKey, Hotkey, Letters, Settings},
    },
};

#[derive(Clone, Copy)]
pub struct Keymap<'a> {
    pub settings: &'a Settings,
    /// The game's own mapping, which comes before the settings.
    pub mapping: &'a Mapping,
    pub machine: &'a dyn Controls,
}

impl Keymap<'_> {
    /// A key that the machine has too is a hotkey only when the machine is not listening: in the
    /// menu, or while the host key is held.
    pub fn hotkey(self, stroke: Keystroke, host_held: bool, in_menu: bool) -> Option<Hotkey> {
        if !host_held && !in_menu && self.own_keys(stroke).is_some() {
            return None;
        }
        match host_held.then(|| self.bound(stroke, true)).flatten().or(self.bound(stroke, false))? {
            Hotkey::Fire => (!in_menu && self.arrows_are_joystick()).then_some(Hotkey::Fire),
            Hotkey::Host => {
                // Of the usual host keys, F11 is enough where the machine has the others.
                let is_spare = !self.settings.has_own_host_keys && is_modifier(stroke.place);
                (in_menu || !is_spare || !self.machine_has(stroke)).then_some(Hotkey::Host)
            }
            hotkey => (host_held || in_menu || !self.machine_has(stroke)).then_some(hotkey),
        }
    }

    fn own_keys(self, stroke: Keystroke) -> Option<Vec<Key>> {
        stroke.names().find_map(|name| self.mapping.keys_for(Trigger::Key(name))).map(Vec::from)
    }

    /// A game for which the player has said what steers has the arrows as its joystick.
    fn arrows(self) -> Arrows {
        if self.mapping.steering.is_empty() { self.settings.arrows } else { Arrows::Joystick }
    }

    /// What a movement of the joystick presses in this game. Any other key stays as it is.
    pub fn steered(self, key: Key) -> Key {
        let Some(role) = Role::of_joystick(key) else { return key };
        let usual = || if self.machine.has_key(key) { key } else { role.cursor_key() };
        self.mapping.steering.get(&role).copied().unwrap_or_else(usual)
    }

    /// The machine's keys that the player means by pressing one, when asked which.
    pub fn meant_by(self, stroke: Keystroke) -> Vec<Key> {
        let by_label = self.by_label(stroke).filter(|_| self.is_typing());
        let usual = Keymap { mapping: &Mapping::default(), ..self };
        let mut keys =
            by_label.unwrap_or_else(|| usual.by_place(stroke)).pop().unwrap_or_default().keys;
        keys.retain(|&key| self.machine.has_key(key));
        keys
    }

    fn bound(self, stroke: Keystroke, with_host: bool) -> Option<Hotkey> {
        stroke.names().find_map(|key| {
            let (binding, mut hotkeys) = (Binding { with_host, key }, self.settings.hotkeys.iter());
            hotkeys.find(|(_, keys)| keys.0.contains(&binding)).map(|(&hotkey, _)| hotkey)
        })
    }

    /// Whether the machine should have a tap of this host key that went with no other key.
    pub fn passes_lone_tap(self, stroke: Keystroke) -> bool {
        !is_modifier(stroke.place) && self.machine_has(stroke)
    }

    fn machine_has(self, stroke: Keystroke) -> bool {
        let name = stroke.names().next();
        // Backquote rewinds on a machine that lacks it, but the tilde above it is typed.
        let is_other_character = match stroke.text {
            Text::Character(it) if name == Some(HostKey::Shared(Key::Char(it))) => false,
            Text::Character(it) => !self.spell(it).is_empty(),
            text => text == Text::Dead,
        };
        match name {
            _ if is_other_character && stroke.place.has_character() && self.is_typing() => true,
            Some(HostKey::Shared(Key::Insert)) if self.machine.has_key(Key::Help) => true,
            Some(HostKey::Shared(key)) => self.machine.has_key(key),
            _ => false,
        }
    }

    /// Whether the arrows are a joystick and nothing else.
    pub fn arrows_are_joystick(self) -> bool {
        match self.arrows() {
            Arrows::Auto => self.machine.keys_for_host(Key::Left, None) == [Key::JoyLeft],
            arrows => arrows == Arrows::Joystick,
        }
    }

    /// Where the arrows are both cursor keys and a joystick, a fire key is both itself and fire.
    fn also_fires(self, stroke: Keystroke) -> bool {
        self.arrows() == Arrows::Auto
            && self.bound(stroke, false) == Some(Hotkey::Fire)
            && self.machine.keys_for_host(Key::Left, None).contains(&Key::JoyLeft)
    }

    /// Whether keys go by what they say, and not by their places.
    pub fn is_typing(self) -> bool {
        match self.settings.letters {
            Letters::Auto => self.machine.reads_typing(),
            letters => letters == Letters::Label,
        }
    }

    /// The machine's button for one of the player's mouse, if it has one.
    pub fn mouse_button(self, button: Key) -> Option<Key> {
        let own = self.machine.keys_for_host(button, None).first().copied().unwrap_or(button);
        self.machine.has_key(own).then_some(own)
    }

    /// What to press on the machine; several chords for a character that takes a change of mode.
    pub fn chords(self, stroke: Keystroke) -> Vec<Chord> {
        let in_settings =
            || stroke.names().find_map(|name| Some(vec![*self.settings.keys.get(&name)?]));
        if let Some(own) = self.own_keys(stroke).or_else(in_settings) {
            return plain(own);
        }
        let typed = self.is_typing().then(|| self.by_label(stroke)).flatten();
        let mut chords = typed.unwrap_or_else(|| self.by_place(stroke));
        if self.also_fires(stroke) {
            let mut last = chords.pop().unwrap_or_default();
            last.keys.retain(|&key| key != Key::JoyFire);
            last.keys.push(Key::JoyFire);
            chords.push(last);
        }
        chords
    }

    /// The chords that type what the key says, or `None` if it can only go by its place.
    fn by_label(self, Keystroke { place, text, label, .. }: Keystroke) -> Option<Vec<Chord>> {
        let key_for = |character: char| {
            let key = Key::Char(character.to_ascii_lowercase());
            self.machine.has_key(key).then(|| plain(self.machine.keys_for_host(key, None)))
        };
        let is_at =
            |kind: fn(&char) -> bool| matches!(place, HostKey::Shared(Key::Char(it)) if kind(&it));
        match text {
            _ if !place.has_character() && place != HostKey::Shared(Key::Space) => None,
            Text::Dead => Some(Vec::new()),
            // A French keyboard's top row says `&é"'`, but its commands are the digits'.
            Text::Nothing => label.filter(|_| !is_at(char::is_ascii_digit)).and_then(key_for),
            Text::Character(' ') => None,
            // The player's modifiers go with a letter, for capitals and for commands.
            Text::Character(letter @ ('a'..='z' | 'A'..='Z')) if is_at(char::is_ascii) => {
                key_for(letter)
            }
            // So do they with any key that both keyboards have, since games steer with those too.
            Text::Character(character)
                if label == Some(character) && self.is_unshifted(character) =>
            {
                key_for(character)
            }
            Text::Character(character) => {
                // A letter of another alphabet gives the Latin one that shares its key.
                let has_twin = character.is_alphabetic() && is_at(char::is_ascii_alphabetic);
                Some(self.spell(character)).filter(|chords| !chords.is_empty() || !has_twin)
            }
        }
    }

    fn is_unshifted(self, character: char) -> bool {
        self.machine.chords_for(character) == [[Key::Char(character)]]
    }

    fn by_place(self, Keystroke { place, text, .. }: Keystroke) -> Vec<Chord> {
        let symbol = text.character().filter(|it| !it.is_alphabetic() && !it.is_whitespace());
        let HostKey::Shared(key) = place else {
            return symbol.map(|symbol| self.spell(symbol)).unwrap_or_default();
        };
        let key = stand_in(key).filter(|_| !self.machine.has_key(key)).unwrap_or(key);
        match (self.arrows(), direction(key)) {
            (Arrows::Joystick, Some(direction)) => return plain(vec![direction]),
            (Arrows::Cursor, Some(_)) => return plain(vec![key]),
            _ => {}
        }
        let keys = self.machine.keys_for_host(key, text.character());
        match symbol {
            Some(symbol) if keys.is_empty() => self.spell(symbol),
            _ => vec![Chord { exact: symbol.is_some() && keys != [key], keys }],
        }
    }

    fn spell(self, character: char) -> Vec<Chord> {
        let chords = self.machine.chords_for(character).into_iter();
        chords.map(|keys| Chord { keys, exact: true }).collect()
    }

    /// The handiest way to press a hotkey on this machine, such as `F5` or `F11 + R`.
    pub fn label(self, hotkey: Hotkey) -> Option<String> {
        let bindings = |hotkey| self.settings.hotkeys.get(&hotkey).map(|keys| &keys.0);
        let fires = |stroke| self.chords(stroke).iter().any(|it| it.keys.contains(&Key::JoyFire));
        let is_direct = |it: &&Binding| {
            let stroke = Keystroke::of(it.key);
            // Laptops have no Menu key.
            !it.with_host
                && (it.key != HostKey::Menu || bindings(hotkey).is_some_and(|all| all.len() == 1))
                && (self.hotkey(stroke, false, false) == Some(hotkey)
                    || (hotkey == Hotkey::Fire && fires(stroke)))
        };
        let all = bindings(hotkey)?;
        Some(match all.iter().find(is_direct) {
            Some(direct) => key_name(direct.key),
            None if hotkey == Hotkey::Fire => key_name(all.first()?.key),
            None => {
                let host = bindings(Hotkey::Host)?.first()?;
                format!("{} + {}", key_name(host.key), key_name(all.first()?.key))
            }
        })
    }
}

fn plain(keys: Vec<Key>) -> Vec<Chord> {
    vec![Chord { keys, exact: false }]
}

fn is_modifier(key: HostKey) -> bool {
    matches!(key, HostKey::Shared(key) if key.is_modifier())
}

/// What a key is on a machine that lacks it.
fn stand_in(key: Key) -> Option<Key> {
    match key {
        Key::RightShift => Some(Key::Shift),
        Key::RightControl => Some(Key::Control),
        Key::RightMeta => Some(Key::Meta),
        Key::Insert => Some(Key::Help),
        _ => None,
    }
}

/// The joystick's direction for an arrow key.
fn direction(arrow: Key) -> Option<Key> {
    let role = Role::ALL.into_iter().find(|&it| it != Role::Fire && it.cursor_key() == arrow);
    role.map(Role::joystick_key)
}

pub fn key_name(key: HostKey) -> String {
    match key {
        HostKey::Shared(Key::Char('`')) => "Backquote".to_owned(),
        HostKey::Shared(Key::Up) => "↑".to_owned(),
        HostKey::Shared(Key::Down) => "↓".to_owned(),
        HostKey::Shared(Key::Left) => "←".to_owned(),
        HostKey::Shared(Key::Right) => "→".to_owned(),
        HostKey::Shared(Key::Char(character)) => character.to_uppercase().collect(),
        _ => key.to_string().split('-').map(capitalised).collect::<Vec<_>>().join(" "),
    }
}

#[cfg(test)]
mod tests;
