use super::*;
use crate::{
    machine::{KeyCap, Switch},
    ui::controls::layout::Layout,
};

/// A machine with letters, digits and these other keys, on which Shift and 7 is `&`.
struct Keyboard {
    others: &'static [Key],
    typing: bool,
}

const SMALL: Keyboard = Keyboard { others: &[Key::Shift, Key::Control, Key::Help], typing: true };
const FULL: Keyboard = Keyboard {
    others: &[
        Key::Home,
        Key::End,
        Key::Insert,
        Key::Print,
        Key::Break,
        Key::F(11),
        Key::MouseMiddle,
        Key::RightControl,
    ],
    typing: true,
};

impl Controls for Keyboard {
    fn has_key(&self, key: Key) -> bool {
        matches!(key, Key::Char('a'..='z' | '0'..='9')) || self.others.contains(&key)
    }

    fn chords_for(&self, character: char) -> Vec<Vec<Key>> {
        match character {
            '&' => vec![vec![Key::Shift, Key::Char('7')]],
            _ => self.keys_for_host(Key::Char(character), None).chunks(1).map(Vec::from).collect(),
        }
    }

    fn keys_for_host(&self, key: Key, _: Option<char>) -> Vec<Key> {
        Vec::from_iter(self.has_key(key).then_some(key))
    }

    fn reads_typing(&self) -> bool {
        self.typing
    }

    fn key_up_frames(&self) -> u32 {
        1
    }

    fn key_caps(&self) -> Vec<Vec<KeyCap>> {
        Vec::new()
    }

    fn switches(&self) -> Vec<Switch> {
        Vec::new()
    }
}

fn key(name: &str) -> HostKey {
    name.to_owned().try_into().unwrap()
}

/// Of the key at `place` on a keyboard much like a French one.
fn stroke(place: &str, text: Text) -> Keystroke {
    let mut layout = Layout::default();
    for (place, label) in [("q", 'a'), ("a", 'q'), ("1", '&'), ("2", 'é'), ("3", '3'), ("`", '²')]
    {
        layout.set_label(key(place), Some(label));
    }
    layout.keystroke(key(place), text)
}

/// The names of the machine's keys.
fn pressed(machine: &Keyboard, settings: &str, place: &str, text: Text) -> String {
    let keymap = Keymap {
        settings: &Settings::parse(settings).unwrap(),
        mapping: &Mapping::default(),
        machine,
    };
    let keys = keymap.chords(stroke(place, text)).into_iter().flat_map(|chord| chord.keys);
    keys.map(String::from).collect::<Vec<_>>().join("+")
}

fn hotkey(machine: &Keyboard, settings: &str, place: &str, host_held: bool) -> Option<Hotkey> {
    let keymap = Keymap {
        settings: &Settings::parse(settings).unwrap(),
        mapping: &Mapping::default(),
        machine,
    };
    keymap.hotkey(stroke(place, Text::Nothing), host_held, false)
}

#[test]
fn a_key_types_what_it_says_and_steers_by_its_place() {
    let game = Keyboard { typing: false, ..SMALL };
    for (place, text, typed, steered) in [
        ("q", Text::Character('A'), "a", "q"),
        ("q", Text::Nothing, "a", "q"),
        ("1", Text::Character('&'), "shift+7", "1"),
        ("1", Text::Character('1'), "1", "1"),
        ("1", Text::Nothing, "1", "1"),
        ("w", Text::Character('ц'), "w", "w"),
        ("2", Text::Character('é'), "", "2"),
        ("e", Text::Dead, "", "e"),
    ] {
        assert_eq!(pressed(&SMALL, "", place, text), typed, "{text:?}");
        assert_eq!(pressed(&game, "letters = 'label'", place, text), typed, "{text:?}");
        assert_eq!(pressed(&game, "", place, text), steered, "{text:?}");
        assert_eq!(pressed(&SMALL, "letters = 'place'", place, text), steered, "{text:?}");
    }
}

#[test]
fn the_settings_name_a_key_by_its_label_or_else_by_its_place() {
    assert_eq!(hotkey(&SMALL, "", "a", true), Some(Hotkey::Quit));
    assert_eq!(hotkey(&SMALL, "", "q", true), None);
    assert_eq!(hotkey(&SMALL, "", "`", false), Some(Hotkey::Rewind));
    for settings in ["keys.'&' = 'x'", "keys.1 = 'x'"] {
        assert_eq!(pressed(&SMALL, settings, "1", Text::Character('&')), "x");
    }
}

#[test]
fn home_end_and_the_like_reach_a_machine_that_has_them() {
    for name in ["home", "end", "insert", "print", "break", "right-control"] {
        assert_eq!(hotkey(&FULL, "", name, false), None, "{name}");
        assert_eq!(pressed(&FULL, "", name, Text::Nothing), name);
    }
    assert_eq!(hotkey(&FULL, "", "home", true), Some(Hotkey::SlowMotion));
    assert_eq!(hotkey(&SMALL, "", "home", false), Some(Hotkey::SlowMotion));
}

#[test]
fn f11_is_always_the_host_key_and_a_lone_tap_is_the_machines() {
    let settings = &Settings::parse("").unwrap();
    for (machine, passes) in [(&FULL, true), (&SMALL, false)] {
        assert_eq!(hotkey(machine, "", "f11", false), Some(Hotkey::Host));
        assert_eq!(
            Keymap { settings, mapping: &Mapping::default(), machine }
                .passes_lone_tap(Keystroke::of(key("f11"))),
            passes
        );
    }
}

#[test]
fn released_names_of_keys_mean_what_they_meant() {
    assert_eq!(
        hotkey(&FULL, "hotkeys.host = 'right-ctrl'", "right-ctrl", false),
        Some(Hotkey::Host)
    );
    assert_eq!(hotkey(&SMALL, "", "right-ctrl", false), Some(Hotkey::Host));
    assert_eq!(pressed(&SMALL, "hotkeys.host = 'f11'", "right-ctrl", Text::Nothing), "control");
    assert_eq!(pressed(&SMALL, "", "insert", Text::Nothing), "help");
    assert_eq!(pressed(&SMALL, "keys.help = 'x'", "insert", Text::Nothing), "x");
    assert_eq!(hotkey(&SMALL, "", "pause", false), Some(Hotkey::Pause));
}

#[test]
fn the_middle_button_reaches_a_mouse_that_has_one() {
    let settings = &Settings::parse("").unwrap();
    for (machine, button) in [(&FULL, Some(Key::MouseMiddle)), (&SMALL, None)] {
        assert_eq!(
            Keymap { settings, mapping: &Mapping::default(), machine }
                .mouse_button(Key::MouseMiddle),
            button
        );
    }
}

#[test]
fn shift_is_lifted_only_for_a_character_that_it_would_spoil() {
    let keymap = Keymap {
        settings: &Settings::parse("").unwrap(),
        mapping: &Mapping::default(),
        machine: &SMALL,
    };
    let is_exact = |place, digit| keymap.chords(stroke(place, Text::Character(digit)))[0].exact;
    assert_eq!([is_exact("1", '1'), is_exact("2", '2'), is_exact("3", '3')], [true, true, false]);
}
