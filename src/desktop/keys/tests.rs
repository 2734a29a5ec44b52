//! The events are made up, after minifb's source for each platform.

use Event::{DeadKeyDown, KeyDown, KeyLabel, KeyUp, Typed};

use super::*;

fn key(name: &str) -> HostKey {
    name.to_owned().try_into().unwrap()
}

impl Keys {
    fn type_with(&mut self, code: Code, text: &str) {
        self.key(code, true);
        text.chars().for_each(|character| self.character(character.into()));
    }
}

#[test]
fn a_character_joins_its_key_or_comes_alone() {
    let mut keys = Keys::new(Platform::Windows);
    keys.type_with(Code::Q, "A");
    keys.type_with(Code::Enter, "\r");
    keys.character('<'.into());
    let expected = [
        KeyLabel(key("q"), Some('a')),
        KeyDown(key("q"), Some('A')),
        KeyDown(key("enter"), None),
        Typed('<'),
    ];
    assert_eq!(keys.take(true), expected);
}

#[test]
fn a_key_with_no_character_is_dead_and_the_next_brings_both() {
    let mut keys = Keys::new(Platform::Windows);
    keys.type_with(Code::Backquote, "");
    keys.type_with(Code::X, "^x");
    assert_eq!(keys.take(true), [DeadKeyDown(key("`")), KeyDown(key("x"), Some('^')), Typed('x')]);
}

#[test]
fn on_windows_alt_is_polled_and_closes_the_window_with_f4() {
    let mut keys = Keys::new(Platform::Windows);
    keys.key(Code::F4, true);
    [true, true, false, true].into_iter().for_each(|is_down| keys.poll([(Key::Alt, is_down)]));
    assert!(!keys.is_told_to_close());
    keys.key(Code::F4, true);
    assert!(keys.is_told_to_close());
    let alt = KeyDown(key("alt"), None);
    assert_eq!(keys.take(true), [KeyDown(key("f4"), None), alt.clone(), KeyUp(key("alt")), alt]);
}

#[test]
fn on_windows_alt_gr_is_right_alt_alone_and_makes_characters() {
    let mut keys = Keys::new(Platform::Windows);
    for _repeat in 0..2 {
        keys.key(Code::LeftCtrl, true);
        keys.poll([(Key::RightAlt, true)]);
    }
    keys.type_with(Code::Q, "@");
    assert_eq!(keys.take(true), [KeyDown(key("right-alt"), None), KeyDown(key("q"), Some('@'))]);
}

#[test]
fn a_command_has_its_letter_and_no_other_character() {
    for (platform, modifier, texts) in [
        (Platform::Windows, Code::LeftCtrl, ["\x1A", ""]),
        (Platform::MacOs, Code::LeftSuper, ["z", "7"]),
    ] {
        let mut keys = Keys::new(platform);
        keys.key(modifier, true);
        keys.type_with(Code::Y, texts[0]);
        keys.type_with(Code::Key7, texts[1]);
        assert!(
            keys.take(true).ends_with(&[KeyDown(key("y"), Some('z')), KeyDown(key("7"), None)])
        );
    }
}

#[test]
fn on_macos_backquote_can_be_held() {
    for (text, press) in [("`", KeyDown(BACKQUOTE, Some('`'))), ("", DeadKeyDown(BACKQUOTE))] {
        let mut keys = Keys::new(Platform::MacOs);
        keys.type_with(Code::Unknown, text);
        assert_eq!(keys.take(true), [press]);
        keys.key(Code::Unknown, false);
        assert_eq!(keys.take(true), [KeyUp(BACKQUOTE)]);
    }
}

#[test]
fn on_macos_other_unknown_keys_are_not_backquote() {
    let mut keys = Keys::new(Platform::MacOs);
    for text in ["<", "\u{F710}", "\u{F713}"] {
        keys.type_with(Code::Unknown, text);
    }
    assert_eq!(keys.take(true), [KeyDown(ISO_KEY, Some('<')), KeyDown(key("print"), None)]);
    keys.key(Code::Unknown, false);
    assert!(keys.take(true).contains(&KeyUp(ISO_KEY)));
}

#[test]
fn on_macos_nothing_stays_down_after_cmd_tab() {
    let mut keys = Keys::new(Platform::MacOs);
    keys.key(Code::LeftSuper, true);
    keys.take(true);
    assert_eq!(keys.take(false), [Event::FocusLost]);
    assert_eq!(keys.take(false), []);
    keys.type_with(Code::Key7, "7");
    assert_eq!(keys.take(true), [KeyDown(key("7"), Some('7'))]);
}
