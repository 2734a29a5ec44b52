//! A machine's keyboard, pointer and switches, described for scripts and menus.

use super::Switch;
use crate::input::Key;

pub trait Controls {
    fn has_key(&self, key: Key) -> bool;

    /// The keys to hold together to type `character`, modifiers first. A character that needs a
    /// change of mode takes several such chords; one that cannot be typed has none.
    fn chords_for(&self, character: char) -> Vec<Vec<Key>>;

    /// What a key or mouse button of the user's own should press just now, given the character
    /// that it types, if any.
    fn keys_for_host(&self, key: Key, character: Option<char>) -> Vec<Key>;

    /// Whether the system software, rather than a game, is reading the keyboard. If so the user's
    /// keys type what they say, through `chords_for`; if not they go by their places.
    fn reads_typing(&self) -> bool {
        true
    }

    /// Whether the program has yet to look at the keys since they last changed.
    fn keys_unread(&self) -> bool {
        false
    }

    /// Whether programs scan the keys and the joystick themselves, so that trying each on a copy
    /// of the machine shows which they use.
    fn programs_scan_keys(&self) -> bool {
        false
    }

    /// How long a key must stay up for the system software to see its next press.
    fn key_up_frames(&self) -> u32;

    /// The keyboard row by row, for drawing it.
    fn key_caps(&self) -> Vec<Vec<KeyCap>>;

    /// Whether the user's own mouse should be the machine's just now.
    fn reads_mouse(&self) -> bool {
        self.has_key(Key::MouseLeft)
    }

    /// Whether some of the last [`Paste`](super::Action::Paste) has yet to be taken in.
    fn is_pasting(&self) -> bool {
        false
    }

    /// Whether the pointer is still on its way to the last
    /// [`PointAt`](crate::input::Input::PointAt).
    fn pointer_is_moving(&self) -> bool {
        false
    }

    fn switches(&self) -> Vec<Switch>;
}

/// What is printed on and round one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyCap {
    pub key: Key,
    pub label: &'static str,
    /// Its other meanings, any of which may be empty: on the key, with the second shift, above, below.
    pub legends: [&'static str; 4],
    /// In quarters of an ordinary key.
    pub width: u8,
}
